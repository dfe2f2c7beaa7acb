import type { MergeOptions } from '@crossweave/go-text/patches'
import { within } from '../errors.ts'
import { sprintf } from '../go/format.ts'
import { mergeValue } from '../go/merge.ts'
import { expandWildcards, getValue } from '../go/paved.ts'
import { type GoMap, type GoValue, withIntegers } from '../go/value.ts'
import type { Dialect, Patch, Template, Templates } from './input.ts'
import { transform } from './transforms.ts'

export type Side = 'composite' | 'environment' | 'composed'

/** What each type of a resource's patch reads and writes. */
const SIDES: Record<string, [from: Side, to: Side]> = {
  FromCompositeFieldPath: ['composite', 'composed'],
  ToCompositeFieldPath: ['composed', 'composite'],
  FromEnvironmentFieldPath: ['environment', 'composed'],
  ToEnvironmentFieldPath: ['composed', 'environment'],
  CombineFromComposite: ['composite', 'composed'],
  CombineToComposite: ['composed', 'composite'],
  CombineFromEnvironment: ['environment', 'composed'],
  CombineToEnvironment: ['composed', 'environment'],
}

export const PATCH_TYPES = Object.keys(SIDES)
export const COPY_TYPES = PATCH_TYPES.filter((type) => !isCombine({ type }))

/** The function's `policy.toFieldPath`, as v1's `mergeOptions`. */
export const MERGE_POLICIES = new Map<string, MergeOptions | undefined>([
  ['Replace', undefined],
  ['MergeObjects', { keepMapValues: true }],
  ['MergeObjectsAppendArrays', { keepMapValues: true, appendSlice: true }],
  ['ForceMergeObjects', {}],
  ['ForceMergeObjectsAppendArrays', { appendSlice: true }],
  ['MergeObject', { keepMapValues: true }],
  ['AppendArray', { appendSlice: true }],
])

/** Targets that have been patched, and so have been through JSON once. */
const decoded = new WeakSet<GoMap>()

export function typeOfPatch({ type }: Patch): string {
  return type || 'FromCompositeFieldPath'
}

export function isCombine({ type }: Patch): boolean {
  return type?.startsWith('Combine') ?? false
}

export function isRequired({ policy }: Patch): boolean {
  return policy?.fromFieldPath === 'Required'
}

export function sidesOf(patch: Patch): { from: Side; to: Side } {
  const [from, to] = SIDES[typeOfPatch(patch)] as [Side, Side]
  return { from, to }
}

export function sourcePaths(patch: Patch): string[] {
  return (isCombine(patch) ? (patch.combine?.variables ?? []) : [patch]).map(({ fromFieldPath }) => fromFieldPath ?? '')
}

export function targetPath({ toFieldPath, fromFieldPath }: Patch): string {
  return toFieldPath ?? fromFieldPath ?? ''
}

export function describePatch(patch: Patch, index: number): string {
  return `"${typeOfPatch(patch)}" patch at index ${index}`
}

export type Inlined = Template & { name: string; patches: Patch[] }

/** The resources, with the patches of each set in place of its name. The last set of a name counts. */
export function inlinePatchSets({ resources, patchSets }: Templates): Inlined[] {
  const sets = new Map(patchSets?.map(({ name, patches }) => [name, patches ?? []]))
  const inline = (patch: Patch) => (patch.type === 'PatchSet' ? (sets.get(patch.patchSetName) ?? []) : patch)
  return (resources ?? []).map((each) => ({
    ...each,
    name: each.name ?? '',
    patches: each.patches?.flatMap(inline) ?? [],
  }))
}

/** Applies one patch to `target`, in place. A source field that is missing throws `NotFound`. */
export function applyPatch(patch: Patch, source: GoMap, target: GoMap, dialect: Dialect): void {
  const inputs = sourcePaths(patch).map((path) => getValue(source, path))
  let value = isCombine(patch) ? sprintf(patch.combine?.string?.fmt ?? '', ...inputs) : (inputs[0] as GoValue)
  for (const [index, each] of (patch.transforms ?? []).entries()) {
    value = within(`transform at index ${index} returned error`, () => transform(each, value, dialect))
  }
  if (dialect === 'function' && !isCombine(patch)) value = withIntegers(value)

  const path = targetPath(patch)
  const paths = path.includes('[*]') && !isCombine(patch) ? expandWildcards(target, path) : [path]
  if (paths.length === 0) throw new Error(`cannot expand ToFieldPath ${path}`)
  for (const each of paths) mergeValue(target, each, value, mergeOptionsOf(patch, dialect))
  if (!target.kind || typeof target.kind !== 'string') throw new Error('the patched object has no kind')
  if (!decoded.has(target)) decoded.add(Object.assign(target, withIntegers(target)))
}

function mergeOptionsOf(patch: Patch, dialect: Dialect): MergeOptions | undefined {
  if (dialect === 'v1') return (!isCombine(patch) && patch.policy?.mergeOptions) || undefined
  const policy = patch.policy?.toFieldPath ?? 'Replace'
  if (!MERGE_POLICIES.has(policy)) throw new Error(`invalid patch policy ${policy}`)
  return MERGE_POLICIES.get(policy)
}
