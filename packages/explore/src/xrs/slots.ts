import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, isObject, sortingKeys } from '@crossweave/resource'
import type { Schema } from '@crossweave/schemas'
import { hintName } from './hints.ts'

/** The one field of Crossplane's own that Compositions often read. */
export const SECRET_REFERENCE = 'writeConnectionSecretToRef'

/** A place in an XR where a value is, or could be. */
export interface Slot {
  path: FieldPath
  schema: Schema
  /** The name that hints know it by. An item has its list's. */
  name: string
  isOptional: boolean
  /** For an entry of a map, the map's name. */
  entryOf?: string
}

/** A value for a slot. `undefined` leaves the field out. */
export interface Change {
  path: FieldPath
  value: JsonValue | undefined
}

export function childSlot({ path, schema, name }: Slot, step: string | number): Slot {
  const inner = [...path, step]
  if (typeof step === 'number') return { path: inner, schema: schema.items ?? {}, name, isOptional: false }
  const named = schema.properties?.get(step)
  const isOptional = !schema.required?.includes(step) || named?.default !== undefined
  const entryOf = !named || name.startsWith('metadata.') ? name : undefined
  return { path: inner, schema: named ?? schema.rest ?? {}, name: hintName(inner), isOptional, entryOf }
}

/** The slots below one, parents first: those that the value fills, and the fields that its objects lack. */
export function* slotsBelow(slot: Slot, value: JsonValue | undefined, maxItems = Infinity): Iterable<Slot> {
  const { properties, rest, isEmbedded } = slot.schema
  // A whole Kubernetes object has rules of its own.
  if (isEmbedded) return
  const steps = Array.isArray(value)
    ? [...value.keys()].slice(0, maxItems)
    : isObject(value)
      ? new Set([...(properties?.keys() ?? []), ...(rest ? Object.keys(value) : [])])
      : []
  for (const step of steps) {
    const child = childSlot(slot, step)
    yield child
    const inner = value as Record<string | number, JsonValue>
    if (Object.hasOwn(inner, step)) yield* slotsBelow(child, inner[step], maxItems)
  }
}

/** Every schema in one, itself included. */
export function* schemasIn(schema: Schema): Iterable<Schema> {
  yield schema
  const { properties, items, rest, allOf = [], anyOf = [], oneOf = [], not } = schema
  for (const inner of [...(properties?.values() ?? []), items, rest, ...allOf, ...anyOf, ...oneOf, not]) {
    if (inner) yield* schemasIn(inner)
  }
}

/** The same text for values that differ only in the order of their keys. */
export function idOf(value: JsonValue | undefined): string {
  return JSON.stringify(value, sortingKeys) ?? ''
}
