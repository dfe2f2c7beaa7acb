import { isDeepStrictEqual } from 'node:util'
import type { Manifest } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { objectAt } from '@crossweave/resource'
import { EVERY, type Event, type History } from '../histories/events.ts'
import type { Outcome, Searcher } from '../search/search.ts'
import { shrinkGreedily } from '../search/shrink.ts'
import { castOf } from './casting.ts'
import type { Sighting, Verdict } from './finding.ts'
import { desiredIn } from './harms/edits.ts'
import type { Scene } from './scene.ts'
import { Schedule } from './schedule.ts'
import { playAfresh, type Setting, Stage } from './stage.ts'
import { type Xrs, xrsFor } from './xrs.ts'

export interface Case extends Sighting, History {
  id: string
}

export interface Facts extends Omit<Verdict, 'sightings'> {
  xr: JsonObject
}

const EVENT_ATTEMPTS = 20
/** An attempt costs as much as its XR has resources, so a large one gets fewer. */
const XR_ATTEMPTS = { least: 15, most: 60, timesResources: 400 }

/** One core's share of `explore`. */
export class Explorer implements Searcher<Case, Facts> {
  readonly xrs: Xrs
  readonly #setting: Setting
  readonly #schedule: Schedule

  constructor(setting: Setting, examples: readonly Manifest[], seed = 1) {
    this.#setting = setting
    this.xrs = xrsFor(setting, examples)
    this.#schedule = new Schedule(this.xrs, { seed, source: JSON.stringify(setting.composition.value) }, async (xr) => {
      const { stage } = await this.play({ xr, events: [] })
      return stage.scene && castOf(stage.scene, stage.requirements)
    })
  }

  async trial(index: number, limit: number): Promise<Outcome<Case, Facts>[] | undefined> {
    const trial = await this.#schedule.trialAt(index)
    if (!trial) return undefined
    const { xr, isNew, histories } = trial
    const first = await this.play({ xr, events: [] })
    const outcomes = isNew ? [outcomeOf({ xr, events: [] }, first.verdict)] : []
    const { scene, requirements } = first.stage
    if (!scene) return outcomes
    const settled = stateOf(scene)
    const undo: Event = { type: 'edit', spec: objectAt(xr, 'spec') }
    // A history that ends where it began leaves its XR for the next, which saves bringing it up again.
    let stage: Stage | undefined = first.stage
    for (const events of histories(castOf(scene, requirements)).slice(0, limit)) {
      if (events.some(({ type }) => type === 'create')) {
        outcomes.push(outcomeOf({ xr, events }, (await this.play({ xr, events })).verdict))
        continue
      }
      if (!stage) {
        stage = new Stage(this.#setting, xr)
        await stage.play([])
      }
      outcomes.push(outcomeOf({ xr, events }, await stage.play(events)))
      if (stage.scene && events.some(({ type }) => type === 'edit')) await stage.play([undo])
      if (!stage.scene || !isDeepStrictEqual(stateOf(stage.scene), settled)) stage = undefined
    }
    return outcomes
  }

  async shrink(found: Case): Promise<Case | undefined> {
    const attempt = async (history: History): Promise<Case | undefined> => {
      const { sightings } = (await this.play(history)).verdict
      const same = sightings.find(
        ({ harm, subjects }) => harm === found.harm && subjects.includes(found.subjects[0] ?? ''),
      )
      return same && { ...same, ...history, id: found.id }
    }
    // What a clock changes shows in any history that happens to take long enough, but surely only in one that waits.
    const waiting = found.harm === 'never-settles' && found.events.length > 0
    const start =
      (waiting && (await attempt({ xr: found.xr, events: [{ type: 'wait' }] }))) ||
      (await attempt({ xr: found.xr, events: found.events }))
    if (!start) return undefined
    const { stage } = await this.play({ xr: start.xr, events: [] })
    const { actors = [] } = stage.scene ? castOf(stage.scene, stage.requirements) : {}
    // Those that steps read are the likeliest causes.
    const paths = actors.sort((a, b) => b.fields.length - a.fields.length).map(({ path }) => path)
    const fewer = (history: History) => [
      ...simplerEvents(history.events, paths).map((events) => ({ xr: history.xr, events })),
      ...editedFromTheStart(history),
    ]
    const short = await shrinkGreedily(start, fewer, attempt, EVENT_ATTEMPTS + paths.length)
    const { least, most, timesResources } = XR_ATTEMPTS
    const budget = Math.max(least, Math.min(most, timesResources / paths.length))
    const small = await shrinkGreedily(short, (each) => this.#smallerXrs(each), attempt, budget)
    return { ...small, id: idOf(small) }
  }

  play(history: History): ReturnType<typeof playAfresh> {
    return playAfresh(this.#setting, history, (xr) => this.xrs.accepts(xr))
  }

  /** An edit stays the same edit: what the smaller XR lacks, it lacks after the edit too. */
  *#smallerXrs({ xr, events }: History): Iterable<History> {
    for (const smaller of this.xrs.smaller(xr)) {
      const follow = (event: Event) =>
        event.type === 'edit' ? { ...event, spec: rebased(xr.spec, event.spec, smaller.spec) as JsonObject } : event
      yield { xr: smaller, events: events.map(follow) }
    }
  }
}

function stateOf(scene: Scene) {
  return { specs: scene.xrs.map(({ xr }) => xr.spec), live: [...scene.live.keys()], desired: desiredIn(scene) }
}

function outcomeOf(history: History, { sightings, ...rest }: Verdict): Outcome<Case, Facts> {
  const faults = sightings.map((each) => ({ ...each, ...history, id: idOf(each) }))
  return { faults, facts: { xr: history.xr, ...rest } }
}

/** Harms of one kind that come from one line are one fault. */
function idOf({ harm, subjects, place }: Sighting): string {
  return place?.line === undefined ? `${harm} ${subjects[0]}` : `${harm} ${place.file}:${place.line}`
}

/** With an event left out, or with one resource in the place of all. */
function simplerEvents(events: readonly Event[], paths: readonly string[]): Event[][] {
  const narrower = (event: Event): Event[] => {
    if (event.type === 'restore') return paths.map((resource) => ({ type: 'lose-status', resource }))
    if (event.type === 'slow') return paths.map((resource) => ({ type: 'stall', resource, at: 'silent' }))
    return 'resource' in event && event.resource === EVERY ? paths.map((resource) => ({ ...event, resource })) : []
  }
  const shorter = events.flatMap((event, index) => (event.type === 'create' ? [] : [events.toSpliced(index, 1)]))
  const narrowed = events.flatMap((event, index) => narrower(event).map((each) => events.with(index, each)))
  return [...(events.length > 0 ? [[]] : []), ...shorter, ...narrowed].map((each) =>
    each[0]?.type === 'create' ? each.slice(1) : each,
  )
}

/** An edit often only leads to an XR that does the harm by itself. */
function editedFromTheStart({ xr, events }: History): History[] {
  const edit = events.findLast((event) => event.type === 'edit')
  return edit ? [{ xr: { ...xr, spec: edit.spec }, events: events.filter(({ type }) => type !== 'edit') }] : []
}

/** `onto`, with the difference between `base` and `edited`. */
function rebased(base: unknown, edited: unknown, onto: unknown): unknown {
  if (isDeepStrictEqual(base, edited)) return onto
  const maps = [base, edited, onto].filter((each): each is Record<string, unknown> => {
    return typeof each === 'object' && each !== null && !Array.isArray(each)
  })
  const [from, to, target] = maps
  if (!from || !to || !target) return edited
  const entries = Object.keys({ ...target, ...to }).map((key) => [key, rebased(from[key], to[key], target[key])])
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}
