import { type Inputs, isResourcesMode } from '@crossweave/pipeline'
import type { Manifest } from '@crossweave/pipeline/files'
import { CommonStatus } from '@crossweave/pipeline/review'
import { isRefusal } from '@crossweave/stand-ins'
import { Chance } from './chance.ts'
import { blanksName, inPlaceOf, needsNames, withNames } from './compositions.ts'
import { differencesOf, placeOf, withoutSecrets } from './differences.ts'
import type { CompareInputs, Difference, Remark } from './model.ts'
import { isNeverSettling, isSkipping, outcomeDifference, whyMootForOld, whyUncompared } from './outcomes.ts'
import { caveatsOf, isOfUsage, passingRemark, usageRemarks, varyingRemark } from './remarks.ts'
import { Side, type State } from './side.ts'
import { describeSituation, mattersIn, type Situation } from './situations.ts'
import { type Change, playSwitch } from './switch.ts'
import { timingOf } from './timing.ts'

/** One XR, and what happens to it once it has settled. */
export interface Case extends Pick<Inputs, 'xr' | 'observed'> {
  events: readonly Situation[]
  /** Whether the XR was made here. One that a user has is meant to work. */
  isMade?: boolean
}

export interface Judgement {
  /** With secrets hidden. */
  differences: Difference[]
  remarks: Remark[]
  /** Why there was nothing to compare. */
  uncompared?: string
  /** Where the old Composition got to. */
  old: State
}

interface Pair {
  old: Side
  next: Side
  status: CommonStatus
}

/** How often both sides are run again because one of them read a field that the other had not been given. */
const MAX_RERUNS = 6
const REMAKES = 'Resources mode makes a second object when a name changes, and a pipeline keeps the live one'

/** Holds two Compositions side by side on one case at a time. */
export class Judge {
  readonly #inputs: CompareInputs
  readonly #old: Manifest
  readonly #new: Manifest
  readonly #chance: Chance
  /** What each case starts from. */
  readonly #status: CommonStatus

  constructor(inputs: CompareInputs) {
    this.#inputs = inputs
    this.#old = needsNames(inputs) ? withNames(inputs.old) : inputs.old
    this.#new = inPlaceOf(inputs.old, inputs.new)
    this.#chance = new Chance(inputs.old)
    this.#status = CommonStatus.of([this.#old, this.#new])
  }

  /** Learns what the two read in this case, so that later cases seldom have to be run again. Gives the old side. */
  async learnFrom(subject: Case): Promise<Side> {
    const old = await this.#play(this.#old, subject, this.#status)
    await this.#play(this.#new, subject, this.#status)
    return old
  }

  async judge(subject: Case): Promise<Judgement> {
    const pair = await this.#playBoth(subject)
    const settled = await this.#compare(pair, subject)
    if (settled.uncompared) return subject.events.length === 0 ? this.#withLosses(settled, pair, subject) : settled
    const isOver = settled.old.isStopped || settled.differences[0]?.part === 'outcome'
    if (isOver || setbackIn(subject)) return settled

    const known = new Set(settled.differences.map(placeOf))
    // That a field differs has been said. That a resource would be deleted is worth saying again.
    const isNews = (each: Difference) =>
      !known.has(placeOf(each)) || (each.part === 'resource' && each.after === undefined)
    const changes = (await playSwitch(pair.old, this.#new)).filter(({ plain }) => isNews(plain))
    return { ...settled, differences: [...settled.differences, ...(await this.#dueToSwitch(changes, pair, subject))] }
  }

  /** Judges one XR in each of several setbacks. To recover from one is cheaper than to start again for the next. */
  async judgeSetbacks(xr: Case['xr'], setbacks: readonly Situation[]): Promise<Judgement[]> {
    const pair = await this.#playBoth({ xr, events: [] })
    const sides = [pair.old, pair.next]
    const all: Judgement[] = []
    for (const setback of setbacks) {
      if (all.length > 0) for (const side of sides) await side.recover()
      for (const side of sides) await side.happen(setback)
      const subject = { xr, events: [setback] }
      const judged = await this.#compare(pair, subject)
      // A counterexample must hold with nothing else before it.
      all.push(judged.differences.length > 0 && all.length > 0 ? await this.judge(subject) : judged)
    }
    return all
  }

  async #compare({ old, next, status }: Pair, subject: Case): Promise<Judgement> {
    const [before, after] = [old.state, next.state]
    const setback = setbackIn(subject)
    const skip = (uncompared: string): Judgement => ({ differences: [], remarks: [], uncompared, old: before })
    const reason = whyUncompared(before, after, old) ?? (subject.isMade ? whyMootForOld(before, after) : undefined)
    if (reason) return skip(reason)

    const again = () => this.#play(this.#old, subject, status)
    const isRestore = setback?.type === 'restore'
    const found = isRestore ? undefined : outcomeDifference(before, after, 'settled')
    const isLuck = found && isNeverSettling(found) && (await this.#chance.drifting([found], again)).length > 0
    const outcome = isLuck ? undefined : found
    const hasEvents = subject.events.length > 0
    if (!outcome && hasEvents && !isRestore && [before, after].some(isSkipping)) {
      // One side then leaves a whole live resource as it is, and the other only a field, until the XR is mended.
      return skip(`both are stuck: ${before.failure ?? after.failure}`)
    }
    // A step that fails applies nothing, so it loses nothing either.
    if (isRestore && (before.isStopped || after.isStopped)) return { differences: [], remarks: [], old: before }
    const all = outcome ? [outcome] : differencesOf(before, after)
    const isRenamed = hasEvents && all.some(({ path }) => path.join('.') === 'metadata.name')
    if (subject.isMade && isResourcesMode(this.#old.value) && (isRenamed || blanksName(this.#old, before.xr))) {
      return skip(REMAKES)
    }
    const ofUsages = all.filter((each) => isOfUsage(each, after))
    const others = all.filter((each) => !ofUsages.includes(each))
    const lasting = others.filter((each) => !setback || mattersIn(setback, each, [before, after]))
    const varying = await this.#chance.among(lasting, before, again)
    if (before.failure && !outcome && (before.isStopped || after.isStopped) && lasting.length === varying.length) {
      return skip(`both fail: ${before.failure}`)
    }
    const shown = (differences: Difference[]) => withoutSecrets(differences, before, after)
    const passing = setback?.type === 'omit' || isRestore ? [] : others.filter((each) => !lasting.includes(each))
    const remarks = [
      ...(subject.events.length === 0 ? timingOf(old.creation, next.creation, after) : []),
      ...usageRemarks(ofUsages, after),
      ...shown(varying).map(varyingRemark),
      ...(setback ? passingRemark(describeSituation(setback), shown(passing)) : []),
      ...(setback || outcome ? [] : caveatsOf(old, before, after)),
    ]
    return { differences: shown(lasting.filter((each) => !varying.includes(each))), remarks, old: before }
  }

  /** An XR that cannot be compared as a whole may still have live resources, and the switch must spare those. */
  async #withLosses(skipped: Judgement, pair: Pair, subject: Case): Promise<Judgement> {
    const { old, uncompared = '' } = skipped
    if (old.isRestless || isRefusal(uncompared) || uncompared === REMAKES || pair.old.run.live().length === 0) {
      return skipped
    }
    const losses = (await playSwitch(pair.old, this.#new)).filter(({ isLoss }) => isLoss)
    const differences = await this.#dueToSwitch(losses, pair, subject)
    return differences.length > 0 ? { differences, remarks: [], old } : skipped
  }

  /** The changes that the old Composition would not have made by itself, with secrets hidden. */
  async #dueToSwitch(changes: readonly Change[], { status }: Pair, subject: Case): Promise<Difference[]> {
    const all = changes.map(({ plain }) => plain)
    const drifting = await this.#chance.drifting(all, () => this.#play(this.#old, subject, status))
    return changes.filter(({ plain }) => !drifting.includes(plain)).flatMap(({ shown }) => shown())
  }

  async #playBoth(subject: Case): Promise<Pair> {
    const status = this.#status.copy()
    for (let count = 0; ; count++) {
      const { fingerprint } = status
      const old = await this.#play(this.#old, subject, status)
      const next = await this.#play(this.#new, subject, status)
      if (status.fingerprint === fingerprint || count === MAX_RERUNS) return { old, next, status }
    }
  }

  async #play(composition: Manifest, { events, ...subject }: Case, status: CommonStatus): Promise<Side> {
    const side = new Side({ ...this.#inputs, ...subject, composition }, status)
    await side.create()
    for (const event of events) await side.happen(event)
    return side
  }
}

function setbackIn({ events }: Case): Situation | undefined {
  return events.find(({ type }) => type !== 'edit')
}
