import { manifestOf } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { objectAt } from '@crossweave/resource'
import type { Outcome, Searcher } from '../search/search.ts'
import { shrinkGreedily } from '../search/shrink.ts'
import { addIfNew } from '../seen.ts'
import { safeExamples, XrSpace } from '../xrs/index.ts'
import { signatureOf } from './differences.ts'
import { type Case, Judge, type Judgement } from './judge.ts'
import type { CompareInputs, Counterexample, Remark } from './model.ts'
import { type Situation, setbacksOf } from './situations.ts'

interface History {
  xr: JsonObject
  events: Situation[]
}

export interface Disagreement {
  id: string
  /** A cluster's XR has none, as it is not shrunk. */
  history?: History
  shown: Counterexample
}

export interface Facts {
  xr: JsonObject
  /** Whether this is the first history of its XR. */
  isFirst: boolean
  live?: string
  remarks: Remark[]
  uncompared?: string
}

/** One trial in this many is of setbacks or of an edit. The others are of a new XR. */
const EVERY_NTH = 5
const SETBACKS_IN_A_TRIAL = 3
const SHRINK_BUDGET = 40

/** Tries the cluster's XRs first, then the examples, and then those that are made from the XRD. */
export class CompareSearcher implements Searcher<Disagreement, Facts> {
  readonly space: XrSpace | undefined
  readonly #inputs: CompareInputs
  readonly #judge: Judge
  #prepared: Promise<History[]> | undefined

  constructor(inputs: CompareInputs) {
    const { xrd, required, events } = inputs
    const compositions = [inputs.old, inputs.new]
    // The XR of a saved counterexample may have a literal that a step tests for, and must keep it.
    const examples = safeExamples(inputs.examples ?? [], { xrd, required, quoted: events && compositions })
    this.#inputs = { ...inputs, examples }
    this.#judge = new Judge(inputs)
    this.space = xrd && new XrSpace({ xrd, examples, compositions, everyKind: true })
  }

  async trial(position: number): Promise<Outcome<Disagreement, Facts>[]> {
    const { live = [], examples = [], seed = 1, events } = this.#inputs
    if (events) return this.#try(examples[position]?.value, [...events])
    const setbacks = await this.#prepare()
    const real = live[position]
    if (real) {
      const judged = await this.#judge.judge({ xr: real.xr, observed: await real.observed(), events: [] })
      return [outcomeOf(judged, { xr: real.xr.value, events: [] }, real.name)]
    }
    const index = position - live.length
    const turn = Math.floor(index / EVERY_NTH)
    if (index % EVERY_NTH < EVERY_NTH - 1) return this.#try(this.#xrAt(index - turn), [])

    const batch = setbacks[turn]
    if (batch) {
      const all = await this.#judge.judgeSetbacks(this.#caseOf(batch).xr, batch.events)
      return all.map((judged, at) => outcomeOf(judged, { xr: batch.xr, events: batch.events.slice(at, at + 1) }))
    }
    const xr = this.#xrAt(turn - setbacks.length)
    const edited = xr && this.space?.editOf(xr, seed + index)
    return edited ? this.#try(xr, [{ type: 'edit', spec: objectAt(edited, 'spec') }]) : []
  }

  async #try(xr: JsonObject | undefined, events: Situation[]): Promise<Outcome<Disagreement, Facts>[]> {
    return xr ? [outcomeOf(await this.#judge.judge(this.#caseOf({ xr, events })), { xr, events })] : []
  }

  async shrink(start: Disagreement): Promise<Disagreement> {
    if (this.#inputs.events) return start
    await this.#prepare()
    const attempt = async (history: History) => {
      const judged = await this.#judge.judge(this.#caseOf(history))
      const stays = judged.differences.some((each) => signatureOf(each) === start.id)
      return stays ? { id: start.id, history, shown: { ...history, differences: judged.differences } } : undefined
    }
    return shrinkGreedily<History, Disagreement>(start, (each) => this.#simpler(each), attempt, SHRINK_BUDGET)
  }

  *#simpler({ history }: Disagreement): Iterable<History> {
    if (!history) return
    const { xr, events } = history
    const [event] = events
    if (event) yield { xr: event.type === 'edit' ? { ...xr, spec: event.spec } : xr, events: [] }
    for (const smaller of this.space?.smaller(xr) ?? []) yield { xr: smaller, events }
    if (event?.type !== 'edit') return
    for (const smaller of this.space?.smaller({ ...xr, spec: event.spec }) ?? []) {
      yield { xr, events: [{ type: 'edit', spec: objectAt(smaller, 'spec') }] }
    }
  }

  /**
   * Every searcher learns from the same XRs, so that a trial gives the same whichever of them runs it. Gives the
   * setbacks of those XRs' resources, a few to a trial.
   */
  #prepare(): Promise<History[]> {
    const learn = async () => {
      const batches: History[] = []
      const seen = new Set<string>()
      for (const xr of [this.#xrAt(0), this.#xrAt(1)]) {
        if (!xr) continue
        const old = await this.#judge.learnFrom(this.#caseOf({ xr, events: [] }))
        const fresh = setbacksOf(old).filter((each) => addIfNew(seen, JSON.stringify(each)))
        while (fresh.length > 0) batches.push({ xr, events: fresh.splice(0, SETBACKS_IN_A_TRIAL) })
      }
      return batches
    }
    this.#prepared ??= learn()
    return this.#prepared
  }

  #xrAt(index: number): JsonObject | undefined {
    const { space } = this
    const { examples = [], seed = 1 } = this.#inputs
    if (!space) return examples[index]?.value
    const planned = space.plannedAt(index)
    if (planned) return planned.xr
    // A small XRD has few XRs, and then the search ends early.
    const { xr } = space.caseAt(index, seed)
    return space.isPlanned(xr) ? undefined : xr
  }

  #caseOf({ xr, events }: History): Case {
    const example = this.#inputs.examples?.find(({ value }) => value === xr)
    return {
      xr: example ?? manifestOf(xr, 'a generated XR'),
      events,
      isMade: !example || events.some(({ type }) => type === 'edit'),
    }
  }
}

function outcomeOf(judged: Judgement, history: History, live?: string): Outcome<Disagreement, Facts> {
  const { differences, remarks, uncompared } = judged
  const [first] = differences
  const facts = { xr: history.xr, isFirst: history.events.length === 0, live, remarks, uncompared }
  if (!first) return { faults: [], facts }
  const id = signatureOf(first)
  if (live === undefined) return { faults: [{ id, history, shown: { ...history, differences } }], facts }
  return { faults: [{ id: `${live} ${id}`, shown: { live, events: [], differences } }], facts }
}
