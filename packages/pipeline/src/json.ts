import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, getField } from '@crossweave/resource'

export function isObject(value: JsonValue | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** The object at a path, or an empty one. */
export function objectAt(json: JsonValue | undefined, path: FieldPath | string): JsonObject {
  const value = getField(json, path)
  return isObject(value) ? value : {}
}

/** The objects of the list at a path, or none. */
export function objectsAt(json: JsonValue | undefined, path: FieldPath | string): JsonObject[] {
  const value = getField(json, path)
  return Array.isArray(value) ? value.filter(isObject) : []
}

export function textAt(json: JsonValue | undefined, path: FieldPath | string): string | undefined {
  const value = getField(json, path)
  return typeof value === 'string' ? value : undefined
}

export function without(object: JsonObject, ...keys: string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)))
}

/** Maps merge key by key, and anything else in `over` replaces what is under it. */
export function merge(under: JsonObject, over: JsonObject): JsonObject {
  const merged = Object.entries(over).map(([key, value]) => {
    const below = getField(under, [key])
    return [key, isObject(below) && isObject(value) ? merge(below, value) : value]
  })
  return { ...under, ...Object.fromEntries(merged) }
}

/** Orders text by code unit, so that no locale changes the output. */
export function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b)
}

export function sortedByKey<T>(entries: Iterable<readonly [string, T]>): Map<string, T> {
  return new Map([...entries].sort(([a], [b]) => compare(a, b)))
}
