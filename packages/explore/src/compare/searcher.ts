import { createHash } from 'node:crypto'
import { isUsage } from '@crossweave/graph'
import { manifestOf } from '@crossweave/pipeline/files'
import { type JsonObject, LazyStruct } from '@crossweave/proto'
import { hasNoStatus, type KubeObject, objectAt } from '@crossweave/resource'
import type { Event, History } from '../histories/events.ts'
import type { Outcome, Searcher } from '../search/search.ts'
import { shrinkGreedily } from '../search/shrink.ts'
import { XrSpace } from '../xrs/index.ts'
import { signatureOf } from './differences.ts'
import { type Case, Judge, type Judgement } from './judge.ts'
import type { CompareInputs, Counterexample, Remark } from './model.ts'
import type { State } from './side.ts'

export interface Disagreement {
  id: string
  /** Its secrets are not hidden. A cluster's XR has none, as it is not shrunk. */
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

/** The examples and the fullest XR are tried with each resource unready in turn, up to this many. */
const MAX_FLAPS = 16
/** Of the other XRs, one in this many gets a second history. */
const EVERY_NTH = 4
const SHRINK_BUDGET = 40

/** Each trial is one XR: the cluster's first, then the examples, and then those that are made from the XRD. */
export class CompareSearcher implements Searcher<Disagreement, Facts> {
  readonly space: XrSpace | undefined
  readonly #inputs: CompareInputs
  readonly #judge: Judge
  #prepared: Promise<void> | undefined

  constructor(inputs: CompareInputs) {
    const { xrd, examples } = inputs
    this.#inputs = inputs
    this.#judge = new Judge(inputs)
    this.space = xrd && new XrSpace({ xrd, examples, compositions: [inputs.old, inputs.new], everyKind: true })
  }

  async trial(position: number, limit: number): Promise<Outcome<Disagreement, Facts>[] | undefined> {
    const { live = [], examples = [] } = this.#inputs
    await this.#prepare()
    const real = live[position]
    if (real) {
      const judged = await this.#judge.judge({ xr: real.xr, observed: await real.observed(), events: [] })
      return [outcomeOf(judged, { xr: real.xr.value, events: [] }, real.name)]
    }
    const index = position - live.length
    const xr = this.#xrAt(index)
    if (!xr) return this.space && []
    const first = await this.#judge.judge(this.#caseOf({ xr, events: [] }))
    const outcomes = [outcomeOf(first, { xr, events: [] })]
    if (first.uncompared || first.old.failure || first.differences.length > 0) return outcomes
    for (const event of this.#eventsFor(xr, first.old, index, index <= examples.length).slice(0, limit - 1)) {
      const history = { xr, events: [event] }
      outcomes.push(outcomeOf(await this.#judge.judge(this.#caseOf(history)), history))
    }
    return outcomes
  }

  async shrink(start: Disagreement): Promise<Disagreement> {
    await this.#prepare()
    const attempt = async (history: History) => {
      const judged = await this.#judge.judge(this.#caseOf(history))
      const stays = judged.differences.some((each) => signatureOf(each) === start.id)
      return stays ? { id: start.id, history, shown: shownOf(judged, history) } : undefined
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

  /** Every searcher learns from the same XRs, so that a trial gives the same whichever of them runs it. */
  #prepare(): Promise<void> {
    const learn = async () => {
      for (const xr of [this.#xrAt(0), this.#xrAt(1)])
        if (xr) await this.#judge.learnFrom(this.#caseOf({ xr, events: [] }))
    }
    this.#prepared ??= learn()
    return this.#prepared
  }

  #xrAt(index: number): JsonObject | undefined {
    const { space } = this
    const { examples = [], seed = 0 } = this.#inputs
    if (!space) return examples[index]?.value
    const planned = space.plannedAt(index)
    if (planned) return planned.xr
    // A small XRD has few XRs, and then the search ends early.
    const { xr } = space.caseAt(index, seed)
    return space.isPlanned(xr) ? undefined : xr
  }

  #eventsFor(xr: JsonObject, { resources }: State, index: number, isThorough: boolean): Event[] {
    const { seed = 0 } = this.#inputs
    const flaps = [...resources]
      .filter(([, object]) => mayFlap(object))
      .map(([resource]): Event => ({ type: 'flap', resource }))
    const edits = () => {
      const edited = this.space?.editOf(xr, seed + index)
      return edited ? [{ type: 'edit' as const, spec: objectAt(edited, 'spec') }] : []
    }
    const turn = createHash('sha256').update(`${seed} ${index}`).digest().readUInt32BE() % Math.max(1, flaps.length)
    const turned = [...flaps.slice(turn), ...flaps.slice(0, turn)]
    if (isThorough) return [...turned.slice(0, MAX_FLAPS), ...edits()]
    if (index % EVERY_NTH !== 0) return []
    return index % (2 * EVERY_NTH) === 0 ? turned.slice(0, 1) : edits()
  }

  #caseOf({ xr, events }: History): Case {
    const example = this.#inputs.examples?.find(({ value }) => value === xr)
    return { xr: example ?? manifestOf(xr, 'a generated XR'), events }
  }
}

function mayFlap(object: KubeObject): boolean {
  return !isUsage(object) && !hasNoStatus(LazyStruct.from({ apiVersion: object.apiVersion, kind: object.kind }))
}

function outcomeOf(judged: Judgement, history: History, live?: string): Outcome<Disagreement, Facts> {
  const { differences, remarks, uncompared } = judged
  const [first] = differences
  const facts = { xr: history.xr, isFirst: history.events.length === 0, live, remarks, uncompared }
  if (!first) return { faults: [], facts }
  const id = signatureOf(first)
  if (live === undefined) return { faults: [{ id, history, shown: shownOf(judged, history) }], facts }
  return { faults: [{ id: `${live} ${id}`, shown: { live, events: [], differences } }], facts }
}

function shownOf({ differences, old }: Judgement, { xr, events }: History): Counterexample {
  const hide = (object: JsonObject) => old.hide(object as KubeObject)
  const shown = events.map((event) =>
    event.type === 'edit' ? { ...event, spec: objectAt(hide({ ...xr, spec: event.spec }), 'spec') } : event,
  )
  return { xr: hide(xr), events: shown, differences }
}
