import type { Source } from './source.ts'

/**
 * What a field was when the script read it.
 *
 * - `known`: reported.
 * - `lacking`: missing for good, and a test saw it as `undefined`.
 * - `assumed`: the same, but its owner is a key that the script may still compose further down.
 * - `flapping`: reported, and expected to change, as is a Ready condition that is not True.
 * - `partial`: an object that may still gain keys. As a `control` influence, a list of resources that may gain some.
 * - `waiting`: missing, and may still come.
 * - `blank`: an input that is missing, and was made into text such as "undefined".
 */
export type State = (typeof STATES)[number]
export const STATES = ['known', 'lacking', 'assumed', 'flapping', 'partial', 'waiting', 'blank'] as const

/** How one field bears on a value. */
export interface Influence {
  readonly source: Source
  readonly state: State
  /** The field decided which value was taken, and is no part of it. */
  readonly control: boolean
}

const WAITING = 1
const PARTIAL = 2
const UNSURE = 4
const BLANK = 8
const SECRET = 16
const DATA = 32

const TRAITS: Record<State, number> = {
  known: 0,
  lacking: 0,
  assumed: UNSURE,
  flapping: UNSURE,
  partial: PARTIAL | UNSURE,
  waiting: WAITING | UNSURE,
  blank: BLANK,
}

// Small sets are merged at once, so that a loop over a few sources reaches a fixed point and stops allocating.
// Larger ones are joined lazily, so that folding over N sources stays linear.
const MERGE_LIMIT = 12

/** Where a value came from: an immutable set of influences. */
export class Label {
  static readonly NONE: Label = new Label([])

  readonly #traits: number
  #influences: readonly Influence[] | undefined
  #parts: readonly [Label, Label] | undefined
  #members: Set<Influence> | undefined
  #asControl: Label | undefined

  private constructor(influences: readonly Influence[], parts?: readonly [Label, Label]) {
    this.#influences = parts === undefined ? influences : undefined
    this.#parts = parts
    this.#traits = parts ? parts[0].#traits | parts[1].#traits : influences.reduce(addTraits, 0)
  }

  static of(influence: Influence): Label {
    return new Label([influence])
  }

  /** Some field is still missing, so the value is uncertain. */
  get waiting(): boolean {
    return (this.#traits & WAITING) !== 0
  }

  get partial(): boolean {
    return (this.#traits & PARTIAL) !== 0
  }

  /** A later pass may well find otherwise: some field is waiting, partial, flapping or assumed. */
  get unsure(): boolean {
    return (this.#traits & UNSURE) !== 0
  }

  get blank(): boolean {
    return (this.#traits & BLANK) !== 0
  }

  /** The value is made from a secret. */
  get secret(): boolean {
    return (this.#traits & SECRET) !== 0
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
    return !this.waiting || this.influences.every(({ control, state }) => control || state !== 'waiting')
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

  /** The label of what a test of this value decides. A test of something partial is a guess. */
  asControl(): Label {
    if ((this.#traits & (DATA | PARTIAL)) === 0) return this
    this.#asControl ??= this.hardened().map(({ source, state }) =>
      state === 'blank' ? Label.NONE : source.label(state, true),
    )
    return this.#asControl
  }

  /** With each partial field waiting: for a value that the keys still to come could change, such as their count. */
  hardened(): Label {
    return this.partial ? this.restated('partial', 'waiting', true) : this
  }

  /** With each partial field known: for a value that more keys would not change, such as one of the keys. */
  softened(): Label {
    return this.partial ? this.restated('partial', 'known') : this
  }

  /** The influences that make it unsure. */
  doubts(): Label {
    return this.unsure ? this.only('waiting', 'partial', 'flapping', 'assumed') : Label.NONE
  }

  /** A label under which nothing is removed from an output, while the rest applies. */
  asGuard(): Label {
    return this.doubts().map(({ source }) => source.label('partial'))
  }

  withoutBlanks(): Label {
    return this.blank ? this.without(this.only('blank')) : this
  }

  restated(from: State, to: State, control?: boolean): Label {
    return this.map(({ source, state, control: was }) =>
      state === from ? source.label(to, control ?? was) : source.label(state, was),
    )
  }

  /** The influences in any of these states. */
  only(...states: State[]): Label {
    return Label.#from(this.influences.filter(({ state }) => states.includes(state)))
  }

  without(label: Label): Label {
    if (label === this) return Label.NONE
    if (label === Label.NONE || this === Label.NONE) return this
    // Control influences are never among data ones, and that is known without flattening a large label.
    if ((this.#traits & DATA) === 0 && label.influences.every(({ control }) => !control)) return this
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

function addTraits(traits: number, { source, state, control }: Influence): number {
  return traits | TRAITS[state] | (control ? 0 : source.secret ? DATA | SECRET : DATA)
}
