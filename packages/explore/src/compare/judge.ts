import { isUsage } from '@crossweave/graph'
import type { Inputs, Round } from '@crossweave/pipeline'
import type { Manifest } from '@crossweave/pipeline/files'
import { CommonStatus } from '@crossweave/pipeline/review'
import { formatFieldPath, type KubeObject, objectAt, textAt } from '@crossweave/resource'
import { isRefusal } from '@crossweave/stand-ins'
import { describeEvent, type Event } from '../histories/events.ts'
import { Chance } from './chance.ts'
import { differencesOf, placeOf, resourceDifferences, withoutSecrets } from './differences.ts'
import type { CompareInputs, Difference, Remark } from './model.ts'
import { Side, type State } from './side.ts'
import { timingOf } from './timing.ts'

/** One XR, and what happens to it once it has settled. */
export interface Case extends Pick<Inputs, 'xr' | 'observed'> {
  events: readonly Event[]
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

/** How often both sides are run again because one of them read a field that the other had not been given. */
const MAX_RERUNS = 6

/** Holds two Compositions side by side on one case at a time. */
export class Judge {
  readonly #inputs: CompareInputs
  readonly #new: Manifest
  readonly #chance: Chance
  /** What each case starts from. */
  readonly #status: CommonStatus

  constructor(inputs: CompareInputs) {
    this.#inputs = inputs
    this.#new = inPlaceOf(inputs.old, inputs.new)
    this.#chance = new Chance(inputs.old)
    this.#status = CommonStatus.of([inputs.old, this.#new])
  }

  /** Learns what the two read in this case, so that later cases seldom have to be run again. */
  async learnFrom(subject: Case): Promise<State> {
    const [old] = await this.#playBoth(subject, this.#status)
    return old.state
  }

  async judge(subject: Case): Promise<Judgement> {
    const status = this.#status.copy()
    const [old, next] = await this.#playBoth(subject, status)
    const [before, after] = [old.state, next.state]
    const uncompared = whyUncompared(before, after, old)
    if (uncompared) return { differences: [], remarks: [], uncompared, old: before }
    const outcome = outcomeOf(before, after)
    if (outcome) return { differences: [outcome], remarks: [], old: before }

    const again = () => this.#play(this.#inputs.old, subject, status)
    const all = differencesOf(before, after)
    const usages = all.filter((each) => isAddedUsage(each, after))
    const others = all.filter((each) => !usages.includes(each))
    const flap = subject.events.find(({ type }) => type === 'flap')
    const passing = flap && (before.isWaiting || after.isWaiting) ? others.filter(isCaution) : []
    const lasting = others.filter((each) => !passing.includes(each))
    const varying = await this.#chance.among(lasting, before, again)
    const settled = withoutSecrets(
      lasting.filter((each) => !varying.includes(each)),
      before,
      after,
    )

    const remarks: Remark[] = [
      ...(subject.events.length === 0 ? timingOf(old.creation, next.creation, after) : []),
      ...usages.map(({ resource = '' }) => usageRemark(after.resources.get(resource) as KubeObject, after)),
      ...withoutSecrets(passing, before, after).map((each) =>
        remark('timing', each, `when ${describeEvent(flap as Event)}, ${nameOf(each)} differs until it recovers`),
      ),
      ...withoutSecrets(varying, before, after).map((each) => remark('varying', each, nameOf(each))),
      ...(flap ? [] : notesOn(old, before, after)),
    ]
    const known = new Set(lasting.filter((each) => !varying.includes(each)).map(placeOf))
    const switched = flap || before.failure ? [] : await this.#switch(old, known, again)
    return { differences: [...settled, ...switched], remarks, old: before }
  }

  /** What applying the new Composition does to the live XR, beyond what is `known` to differ. A change counts even if it is undone. */
  async #switch(side: Side, known: ReadonlySet<string>, again: () => Promise<Side>): Promise<Difference[]> {
    const live = side.state
    const kinds = new Map(side.run.live().map(({ path, object }) => [path, object.kind]))
    const found = new Map<string, { plain: Difference; state: State }>()
    const note = (state: State, all: Difference[]) => {
      for (const plain of all) {
        const isDeletion = plain.part === 'resource' && plain.after === undefined
        if (found.has(placeOf(plain)) || isAddedUsage(plain, state) || (known.has(placeOf(plain)) && !isDeletion))
          continue
        found.set(placeOf(plain), { plain, state })
      }
    }
    await side.switchTo(this.#new, ({ deleted }: Round) => {
      const { state } = side
      const gone = deleted
        .filter((path) => kinds.has(path))
        .map((resource) => ({ resource, kind: kinds.get(resource) }))
      note(
        state,
        gone.map((each) => ({ when: 'switch', part: 'resource', path: [], ...each, before: each.kind })),
      )
      if (!state.failure || state.resources.size > 0) note(state, resourceDifferences(live, state, 'switch'))
    })
    const { state } = side
    const outcome = outcomeOf(live, state)
    note(state, outcome ? [{ ...outcome, when: 'switch' }] : differencesOf(live, state, 'switch'))
    const drifting = await this.#chance.drifting(
      [...found.values()].map(({ plain }) => plain),
      again,
    )
    const changes = [...found.values()].filter(({ plain }) => !drifting.includes(plain))
    return changes.flatMap(({ plain, state }) => withoutSecrets([plain], live, state))
  }

  async #playBoth(subject: Case, status: CommonStatus): Promise<[Side, Side]> {
    for (let count = 0; ; count++) {
      const { fingerprint } = status
      const sides: [Side, Side] = [
        await this.#play(this.#inputs.old, subject, status),
        await this.#play(this.#new, subject, status),
      ]
      if (status.fingerprint === fingerprint || count === MAX_RERUNS) return sides
    }
  }

  #play(composition: Manifest, { events, ...subject }: Case, status: CommonStatus): Promise<Side> {
    return new Side({ ...this.#inputs, ...subject, composition }, status).play(events)
  }
}

/** The new Composition as an edit of the old one, so that an XR that names or selects the old one takes it. */
function inPlaceOf(old: Manifest, next: Manifest): Manifest {
  const labels = { ...objectAt(next.value, 'metadata.labels'), ...objectAt(old.value, 'metadata.labels') }
  const metadata = { ...objectAt(next.value, 'metadata'), name: textAt(old.value, 'metadata.name') ?? '', labels }
  return { ...next, value: { ...next.value, metadata } }
}

/** To fail alike is not to agree: nothing is known then of what either would compose. */
function whyUncompared(before: State, after: State, { run, creation }: Side): string | undefined {
  const refusal = [before.failure, after.failure].find((failure) => failure && isRefusal(failure))
  if (refusal) return refusal
  const isEmpty = before.resources.size === 0 || after.resources.size === 0
  if (before.failure && after.failure && isEmpty) return `both fail: ${before.failure}`
  // No live XR is served by output that cannot be applied, so there is nothing for the new Composition to keep.
  if (before.isMalformed && !after.failure)
    return `only the new one gives what a cluster takes; the old one fails: ${before.failure}`
  const keepsReplacing = creation.slice(-2).some(({ deleted }) => deleted.length > 0)
  if (before.isRestless && after.isRestless && keepsReplacing) return 'both delete and create resources without end'
  const isStuck = before.resources.size + after.resources.size === 0 && (before.isWaiting || after.isWaiting)
  return isStuck && !before.isReady && !after.isReady
    ? `neither composes anything: ${run.masked(run.obstacles[0] ?? 'they wait')}`
    : undefined
}

function outcomeOf(before: State, after: State): Difference | undefined {
  const common = { when: 'settled', part: 'outcome', path: [] } as const
  if (before.failure && !after.failure) return { ...common, before: `fails: ${before.failure}` }
  if (after.failure && !before.failure) return { ...common, after: `fails: ${after.failure}` }
  return after.isRestless && !before.isRestless ? { ...common, after: 'never settles' } : undefined
}

function isAddedUsage({ part, resource = '', before }: Difference, { resources }: State): boolean {
  const object = resources.get(resource)
  return part === 'resource' && before === undefined && object !== undefined && isUsage(object)
}

/** While a source is unready, one side may keep or hold what the other does not. But the new one may not drop a resource, or be Ready. */
function isCaution({ part, after }: Difference): boolean {
  return part === 'resource' ? after !== undefined : !(part === 'readiness' && after === true)
}

function notesOn({ run }: Side, before: State, after: State): Remark[] {
  const held = run.held.filter((key) => !after.resources.has(key))
  const notes = [
    ...run.unchecked,
    ...(held.length > 0 ? [`both hold back ${held.join(', ')}: ${run.masked(run.obstacles[0] ?? '')}`] : []),
    ...(before.failure ? [`both fail after composing, which was compared: ${before.failure}`] : []),
    ...(before.isRestless ? [`${after.isRestless ? 'neither' : 'only the new'} Composition settles`] : []),
  ]
  return notes.map((text) => ({ about: 'note', id: text.startsWith('both') ? text.slice(0, 9) : text, text }))
}

function usageRemark(usage: KubeObject, { resources }: State): Remark {
  const [of, by] = ['of', 'by'].map((end) => {
    const [kind, name] = [textAt(usage, `spec.${end}.kind`), textAt(usage, `spec.${end}.resourceRef.name`)]
    const [key] = [...resources].find(([, each]) => each.kind === kind && each.metadata.name === name) ?? []
    return { kind, label: key ?? kind }
  })
  const text = by?.label ? `${by.label} uses ${of?.label}` : `${of?.label} is protected`
  return { about: 'usage', id: `${by?.kind} ${of?.kind}`, text }
}

function remark(about: Remark['about'], { kind, part, path }: Difference, text: string): Remark {
  return { about, id: JSON.stringify([kind, part, path]), text }
}

function nameOf({ part, resource, path }: Difference): string {
  if (part === 'readiness') return "the XR's readiness"
  return [resource ?? (part === 'condition' ? 'the condition' : "the XR's"), formatFieldPath(path)].join(' ').trim()
}
