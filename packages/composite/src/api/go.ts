import type { Loose } from './kinds.ts'

export interface GoMergeOptions {
  /** What is there wins, unless it is empty, zero or false. */
  keep?: boolean
  /** Lists are joined. The outermost one gains only the items that it lacks. */
  append?: boolean
  /** Two empty lists give nothing, as in Go, and not an empty list. */
  dropEmpty?: boolean
}

/** What Crossplane's patches do, where JavaScript would do otherwise. Where Go fails, the result is `undefined`. */
export interface GoHelpers {
  /** `fmt.Sprintf`, in which a whole number is an `int64`. */
  format(format: string, ...values: unknown[]): string
  /** `fmt.Sprintf`, in which every number is a `float64`, as in function-patch-and-transform. */
  formatFloats(format: string, ...values: unknown[]): string
  /** `json.Marshal`: keys are sorted, and `<`, `>` and `&` escaped. */
  json(value: unknown): string
  /** Text as it is, and anything else as JSON. */
  textOrJson(value: unknown): Loose
  upper(text: string): string
  lower(text: string): string
  trimPrefix(text: string, prefix: string): string
  trimSuffix(text: string, suffix: string): string
  /** Whether a Go regular expression matches. It takes time linear in the text. */
  matches(text: string, pattern: string): boolean
  /** A group of the first match of a Go regular expression, or the whole match. */
  find(text: string, pattern: string, group?: number): string | undefined
  /** Takes only padded, standard base64. */
  fromBase64(text: string): string | undefined
  adler32(text: string): string
  /** The `convert` transform. */
  convert(
    value: unknown,
    toType: 'string' | 'bool' | 'int64' | 'float64' | 'object' | 'array',
    format?: 'quantity' | 'json',
  ): Loose
  /** The value of a map's own key. */
  lookUp<T>(map: Record<string, T>, key: unknown): T | undefined
  /** `value` merged into `present`, at any depth. If one of them is missing, it gives the other. */
  merge(present: unknown, value: unknown, options?: GoMergeOptions): Loose
  /** `merge` with `keep`: `value` only fills the gaps in `present`. */
  fill(present: unknown, value: unknown): Loose
  /** `merge` with `append`. */
  append(present: unknown, value: unknown): Loose
  /** The items in their places, with null for each missing one but those at the end. */
  list(items: readonly unknown[]): Loose
  /** A copy of `object` with `value` in each field that it has of those that a path with `[*]` stands for. */
  setEach(object: unknown, path: string, value: unknown, merge?: GoMergeOptions): Loose
  /** The value. If it is `undefined`, the step fails with this message. */
  must<T>(value: T | undefined, message: string): T
}
