import { located } from '../errors.ts'
import { mergeValue } from '../go/merge.ts'
import { findValue, setValue } from '../go/paved.ts'
import { type GoMap, type GoValue, isMap, withIntegers } from '../go/value.ts'
import type { Patch } from '../patch-and-transform/input.ts'
import { checkBase, takeIdentity } from '../patch-and-transform/metadata.ts'
import {
  applyPatch,
  describePatch,
  type Inlined,
  isCombine,
  isRequired,
  sidesOf,
  sourcePaths,
} from '../patch-and-transform/patches.ts'
import { validateCombine } from '../patch-and-transform/validate.ts'
import { Refusal } from '../refusal.ts'

/** A patch that could not be applied. */
export interface Failure {
  patch: Patch
  message: string
}

/** A resource before its patches. A name or a namespace in the base counts for nothing: only a patch can set them. */
export function startFrom({ name, base }: Inlined, live: GoMap | undefined): GoMap {
  const object = checkBase(withIntegers(base ?? {}), name)
  takeIdentity(object, live)
  if (!live || live.kind === object.kind) return object
  throw new Error(`cannot change the kind of composed resource "${name}" from ${live.kind} to ${object.kind}`)
}

/** Whether patches have left an object the name and namespace that it had. A cluster-scoped one ignores a namespace. */
export function isSameObject(live: GoMap, object: GoMap): boolean {
  const [before, after] = [live, object].map(({ metadata }) => (isMap(metadata) ? metadata : {}))
  return before?.name === after?.name && (!before?.namespace || before.namespace === after?.namespace)
}

/** Applies, in order, the patches for which `objectsOf` gives a source and a target. It stops at the first failure. */
export function applyPatches(
  patches: readonly Patch[],
  objectsOf: (sides: ReturnType<typeof sidesOf>) => [source: GoMap, target: GoMap] | undefined,
): Failure | undefined {
  for (const [index, patch] of patches.entries()) {
    const [source, target] = objectsOf(sidesOf(patch)) ?? []
    if (!source || !target) continue
    try {
      if (!isRequired(patch) && sourcePaths(patch).some((path) => findValue(source, path) === undefined)) continue
      if (isCombine(patch)) validateCombine(patch, [])
      applyPatch(patch, source, target, 'v1')
    } catch (error) {
      if (error instanceof Refusal) throw error
      return { patch, message: located(`cannot apply the ${describePatch(patch, index)}`, error).message }
    }
  }
  return undefined
}

/** A patch's merge options count a second time, between the live resource and what is about to be applied to it. */
export function mergeWithLive(object: GoMap, live: GoMap, patches: readonly Patch[]): void {
  for (const patch of patches) {
    const { policy, toFieldPath: path } = patch
    if (sidesOf(patch).from !== 'composite' || !policy || !path) continue
    const value = valueAt(object, path)
    const merged = withIntegers(live)
    if (value !== null) mergeValue(merged, path, value, policy.mergeOptions ?? undefined)
    if (valueAt(merged, path) !== null) setValue(object, path, valueAt(merged, path))
  }
}

function valueAt(object: GoMap, path: string): GoValue {
  try {
    return findValue(object, path) ?? null
  } catch {
    return null
  }
}
