import { Encoded } from './encoded.ts'
import type { JsonObject, JsonValue, WritableObject, WritableValue } from './model.ts'
import { setOwn, tooDeep } from './read-value.ts'
import { MAX_DEPTH } from './wire/format.ts'
import { sortKeys } from './write-value.ts'

/** A plain deep copy, as it would be after writing and reading it: keys sorted and `undefined` left out. */
export function toJson(value: WritableValue): JsonValue | undefined {
  return value === undefined ? undefined : copyToJson(value, 0)
}

export function copyToJson(value: Exclude<WritableValue, undefined>, depth: number): JsonValue {
  if (typeof value !== 'object' || value === null) return value
  if (value instanceof Encoded) return value.toJSON()
  if (depth >= MAX_DEPTH) throw tooDeep()
  if (Array.isArray(value)) return value.filter((item) => item !== undefined).map((item) => copyToJson(item, depth + 1))
  const object: JsonObject = {}
  for (const key of sortKeys(Object.keys(value))) {
    const member = (value as WritableObject)[key]
    if (member !== undefined) setOwn(object, key, copyToJson(member, depth + 1))
  }
  return object
}
