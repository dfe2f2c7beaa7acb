import { setTimeout as sleep } from 'node:timers/promises'
import { isUsage } from '@crossweave/graph'
import { type Rehearsal, type Round, type Setback, withoutSerial } from '@crossweave/pipeline'
import { InputError } from '@crossweave/pipeline/files'
import { getField } from '@crossweave/resource'
import { EVERY, type Event } from './events.ts'

/** Whoever judges a history. Rounds have their nested XRs' folded in. */
export interface Watcher {
  /** Called once an event has taken effect, before the rounds that follow it. One that cannot happen is passed over. */
  onEvent?(event: Event): void
  onRound?(round: Round): void
  /** Nothing changes any more, or else `churn` has the last rounds of a run that goes round in circles. */
  onRest?(churn: Round[] | undefined): void
}

const STAGES = ['silent', 'creating', 'unready'] as const
/** A run that goes this long with nothing new created or ready is going round in circles. */
const MAX_IDLE_ROUNDS = 10
const MAX_ROUNDS = 120
const CHURN_SHOWN = 2
const WAIT_MS = 1100

/** Makes events happen to a rehearsal, but only those that could happen on a cluster in the state that it is in. */
export class Player {
  readonly run: Rehearsal
  /** The resources that have been ready since they were created. */
  readonly up = new Set<string>()
  readonly setbacks = new Map<string, Setback>()
  /** The events of the latest `play` that could not happen. */
  passedOver: Event[] = []
  watcher: Watcher
  /** How far each resource has got that is coming up slowly. */
  readonly #stages = new Map<string, number>()
  #isCreated = false
  #isSlow = false
  #isWithholding = false

  constructor(run: Rehearsal, watcher: Watcher = {}) {
    this.run = run
    this.watcher = watcher
  }

  /** Whether anything is being kept from the XR. */
  get isDisturbed(): boolean {
    return this.setbacks.size > 0 || this.#isWithholding
  }

  /** Plays events, and then lets everything recover. It may be called again, to go on from there. */
  async play(events: readonly Event[]): Promise<void> {
    if (!events.some(({ type }) => type === 'create')) await this.happen({ type: 'create' })
    this.passedOver = []
    for (const event of events) await this.happen(event)
    if (this.isDisturbed) await this.happen({ type: 'recover' })
    this.#isSlow = false
  }

  /** One event, and the rounds that follow it. */
  async happen(event: Event): Promise<void> {
    if (!(await this.#apply(event))) return void this.passedOver.push(event)
    this.watcher.onEvent?.(event)
    if (this.#isCreated) await this.settle()
  }

  async settle(): Promise<void> {
    const seen = new Set<string>()
    const last: Round[] = []
    for (let count = 0, idle = 0; count < MAX_ROUNDS && idle < MAX_IDLE_ROUNDS; count++, idle++) {
      const round = await this.run.step()
      for (const path of [...round.deleted, ...round.created]) this.up.delete(path)
      for (const path of round.ready) if (!round.deleted.includes(path)) this.up.add(path)
      this.watcher.onRound?.(round)
      const isComingUp = await this.#advanceStages(round)
      if (round.settled && !isComingUp) return this.watcher.onRest?.(undefined)
      const before = seen.size
      for (const step of ['created', 'ready', 'deleted'] as const) {
        for (const path of round[step]) if (!round.usages.includes(path)) seen.add(step + withoutSerial(path))
      }
      if (seen.size > before) idle = 0
      if (last.push(round) > CHURN_SHOWN) last.shift()
    }
    this.watcher.onRest?.(last)
  }

  /** Tells whether the event could happen. */
  async #apply(event: Event): Promise<boolean> {
    const { run } = this
    switch (event.type) {
      case 'create':
        if (this.#isCreated) return false
        this.#isCreated = true
        return true
      case 'slow':
        this.#isSlow = true
        return true
      case 'stall':
        if (this.up.has(event.resource)) return false
        return this.#setBack([event.resource], { state: event.at, lacking: event.lacking })
      case 'fail':
        if (event.resource === EVERY || this.up.has(event.resource))
          return this.#setBack(this.#upAmong(event.resource), { state: 'unsynced' })
        return this.#setBack([event.resource], { state: 'refused' })
      case 'flap':
        return this.#setBack(this.#upAmong(event.resource), { state: 'unready' })
      case 'lose-status':
        return this.#setBack(this.#upAmong(event.resource, { mayBeNested: true }), { state: 'silent' })
      case 'lose-connection':
        return this.#setBack(this.#upAmong(event.resource, { writesSecret: true }), { state: 'no-connection' })
      case 'restore':
        if (!this.#isCreated) return false
        await run.wipeXrStatus()
        await this.#setBack(this.#upAmong(EVERY), { state: 'silent' })
        return true
      case 'delete':
        if (!(await run.remove(event.resource))) return false
        for (const path of this.up) if (`${path}/`.startsWith(`${event.resource}/`)) this.up.delete(path)
        return this.#setBack([event.resource], { state: 'silent' })
      case 'withhold':
        await run.withhold(event.object, event.only)
        this.#isWithholding = true
        return true
      case 'edit':
        return this.#isCreated && this.#edit(event)
      case 'wait':
        if (this.#isCreated) await sleep(WAIT_MS)
        return this.#isCreated
      case 'recover':
        return this.#recover(event.resource)
    }
  }

  /** An API server refuses some edits, by the rules of the XRD. */
  #edit({ spec }: Extract<Event, { type: 'edit' }>): boolean {
    try {
      this.run.setSpec(spec)
      return true
    } catch (error) {
      if (error instanceof InputError) return false
      throw error
    }
  }

  async #recover(resource: string | undefined): Promise<boolean> {
    if (resource !== undefined) return this.setbacks.has(resource) && this.#setBack([resource], undefined)
    if (!this.isDisturbed) return false
    await this.#setBack([...this.setbacks.keys()], undefined)
    await this.run.supply()
    this.#isWithholding = false
    return true
  }

  /** A nested XR is as well as its own resources are, so little can happen to it alone. */
  #upAmong(resource: string, { mayBeNested = false, writesSecret = false } = {}): string[] {
    return this.run
      .live()
      .filter(({ path }) => (resource === EVERY || path === resource) && this.up.has(path))
      .filter(({ object, isNested }) => !isUsage(object) && (mayBeNested || !isNested))
      .filter(({ object }) => !writesSecret || getField(object, 'spec.writeConnectionSecretToRef'))
      .map(({ path }) => path)
  }

  async #setBack(paths: readonly string[], setback: Setback | undefined): Promise<boolean> {
    for (const path of paths) {
      this.#stages.delete(path)
      if (setback) this.setbacks.set(path, setback)
      else this.setbacks.delete(path)
      await this.run.setBack(path, setback)
    }
    return paths.length > 0
  }

  /** Tells whether any resource was on its way up. */
  async #advanceStages({ created, usages }: Round): Promise<boolean> {
    const fresh = this.#isSlow ? created.filter((path) => !usages.includes(path) && !this.setbacks.has(path)) : []
    const nested = fresh.length > 0 ? this.run.live().filter(({ isNested }) => isNested) : []
    for (const path of fresh) if (!nested.some((each) => each.path === path)) this.#stages.set(path, 0)
    const isAny = this.#stages.size > 0
    for (const [path, stage] of this.#stages) {
      const state = STAGES[stage]
      await this.run.setBack(path, state && { state })
      if (state) this.#stages.set(path, stage + 1)
      else this.#stages.delete(path)
    }
    return isAny
  }
}
