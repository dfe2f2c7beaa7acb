import type { FieldPath } from '@crossweave/resource'
import { need, needOneOf } from '../input.ts'
import type { Patch, Templates, Transform } from '../patch-and-transform/input.ts'
import { PATCH_TYPES } from '../patch-and-transform/patches.ts'
import { STRING_CONVERSIONS } from '../patch-and-transform/strings.ts'
import { DETAIL_TYPES } from '../patch-and-transform/validate.ts'
import { partsOf } from './parts.ts'

/** What v1's CRD demands beyond Crossplane's own checks. An API server applies it even to a part that nothing runs. */
export function checkCrdRules(templates: Templates): void {
  for (const [{ patches, connectionDetails }, at] of partsOf(templates)) {
    if (at[0] === 'patchSets') need(patches, [...at, 'patches'])
    checkPatches(patches ?? [], at)
    for (const [index, { type }] of (connectionDetails ?? []).entries()) {
      allowOnly(type, DETAIL_TYPES, [...at, 'connectionDetails', index, 'type'])
    }
  }
}

function checkPatches(patches: readonly Patch[], owner: FieldPath): void {
  for (const [index, { type, combine, transforms }] of patches.entries()) {
    const at = [...owner, 'patches', index]
    allowOnly(type, [...PATCH_TYPES, 'PatchSet'], [...at, 'type'])
    if (combine) checkCombine(combine, [...at, 'combine'])
    for (const [n, each] of (transforms ?? []).entries()) checkTransform(each, [...at, 'transforms', n])
  }
}

function checkCombine({ strategy, string, variables }: NonNullable<Patch['combine']>, at: FieldPath): void {
  needOneOf(strategy, ['string'], [...at, 'strategy'])
  if (string) need(string.fmt, [...at, 'string', 'fmt'])
  for (const [index, { fromFieldPath }] of need(variables, [...at, 'variables']).entries()) {
    need(fromFieldPath || undefined, [...at, 'variables', index, 'fromFieldPath'])
  }
}

function checkTransform({ match, string }: Transform, at: FieldPath): void {
  allowOnly(match?.fallbackTo, ['Value', 'Input'], [...at, 'match', 'fallbackTo'])
  for (const [index, { type, result }] of (match?.patterns ?? []).entries()) {
    allowOnly(type, ['literal', 'regexp'], [...at, 'match', 'patterns', index, 'type'])
    need(result, [...at, 'match', 'patterns', index, 'result'])
  }
  allowOnly(string?.convert, STRING_CONVERSIONS, [...at, 'string', 'convert'])
  if (string?.join) need(string.join.separator, [...at, 'string', 'join', 'separator'])
  if (string?.regexp) need(string.regexp.match, [...at, 'string', 'regexp', 'match'])
}

function allowOnly(value: string | null | undefined, allowed: readonly string[], path: FieldPath): void {
  if (value != null) needOneOf(value, allowed, path)
}
