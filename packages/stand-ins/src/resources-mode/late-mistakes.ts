import type { JsonObject } from '@crossweave/proto'
import { type FieldPath, parseFieldPath } from '@crossweave/resource'
import { InvalidInput } from '../errors.ts'
import type { Patch } from '../patch-and-transform/input.ts'
import { isCombine } from '../patch-and-transform/patches.ts'
import { validateCombine, validateDetail } from '../patch-and-transform/validate.ts'
import { readTemplates } from './input.ts'

/** The mistakes in a step's input that do not fail the step: v1 ignores them, or meets them only as it composes. */
export function lateMistakes(input: JsonObject): InvalidInput[] {
  const mistakes: InvalidInput[] = []
  const collect = (check: () => void) => {
    try {
      check()
    } catch (error) {
      if (!(error instanceof InvalidInput)) throw error
      mistakes.push(error)
    }
  }
  const checkPatches = (patches: Patch[] | null | undefined, owner: FieldPath) =>
    patches?.forEach((patch, index) => {
      collect(() => checkPatch(patch, [...owner, 'patches', index]))
    })
  try {
    const { patchSets, resources, environment } = readTemplates({ input: { toJSON: () => input } }, (path) =>
      mistakes.push(new InvalidInput(path, 'is not a field, and is ignored')),
    )
    for (const [index, { patches }] of (patchSets ?? []).entries()) checkPatches(patches, ['patchSets', index])
    for (const [index, { patches, connectionDetails }] of (resources ?? []).entries()) {
      checkPatches(patches, ['resources', index])
      for (const [n, detail] of (connectionDetails ?? []).entries())
        collect(() => validateDetail(detail, ['resources', index, 'connectionDetails', n]))
    }
    checkPatches(environment?.patches, ['environment'])
  } catch (error) {
    // This one fails the step.
    if (!(error instanceof InvalidInput)) throw error
  }
  return mistakes
}

function checkPatch(patch: Patch, at: FieldPath): void {
  if (patch.type === 'PatchSet') return
  checkPath(patch.toFieldPath, [...at, 'toFieldPath'])
  if (!isCombine(patch)) return void checkPath(patch.fromFieldPath, [...at, 'fromFieldPath'])
  validateCombine(patch, at)
  for (const [index, { fromFieldPath }] of (patch.combine?.variables ?? []).entries())
    checkPath(fromFieldPath, [...at, 'combine', 'variables', index, 'fromFieldPath'])
}

function checkPath(text: string | null | undefined, at: FieldPath): void {
  if (text === '') throw new InvalidInput(at, 'is empty, so the patch writes nothing')
  try {
    parseFieldPath(text ?? '')
  } catch (error) {
    throw new InvalidInput(at, `is an ${(error as Error).message}`)
  }
}
