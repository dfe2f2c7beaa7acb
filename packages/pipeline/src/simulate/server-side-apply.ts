import { isDeepStrictEqual } from 'node:util'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { getField, type KubeObject } from '@crossweave/resource'
import { type FieldChange, fieldChanges } from '../changes.ts'
import { authored } from '../host/naming.ts'
import { asStored } from '../host/store.ts'
import { isObject, merge, objectAt, objectsAt, without } from '../json.ts'

const MANAGER = 'apiextensions.crossplane.io/composed'
const EDITOR = 'kubectl-patch'
const V1_MANAGER = 'crossplane'

type Value = JsonValue | undefined

/** What one manager owns of a value, as Kubernetes' FieldsV1. */
type FieldSet = JsonObject

/**
 * What a forced server-side apply makes of an object. A field that was applied before and is now left out goes, unless
 * another manager owns it too. One that gets a new value is taken from its other managers. With no schema to say
 * otherwise, a list is replaced whole, unless another manager's record shows that its items have keys.
 */
export function serverSideApply(live: JsonObject, previous: JsonObject, desired: KubeObject): KubeObject {
  const [before, after] = [previous, desired].map((object) => without(asStored(object), 'status'))
  const others = managersOf(live).filter((entry) => !isCrossplane(entry))
  const sets = others.map((entry) => objectAt(entry, 'fieldsV1'))
  // Drafts read this record to tell what the script wrote from what a provider filled in.
  const fieldsV1 = fieldSet(without(desired, 'apiVersion', 'kind', 'status'), sets)
  const object = applyFields(live, before, after ?? {}, sets) as KubeObject
  object.metadata.managedFields = [
    { manager: MANAGER, operation: 'Apply', fieldsType: 'FieldsV1', fieldsV1 },
    ...others,
  ]
  return object
}

/** The object after somebody else's JSON merge patch, whose author then owns what it changed. */
export function patchedByOther(live: KubeObject, applied: JsonObject, patch: JsonObject): KubeObject {
  const managers = managersOf(live)
  if (!managers.some(isCrossplane)) {
    managers.push({ manager: MANAGER, operation: 'Apply', fieldsType: 'FieldsV1', fieldsV1: fieldSet(applied, []) })
  }
  const own: FieldSet = {}
  const sets = managers.map((entry) => objectAt(entry, 'fieldsV1'))
  const written = without(asStored({ apiVersion: live.apiVersion, kind: live.kind, ...patch }), 'apiVersion', 'kind')
  const object = patchFields(live, written, own, sets) as KubeObject
  const editor = { manager: EDITOR, operation: 'Update', fieldsType: 'FieldsV1', fieldsV1: own }
  return { ...object, metadata: { ...object.metadata, managedFields: [...managers, editor] } } as KubeObject
}

/** The object after Crossplane v1 has written it in Resources mode, with a JSON merge patch. Its status is not v1's to write. */
export function patchedByComposer(live: JsonObject, desired: KubeObject): KubeObject {
  const managers = managersOf(live)
  const earlier = managers.find(({ manager, subresource }) => manager === V1_MANAGER && !subresource)
  const others = managers.filter((entry) => entry !== earlier)
  const own: FieldSet = {}
  const patch = withoutNullsInLists(without(asStored(desired), 'status')) as JsonObject
  const sets = others.map((entry) => objectAt(entry, 'fieldsV1'))
  const object = patchFields(live, patch, own, sets) as KubeObject
  const fieldsV1 = without(merge(objectAt(earlier, 'fieldsV1'), own), 'f:apiVersion', 'f:kind')
  const record = { ...earlier, manager: V1_MANAGER, operation: 'Update', fieldsType: 'FieldsV1', fieldsV1 }
  const managedFields = earlier ? managers.map((entry) => (entry === earlier ? record : entry)) : [...managers, record]
  return { ...object, metadata: { ...object.metadata, managedFields } } as KubeObject
}

/** The fields that such a patch changes. */
export function changesByComposer(live: KubeObject, desired: KubeObject): FieldChange[] {
  const changes = fieldChanges(authored(live), authored(patchedByComposer(live, desired)))
  return changes.filter(({ path }) => path[0] !== 'metadata' || path[1] !== 'managedFields')
}

/** Kubernetes drops these from a merge patch, although it replaces the list whole. */
function withoutNullsInLists(value: JsonValue, isInList = false): JsonValue {
  if (Array.isArray(value)) return value.map((item) => withoutNullsInLists(item, true))
  if (!isObject(value)) return value
  const kept = Object.entries(value).filter(([, field]) => field !== null || !isInList)
  return Object.fromEntries(kept.map(([key, field]) => [key, withoutNullsInLists(field, isInList)]))
}

function applyFields(live: JsonObject, previous: Value, desired: JsonObject, others: FieldSet[]): JsonObject {
  const fields = new Map<string, JsonValue>()
  for (const key of new Set([...Object.keys(live), ...Object.keys(desired)])) {
    const [current, before, wanted] = [live, previous, desired].map((object) => getField(object, [key]) ?? undefined)
    const owners = below(others, `f:${key}`)
    if (isObject(wanted)) {
      fields.set(key, applyFields(isObject(current) ? current : {}, before, wanted, owners))
    } else if (Array.isArray(wanted) && Array.isArray(current) && keyFields(owners).length > 0) {
      fields.set(key, applyItems(current, before, wanted, owners))
    } else if (wanted !== undefined) {
      if (!isDeepStrictEqual(wanted, current)) disown(others, key)
      fields.set(key, wanted)
    } else if (isObject(before) && isObject(current)) {
      const rest = applyFields(current, before, {}, owners)
      if (Object.keys(rest).length > 0) fields.set(key, rest)
    } else if (current !== undefined && (before === undefined || owners.length > 0)) {
      fields.set(key, current)
    }
  }
  return Object.fromEntries(fields)
}

function applyItems(live: JsonValue[], previous: Value, desired: JsonValue[], others: FieldSet[]): JsonValue[] {
  const keys = keyFields(others)
  // A key field that is left out, such as a port's protocol, gets its default.
  const isSame = (written: JsonValue, stored: JsonValue) =>
    keys.every((key) => [undefined, getField(stored, [key])].includes(getField(written, [key])))
  const applied = desired.map((item) => {
    const current = live.find((stored) => isSame(item, stored))
    if (!isObject(item) || !isObject(current)) return item
    const before = objectsAt(previous, []).find((written) => isSame(written, current))
    return applyFields(current, before, item, below(others, memberOf(current, keys)))
  })
  const theirs = live.filter((stored) => below(others, memberOf(stored, keys)).length > 0)
  return [...applied, ...theirs.filter((stored) => !desired.some((item) => isSame(item, stored)))]
}

function patchFields(live: JsonObject, patch: JsonObject, own: FieldSet, others: FieldSet[]): JsonObject {
  const fields = new Map(Object.entries(live))
  for (const [key, value] of Object.entries(patch)) {
    const current = fields.get(key)
    const members: FieldSet = {}
    if (isObject(value)) {
      const owners = others.filter((set) => Object.keys(objectAt(set, [`f:${key}`])).length > 0)
      fields.set(key, patchFields(isObject(current) ? current : {}, value, members, below(others, `f:${key}`)))
      // With no members, a node would stand for the whole value.
      for (const set of owners) if (Object.keys(objectAt(set, [`f:${key}`])).length === 0) disown([set], key)
      if (Object.keys(members).length > 0) own[`f:${key}`] = members
    } else if (!isDeepStrictEqual(value, current)) {
      disown(others, key)
      if (value === null) fields.delete(key)
      else fields.set(key, value)
      if (value !== null) own[`f:${key}`] = members
    }
  }
  return Object.fromEntries(fields)
}

function fieldSet(value: JsonValue, others: FieldSet[]): FieldSet {
  const keys = Array.isArray(value) ? keyFields(others) : []
  const members = isObject(value)
    ? Object.entries(value).map(([key, field]) => [`f:${key}`, field] as const)
    : objectsAt(keys.length > 0 ? value : [], []).map((item) => [memberOf(item, keys), item] as const)
  return Object.fromEntries(members.map(([member, field]) => [member, fieldSet(field, below(others, member))]))
}

/** The fields by which a list's items are told apart, if these records of it have any. */
function keyFields(sets: FieldSet[]): string[] {
  const member = sets.flatMap(Object.keys).find((name) => name.startsWith('k:'))
  return member ? Object.keys(JSON.parse(member.slice(2))) : []
}

function memberOf(item: JsonValue, keys: string[]): string {
  return `k:${JSON.stringify(Object.fromEntries(keys.map((key) => [key, getField(item, [key])])))}`
}

function below(sets: FieldSet[], member: string): FieldSet[] {
  return sets.map((set) => set[member]).filter(isObject)
}

function disown(sets: FieldSet[], key: string): void {
  for (const set of sets) delete set[`f:${key}`]
}

/** A copy, to be changed. */
function managersOf(object: JsonObject): JsonObject[] {
  return structuredClone(objectsAt(object, 'metadata.managedFields'))
}

function isCrossplane({ manager, subresource }: JsonObject): boolean {
  return String(manager).startsWith(MANAGER) && !subresource
}
