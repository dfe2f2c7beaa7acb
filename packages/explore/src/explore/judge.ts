import type { PipelineError, Round, XrView } from '@crossweave/pipeline'
import type { JsonValue } from '@crossweave/proto'
import type { Event } from '../histories/events.ts'
import type { Player, Watcher } from '../histories/player.ts'
import type { Sighting, Verdict } from './finding.ts'
import { churnIn } from './harms/churn.ts'
import { judgeEdit } from './harms/edits.ts'
import { causeOf, disownsListedValue, failureSighting, mayRestOnStatus, restsOnPendingState } from './harms/failures.ts'
import { Losses } from './harms/losses.ts'
import { judgeDeletion, judgeObstacles } from './harms/obstacles.ts'
import { isStillThere, type Placed, placeholdersIn } from './harms/placeholders.ts'
import { EarlyReadiness } from './harms/readiness.ts'
import type { Requirements } from './requirements.ts'
import { Scene } from './scene.ts'

export interface Circumstances {
  requirements: Requirements
  /** The text of the XRs and the required objects, whose words are their authors' own. */
  given: string
  /** The values that the XRD's enums list. */
  listed: readonly JsonValue[]
}

/** Watches the histories that one player plays, and says what harm each did. */
export class Judge implements Watcher {
  /** As the latest round left things. */
  scene: Scene | undefined
  /** The latest rest was one with nothing missing, at which no reconcile failed. */
  isWell = false
  readonly #player: Player
  readonly #circumstances: Circumstances
  readonly #readiness = new EarlyReadiness()
  #verdict: Verdict = { sightings: [], unchecked: [], refusals: [] }
  #losses = new Losses([])
  #placed = new Map<string, Placed & { hadStatus: boolean }>()
  /** The crashes seen so far, by subject. They count if the XR recovers by itself. */
  #passing = new Map<string, Sighting>()
  #previous: Scene | undefined
  /** The latest event, the scene that it met if all was well then, and the rounds since. */
  #phase: { event?: Event; wellBefore?: Scene; rounds: Round[] } = { rounds: [] }
  #events: Round['events'] = []
  /** What the latest round asked for in vain. */
  #unmet: string[] = []
  #hasBeenWell = false
  #hasChurned = false

  constructor(player: Player, circumstances: Circumstances) {
    this.#player = player
    this.#circumstances = circumstances
  }

  onEvent(event: Event): void {
    this.#phase = { event, wellBefore: this.isWell ? this.scene : undefined, rounds: [] }
    this.#losses.onEvent(event)
    this.#readiness.onEvent(event)
    if (event.type !== 'edit') return
    this.#hasBeenWell = false
    // If the failure now ends, that may be the edit's doing, and not because something has come.
    this.#dropPassing()
  }

  onRound(round: Round): void {
    const scene = new Scene(this.#player.run)
    this.#previous = this.scene
    this.scene = scene
    this.#events = round.events
    this.#unmet = this.#circumstances.requirements.takeUnmet()
    if (this.#phase.event?.type === 'wait') this.#phase.rounds.push(round)
    else this.#losses.onRound(round, this.#previous, scene)
    this.#readiness.onRound(round, scene, this.#player.up)
    const written = [...round.created, ...round.changed.map(({ key }) => key)]
    for (const placed of placeholdersIn(scene, written, this.#circumstances.given)) {
      const [id = ''] = placed.sighting.subjects
      if (!this.#placed.has(id)) this.#placed.set(id, { ...placed, hadStatus: this.#player.up.size > 0 })
    }
    for (const owner of scene.xrs) {
      const { error } = owner
      if (!error || causeOf(error) !== 'accident' || restsOnPendingState(error)) continue
      const sighting = failureSighting(owner, error, false)
      this.#passing.set(`${sighting.subjects}`, sighting)
    }
  }

  onRest(churn: Round[] | undefined): void {
    const { scene } = this
    const { event, wellBefore, rounds } = this.#phase
    this.isWell = false
    if (!scene) return
    if (churn) {
      this.#hasChurned = true
      this.#verdict.sightings.push(...churnIn(churn, this.#previous, scene, 'in every round'))
    } else if (event?.type === 'wait') {
      this.#verdict.sightings.push(...churnIn(rounds, wellBefore, scene, 'with the clock'))
    }
    if (!churn && !this.#player.isDisturbed) this.#judgeRest(scene)
    if (event?.type === 'edit' && wellBefore && this.isWell)
      this.#verdict.sightings.push(...judgeEdit(wellBefore, scene))
  }

  /** What the history that has just been played did. The judge is then ready for one that goes on from here. */
  conclude(): Verdict {
    const { sightings, unchecked, refusals } = this.#verdict
    const { run } = this.#player
    const isFailing = this.scene?.xrs.some(({ error }) => error)
    const all = [
      ...sightings,
      // What goes round in circles also deletes and changes, for that one reason.
      ...(this.#hasChurned ? [] : [...this.#losses.sightings(), ...this.#readiness.sightings]),
      ...[...this.#placed.values()].map(({ sighting }) => sighting),
      ...(isFailing ? [] : this.#passing.values()),
    ]
    this.#verdict = { sightings: [], unchecked: [], refusals: [] }
    this.#losses = new Losses(this.scene?.live.keys() ?? [])
    this.#readiness.sightings.length = 0
    this.#placed.clear()
    this.#passing.clear()
    const masked = (texts: readonly string[]) => texts.map((text) => run.masked(text))
    return {
      sightings: all.map((each) => ({ ...each, details: masked(each.details), resources: masked(each.resources) })),
      unchecked: [...masked(unchecked), ...run.unchecked],
      refusals: masked(refusals),
      isBlocked: isFailing && all.length === 0,
    }
  }

  #judgeRest(scene: Scene): void {
    const { run } = this.#player
    const { given } = this.#circumstances
    const own: Verdict = { sightings: [], unchecked: [], refusals: [] }
    const failing = scene.xrs.filter(({ error }) => error)
    this.#dropPassing()
    for (const owner of failing) this.#judgeFailure(owner, owner.error as PipelineError, own)
    if (failing.length === 0) Object.assign(own, judgeObstacles(scene, run.obstacles, this.#events))

    const unmet = this.#hasBeenWell ? '' : this.#unmet.sort().join(' or ')
    const lacksSchema = run.unchecked.some((note) => /has no schema|status was made up/.test(note))
    for (const [id, placed] of this.#placed) {
      const isMadeUp = placed.isDoubtful && placed.hadStatus && lacksSchema
      if (!(unmet || isMadeUp) || !isStillThere(scene, placed, given)) continue
      this.#placed.delete(id)
      if (!unmet) own.unchecked.push(`whether ${placed.sighting.details[0]} with a real status, as here it was made up`)
      else own.sightings.push(placed.sighting)
    }
    if (unmet && own.sightings.length + own.unchecked.length + own.refusals.length > 0) {
      this.#verdict.unchecked.push(`XRs whose steps find no ${unmet}: give what they need with --required-resources`)
    } else {
      for (const part of ['unchecked', 'refusals'] as const) this.#verdict[part].push(...own[part])
      this.#verdict.sightings.push(...own.sightings)
    }
    if (failing.length > 0) return
    this.#verdict.sightings.push(...judgeDeletion(scene))
    this.#readiness.end()
    this.#losses.settle(scene.live.keys())
    this.isWell = true
    this.#hasBeenWell = !unmet
  }

  /** Takes back that the present failures are passing ones. */
  #dropPassing(): void {
    for (const owner of this.scene?.xrs ?? []) {
      if (owner.error) this.#passing.delete(`${failureSighting(owner, owner.error, false).subjects}`)
    }
  }

  #judgeFailure(owner: XrView, error: PipelineError, verdict: Verdict): void {
    const cause = causeOf(error)
    // An XR that was well, and cannot get back there, is not being refused for what it asks.
    const isWedged = this.#hasBeenWell && cause !== 'stand-in'
    const live = [...(this.scene?.live.values() ?? [])]
    const hasStatus = live.some(({ path, object }) => path.startsWith(owner.prefix) && object.status)
    if (cause === 'intent' && !isWedged && !disownsListedValue(error, this.#circumstances.listed)) {
      verdict.refusals.push(error.message)
    } else if (!isWedged && (cause === 'stand-in' || cause === 'surroundings')) {
      verdict.unchecked.push(`XRs for which ${error.message}`)
    } else if (!isWedged && cause === 'accident' && hasStatus && mayRestOnStatus(error)) {
      verdict.unchecked.push(`whether this fails with a real status, as here it was made up: ${error.message}`)
    } else {
      verdict.sightings.push(failureSighting(owner, error, true))
    }
  }
}
