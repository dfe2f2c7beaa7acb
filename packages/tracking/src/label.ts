import type { Source } from './source.ts'

/** How one field bears on a value. */
export interface Influence {
  readonly source: Source
  /** `assumed`: the field was missing from a settled owner, and a test saw it as `undefined`. */
  readonly state: 'known' | 'waiting' | 'assumed'
  /** The field decided which value was taken, and is no part of it. */
  readonly control: boolean
}

// Small sets are merged at once, so that a loop over a few sources reaches a fixed point and stops allocating.
// Larger ones are joined lazily, so that folding over N sources stays linear.
const MERGE_LIMIT = 12

/** An immutable set of influences. */
export class Label {
  static readonly NONE: Label = new Label([])

  /** Some field is still missing, so the value is unknown. */
  readonly waiting: boolean
  /** The value is made from a secret. */
  readonly secret: boolean
  readonly #isControl: boolean
  #influences: readonly Influence[] | undefined
  #parts: readonly [Label, Label] | undefined
  #members: Set<Influence> | undefined
  #asControl: Label | undefined

  private constructor(influences: readonly Influence[], parts?: readonly [Label, Label]) {
    this.#influences = parts === undefined ? influences : undefined
    this.#parts = parts
    this.waiting = parts ? parts[0].waiting || parts[1].waiting : influences.some(({ state }) => state === 'waiting')
    this.secret = parts
      ? parts[0].secret || parts[1].secret
      : influences.some(({ source, control }) => source.secret && !control)
    this.#isControl = parts ? parts[0].#isControl && parts[1].#isControl : influences.every(({ control }) => control)
  }

  static of(influence: Influence): Label {
    return new Label([influence])
  }

  get influences(): readonly Influence[] {
    if (this.#influences === undefined) {
      this.#influences = this.#flatten()
      this.#parts = undefined
    }
    return this.#influences
  }

  /** Whether the value is a real one that a guess picked, rather than one made from a missing field. */
  get onlyGuessed(): boolean {
    return this.influences.every((influence) => influence.control || influence.state !== 'waiting')
  }

  join(other: Label): Label {
    if (other === this || other === Label.NONE) return this
    if (this === Label.NONE) return other
    const mine = this.#influences
    const theirs = other.#influences
    if (mine === undefined || theirs === undefined || mine.length > MERGE_LIMIT || theirs.length > MERGE_LIMIT) {
      if (this.#parts?.includes(other)) return this
      if (other.#parts?.includes(this)) return other
      return new Label([], [this, other])
    }
    const added = theirs.filter((influence) => !mine.includes(influence))
    if (added.length === 0) return this
    if (mine.length + added.length === theirs.length) return other
    return new Label([...mine, ...added])
  }

  asControl(): Label {
    if (this.#isControl) return this
    this.#asControl ??= this.map(({ source, state }) => source.label(state, true))
    return this.#asControl
  }

  /** The same fields, with those that were waited for now in `state`. */
  resolved(state: 'known' | 'assumed'): Label {
    return this.map((influence) =>
      influence.source.label(influence.state === 'waiting' ? state : influence.state, influence.control),
    )
  }

  without(label: Label): Label {
    if (label === this) return Label.NONE
    if (label === Label.NONE || (this.#isControl && label.influences.every(({ control }) => !control))) return this
    label.#members ??= new Set(label.influences)
    const removed = label.#members
    const kept = this.influences.filter((influence) => !removed.has(influence))
    return kept.length === this.influences.length ? this : Label.#from(kept)
  }

  map(replace: (influence: Influence) => Label): Label {
    return Label.#from([...new Set(this.influences.flatMap((influence) => replace(influence).influences))])
  }

  static #from(influences: readonly Influence[]): Label {
    const [first, second] = influences
    if (first === undefined) return Label.NONE
    return second === undefined ? first.source.label(first.state, first.control) : new Label(influences)
  }

  #flatten(): Influence[] {
    const found = new Set<Influence>()
    const labels = new Set<Label>([this])
    for (const label of labels) {
      for (const part of label.#parts ?? []) labels.add(part)
      for (const influence of label.#influences ?? []) found.add(influence)
    }
    return [...found]
  }
}
