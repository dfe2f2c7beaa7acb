import type { JsonObject, JsonValue } from '@crossweave/proto'
import { getField, isObject, setField } from '@crossweave/resource'
import { scalarFor, validate } from '@crossweave/schemas'
import { addIfNew, distinct } from '../seen.ts'
import type { Hints } from './hints.ts'
import { plainText, samplesFor } from './meanings.ts'
import { type Change, childSlot, idOf, type Slot } from './slots.ts'

/** Below this, a full value has only the fields that the Composition mentions. An XRD may hold a whole Pod. */
const MAX_DEPTH = 6
const MAX_ITEMS = 1000

/** Makes ordinary values: what a user would write who read the XRD and the examples. */
export class Builder {
  readonly hints: Hints
  readonly #examples: readonly JsonObject[]

  constructor(hints: Hints, examples: readonly JsonObject[]) {
    this.hints = hints
    this.#examples = examples
  }

  /** What the examples have in a slot. */
  examplesAt({ path }: Slot): JsonValue[] {
    return this.#examples.map((example) => getField(example, path)).filter((value) => value !== undefined)
  }

  /** A value with only what is required. Those of another `nth` differ, as the items of a list should. */
  least(slot: Slot, nth = 0): JsonValue {
    return this.#make(slot, nth, false)
  }

  /** A value with every optional field, and every switch on. */
  full(slot: Slot, nth = 0): JsonValue {
    return this.#make(slot, nth, true)
  }

  /** A list of this length that starts with the given items. It is shorter if the items cannot differ. */
  list(slot: Slot, length: number, start: readonly JsonValue[] = [], isFull = true): JsonValue[] {
    const items = start.slice(0, length)
    const seen = new Set(items.map(idOf))
    for (let nth = 0; items.length < Math.min(length, MAX_ITEMS) && nth < 2 * length + 4; nth++) {
      const item = this.#make(childSlot(slot, items.length), start.length + nth, isFull)
      const mayRepeat = items.length < (slot.schema.minItems ?? 0) && nth > length
      if (addIfNew(seen, idOf(item)) || mayRepeat) items.push(item)
    }
    return items
  }

  /** The keys that the Composition reads from a map. */
  keysOf({ name, schema }: Slot): string[] {
    if (!schema.rest) return []
    const keys = this.hints.of(name).flatMap((hint) => (hint.is === 'key' ? hint.value : []))
    return keys.filter((key) => !schema.properties?.has(key) && !key.startsWith('crossplane.io/c'))
  }

  /** A copy with a change made. Parents that it lacks are filled. */
  apply(root: Slot, xr: JsonObject, changes: readonly Change[]): JsonObject {
    const copy = structuredClone(xr)
    for (const { path, value } of changes) {
      let slot = root
      for (const [index, step] of path.slice(0, -1).entries()) {
        slot = childSlot(slot, step)
        const parent = getField(copy, slot.path)
        const next = path[index + 1]
        if (typeof next === 'number') {
          const items = Array.isArray(parent) ? parent : []
          if (items.length <= next) setField(copy, slot.path, this.list(slot, next + 1, items))
        } else if (!isObject(parent)) {
          const made = this.full(slot)
          setField(copy, slot.path, isObject(made) ? made : {})
        }
      }
      if (value !== undefined) setField(copy, path, structuredClone(value))
      else delete (getField(copy, path.slice(0, -1)) as JsonObject)[String(path.at(-1))]
    }
    return copy
  }

  #make(slot: Slot, nth: number, isFull: boolean): JsonValue {
    const { schema } = slot
    if (schema.type !== 'array' && schema.type !== 'object') return this.#scalar(slot, nth)
    if (schema.enum?.length) return structuredClone(schema.enum[nth % schema.enum.length] ?? null)
    if (schema.type === 'object') return this.#object(slot, nth, isFull)
    const { minItems = 0, maxItems = Infinity } = schema
    const read = this.hints.of(slot.name).flatMap((hint) => (hint.is === 'length' && hint.value < 7 ? hint.value : []))
    // An empty list is a variation of its own, and not what people start from.
    const wanted = isFull ? Math.max(slot.path.length > 4 ? 1 : 2, ...read) : 1
    return this.list(slot, Math.min(Math.max(minItems, wanted), maxItems), [], isFull)
  }

  #object(slot: Slot, nth: number, isFull: boolean): JsonObject {
    const { properties = new Map(), required = [], rest, minProperties = 0, maxProperties, isEmbedded } = slot.schema
    if (isEmbedded) return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: plainText(slot.name, nth) } }
    const isWanted = (name: string) => isFull && (slot.path.length < MAX_DEPTH || this.hints.mentioned.has(name))
    const [example] = this.examplesAt(slot).filter(isObject)
    const entries = isFull && rest ? [...Object.keys(example ?? {}), ...this.keysOf(slot)] : []
    const names = new Set([
      ...required.filter((name) => properties.get(name)?.default === undefined),
      ...[...properties.keys()].filter(isWanted),
      ...entries,
    ])
    const least = Math.min(Math.max(minProperties, Number(isFull && rest !== undefined)), MAX_ITEMS)
    const spare = [...properties.keys()]
    for (let count = 0; names.size < least && (rest || count < spare.length); count++) {
      names.add(spare[count] ?? plainText('key', count))
    }
    const fields = [...names].slice(0, maxProperties)
    return Object.fromEntries(fields.map((name) => [name, this.#make(childSlot(slot, name), nth, isFull)]))
  }

  #scalar(slot: Slot, nth: number): JsonValue {
    const { schema, name, path } = slot
    if (schema.type === 'boolean') return scalarFor(schema, [nth % 2 === 0])
    const given = this.examplesAt(slot)
    const [like] = this.examplesAt({ ...slot, path: path.map((step) => (typeof step === 'number' ? 0 : step)) })
    const expected = this.hints.of(name).flatMap((hint) => (hint.is === 'expected' ? [hint.value] : []))
    const known = [...(schema.default === undefined ? [] : [schema.default]), ...expected, ...(schema.enum ?? [])]
    const samples = samplesFor(name, like ?? schema.default)
    const made = (index: number): JsonValue[] =>
      schema.type === 'string' || !schema.type
        ? [samples[index % samples.length] ?? plainText(name, index), ...samples]
        : [(/port$/i.test(name) ? 8080 : Math.max(2, Math.ceil(schema.minimum ?? 0))) + index]
    const fitting = distinct(known, idOf).filter((value) => value !== '' && fits(value, slot))
    // A map transform fails on any other value, so those that are known to work go round.
    const isClosed = expected.length > 1 || schema.enum?.length
    const chosen = isClosed ? fitting[nth % fitting.length] : fitting[nth]
    const preferred = [...given, ...(chosen === undefined ? [] : [chosen]), ...made(nth)]
    return scalarFor({ ...schema, default: undefined }, preferred, nth)
  }
}

export function fits(value: JsonValue, { schema }: Slot): boolean {
  return validate(value, schema, [], { refusesNulls: true }).length === 0
}
