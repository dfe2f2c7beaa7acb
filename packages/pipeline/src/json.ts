import type { JsonObject } from '@crossweave/proto'
import { byKey, getField, isObject } from '@crossweave/resource'

export { isObject, objectAt, objectsAt, textAt } from '@crossweave/resource'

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

export function sortedByKey<T>(entries: Iterable<readonly [string, T]>): Map<string, T> {
  return new Map([...entries].sort(byKey))
}

export function mapValues<T, U>(
  entries: Iterable<readonly [string, T]>,
  change: (value: T, key: string) => U,
): Map<string, U> {
  return new Map([...entries].map(([key, value]) => [key, change(value, key)]))
}

/** `mapValues` for a plain object. */
export function mapFields<T, U>(object: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(mapValues(Object.entries(object), change))
}
