import { isUsage } from '@crossweave/graph'
import { type KubeObject, keyOf } from '@crossweave/resource'
import { PipelineError } from '../host/pipeline-error.ts'
import type { Reconciled } from '../host/reconcile.ts'
import type { PipelineEvent } from '../host/run-pipeline.ts'
import type { Inputs } from '../host/scene.ts'
import { identityOf } from '../host/store.ts'
import { isGenerated, Keys } from '../keys.ts'
import type { Mask } from '../secrets/mask.ts'
import { Engine } from '../simulate/engine.ts'
import { changesTo, fieldsOf } from './fields.ts'
import { type Future, playOn } from './future.ts'
import type { Diff, DiffEntry, Suggestion } from './model.ts'
import { findReplacements, type Replacement } from './replacements.ts'
import { suggestMoves } from './suggest-moves.ts'

export async function diff(inputs: Inputs): Promise<Diff> {
  const engine = new Engine(inputs)
  const live = engine.scene.observed
  engine.providers.reports.clear()
  for (const under of live.keys()) engine.providers.frozen.set(engine.world.keys.nameOf(under), true)
  const reconciled = await engine.reconcile(await engine.observe())
  const mask = engine.maskFor(reconciled, live)
  if (reconciled.fatal) throw new PipelineError(mask.text(reconciled.fatal.message), reconciled.fatal.step)
  const future = await playOn(engine)
  const postponed = reconciled.graph.postponed?.filter((under) => engine.latest?.graph.postponed?.includes(under))
  return new Comparison(live, reconciled, future, new Set(postponed), mask).result()
}

/** Sorts the objects, which it has by Crossplane's keys, into a diff with the script's. */
class Comparison {
  readonly #before: Keys
  readonly #after: Keys
  readonly #graph: Reconciled['graph']
  readonly #replacements: Replacement[]

  constructor(
    private readonly live: ReadonlyMap<string, KubeObject>,
    private readonly reconciled: Reconciled,
    private readonly future: Future,
    private readonly postponed: ReadonlySet<string>,
    private readonly mask: Mask,
  ) {
    this.#before = new Keys(live)
    this.#after = new Keys(live, reconciled.desired)
    this.#graph = this.#after.graph(reconciled.graph)
    this.#replacements = findReplacements(live, reconciled.desired, this.#graph.edges, future)
  }

  result(): Diff {
    const { created, changed, same } = this.#written()
    const { held = [], waits = [] } = this.#graph
    const listed = {
      moved: this.#moved(),
      replaced: this.#replaced(),
      deleted: this.#deleted(),
      protected: this.#protection(true),
      released: this.#protection(false),
      refused: this.#refused(),
    }
    const dependents = listed.replaced.flatMap((entry) => entry.dependents)
    const keys = new Set([...Object.values(listed).flat(), ...dependents].map(({ key }) => key))
    return {
      created,
      changed,
      ...listed,
      held: held.map(({ resource: key, kind = '' }) => {
        return { key, kind, usage: false, waits: waits.filter(({ by }) => by === key) }
      }),
      unchanged: same.filter(({ key }) => !keys.has(key)),
      suggestions: this.#suggestions(),
      events: this.#events(),
    }
  }

  #written(): Pick<Diff, 'created' | 'changed'> & { same: DiffEntry[] } {
    const [created, changed, same]: [Diff['created'], Diff['changed'], DiffEntry[]] = [[], [], []]
    for (const [under, object] of this.reconciled.desired) {
      if (this.#after.isGuard(under) || this.#replacements.some(({ next }) => next === under)) continue
      const entry = this.#entry(under, object)
      const before = this.live.get(under)
      if (!before || this.#isAbandoned(under)) {
        created.push({ ...entry, fields: entry.generated ? [] : this.mask.fields(under, fieldsOf(object)) })
        continue
      }
      const fields = this.mask.fields(under, changesTo(before, object))
      const unsure =
        !before.metadata.managedFields && !!before.metadata.uid && fields.some((field) => !('after' in field))
      if (fields.length > 0) changed.push({ ...entry, fields, unsure })
      else same.push(entry)
    }
    return { created, changed, same }
  }

  #moved(): Diff['moved'] {
    return [...this.#before.groups()].flatMap(([from, [current]]) =>
      current && this.#after.keyOf(current.under) !== from ? { ...this.#liveEntry(current.under), from } : [],
    )
  }

  #replaced(): Diff['replaced'] {
    return this.#replacements.map(({ old, next, ...replacement }) => {
      const entry = this.#liveEntry(old)
      const fields = entry.generated ? [] : this.mask.fields(next, replacement.fields, old)
      return { ...entry, ...replacement, fields, ...(entry.generated && { causes: ['rotateOn'] }) }
    })
  }

  #deleted(): Diff['deleted'] {
    const abandoned = [...this.live.keys()].filter((under) => this.#isAbandoned(under))
    return [...new Set([...abandoned, ...this.live.keys()])].flatMap((under) => {
      const when = this.#whenDeleted(under)
      return when ? { ...this.#liveEntry(under), when } : []
    })
  }

  #whenDeleted(under: string): Diff['deleted'][number]['when'] | undefined {
    if (this.#before.isGuard(under)) return undefined
    if (!this.reconciled.desired.has(under)) return 'now'
    if (this.#isAbandoned(under)) return 'abandoned'
    if (this.#replacements.some(({ old }) => old === under) || this.#after.marksOf(under).kept === 'retired')
      return 'replaced'
    if (this.future.deleted.has(under)) return 'later'
    return this.postponed.has(under) ? 'postponed' : undefined
  }

  #protection(isSet: boolean): DiffEntry[] {
    return [...this.reconciled.desired].flatMap(([under, object]) => {
      const [was, is] = [this.#before, this.#after].map((keys) => keys.marksOf(under).protect === true)
      return was !== is && is === isSet ? this.#entry(under, object) : []
    })
  }

  /** A dependent may be refused only once its source has been replaced. */
  #refused(): Diff['refused'] {
    const changes = [...this.future.outstanding, ...(this.#graph.changes ?? [])]
    const messages = new Map(
      changes.filter(({ reason }) => reason === 'Protected').map(({ resource, message }) => [resource, message]),
    )
    return [...this.live.keys()].flatMap((under) => {
      const message = messages.get(this.#after.nameOf(under))
      return message ? { ...this.#liveEntry(under), message: this.mask.text(message) } : []
    })
  }

  #suggestions(): Suggestion[] {
    const candidates = (objects: [string, KubeObject][]) =>
      [...new Keys(objects).groups()].flatMap(([key, [current]]) => {
        const object = objects.find(([under]) => under === current?.under)?.[1]
        return object && !isUsage(object) && !isGenerated(key) ? { key, object } : []
      })
    const isGoing = (under: string) =>
      this.#after.marksOf(under).kept === 'dropped' ||
      ['now', 'later', 'postponed'].includes(this.#whenDeleted(under) ?? '')
    const going = [...this.live].filter(
      ([under]) => isGoing(under) && this.#before.nameOf(under) === this.#before.keyOf(under),
    )
    const liveKeys = new Set([...this.live.keys()].map((under) => this.#after.keyOf(under)))
    const fresh = [...this.future.created, ...this.reconciled.desired].filter(([under]) => !this.live.has(under))
    const coming = candidates([...new Map(fresh)]).filter(({ key }) => !liveKeys.has(key))
    return suggestMoves(candidates(going), coming, this.#graph.waits ?? [])
  }

  #events(): PipelineEvent[] {
    const { outstanding, invalid, failure } = this.future
    const warning = (reason: string, message: string): PipelineEvent => ({ type: 'Warning', reason, message })
    return [
      ...this.reconciled.events,
      ...invalid.map(({ key, message }) => warning('Invalid', `${key} cannot be updated: ${message}`)),
      // As when a dependent's name would collide.
      ...(failure && this.#replacements.length > 0 ? [warning('Replacing', `this may not finish: ${failure}`)] : []),
      ...outstanding
        .filter(({ reason }) => reason !== 'Protected')
        .map(({ reason, message }) => warning(reason, `this may not finish: ${message}`)),
    ].map((event) => ({ ...event, message: this.mask.text(event.message) }))
  }

  #isAbandoned(under: string): boolean {
    const [before, after] = [this.live.get(under), this.reconciled.desired.get(under)]
    return !!before && !!after && identityOf(keyOf(before)) !== identityOf(keyOf(after))
  }

  #liveEntry(under: string): DiffEntry {
    return this.#entry(under, this.live.get(under) as KubeObject)
  }

  #entry(under: string, object: KubeObject): DiffEntry {
    const key = this.#after.nameOf(under)
    const name = this.mask.name(under, object.metadata.name)
    const isValue = isGenerated(key) && object.kind === 'Secret'
    return { key, kind: object.kind, name, usage: isUsage(object), ...(isValue && { generated: true }) }
  }
}
