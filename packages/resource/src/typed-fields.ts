// Fields of an expected type, from objects that may hold anything.
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, getField } from './field-path.ts'
import { isObject } from './json.ts'

export function textAt(json: JsonValue | undefined, path: FieldPath | string): string | undefined {
  const value = getField(json, path)
  return typeof value === 'string' ? value : undefined
}

/** The object at a path, or an empty one. */
export function objectAt(json: JsonValue | undefined, path: FieldPath | string): JsonObject {
  const value = getField(json, path)
  return isObject(value) ? value : {}
}

/** The list at a path, or an empty one. */
export function listAt(json: JsonValue | undefined, path: FieldPath | string): JsonValue[] {
  const value = getField(json, path)
  return Array.isArray(value) ? value : []
}

/** The objects of the list at a path, or none. */
export function objectsAt(json: JsonValue | undefined, path: FieldPath | string): JsonObject[] {
  return listAt(json, path).filter(isObject)
}
