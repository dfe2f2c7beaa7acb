import { isDeepStrictEqual } from 'node:util'
import { isSameQuantity } from '@crossweave/go-text/quantity'
import type { JsonObject } from '@crossweave/proto'
import { apiGroup, type FieldPath, getField, type KubeObject, lastApplied } from '@crossweave/resource'
import { isQuantityField } from '@crossweave/schemas'
import { type FieldChange, fieldChanges, isProviderAnnotation } from '../changes.ts'
import { isXr, NESTED_MACHINERY, withoutMachinery } from '../host/machinery.ts'
import { authored } from '../host/naming.ts'
import { asStored } from '../host/store.ts'
import { isObject, objectAt, objectsAt } from '../json.ts'
import { isBookkeeping } from '../keys.ts'
import { changesByComposer, patchedByComposer, serverSideApply } from '../simulate/server-side-apply.ts'

export const COMPOSED_MANAGER = 'apiextensions.crossplane.io/composed'
const BUILT_IN_GROUP = /^[^.]*$|\.k8s\.io$/

/** What a function wrote of an object that does not exist yet. */
export function fieldsOf(object: KubeObject): FieldChange[] {
  const { apiVersion, kind, ...fields } = authored(object)
  return fieldChanges({}, fields).filter((change) => hasContent(change) && !isBookkeeping(change))
}

/** Only what was applied can be removed, and setting a field to the value that it has already changes nothing. */
export function changesTo(live: KubeObject, desired: KubeObject, isPatch = false): FieldChange[] {
  if (isPatch) return patchChanges(live, desired)
  const stored = asStored(live)
  return allChanges(live, desired).flatMap((change) => {
    if (isBookkeeping(change)) return []
    if (!('after' in change) && !isRemovable(live, change)) return []
    const before = 'before' in change ? change.before : getField(stored, change.path)
    if (isDeepStrictEqual(before, change.after) || (before === undefined && !hasContent(change))) return []
    if (before === undefined && change.after === null && dropsNull(live, change.path)) return []
    if (!('before' in change) && isObject(before) && isDeepStrictEqual(change.after, {})) return []
    if (isSameQuantity(before, change.after) && isQuantityField(desired, change.path)) return []
    return { ...change, ...(before !== undefined && { before }) }
  })
}

/** The fields in which two functions' versions of an object would be stored differently. */
export function differencesBetween(first: KubeObject, second: KubeObject): FieldChange[] {
  return fieldChanges(comparable(first), comparable(second)).filter((change) => {
    const { path, before, after } = change
    if (isBookkeeping(change) || !hasContent(change)) return false
    if ((before ?? after ?? null) === null && dropsNull(first, path)) return false
    return !(isSameQuantity(before, after) && isQuantityField(first, path))
  })
}

/** What a function decides of an object, with its identity. */
export function comparable(object: KubeObject): KubeObject {
  const { metadata, ...rest } = authored(asStored(object))
  const { name, namespace } = object.metadata
  const identity = { name, ...(namespace && { namespace }) }
  return { ...rest, metadata: { ...objectAt(metadata, []), ...identity } } as KubeObject
}

/** A merge patch removes what it sets to null, and what the items of its lists lack, whoever wrote that. */
function patchChanges(live: KubeObject, desired: KubeObject): FieldChange[] {
  return changesByComposer(asStored(live), desired).filter(
    ({ path, before, after }) => !(isSameQuantity(before, after) && isQuantityField(desired, path)),
  )
}

/**
 * An object that Crossplane has only patched, as in Resources mode, loses nothing by its first apply. With no record of
 * who wrote what, the fields that providers and Crossplane are known to write are taken to be theirs.
 */
function isRemovable(live: KubeObject, change: FieldChange): boolean {
  if (live.metadata.managedFields) return wasApplied(live)
  const [root, field] = change.path
  return !isProviderAnnotation(change) && !(root === 'spec' && NESTED_MACHINERY.includes(String(field)) && isXr(live))
}

/**
 * A custom resource may store a null, and to Helm one removes a default. Metadata and built-in kinds store none, and
 * neither does a field that was applied before and is not there.
 */
function dropsNull(live: KubeObject, path: FieldPath): boolean {
  if (path[0] === 'metadata' || BUILT_IN_GROUP.test(apiGroup(live.apiVersion))) return true
  const record = ['fieldsV1', ...path.map((key) => `f:${key}`)]
  return objectsAt(live, ['metadata', 'managedFields']).some(
    (entry) => String(entry.manager).startsWith(COMPOSED_MANAGER) && getField(entry, record) !== undefined,
  )
}

function wasApplied(live: KubeObject): boolean {
  return objectsAt(live, ['metadata', 'managedFields']).some(({ manager }) =>
    String(manager).startsWith(COMPOSED_MANAGER),
  )
}

/** The object once a function's version of it has been applied. */
export function applied(live: KubeObject, desired: KubeObject, isPatch = false): KubeObject {
  if (isPatch) return patchedByComposer(asStored(live), desired)
  const previous = lastAppliedTo(live)
  if (wasApplied(live)) return serverSideApply(live, previous, desired)
  return serverSideApply(live, live.metadata.managedFields ? {} : withoutMachinery(previous), desired)
}

export function appliedTo(live: KubeObject): JsonObject {
  return authored(asStored(lastAppliedTo(live)))
}

export function lastAppliedTo(live: JsonObject): JsonObject {
  // To encode the object first would take longer than all the rest.
  return lastApplied({ toJSON: () => live })
}

/** Whether applying changes the object at all, be it only in the functions' own records. */
export function differs(live: KubeObject, desired: KubeObject, isPatch = false): boolean {
  return (isPatch ? patchChanges : allChanges)(live, desired).length > 0
}

const compared = new WeakMap<KubeObject, { live: KubeObject; changes: FieldChange[] }>()

function allChanges(live: KubeObject, desired: KubeObject): FieldChange[] {
  const known = compared.get(desired)
  if (known?.live === live) return known.changes
  const changes = fieldChanges(appliedTo(live), authored(asStored(desired)))
  compared.set(desired, { live, changes })
  return changes
}

function hasContent({ path }: FieldChange): boolean {
  return path.length > 2 || (path[1] !== 'labels' && path[1] !== 'annotations')
}
