import { isUsage } from '@crossweave/graph'
import { type FieldChange, isFilledByReference, MASK, PENDING_STATE, type Round } from '@crossweave/pipeline'
import type { JsonValue } from '@crossweave/proto'
import { formatFieldPath, getField } from '@crossweave/resource'
import type { Event } from '../../histories/events.ts'
import type { Sighting } from '../finding.ts'
import { brief, fieldPattern, type Scene } from '../scene.ts'
import { hasPlaceholder } from './placeholders.ts'

/** When something happened: after how many events, and after how many edits of the XR. */
interface Moment {
  phase: number
  edits: number
}

interface Loss extends Moment {
  path: string
  /** It counts whatever happens later. Otherwise it counts only if it turns out not to have been meant to last. */
  isCertain: boolean
  sighting: Sighting
}

const TIMESTAMP = /\d{4}-?\d\d-?\d\d[T -]?\d\d|\b1\d{9}(\d{3})?\b/
const SHOWN_BEFORE = 20
const TELLS_STATE = /ready|status|state|phase|health|synced|available|message|reason/i

/** Finds the deletions and changes of live resources that nobody asked for. */
export class Losses {
  readonly #now: Moment = { phase: 0, edits: 0 }
  readonly #deletions: Loss[] = []
  readonly #changes = new Map<string, Loss & { before: string }>()
  /** What was live at the last rest with nothing missing. */
  #settled: ReadonlySet<string>
  /** The XR has been edited, or a resource made anew, so that others may rightly follow. */
  #mayFollow: 'edit' | 'delete' | undefined
  #isLosingRequirement = false

  constructor(settled: Iterable<string>) {
    this.#settled = new Set(settled)
  }

  settle(live: Iterable<string>): void {
    this.#settled = new Set(live)
  }

  onEvent({ type }: Event): void {
    this.#now.phase++
    if (type === 'edit') this.#now.edits++
    if (type === 'edit' || type === 'delete') this.#mayFollow = this.#mayFollow === 'edit' ? 'edit' : type
    if (type === 'withhold') this.#isLosingRequirement = true
  }

  /** `before` is the scene that the round began with. */
  onRound(round: Round, before: Scene | undefined, scene: Scene): void {
    for (const path of round.created) {
      for (const loss of this.#deletions)
        if (loss.path === path && loss.edits === this.#now.edits) loss.isCertain = true
    }
    const createdKinds = round.created.map((path) => scene.live.get(path)?.object.kind)
    for (const path of round.deleted) {
      const object = before?.live.get(path)?.object
      if (!object || /~\d+$/.test(path)) continue
      // A Usage rightly goes with either of its ends.
      if (isUsage(object) && (this.#mayFollow || this.#isLosingRequirement || !this.#settled.has(path))) continue
      const isRekeyed = createdKinds.includes(object.kind)
      const isCertain = this.#mayFollow !== 'edit' && (this.#settled.has(path) || isRekeyed)
      this.#deleted(scene, path, object.kind, isCertain, isRekeyed ? ', and made again under another key' : '')
    }
    for (const path of this.#mayFollow ? [] : round.replaced) {
      this.#deleted(scene, path, scene.live.get(path)?.object.kind, true, ' and replaced')
    }
    for (const { key, fields } of round.changed) {
      if (round.usages.includes(key)) continue
      for (const change of fields) if (!isLeftToProvider(before, scene, key, change)) this.#changed(scene, key, change)
    }
  }

  /** One for all that each event led to. Changes beside a deletion are mostly its consequences, and are left out. */
  sightings(): Sighting[] {
    const deletions = this.#deletions.filter(({ isCertain }) => isCertain)
    const changes = [...this.#changes.values()].filter(({ isCertain }) => isCertain && deletions.length === 0)
    const groups = new Map<string, Sighting[]>()
    for (const { phase, sighting } of [...deletions, ...changes]) {
      const id = `${phase} ${sighting.harm}`
      groups.set(id, [...(groups.get(id) ?? []), sighting])
    }
    return [...groups.values()].map(joined)
  }

  #deleted(scene: Scene, path: string, kind: string | undefined, isCertain: boolean, how: string): void {
    const sighting: Sighting = {
      harm: 'deleted',
      subjects: [scene.familyOf(path, kind)],
      details: [`${path} (${kind}) is deleted${how}`],
      resources: [path],
      place: scene.placeOfGuard(path, kind),
    }
    this.#deletions.push({ ...this.#now, path, isCertain, sighting })
  }

  #changed(scene: Scene, path: string, change: FieldChange): void {
    const field = formatFieldPath(change.path)
    const id = `${path} ${field}`
    const earlier = this.#changes.get(id)
    if (earlier) {
      const isBack = earlier.before === JSON.stringify(change.after)
      earlier.isCertain ||= earlier.edits === this.#now.edits && (isBack || this.#mayFollow === 'delete')
      if (earlier.isCertain) return
    }
    // Masked, two values look alike. At rest, nothing but what went missing can have changed one.
    const isSecretLoss = change.before === MASK && this.#settled.has(path) && !this.#mayFollow
    if (!(isSecretLoss || isLoss(change)) || mayBeOneValue(scene, change)) return
    const { before, after } = change
    const isClock = [before, after].every((value) => TIMESTAMP.test(JSON.stringify(value) ?? ''))
    const what =
      after === undefined ? `loses ${field}, which was` : `has ${field} changed to ${briefAgainst(after, before)} from`
    const sighting: Sighting = {
      harm: isClock ? 'never-settles' : 'changed',
      subjects: [`${scene.familyOf(path)} ${fieldPattern(change.path)}`],
      details: [isClock ? `${path} ${field} changes with the clock` : `${path} ${what} ${briefAgainst(before, after)}`],
      resources: [path],
      place: scene.placeOf(path, change.path),
    }
    this.#changes.set(id, { ...this.#now, path, isCertain: !this.#mayFollow, before: JSON.stringify(before), sighting })
  }
}

/** Of two long texts, the part where they start to differ. */
function briefAgainst(value: JsonValue | undefined, other: JsonValue | undefined): string {
  if (typeof value !== 'string' || typeof other !== 'string') return brief(value)
  const start = value.split('').findIndex((character, index) => character !== other[index]) - SHOWN_BEFORE
  return brief(start > SHOWN_BEFORE ? `…${value.slice(start)}` : value)
}

/** Several sightings of one harm as one. */
export function joined(all: readonly Sighting[]): Sighting {
  const distinct = (part: 'subjects' | 'details' | 'resources') => [...new Set(all.flatMap((each) => each[part]))]
  const { harm, place } = all[0] as Sighting
  return { harm, subjects: distinct('subjects'), details: distinct('details'), resources: distinct('resources'), place }
}

/** To gain a value is no loss, and nor is it to tell truly how another resource is. A placeholder is reported as such. */
function isLoss({ path, before, after }: FieldChange): boolean {
  if (before === undefined || isPartOf(before, after) || hasPlaceholder(before) || hasPlaceholder(after)) return false
  if (JSON.stringify([before, after]).includes(PENDING_STATE)) return false
  const isNote = path.some((segment) => ['labels', 'annotations', 'data', 'tags'].includes(String(segment)))
  return !(isNote && TELLS_STATE.test(String(path.at(-1))))
}

/** A provider resolves an empty field again before it acts, and what it resolved earlier was no fallback of the author's. */
function isLeftToProvider(before: Scene | undefined, scene: Scene, path: string, change: FieldChange): boolean {
  const [was, is] = [before?.desiredAt(path), scene.desiredAt(path)]
  const isEmptyIn = (object: JsonValue) => isPartOf(getField(object, change.path) ?? null, undefined)
  return [was, is].some((object) => object && isFilledByReference(object, change.path) && isEmptyIn(object))
}

/** Two fields of one resource, such as `id` and `securityGroupID`, get different made-up values where real ones are equal. */
function mayBeOneValue({ run }: Scene, { before, after }: FieldChange): boolean {
  const { madeUp } = run.overall
  const [was, is] = [before, after].map((each) =>
    madeUp.find(({ value }) => typeof value === 'string' && value === each),
  )
  return (
    was !== undefined && was.key === is?.key && [was, is].every(({ field }) => /(id|name|identifier)\]?$/i.test(field))
  )
}

function isPartOf(part: JsonValue, whole: JsonValue | undefined): boolean {
  if (part === null || part === '') return true
  if (Array.isArray(part))
    return part.every((item) => Array.isArray(whole) && whole.some((each) => isPartOf(item, each)))
  if (typeof part !== 'object') return part === whole
  return Object.entries(part).every(([key, value]) => isPartOf(value, (whole as Record<string, JsonValue>)?.[key]))
}
