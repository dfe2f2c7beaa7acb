import { type FieldChange, fieldChanges } from '@crossweave/pipeline'
import type { JsonObject } from '@crossweave/proto'
import fc from 'fast-check'
import type { Cast } from '../histories/cast.ts'
import {
  comingUpLast,
  partialHistories,
  representatives,
  singleHistories,
  sweepingHistories,
} from '../histories/directed.ts'
import type { Event } from '../histories/events.ts'
import { bringUps, mishaps } from '../histories/random.ts'
import { wordPattern } from './source/lines.ts'
import type { Xrs } from './xrs.ts'

/** One XR, and the histories to play on it once it is known what it composes. */
export interface Trial {
  xr: JsonObject
  /** Whether merely to bring it up is one of the histories. An earlier trial may have done that. */
  isNew: boolean
  histories(cast: Cast): Event[][]
}

/** Of this many trials, one goes deep into an XR, and the others each try another XR. */
const CYCLE = 5
/** How many histories of a deep trial share the work of bringing their XR up. */
const CHUNK = 12
/** The first XRs are the example and the fullest, and get every directed history. */
const DEEP_XRS = 2
const BRANCHING_XRS = 40
/** An index past every planned XR. */
const RANDOM_FROM = 1_000_000
const FEW_FAMILIES = 4
const FIRST_EDITS = 12
const MAX_EDITS = 48

/** Says what each trial is. Directed histories come first, and random ones go on for ever. */
export class Schedule {
  readonly #xrs: Xrs
  readonly #seed: number
  /** The Composition as JSON. */
  readonly #source: string
  readonly #castOf: (xr: JsonObject) => Promise<Cast | undefined>
  #deep: Promise<{ chunks: Trial[]; families: Set<string> }> | undefined

  constructor(
    xrs: Xrs,
    { seed, source }: { seed: number; source: string },
    castOf: (xr: JsonObject) => Promise<Cast | undefined>,
  ) {
    this.#xrs = xrs
    this.#seed = seed
    this.#source = source
    this.#castOf = castOf
  }

  async trialAt(index: number): Promise<Trial | undefined> {
    this.#deep ??= this.#planDeep()
    const { chunks, families } = await this.#deep
    const cycle = Math.floor(index / CYCLE)
    const turn = index % CYCLE
    const deepTrial = turn === 1 ? (chunks[cycle] ?? this.#random(index, cycle - chunks.length, chunks)) : undefined
    if (deepTrial) return deepTrial
    const position = cycle * (CYCLE - 1) + Math.max(0, turn - 1)
    const planned = this.#xrs.plannedAt(position)
    if (!planned) return this.#random(index, position, chunks)
    return {
      xr: planned.xr,
      isNew: true,
      histories: (cast) => (position < DEEP_XRS ? [] : broad(cast, families, this.#mayBranch(planned.xr, position))),
    }
  }

  /** Whether an early XR differs from both deep ones in a switch, or in a value that the Composition names. */
  #mayBranch(xr: JsonObject, position: number): boolean {
    if (position >= BRANCHING_XRS) return false
    const isTelling = ({ after }: FieldChange) =>
      typeof after === 'boolean' ||
      (typeof after === 'string' && after !== '' && new RegExp(`["']${wordPattern(after)}\\\\?["']`).test(this.#source))
    const deepOnes = Array.from({ length: DEEP_XRS }, (_, each) => this.#xrs.plannedAt(each)?.xr)
    return position === DEEP_XRS || deepOnes.every((each) => fieldChanges(each?.spec, xr.spec).some(isTelling))
  }

  async #planDeep(): Promise<{ chunks: Trial[]; families: Set<string> }> {
    const families = new Set<string>()
    const byXr: Trial[][] = []
    for (let position = 0; position < DEEP_XRS; position++) {
      const xr = this.#xrs.plannedAt(position)?.xr
      const cast = xr && (await this.#castOf(xr))
      if (!xr || !cast) continue
      const all = deep(cast, this.#editsOf(xr))
      const starts = all.flatMap((_, start) => (start % CHUNK === 0 ? start : []))
      byXr.push(starts.map((start) => ({ xr, isNew: false, histories: () => all.slice(start, start + CHUNK) })))
      for (const { family } of cast.actors) families.add(family)
    }
    const turns = Math.max(0, ...byXr.map(({ length }) => length))
    return {
      chunks: Array.from({ length: turns }, (_, turn) => byXr.flatMap((each) => each[turn] ?? [])).flat(),
      families,
    }
  }

  /** Every other one is on a deep XR, which is known to come up. Nothing, if there is no such XR and no other. */
  #random(index: number, count: number, chunks: readonly Trial[]): Trial | undefined {
    const known = chunks[Math.floor(count / 2) % Math.min(DEEP_XRS, chunks.length)]?.xr
    const fresh = count % 2 === 1 || !known ? this.#xrs.caseAt?.(RANDOM_FROM + index, this.#seed).xr : undefined
    const xr = fresh ?? known
    const isNew = fresh !== undefined
    if (!xr) return undefined
    const sample = (arbitrary: fc.Arbitrary<Event[]>, numRuns: number) =>
      fc.sample(arbitrary, { seed: this.#seed + Math.imul(index, 104_729), numRuns, unbiased: true })
    const histories = (cast: Cast) => [
      ...sample(mishaps(cast, []), isNew ? 2 : 4),
      ...sample(mishaps(cast, this.#editsOf(xr)), 1),
      ...sample(bringUps(cast), 1),
    ]
    return { xr, isNew, histories }
  }

  #editsOf(xr: JsonObject): JsonObject[] {
    return this.#xrs.edits(xr).map(({ spec }) => (spec ?? {}) as JsonObject)
  }
}

function deep(cast: Cast, edits: readonly JsonObject[]): Event[][] {
  const chosen = representatives(cast.actors)
  const [first = [], second = [], third = []] = singleHistories(chosen)
  const editing = edits.slice(0, MAX_EDITS).map((spec): Event[] => [{ type: 'edit', spec }])
  const [others = []] = singleHistories(cast.actors.filter((actor) => !chosen.includes(actor)))
  return [
    ...sweepingHistories(cast),
    ...first,
    ...second,
    ...editing.slice(0, FIRST_EDITS),
    ...partialHistories(chosen),
    ...third,
    ...editing.slice(FIRST_EDITS),
    ...others,
  ]
}

/** Another XR may take another branch. It gets the sweeps that cost least, and more if it is likely to. */
function broad(cast: Cast, known: ReadonlySet<string>, mayBranch: boolean): Event[][] {
  const all = representatives(cast.actors)
  const fresh = all.filter(({ family }) => !known.has(family))
  if (fresh.length === 0 && !mayBranch) return [[{ type: 'restore' }]]
  const chosen = all.length <= FEW_FAMILIES ? all : [...new Set([...fresh, ...all])].slice(0, 2)
  const [first = []] = singleHistories(chosen)
  const leaves = chosen.filter(({ hasStatus, isNested }) => hasStatus && !isNested)
  return [...sweepingHistories(cast), ...first, ...leaves.map(comingUpLast)]
}
