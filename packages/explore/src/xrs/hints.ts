import type { JsonValue } from '@crossweave/proto'

/** What a Composition, or a rule of the XRD, does with a literal and a field. */
export type Hint =
  /** `expected` is a key of a lookup table or a fallback, and so a value that is sure to work. */
  | { is: 'equal' | 'expected'; value: JsonValue }
  | { is: 'prefix' | 'suffix' | 'part' | 'pattern' | 'key'; value: string }
  | { is: 'bound' | 'length'; value: number }

const MAX_HINTS = 40
const MAX_TEXT = 200

/** What is known of an XR's fields, by their last names. Those of the metadata go by `metadata.name` and so on. */
export class Hints {
  /** Every name that some step mentions. */
  readonly mentioned = new Set<string>()
  /** The fields that decide a branch. */
  readonly tested = new Set<string>()
  /** The numbers that stand beside a port's name. */
  readonly ports: Hint[] = []
  readonly #byField = new Map<string | undefined, Map<string, Hint>>()

  /** With no field, it is a literal that is tested against something that could not be traced. */
  add(field: string | undefined, hint: Hint): void {
    const known = this.#byField.get(field) ?? new Map<string, Hint>()
    const id = JSON.stringify(hint)
    if (known.size < MAX_HINTS && id.length < MAX_TEXT) this.#byField.set(field, known.set(id, hint))
    if (field !== undefined && hint.is !== 'key') this.tested.add(field)
  }

  of(field: string | undefined): Hint[] {
    return [...(this.#byField.get(field)?.values() ?? [])]
  }
}

/** The name under which hints about a field are kept. */
export function hintName(path: readonly (string | number)[]): string {
  const name = path.findLast((step) => typeof step === 'string') ?? ''
  return path.at(-2) === 'metadata' ? `metadata.${name}` : name
}

export function isPort(name: string): boolean {
  return /(^port|Port|_PORT)$/.test(name)
}
