import type { JsonObject } from '@crossweave/proto'
import { getField, isWithin } from '@crossweave/resource'
import type { Hints } from './hints.ts'
import { coveringXrs } from './pairs.ts'
import { type Change, idOf, type Slot, slotsBelow } from './slots.ts'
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
      if (value === undefined || value === false || (typeof value === 'object' && isEmpty(value)))
        fillings.push({ path: slot.path, value: value === false || builder.full(slot) })
      // With one item, nothing shows whether a list's items get in each other's way.
      else if (Array.isArray(value) && value.length === 1 && (slot.schema.maxItems ?? 2) > 1) {
        fillings.push({ path: slot.path, value: builder.list(slot, 2, value) })
      }
    }
    const filled = builder.apply(root, base, fillings)
    this.full = subject.change(filled, []) ?? subject.changeMost(base, fillings)
    this.fields = [...slotsBelow(root, filled, 1)]
      .filter(({ path }) => path.length > 1)
      .map((slot) => ({
        ...slot,
        ...variationsOf(slot, getField(filled, slot.path) ?? builder.full(slot), builder),
        rank: rankOf(slot, builder.hints),
      }))
  }

  /** The most telling come first. Some may be the same. */
  *xrs(): Iterable<JsonObject> {
    const { base, full, least } = this
    const branching = this.#branching()
    yield* [base, full, least, branching]
    // With many fields, a short run could not reach each one alone, so XRs that vary them all are mixed in.
    const pairs = coveringXrs(this)
    const main = chain(this.#singles('main', branching), this.#singles('main', base))
    // A rare value matters only where its field is used, which is likeliest with everything switched on.
    const rare = interleave(this.#rareTogether(true), this.#singles('rare', full), this.#rareTogether(false))
    yield* interleave(pairs, main, pairs, rare)
  }

  /** The full XR with a value in each field that the Composition tests it for, to reach what lies in nested branches. */
  #branching(): JsonObject {
    const { hints } = this.subject.builder
    const changes = this.fields.flatMap(({ path, name, main }) => {
      const tested = hints
        .of(name)
        .flatMap(({ is, value }) => (is === 'equal' ? [value] : is === 'bound' ? [value + 1] : []))
      const value = tested.find((each) => each !== '' && main.includes(each))
      return value === undefined || tested.includes(getField(this.full, path) ?? null) ? [] : [{ path, value }]
    })
    return this.subject.changeMost(this.full, changes)
  }

  /** Every field has its turn before any has a second. */
  #changes(tier: keyof Variations): Change[] {
    const all = this.fields.flatMap(({ path, rank, [tier]: values }) =>
      values.map((value, turn) => ({
        path,
        value,
        order: (isEmpty(value) ? 0 : turn + 1) + (rank === 2 ? 100 : rank),
      })),
    )
    // No XR that varies many fields has a rare value in the metadata.
    const isFirst = ({ path }: Change) => Number(tier === 'rare' && path[1] === 'name' && path[0] === 'metadata')
    return all.sort((a, b) => isFirst(b) - isFirst(a) || a.order - b.order)
  }

  *#singles(tier: keyof Variations, start: JsonObject): Iterable<JsonObject> {
    for (const change of this.#changes(tier)) {
      if (idOf(getField(start, change.path)) === idOf(change.value)) continue
      const xr = this.subject.change(start, [change])
      if (xr) yield xr
    }
  }

  /** The first rare value of every plain field at once, then the second, and so on. Or the same of lists and maps. */
  *#rareTogether(arePlain: boolean): Iterable<JsonObject> {
    const all = this.fields.filter(
      ({ path, rare }) => path[0] === 'spec' && rare.length > 0 && (typeof rare[0] !== 'object') === arePlain,
    )
    const fields = all.filter((field) => !all.some((other) => other !== field && isWithin(field.path, other.path)))
    for (let turn = 0; fields.some(({ rare }) => turn < rare.length); turn++) {
      const changes = fields.flatMap(({ path, rare }) => rare.slice(turn, turn + 1).map((value) => ({ path, value })))
      yield this.subject.changeMost(this.full, changes)
    }
  }
}

/** The values that are most often mistaken for none. */
function isEmpty(value: Change['value']): boolean {
  return typeof value === 'object' ? Object.keys(value ?? {}).length === 0 : value !== undefined && !value
}

/** An XR's name is in the names of its resources, whether or not a step reads it. */
function rankOf({ name, entryOf = name }: Slot, { tested, mentioned }: Hints): number {
  if (tested.has(name) || tested.has(entryOf)) return 0
  return mentioned.has(name) || mentioned.has(entryOf) || name === 'metadata.name' ? 1 : 2
}

function* chain<T>(...sources: Iterable<T>[]): Iterable<T> {
  for (const source of sources) yield* source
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
