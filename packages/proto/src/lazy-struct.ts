import { Encoded } from './encoded.ts'
import type { JsonObject, JsonValue, LazyValue, WritableObject, WritableStruct } from './model.ts'
import {
  asJson,
  type Containers,
  jsonMadeBy,
  type Maker,
  PLAIN,
  readEntryValue,
  readList,
  readObject,
} from './read-value.ts'
import { ELEMENT } from './wire/format.ts'
import { entry, scanEntry } from './wire/message.ts'
import { asBuffer, field, scanField } from './wire/scan.ts'
import { equalsAscii, isAscii, textAt } from './wire/text.ts'
import { encode } from './wire/writer.ts'
import { sortKeys, writeStruct } from './write-value.ts'

/** Past this many members, a struct that is asked twice builds an index, so that a loop over its keys stays linear. */
const LONGEST_SCAN = 32

/** A `google.protobuf.Struct` that decodes only what is asked for, and is written again by copying its bytes. */
export class LazyStruct extends Encoded {
  static readonly EMPTY: LazyStruct = LazyStruct.fromBytes(new Uint8Array(0))

  #members: Map<string, LazyValue> | undefined
  #isLong = false

  /** Encodes an object now: later changes to it are not seen. */
  static from(object: WritableObject): LazyStruct {
    return LazyStruct.fromBytes(encode((writer) => writeStruct(writer, object)))
  }

  /** The inverse of `bytes`. The bytes are not copied, and must not change. */
  static fromBytes(bytes: Uint8Array): LazyStruct {
    return new LazyStruct(asBuffer(bytes), 0, bytes.length, 1)
  }

  get(key: string): LazyValue | undefined {
    if (this.#isLong) return this.#index().get(key)
    const { buffer, end } = this
    let count = 0
    let foundStart = -1
    let foundEnd = 0
    // To the very end, because the last of two equal keys counts.
    for (let position = this.start; position < end; count++) {
      position = scanField(buffer, position, end)
      if (field.tag !== ELEMENT) continue
      const entryStart = field.start
      scanEntry(buffer, entryStart, position)
      if (!equalsAscii(buffer, entry.keyStart, entry.keyEnd, key)) continue
      foundStart = entryStart
      foundEnd = position
    }
    if (count > LONGEST_SCAN) this.#isLong = true
    if (foundStart < 0) return isAscii(key) ? undefined : this.#index().get(key)
    scanEntry(buffer, foundStart, foundEnd)
    return readEntryValue(buffer, foundEnd, this.depth, asLazy)
  }

  /** What `get` gives for each of a few different ASCII keys, from one pass over the members. */
  pick(keys: readonly string[]): (LazyValue | undefined)[] {
    const { buffer, end } = this
    const values = new Array<LazyValue | undefined>(keys.length)
    for (let position = this.start; position < end; ) {
      position = scanField(buffer, position, end)
      if (field.tag !== ELEMENT) continue
      scanEntry(buffer, field.start, position)
      for (let index = 0; index < keys.length; index++) {
        if (!equalsAscii(buffer, entry.keyStart, entry.keyEnd, keys[index] as string)) continue
        values[index] = readEntryValue(buffer, position, this.depth, asLazy)
        break
      }
    }
    return values
  }

  has(key: string): boolean {
    return this.get(key) !== undefined
  }

  /** Follows keys through structs and indexes through lists. Any other step gives `undefined`. */
  at(...path: (string | number)[]): LazyValue | undefined {
    return follow(this, path)
  }

  stringAt(...path: (string | number)[]): string | undefined {
    const value = follow(this, path)
    return typeof value === 'string' ? value : undefined
  }

  structAt(...path: (string | number)[]): LazyStruct | undefined {
    const value = follow(this, path)
    return value instanceof LazyStruct ? value : undefined
  }

  listAt(...path: (string | number)[]): LazyList | undefined {
    const value = follow(this, path)
    return value instanceof LazyList ? value : undefined
  }

  /** Sorted, as the host sends members in random order. */
  keys(): string[] {
    return sortKeys([...this.#index().keys()])
  }

  /** Sorted by key. */
  entries(): [string, LazyValue][] {
    const members = this.#index()
    return this.keys().map((key) => [key, members.get(key) as LazyValue])
  }

  /** A new object of this struct's members, to change and write back. Structs and lists in it stay lazy. */
  toObject(): WritableObject {
    return readObject(this.buffer, this.start, this.end, this.depth, asLazy)
  }

  /** A new plain copy, to any depth, with keys in sorted order. */
  toJSON(): JsonObject {
    return readObject(this.buffer, this.start, this.end, this.depth, asJson)
  }

  #index(): Map<string, LazyValue> {
    if (this.#members) return this.#members
    const { buffer, end } = this
    const members = new Map<string, LazyValue>()
    for (let position = this.start; position < end; ) {
      position = scanField(buffer, position, end)
      if (field.tag !== ELEMENT) continue
      scanEntry(buffer, field.start, position)
      members.set(textAt(buffer, entry.keyStart, entry.keyEnd), readEntryValue(buffer, position, this.depth, asLazy))
    }
    this.#members = members
    this.#isLong = true
    return members
  }
}

/** A `google.protobuf.ListValue`, read one level deep on first use. */
export class LazyList extends Encoded implements Iterable<LazyValue> {
  #items: LazyValue[] | undefined

  /** @internal */
  override get isList(): boolean {
    return true
  }

  get length(): number {
    return this.#read().length
  }

  get(index: number): LazyValue | undefined {
    return this.#read()[index]
  }

  [Symbol.iterator](): IterableIterator<LazyValue> {
    return this.#read().values()
  }

  toJSON(): JsonValue[] {
    return readList(this.buffer, this.start, this.end, this.depth, asJson)
  }

  #read(): LazyValue[] {
    this.#items ??= readList(this.buffer, this.start, this.end, this.depth, asLazy)
    return this.#items
  }
}

/** Gives a struct that can be read, whichever way it is held. */
export function lazy(struct: WritableStruct | undefined): LazyStruct {
  if (struct === undefined) return LazyStruct.EMPTY
  return struct instanceof LazyStruct ? struct : LazyStruct.from(struct)
}

/** As `toJson`, with the objects and lists that `make` gives. */
export function decodeWith(make: Maker, value: LazyValue | undefined): JsonValue | undefined {
  if (!(value instanceof Encoded)) return value
  return jsonMadeBy(make)[value.isList ? 'list' : 'struct'](value.buffer, value.start, value.end, value.depth)
}

const asLazy: Containers<LazyStruct | LazyList> = {
  make: PLAIN,
  struct: (buffer, start, end, depth) => new LazyStruct(buffer, start, end, depth),
  list: (buffer, start, end, depth) => new LazyList(buffer, start, end, depth),
}

function follow(root: LazyStruct, path: readonly (string | number)[]): LazyValue | undefined {
  let value: LazyValue | undefined = root
  for (const step of path) {
    if (typeof step === 'string' && value instanceof LazyStruct) value = value.get(step)
    else if (typeof step === 'number' && value instanceof LazyList) value = value.get(step)
    else return undefined
  }
  return value
}
