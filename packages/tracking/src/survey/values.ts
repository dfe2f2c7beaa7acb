import type { KeyPattern } from '../shadow.ts'
import type { Survey } from './survey.ts'

type Primitive = string | number | bigint | boolean | symbol | null | undefined

/** Something that an expression in skipped code could evaluate to. */
export type Value = Primitive | Pattern | Thing
export type Values = readonly Value[]

/** A key that a member could have. */
export type Name = string | symbol | Pattern

/** Gives a survey a compiled function's code and variables. */
export type Reveal = (survey: Survey) => Thing | undefined

/** Any primitive whose text starts and ends like this. */
export class Pattern implements KeyPattern {
  constructor(
    readonly prefix: string,
    readonly suffix: string,
  ) {}

  matches(key: string): boolean {
    return key.startsWith(this.prefix) && key.endsWith(this.suffix)
  }

  equals(other: KeyPattern): boolean {
    return other instanceof Pattern && other.prefix === this.prefix && other.suffix === this.suffix
  }
}

/** Any primitive at all. */
export const ANY = new Pattern('', '')

/** What a survey sees in place of an object. Each method stands for an operation that may or may not run. */
export abstract class Thing {
  /** Nothing is known of its members, so a method call on it is told by the method's name. */
  readonly isShapeless: boolean = false

  /** It could be a list, which `flat` and `concat` would open. */
  get isList(): boolean {
    return this.isShapeless
  }

  abstract get(key: Name): Values
  /** With no values, a deletion. */
  abstract set(key: Name, values: Values): void
  /** Its own keys or, in a Map, the keys of its entries. */
  abstract keys(): Values
  /** The items of a list or Set, or the values of a Map. */
  abstract elements(): Values
  /** A built-in method changes it, and may put `values` in it. */
  abstract change(values: Values): void
  /** It is copied, or made into text, which runs any getter or conversion method in it. */
  abstract look(): void
  /** It can be reached through an uncertain value once the region is over. */
  abstract escape(): void
  /** It is given to code that cannot be followed. */
  abstract lend(): void

  /** What `for…of` gives. */
  items(): Values {
    return this.elements()
  }

  /** Calling what is no function throws, and a run that throws changes nothing. */
  call(_self: Values, _args: Arguments): Values {
    return []
  }

  construct(_args: Arguments): Values {
    return []
  }

  /** What awaiting it gives. */
  awaited(): Values {
    return [this]
  }
}

export class Arguments {
  constructor(
    readonly listed: readonly Values[],
    /** After a spread, what any further argument could be. */
    readonly rest: Values = [],
    /** The call is the operand of an `await`. */
    readonly isAwaited = false,
  ) {}

  at(index: number): Values {
    return this.listed[index] ?? [undefined, ...this.rest]
  }

  from(index: number): Arguments {
    return new Arguments(this.listed.slice(index), this.rest)
  }

  get all(): Values {
    return [...this.listed.flat(), ...this.rest]
  }
}

/** All that a variable or member could hold at any time. */
export class Cell {
  readonly #values = new Set<Value>()
  #wasRead = false

  constructor(private readonly survey: Survey) {}

  read(): Values {
    this.#wasRead = true
    this.survey.spend(this.#values.size)
    return [...this.#values]
  }

  /** Whether any of `values` is new. */
  add(values: Values): boolean {
    const { size } = this.#values
    for (const value of values) this.#values.add(value)
    if (this.#values.size === size) return false
    if (this.#wasRead) this.survey.repeat()
    return true
  }
}

export function things(values: Values): Thing[] {
  return values.filter((value) => value instanceof Thing)
}

export function fits(name: Name, key: Value): boolean {
  if (!(name instanceof Pattern))
    return key instanceof Pattern ? typeof name === 'symbol' || key.matches(name) : key === name
  return typeof key !== 'string' || name.matches(key)
}
