import type { JsonObject } from '@crossweave/proto'
import { type FieldPath, parseFieldPath } from '@crossweave/resource'
import { InvalidInput } from '../errors.ts'
import type { Patch } from '../patch-and-transform/input.ts'
import { isCombine } from '../patch-and-transform/patches.ts'
import { validateCombine, validateDetail } from '../patch-and-transform/validate.ts'
import { readTemplates } from './input.ts'
import { partsOf } from './parts.ts'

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
  try {
    const templates = readTemplates({ input: { toJSON: () => input } }, (path) =>
      mistakes.push(new InvalidInput(path, 'is not a field, and is ignored')),
    )
    for (const [{ patches, connectionDetails }, at] of partsOf(templates)) {
      for (const [index, patch] of (patches ?? []).entries())
        collect(() => checkPatch(patch, [...at, 'patches', index]))
      for (const [index, detail] of (connectionDetails ?? []).entries())
        collect(() => validateDetail(detail, [...at, 'connectionDetails', index]))
    }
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
