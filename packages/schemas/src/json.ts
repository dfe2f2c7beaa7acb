import type { JsonObject, JsonValue } from '@crossweave/proto'

export type Path = readonly (string | number)[]

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** The value at a path, through own fields only, so that a key such as `constructor` stays data. */
export function valueAt(root: JsonValue | undefined, ...path: Path): JsonValue | undefined {
  let value = root
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined
    value = (value as JsonObject)[key]
  }
  return value
}

export function textAt(root: JsonValue | undefined, ...path: Path): string | undefined {
  const value = valueAt(root, ...path)
  return typeof value === 'string' ? value : undefined
}

export function listAt(root: JsonValue | undefined, ...path: Path): JsonValue[] {
  const value = valueAt(root, ...path)
  return Array.isArray(value) ? value : []
}

/** The object at a path, or an empty one. */
export function objectAt(root: JsonValue | undefined, ...path: Path): JsonObject {
  const value = valueAt(root, ...path)
  return isObject(value) ? value : {}
}
