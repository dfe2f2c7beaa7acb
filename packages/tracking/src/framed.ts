import type { Label } from './label.ts'
import { Pattern } from './survey/values.ts'
import { labelOf, raw, type Standing, Tracked } from './tracked.ts'

/** Uncertain text whose ends are certain, as with `subnet-${zone}`. As a key, it can only be one that fits them. */
export class Framed extends Tracked {
  readonly #pattern: Pattern

  constructor(value: unknown, label: Label, standing: Standing, pattern: Pattern) {
    super(value, label, standing)
    this.#pattern = pattern
  }

  get pattern(): Pattern {
    return this.#pattern
  }

  /** A further doubt may mean that it is some other value altogether, even when it is about the same field. */
  override with(label: Label): Tracked {
    const joined = this.label.join(label)
    return label.unsure
      ? new Tracked(this.value, joined, this.standing)
      : new Framed(this.value, joined, this.standing, this.#pattern)
  }
}

/** The result of joining two operands as text, with the ends that are certain. */
export function framed(result: unknown, left: unknown, right: unknown): unknown {
  if (!(result instanceof Tracked) || !result.label.waiting) return result
  const [head, tail] = [left, right].map((part) =>
    part instanceof Framed
      ? part.pattern
      : typeof raw(part) === 'string' && !labelOf(part).unsure
        ? (raw(part) as string)
        : undefined,
  )
  const prefix = typeof head === 'string' ? head + (tail instanceof Pattern ? tail.prefix : '') : (head?.prefix ?? '')
  const suffix = typeof tail === 'string' ? (head instanceof Pattern ? head.suffix : '') + tail : (tail?.suffix ?? '')
  return prefix + suffix === ''
    ? result
    : new Framed(result.value, result.label, result.standing, new Pattern(prefix, suffix))
}
