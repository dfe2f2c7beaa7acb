import type { FieldPath } from '@crossweave/resource'
import { InvalidInput } from '../errors.ts'
import { need, needOneOf } from '../input.ts'
import type { ConnectionDetail, Dialect, Patch, ReadinessCheck, Templates } from './input.ts'
import { COPY_TYPES, isCombine, MERGE_POLICIES, PATCH_TYPES, typeOfPatch } from './patches.ts'
import { validateTransform } from './validate-transform.ts'

const ENVIRONMENT_TYPES = {
  function: [...COPY_TYPES, 'CombineFromComposite', 'CombineToComposite'],
  v1: PATCH_TYPES.filter((type) => type.includes('Composite')),
}
const CHECK_TYPES = ['None', 'NonEmpty', 'MatchString', 'MatchInteger', 'MatchTrue', 'MatchFalse', 'MatchCondition']
const DETAIL_FIELDS = {
  FromValue: 'value',
  FromConnectionSecretKey: 'fromConnectionSecretKey',
  FromFieldPath: 'fromFieldPath',
} as const
export const DETAIL_TYPES = Object.keys(DETAIL_FIELDS)

/** Refuses what the function does before it patches anything, or what Crossplane v1 refuses to store. */
export function validateTemplates({ patchSets, resources, environment }: Templates, dialect: Dialect): void {
  const validatePatches = (patches: Patch[] | null | undefined, types: string[], at: FieldPath) => {
    for (const [index, patch] of (patches ?? []).entries()) {
      const path = [...at, 'patches', index]
      needOneOf(typeOfPatch(patch), types, [...path, 'type'])
      if (patch.type === 'PatchSet' && !patchSets?.some(({ name }) => name === patch.patchSetName)) {
        throw new InvalidInput([...path, 'patchSetName'], 'must be the name of one of the patchSets')
      }
      validatePatch(patch, dialect, path)
    }
  }
  for (const [index, { name, patches }] of (patchSets ?? []).entries()) {
    need(name || undefined, ['patchSets', index, 'name'])
    validatePatches(patches, PATCH_TYPES, ['patchSets', index])
  }
  if (!resources?.length && (dialect === 'v1' || !environment?.patches?.length)) need(undefined, ['resources'])
  for (const [index, { name, patches, connectionDetails, readinessChecks }] of (resources ?? []).entries()) {
    const at = ['resources', index]
    need(name || undefined, [...at, 'name'])
    validatePatches(patches, [...PATCH_TYPES, 'PatchSet'], at)
    for (const [n, check] of (readinessChecks ?? []).entries()) validateCheck(check, [...at, 'readinessChecks', n])
    // Crossplane v1 finds these mistakes only once it has applied the resources.
    if (dialect === 'v1') continue
    for (const [n, detail] of (connectionDetails ?? []).entries())
      validateDetail(detail, [...at, 'connectionDetails', n])
  }
  validatePatches(environment?.patches, ENVIRONMENT_TYPES[dialect], ['environment'])
}

export function validateDetail(detail: ConnectionDetail, at: FieldPath): void {
  needOneOf(detail.type, DETAIL_TYPES, [...at, 'type'])
  need(detail.name || undefined, [...at, 'name'])
  const field = DETAIL_FIELDS[detail.type as keyof typeof DETAIL_FIELDS]
  need(detail[field], [...at, field])
}

export function validateCombine({ combine }: Patch, at: FieldPath): void {
  needOneOf(combine?.strategy, ['string'], [...at, 'combine', 'strategy'])
  need(combine?.string, [...at, 'combine', 'string'])
  need(combine?.variables?.[0], [...at, 'combine', 'variables'])
  for (const [index, { fromFieldPath }] of (combine?.variables ?? []).entries()) {
    need(fromFieldPath || undefined, [...at, 'combine', 'variables', index, 'fromFieldPath'])
  }
}

function validatePatch(patch: Patch, dialect: Dialect, at: FieldPath): void {
  if (isCombine(patch)) {
    need(patch.combine, [...at, 'combine'])
    const target = dialect === 'v1' ? patch.toFieldPath : (patch.toFieldPath ?? patch.fromFieldPath)
    need(target || undefined, [...at, 'toFieldPath'])
    // The function checks the rest of such a patch when it gets to run it, and v1 the combination.
    if (dialect === 'function') return void validateCombine(patch, at)
  } else if (patch.type !== 'PatchSet') {
    need(patch.fromFieldPath || undefined, [...at, 'fromFieldPath'])
  }
  for (const [index, each] of (patch.transforms ?? []).entries()) {
    validateTransform(each, dialect, [...at, 'transforms', index])
  }
  const { fromFieldPath, toFieldPath } = patch.policy ?? {}
  needOneOf(fromFieldPath ?? 'Optional', ['Optional', 'Required'], [...at, 'policy', 'fromFieldPath'])
  if (dialect === 'function') {
    needOneOf(toFieldPath ?? 'Replace', [...MERGE_POLICIES.keys()], [...at, 'policy', 'toFieldPath'])
  }
}

function validateCheck({ type, fieldPath, matchString, matchInteger, matchCondition }: ReadinessCheck, at: FieldPath) {
  needOneOf(type, CHECK_TYPES, [...at, 'type'])
  if (type === 'MatchString') need(matchString, [...at, 'matchString'])
  if (type === 'MatchInteger') need(matchInteger, [...at, 'matchInteger'])
  if (type !== 'None' && type !== 'MatchCondition') need(fieldPath, [...at, 'fieldPath'])
  if (type !== 'MatchCondition' || !matchCondition) return
  for (const field of ['type', 'status'] as const) {
    need(matchCondition[field] || undefined, [...at, 'matchCondition', field])
  }
}
