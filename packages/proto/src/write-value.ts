import { Encoded } from './encoded.ts'
import type { WritableObject, WritableStruct, WritableValue } from './model.ts'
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
import type { Writer } from './wire/writer.ts'

const LONGEST_INSERTION_SORT = 16
const LONGEST_PATH_SHOWN = 12

/** Writes the fields of a Struct, with an object's keys sorted. `place` names the struct in an error. */
export function writeStruct(writer: Writer, struct: WritableStruct, place?: string): void {
  if (struct instanceof Encoded && !struct.isList) {
    writer.raw(struct.buffer, struct.start, struct.end)
    return
  }
  try {
    if (struct instanceof Encoded || !isPlainObject(struct))
      throw new Unwritable(`${describe(struct)} is not an object`)
    writeMembers(writer, struct, 1)
  } catch (error) {
    throw error instanceof Unwritable ? error.located(place) : error
  }
}

/** Sorts in place. Most objects have a handful of keys, for which `Array.prototype.sort` is slow to start. */
export function sortKeys(keys: string[]): string[] {
  if (keys.length > LONGEST_INSERTION_SORT) return keys.sort()
  for (let index = 1; index < keys.length; index++) {
    const key = keys[index] as string
    let at = index
    for (; at > 0 && (keys[at - 1] as string) > key; at--) keys[at] = keys[at - 1] as string
    keys[at] = key
  }
  return keys
}

function writeMembers(writer: Writer, object: WritableObject, depth: number): void {
  const keys = sortKeys(Object.keys(object))
  let index = keys.length - 1
  try {
    for (; index >= 0; index--) {
      const key = keys[index] as string
      const value = object[key]
      if (value === undefined) continue
      const { mark } = writer
      writeValue(writer, value, depth)
      writer.member(key, mark)
    }
  } catch (error) {
    throw within(`.${keys[index]}`, error)
  }
}

function writeItems(writer: Writer, items: readonly WritableValue[], depth: number): void {
  let index = items.length - 1
  try {
    for (; index >= 0; index--) {
      const item = items[index]
      if (item === undefined) continue
      const { mark } = writer
      writeValue(writer, item, depth)
      writer.header(ELEMENT, mark)
    }
  } catch (error) {
    throw within(`[${index}]`, error)
  }
}

function writeValue(writer: Writer, value: WritableValue, depth: number): void {
  if (typeof value === 'string') writer.text(STRING_VALUE, value)
  else if (typeof value === 'boolean') writer.tagged(BOOL_VALUE, value ? 1 : 0)
  // Protobuf could carry NaN and the infinities, but the host turns a Struct into JSON and would fail on them.
  else if (typeof value === 'number' && Number.isFinite(value)) writer.double(NUMBER_VALUE, value)
  else if (value === null) writer.tagged(NULL_VALUE, 0)
  else writeContainer(writer, value, depth)
}

function writeContainer(writer: Writer, value: unknown, depth: number): void {
  if (depth >= MAX_DEPTH) throw new Unwritable(`it is nested more than ${MAX_DEPTH} levels deep, or contains itself`)
  const { mark } = writer
  if (value instanceof Encoded) {
    writer.raw(value.buffer, value.start, value.end)
    writer.header(value.isList ? LIST_VALUE : STRUCT_VALUE, mark)
  } else if (Array.isArray(value)) {
    writeItems(writer, value, depth + 1)
    writer.header(LIST_VALUE, mark)
  } else if (isPlainObject(value)) {
    writeMembers(writer, value, depth + 1)
    writer.header(STRUCT_VALUE, mark)
  } else {
    throw new Unwritable(`${describe(value)} is not a JSON value`)
  }
}

/** A Date, Map or Promise has no keys, and would silently become `{}`. The tag admits objects of other realms. */
function isPlainObject(value: unknown): value is WritableObject {
  if (typeof value !== 'object' || value === null) return false
  return Object.getPrototypeOf(value) === Object.prototype || typeTag(value) === 'Object'
}

function typeTag(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1)
}

function describe(value: unknown): string {
  if (value instanceof Encoded) return 'a list'
  return typeof value === 'number' || value == null ? String(value) : `a value of type ${typeTag(value)}`
}

/** Gathers its path on the way up, so that writing pays nothing to know where it is. */
class Unwritable extends Error {
  readonly path: string[] = []

  located(place: string | undefined): TypeError {
    const shown = this.path.slice(0, LONGEST_PATH_SHOWN).join('').slice(1)
    const path = this.path.length > LONGEST_PATH_SHOWN ? `${shown}…` : shown
    const subject = [path, place].filter(Boolean).join(' of ') || 'a struct'
    return new TypeError(`cannot write ${subject}: ${this.message}`)
  }
}

function within(step: string, error: unknown): unknown {
  if (error instanceof Unwritable) error.path.unshift(step)
  return error
}
