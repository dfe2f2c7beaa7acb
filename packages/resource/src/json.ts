import { type JsonObject, type JsonValue, setOwn } from '@crossweave/proto'

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Reads a field without finding `constructor` or `__proto__` on the prototype. */
export function ownField(value: JsonValue | undefined, key: string): JsonValue | undefined {
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined
}

/** Applies a JSON merge patch (RFC 7386) and returns the result, which may share parts with its arguments. */
export function mergePatch(target: JsonValue | undefined, patch: JsonObject): JsonObject {
  const merged = isObject(target) ? { ...target } : {}
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key]
    else if (value !== undefined)
      setOwn(merged, key, isObject(value) ? mergePatch(ownField(merged, key), value) : value)
  }
  return merged
}
