import type { JsonObject, JsonValue } from '@crossweave/proto'
import { getField, type KubeObject } from '@crossweave/resource'
import { asStored } from '../host/store.ts'
import { isObject, without } from '../json.ts'

const MANAGER = 'apiextensions.crossplane.io/composed'

/**
 * What server-side apply makes of an object: fields that were applied before and are now left out go, and fields that
 * others wrote stay. With no schema to say otherwise, a list is replaced whole.
 */
export function serverSideApply(live: JsonObject, previous: JsonObject, desired: KubeObject): KubeObject {
  const [before, after] = [previous, desired].map((object) => without(asStored(object), 'status'))
  const object = applyFields(live, before, after ?? {}) as KubeObject
  // Drafts read this record to tell what the script wrote from what a provider filled in.
  const fieldsV1 = fieldSet(without(desired, 'apiVersion', 'kind', 'status'))
  object.metadata.managedFields = [{ manager: MANAGER, operation: 'Apply', fieldsType: 'FieldsV1', fieldsV1 }]
  return object
}

function applyFields(live: JsonObject, previous: JsonValue | undefined, desired: JsonObject): JsonObject {
  const fields = new Map<string, JsonValue>()
  for (const key of new Set([...Object.keys(live), ...Object.keys(desired)])) {
    const [current, before, wanted] = [live, previous, desired].map((object) => getField(object, [key]) ?? undefined)
    if (isObject(wanted)) {
      fields.set(key, applyFields(isObject(current) ? current : {}, before, wanted))
    } else if (wanted === undefined && isObject(before) && isObject(current)) {
      const others = applyFields(current, before, {})
      if (Object.keys(others).length > 0) fields.set(key, others)
    } else {
      const value = wanted ?? (before === undefined ? current : undefined)
      if (value !== undefined) fields.set(key, value)
    }
  }
  return Object.fromEntries(fields)
}

function fieldSet(value: JsonValue): JsonObject {
  const entries = isObject(value) ? Object.entries(value) : []
  return Object.fromEntries(entries.map(([key, field]) => [`f:${key}`, fieldSet(field)]))
}
