import type { Loose } from './kinds.ts'

/**
 * What `field: {{ value }}` gives in a Go template, where YAML reads the printed value anew: the text `1.10` becomes a
 * number, `no` becomes false, empty text a null, and `undefined` the text `<no value>`.
 */
export interface UnquotedFunction {
  (value: unknown): Loose
  /** The same after a dash, where `a: b` is a map and not a mistake. */
  item(value: unknown): Loose
  /** A list, with each item read anew. */
  items(list: readonly unknown[] | null | undefined): Loose[]
  /** A map, with each key read anew. */
  keys(map: object | null | undefined): Loose
  /** A map, with each key and each value read anew. */
  entries(map: object | null | undefined): Loose
}

/** The value, or `undefined` if it is an empty list or map. To a Go template those are false. */
export type NonEmptyFunction = <T>(value: T) => T | undefined

/** What a Go template does where JavaScript would do otherwise. */
export interface TemplateHelpers {
  /** What `{{ value }}` prints. */
  text(value: unknown): string
  /** The same, where every number is a `float64`: a million is `1e+06`. */
  floatText(value: unknown): string
  /** What `range` goes through: a map's entries in the order of their keys, a list's, or the numbers below a count. */
  entries(collection: unknown): [key: Loose, value: Loose][]
  /** The same, without the keys. */
  items(collection: unknown): Loose[]
  /** The length of a list, the size of a map, or the bytes in text. */
  len(value: unknown): number
  /** An item of a list, or the value of a map's own key. It fails for a position that the list lacks. */
  index(collection: unknown, key: unknown): Loose
  /** A copy in which what is `undefined` is null, as `toJson` and `toYaml` write it. */
  withNulls(data: unknown): Loose
  /** Reads a part of a manifest as Kubernetes does. It may be indented. */
  parseYaml(text: string): Loose
  /** The text as a block of YAML leaves it: `|` with one line break at its end, and `|-` with none. */
  chomp(text: string, header?: '|' | '|-'): string
  /** Maps merge at any depth. Anything else in `over` replaces what is in `under`. */
  overlay(under: unknown, over: unknown): Loose
  /** A condition as `getResourceCondition | toYaml` writes it, with its field names in small letters. */
  condition(type: string, conditions: unknown): Loose
  /** What `htpasswd` gives, or with no user `bcrypt`. But while the `live` one is of the same password, it stays. */
  keepHash(live: string | undefined, ...credentials: [user: string, password: string] | [password: string]): string
  randomChoice(...choices: string[]): string
}

/** The functions of Sprig go by their own names and take their own arguments: `Sprig.trunc(63, name)`. */
export type SprigHelpers = TemplateHelpers & Record<string, (...args: Loose[]) => Loose>
