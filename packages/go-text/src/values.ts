import { spend } from './limits.ts'
import type { TemplateFunction } from './template/functions.ts'

/** A `bigint` is Go's `int`, a `number` its `float64`, and `undefined` a missing key or `nil`. Strings hold bytes. */
export type Value = string | boolean | bigint | number | Scalar | Slice | GoMap | Struct | undefined

/** Go's name for `any`. */
export const ANY = 'interface {}'

/** An integer or a string of another type than `int` and `string`, which a function that takes those refuses. */
export class Scalar {
  constructor(
    readonly type: string,
    readonly value: bigint | string,
    readonly kind = typeof value === 'string' ? 'string' : type,
  ) {}

  /** What its `String` method gives, if it has one. */
  get text(): string | undefined {
    return undefined
  }

  method(_name: string): TemplateFunction | undefined {
    return undefined
  }
}

export class Slice {
  /** A nil slice is empty, but its JSON is `null`. */
  isNil = false
  /** The slices that Go keeps in the same array as this one, with where each starts in it. */
  #sharers: Map<Slice, number> | undefined

  constructor(
    readonly items: Value[],
    readonly elementType = ANY,
  ) {}

  static nil(elementType = ANY): Slice {
    return Object.assign(new Slice([], elementType), { isNil: true })
  }

  /** As in Go, sorting the part or the whole shows in both. Only strings are ever sorted in place. */
  part(start: number, end: number): Slice {
    const part = new Slice(this.items.slice(start, end), this.elementType)
    if (this.elementType !== 'string') return part
    this.#sharers ??= new Map([[this, 0]])
    part.#sharers = this.#sharers.set(part, (this.#sharers.get(this) ?? 0) + start)
    return part
  }

  sortInPlace(): void {
    spend(this.items.length * 4)
    this.items.sort()
    const ownStart = this.#sharers?.get(this) ?? 0
    for (const [{ items }, start] of this.#sharers ?? []) {
      spend(items.length + 1)
      for (const at of items.keys()) items[at] = this.items[start + at - ownStart] ?? items[at]
    }
  }
}

/** A map with string keys. */
export class GoMap extends Map<string, Value> {
  /** A nil map is empty and takes no entries, and its JSON is `null`. */
  isNil = false

  constructor(
    entries: Iterable<readonly [string, Value]> = [],
    readonly elementType = ANY,
  ) {
    super(entries)
  }

  static nil(elementType = ANY): GoMap {
    return Object.assign(new GoMap([], elementType), { isNil: true })
  }

  /** In the order in which Go prints a map and ranges over it. */
  sorted(): [string, Value][] {
    return [...this].sort(([a], [b]) => (a < b ? -1 : 1))
  }

  /** What `index` gives for a missing key. */
  get zero(): Value {
    if (this.elementType === 'string') return ''
    return this.elementType === ANY ? undefined : Slice.nil(this.elementType.slice('[]'.length))
  }
}

/** The fields of a struct as they are marshalled: in their own order. */
export class Fields extends GoMap {
  override sorted(): [string, Value][] {
    return [...this]
  }
}

/** A struct that a function returns, such as a time. */
export abstract class Struct {
  abstract readonly type: string
  /** What `%v` prints. */
  abstract readonly text: string
  /** Whether `text` is a `String` method, which also serves `%s` and `%q`. */
  readonly isStringer: boolean = true
  readonly fields: ReadonlyMap<string, Value> = new Map()

  abstract method(name: string): TemplateFunction | undefined

  /** What is written in its place. */
  abstract marshal(format: 'json' | 'yaml'): Value
}

export function int64(value: bigint): Scalar {
  return new Scalar('int64', BigInt.asIntN(64, value))
}

export function byteSlice(bytes: Uint8Array): Slice {
  return new Slice(
    Array.from(bytes, (byte) => new Scalar('uint8', BigInt(byte))),
    'uint8',
  )
}

/** The contents of a `[]byte`. */
export function asBytes(value: Value): string | undefined {
  if (!(value instanceof Slice) || value.elementType !== 'uint8') return undefined
  return value.items.map((item) => String.fromCharCode(Number(asInteger(item)))).join('')
}

export function typeName(value: Value): string {
  if (value === undefined) return '<nil>'
  if (typeof value === 'string') return 'string'
  if (typeof value === 'boolean') return 'bool'
  if (typeof value === 'bigint') return 'int'
  if (typeof value === 'number') return 'float64'
  if (value instanceof GoMap) return `map[string]${value.elementType}`
  return value instanceof Slice ? `[]${value.elementType}` : value.type
}

export function isTrue(value: Value): boolean {
  return Boolean(sizeOf(value) ?? (value instanceof Scalar ? value.value : Number.isNaN(value) || value))
}

export function sizeOf(value: Value): number | undefined {
  if (value instanceof GoMap) return value.size
  return value instanceof Slice ? value.items.length : undefined
}

export function asInteger(value: Value): bigint | undefined {
  const plain = value instanceof Scalar ? value.value : value
  return typeof plain === 'bigint' ? plain : undefined
}
