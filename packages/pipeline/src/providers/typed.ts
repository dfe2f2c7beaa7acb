import type { JsonObject, JsonValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { childOf, type Schema, scalarFor } from '@crossweave/schemas'
import { isObject } from '../json.ts'
import { meansWell } from './plausible.ts'

/** Where a value goes, and what would suit that place if there were no schema. */
export interface Place {
  path: FieldPath
  guess(path: FieldPath): JsonValue
  seed: number
}

/** Below this depth inside a value, only required fields are made up. */
const MAX_DEPTH = 3
const MAX_ITEMS = 100
const EXAMPLE_KEY = 'example'

/** A value that fits a schema. */
export function typedValue(schema: Schema, place: Place, depth = 0): JsonValue {
  const inner = (step: string | number) =>
    typedValue(
      childOf(schema, step) ?? {},
      { ...place, path: [...place.path, step], seed: place.seed + 1 + Number(step === 1) },
      depth + 1,
    )
  if (schema.type === 'array') {
    const count = Math.min(Math.max(depth === 0 ? 2 : 1, schema.minItems ?? 0), schema.maxItems ?? MAX_ITEMS, MAX_ITEMS)
    const items = Array.from({ length: count }, (_, index) => inner(index))
    const keyOf = (item: JsonValue) => JSON.stringify(isObject(item) ? schema.uniqueBy?.map((key) => item[key]) : item)
    return schema.uniqueBy ? [...new Map(items.map((item) => [keyOf(item), item])).values()] : items
  }
  if (schema.type === 'object') {
    const named = depth < MAX_DEPTH ? [...(schema.properties?.keys() ?? [])] : (schema.required ?? [])
    const fields = named.length === 0 && schema.rest ? [EXAMPLE_KEY] : named
    return Object.fromEntries(fields.map((field) => [field, inner(field)]))
  }
  const guess = place.guess(place.path)
  if (schema.type === undefined) return guess
  const single = Array.isArray(guess) ? guess[0] : guess
  const preferred = [...(schema.enum?.filter(meansWell) ?? []), ...(typeof single === 'object' ? [] : [single ?? ''])]
  return scalarFor(schema, preferred, place.seed)
}

/** The field that a read of this path is a read of, unless the kind can have none. */
export function fieldRead(schema: Schema, path: FieldPath): FieldPath | undefined {
  const [written, ...rest] = path
  if (written === undefined || schema.type === undefined) return path
  // To loop over a map is to read its first item.
  const step = typeof written === 'number' && schema.type === 'object' && schema.rest?.type ? EXAMPLE_KEY : written
  const child = typeof step === 'number' && step >= (schema.maxItems ?? Infinity) ? undefined : childOf(schema, step)
  if (!child) {
    const members = schema.type === 'array' ? Array.prototype : schema.type === 'string' && String.prototype
    return members && (step in members || (typeof step === 'number' && schema.type === 'string')) ? [] : undefined
  }
  const below = fieldRead(child, rest)
  return below && [step, ...below]
}

/** The paths of the required fields that the objects in a value lack. */
export function* missingFields(
  value: JsonValue | undefined,
  schema: Schema | undefined,
  path: FieldPath,
): Iterable<FieldPath> {
  if (!schema || typeof value !== 'object' || value === null) return
  if (isObject(value))
    for (const field of schema.required ?? []) if (!Object.hasOwn(value, field)) yield [...path, field]
  for (const [step, each] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    yield* missingFields(each, childOf(schema, step), [...path, step])
  }
}

/** An object without the fields that a schema lacks. */
export function pruned(object: JsonObject, schema: Schema | undefined): JsonObject {
  const prune = (value: JsonValue, within: Schema): JsonValue =>
    Array.isArray(value)
      ? value.map((item) => prune(item, within.items ?? {}))
      : isObject(value)
        ? pruned(value, within)
        : value
  const fields = Object.entries(object).flatMap(([field, value]) => {
    const child = schema ? childOf(schema, field) : {}
    return child ? [[field, prune(value, child)]] : []
  })
  return Object.fromEntries(fields)
}
