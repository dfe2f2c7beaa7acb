import type { JsonObject, JsonValue } from './model.ts'
import {
  BOOL_VALUE,
  ELEMENT,
  LIST_VALUE,
  MAX_DEPTH,
  NULL_VALUE,
  NUMBER_VALUE,
  STRING_VALUE,
  STRUCT_VALUE,
} from './wire/format.ts'
import { entry, Message, scanEntry } from './wire/message.ts'
import { field, scanField, unsignedAt } from './wire/scan.ts'
import { textAt } from './wire/text.ts'

/** Makes something of the bytes of a Struct or a ListValue that `depth` containers enclose, itself included. */
type ReadContainer<T> = (buffer: Buffer, start: number, end: number, depth: number) => T

/** Makes empty containers, such as those of another realm. */
export interface Maker {
  object(): object
  array(): unknown[]
}

export const PLAIN: Maker = { object: () => ({}), array: () => [] }

export interface Containers<T> {
  make: Maker
  struct: ReadContainer<T>
  list: ReadContainer<T>
}

type Scalar = null | boolean | number | string

/** Reads a `google.protobuf.Value`. One with no kind is null, as it is to the host. */
function readValue<T>(buffer: Buffer, start: number, end: number, depth: number, as: Containers<T>): Scalar | T {
  if (start === end) return null
  if (scanField(buffer, start, end) !== end) return readIrregularValue(buffer, start, end, depth, as)
  return readKind(field.tag, buffer, field.start, end, depth, as)
}

/** Reads the value of the entry that was just scanned, and that ends at `end`. */
export function readEntryValue<T>(buffer: Buffer, end: number, depth: number, as: Containers<T>): Scalar | T {
  const value = entry.irregularValue
  if (value === undefined) return readValue(buffer, entry.valueStart, end, depth, as)
  return readValue(value.buffer, value.start, value.end, depth, as)
}

export function readList<T>(buffer: Buffer, start: number, end: number, depth: number, as: Containers<T>) {
  const items = as.make.array() as (Scalar | T)[]
  for (let position = start; position < end; ) {
    position = scanField(buffer, position, end)
    if (field.tag === ELEMENT) items.push(readValue(buffer, field.start, position, depth, as))
  }
  return items
}

// The members of every struct being read, innermost last, so that sorting them needs no arrays of its own.
const pendingKeys: string[] = []
const pendingValues: unknown[] = []
let pendingCount = 0
const LONGEST_INSERTION_SORT = 24

/** Reads a Struct into an object whose keys were added in sorted order. */
export function readObject<T>(buffer: Buffer, start: number, end: number, depth: number, as: Containers<T>) {
  const first = pendingCount
  try {
    for (let position = start; position < end; ) {
      position = scanField(buffer, position, end)
      if (field.tag !== ELEMENT) continue
      scanEntry(buffer, field.start, position)
      const key = textAt(buffer, entry.keyStart, entry.keyEnd)
      const value = readEntryValue(buffer, position, depth, as)
      pendingKeys[pendingCount] = key
      pendingValues[pendingCount++] = value
    }
    sortPending(first)
    const object = as.make.object() as Record<string, Scalar | T>
    for (let index = first; index < pendingCount; index++) {
      setOwn(object, pendingKeys[index] as string, pendingValues[index] as Scalar | T)
    }
    return object
  } finally {
    while (pendingCount > first) pendingValues[--pendingCount] = undefined
  }
}

export function jsonMadeBy(make: Maker): Containers<JsonObject | JsonValue[]> {
  const as: Containers<JsonObject | JsonValue[]> = {
    make,
    struct: (buffer, start, end, depth) => readObject(buffer, start, end, depth, as),
    list: (buffer, start, end, depth) => readList(buffer, start, end, depth, as),
  }
  return as
}

export const asJson = jsonMadeBy(PLAIN)

/** Sets a member so that `__proto__` is a key like any other. */
export function setOwn<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') object[key] = value
  else Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true })
}

export function tooDeep(): RangeError {
  return new RangeError(`a value is nested more than ${MAX_DEPTH} levels deep`)
}

/** Stable, so that of two equal keys the later one is assigned last. */
function sortPending(first: number): void {
  if (pendingCount - first > LONGEST_INSERTION_SORT) {
    const members = pendingKeys.slice(first, pendingCount).map((key, at) => ({ key, value: pendingValues[first + at] }))
    members.sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0))
    members.forEach(({ key, value }, at) => {
      pendingKeys[first + at] = key
      pendingValues[first + at] = value
    })
    return
  }
  for (let index = first + 1; index < pendingCount; index++) {
    const key = pendingKeys[index] as string
    const value = pendingValues[index]
    let at = index
    for (; at > first && (pendingKeys[at - 1] as string) > key; at--) {
      pendingKeys[at] = pendingKeys[at - 1] as string
      pendingValues[at] = pendingValues[at - 1]
    }
    pendingKeys[at] = key
    pendingValues[at] = value
  }
}

function readKind<T>(kind: number, buffer: Buffer, start: number, end: number, depth: number, as: Containers<T>) {
  switch (kind) {
    case STRING_VALUE:
      return textAt(buffer, start, end)
    case STRUCT_VALUE:
      if (depth >= MAX_DEPTH) throw tooDeep()
      return as.struct(buffer, start, end, depth + 1)
    case LIST_VALUE:
      if (depth >= MAX_DEPTH) throw tooDeep()
      return as.list(buffer, start, end, depth + 1)
    case NUMBER_VALUE:
      return buffer.readDoubleLE(start)
    case BOOL_VALUE:
      return unsignedAt(buffer, start, end) !== 0
    default:
      return null
  }
}

const KINDS = new Set([NULL_VALUE, NUMBER_VALUE, STRING_VALUE, BOOL_VALUE, STRUCT_VALUE, LIST_VALUE])

/** The last kind counts, and a struct or list that comes again with no other kind in between is merged. */
function readIrregularValue<T>(buffer: Buffer, start: number, end: number, depth: number, as: Containers<T>) {
  let kind = NULL_VALUE
  let parts: Message[] = []
  for (let position = start; position < end; ) {
    position = scanField(buffer, position, end)
    if (!KINDS.has(field.tag)) continue
    if (field.tag !== kind || (kind !== STRUCT_VALUE && kind !== LIST_VALUE)) parts = []
    kind = field.tag
    parts.push(new Message(buffer, field.start, position))
  }
  const payload = Message.merge(parts) ?? Message.EMPTY
  return readKind(kind, payload.buffer, payload.start, payload.end, depth, as)
}
