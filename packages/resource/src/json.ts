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

/** A deep copy as JSON would make it, so that `undefined` fields go. It is several times as fast as going through text. */
export function copyJson<T extends JsonValue>(value: T): T {
  if (typeof value === 'number') return (Number.isFinite(value) ? value + 0 : null) as T
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return [...value].map((item) => copyJson(item ?? null)) as T
  if (Object.getPrototypeOf(value) !== Object.prototype) return JSON.parse(JSON.stringify(value))
  const copy: JsonObject = {}
  for (const key of Object.keys(value)) {
    const field = (value as JsonObject)[key]
    if (field !== undefined) setOwn(copy, key, copyJson(field))
  }
  return copy as T
}
