import type { JsonObject } from '@crossweave/proto'
import { getField } from '@crossweave/resource'
import { coveringXrs } from './pairs.ts'
import { type Change, type Slot, slotsBelow } from './slots.ts'
import type { Subject } from './subject.ts'
import { type Variations, variationsOf } from './variations.ts'

export interface Field extends Slot, Variations {
  /** 0 if it decides a branch, 1 if a step mentions it, and 2 otherwise. */
  rank: number
}

/** The XRs of one kind that are worth trying, and the fields that they are made of. */
export class Plan {
  readonly subject: Subject
  /** What one field at a time is changed in: an example, or else the least XR. */
  readonly base: JsonObject
  readonly least: JsonObject
  readonly full: JsonObject
  readonly fields: Field[]

  constructor(subject: Subject, base: JsonObject, least: JsonObject) {
    const { builder, root } = subject
    this.subject = subject
    this.base = base
    this.least = least
    const fillings: Change[] = []
    for (const slot of slotsBelow(root, base)) {
      const value = getField(base, slot.path)
      const isEmpty = value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0)
      if (isEmpty || value === false) fillings.push({ path: slot.path, value: value === false || builder.full(slot) })
    }
    const filled = builder.apply(root, base, fillings)
    this.full = subject.change(filled, []) ?? subject.changeMost(base, fillings)
    const { tested, mentioned } = builder.hints
    this.fields = [...slotsBelow(root, filled, 1)]
      .filter(({ path }) => path.length > 1)
      .map((slot) => ({
        ...slot,
        ...variationsOf(slot, getField(filled, slot.path) ?? builder.full(slot), builder),
        rank: tested.has(slot.name) || tested.has(slot.entryOf ?? '') ? 0 : mentioned.has(slot.name) ? 1 : 2,
      }))
  }

  /** The most telling come first. Some may be the same. */
  *xrs(): Iterable<JsonObject> {
    yield* [this.base, this.full, this.least]
    // With many fields, a short run could not reach each one alone, so XRs that vary them all are mixed in.
    const pairs = coveringXrs(this)
    yield* interleave(pairs, this.#singles('main'), pairs, interleave(this.#singles('rare'), this.#rareTogether()))
  }

  /** Every field has its turn before any has a second. */
  changes(tier: keyof Variations): Change[] {
    const all = this.fields.flatMap(({ path, rank, [tier]: values }) =>
      values.map((value, turn) => ({ path, value, order: turn + (rank === 2 ? 100 : 2 * rank) })),
    )
    return all.sort((a, b) => a.order - b.order)
  }

  *#singles(tier: keyof Variations): Iterable<JsonObject> {
    for (const change of this.changes(tier)) {
      // A rare value matters only where its field is used, which is likeliest with everything switched on.
      const [first, second] = tier === 'main' ? [this.base, this.full] : [this.full, this.base]
      const xr = this.subject.change(first, [change]) ?? this.subject.change(second, [change])
      if (xr) yield xr
    }
  }

  *#rareTogether(): Iterable<JsonObject> {
    const leaves = this.fields.filter(
      ({ path, rare }) => path[0] === 'spec' && rare.length > 0 && typeof rare[0] !== 'object',
    )
    for (let turn = 0; leaves.filter(({ rare }) => turn < rare.length).length > 4; turn++) {
      const changes = leaves.flatMap(({ path, rare }) => rare.slice(turn, turn + 1).map((value) => ({ path, value })))
      yield this.subject.changeMost(this.full, changes)
    }
  }
}

/** Takes from each in turn. One that is given twice has two turns. */
export function* interleave<T>(...sources: Iterable<T>[]): Iterable<T> {
  let open = sources.map((source) => source[Symbol.iterator]())
  while (open.length > 0) {
    for (const source of open) {
      const next = source.next()
      if (next.done) open = open.filter((each) => each !== source)
      else yield next.value
    }
  }
}
