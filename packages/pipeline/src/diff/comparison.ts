import { isUsage } from '@crossweave/graph'
import { lazy } from '@crossweave/proto'
import { type KubeObject, keyOf } from '@crossweave/resource'
import type { Reconciled } from '../host/reconcile.ts'
import { identityOf } from '../host/store.ts'
import { isGenerated, Keys, withoutSerial } from '../keys.ts'
import type { Mask } from '../secrets/mask.ts'
import { changesTo, fieldsOf } from './fields.ts'
import { type Future, isFailing } from './future.ts'
import type { Diff, DiffEntry, Suggestion } from './model.ts'
import { findReplacements, type Replacement } from './replacements.ts'
import { suggestMoves } from './suggest-moves.ts'
import { UsageEnds } from './usage-ends.ts'
import { warning, warningsOf } from './warnings.ts'

/** Sorts the objects, which it has by Crossplane's keys, into a diff with the script's. */
export class Comparison {
  readonly #before: Keys
  readonly #after: Keys
  readonly #graph: Reconciled['graph']
  readonly #replacements: Replacement[]
  readonly #ends: UsageEnds
  /** Crossplane's keys of the new objects, by identity. */
  readonly #fresh: Map<string, string>

  constructor(
    private readonly live: ReadonlyMap<string, KubeObject>,
    private readonly reconciled: Reconciled,
    private readonly future: Future,
    private readonly mask: Mask,
    /** Live resources that a reconcile drops while a nested XR is catching up, although a later one has them. */
    private readonly dropped: ReadonlySet<string>,
  ) {
    this.#before = new Keys(live)
    this.#after = new Keys(live, reconciled.desired)
    this.#graph = this.#after.graph(reconciled.graph)
    this.#replacements = findReplacements(live, reconciled.desired, this.#graph.edges, future)
    const fresh = [...future.created, ...reconciled.desired].filter(([under]) => !live.has(under))
    this.#fresh = new Map(fresh.map(([under, object]) => [identityOf(keyOf(object)), under]))
    this.#ends = new UsageEnds([...fresh, ...live], (under) => this.#after.keyOf(under))
  }

  result(): Omit<Diff, 'children' | 'notes'> {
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
    // A replacement tells what follows from it, and what goes need not be shown to change first.
    const told = new Set([...listed.replaced, ...dependents, ...listed.deleted].map(({ key }) => key))
    const laterOf = ({ key, usage }: DiffEntry) => {
      const fields = usage || told.has(key) ? undefined : this.future.later.get(key)
      return fields && { later: [...fields] }
    }
    const changedLater = same.filter(laterOf).map((entry) => ({ ...entry, fields: [], unsure: false }))
    const isLive = (key: string) => [...this.live.keys()].some((under) => this.#after.nameOf(under) === key)
    const warnings = warningsOf(this.future, this.#replacements.length > 0, isLive)
    return {
      created: [...created, ...this.#createdLater()],
      changed: [...changed, ...changedLater].map((entry) => ({ ...entry, ...laterOf(entry) })),
      ...listed,
      held: held.map(({ resource: key, kind = '' }) => {
        return { key, kind, usage: false, waits: waits.filter(({ by }) => by === key) }
      }),
      unchanged: same.filter((entry) => !keys.has(entry.key) && !laterOf(entry)),
      suggestions: this.#suggestions(),
      events: [...this.reconciled.events, ...warnings, ...this.#ignoredNames()].map((event) => ({
        ...event,
        message: this.mask.text(event.message),
      })),
      ...(isFailing(this.future) && { fails: true as const }),
    }
  }

  #written(): Pick<Diff, 'created' | 'changed'> & { same: DiffEntry[] } {
    const [created, changed, same]: [Diff['created'], Diff['changed'], DiffEntry[]] = [[], [], []]
    for (const [under, object] of this.reconciled.desired) {
      if (this.#after.isGuard(under) || this.#replacements.some(({ next }) => next === under)) continue
      const before = this.live.get(under)
      const isNew = !before || this.#isAbandoned(under)
      const fields = isNew ? [] : this.mask.fields(under, changesTo(before, object, this.reconciled.isPatch))
      const entry = this.#entry(under, object, isNew || fields.length > 0)
      if (isNew) {
        created.push({ ...entry, fields: entry.generated ? [] : this.mask.fields(under, fieldsOf(object)) })
        continue
      }
      const unsure =
        !this.reconciled.isPatch &&
        !before.metadata.managedFields &&
        !!before.metadata.uid &&
        fields.some((field) => !('after' in field))
      if (fields.length > 0) changed.push({ ...entry, fields, unsure })
      else same.push(entry)
    }
    return { created, changed, same }
  }

  /** Crossplane keeps a live object's name, so another one changes nothing today, and much for a new or restored XR. */
  #ignoredNames(): Diff['events'] {
    const written = this.reconciled.isPatch ? [] : (this.reconciled.states.at(-1)?.desired.resources ?? [])
    return [...written].flatMap(([under, { resource }]) => {
      const [name, live] = [lazy(resource).stringAt('metadata', 'name'), this.live.get(under)]
      if (!name || !live || name === live.metadata.name || this.#isAbandoned(under)) return []
      const message = `${this.#after.nameOf(under)} is given another name, which only a new object gets: the live one keeps its own`
      return warning('NameKept', message)
    })
  }

  /** A held resource has a section of its own, and what is made for a replacement goes without saying. */
  #createdLater(): Diff['created'] {
    const keys = new Keys(this.live, this.future.created)
    const held = new Set(this.#graph.held?.map(({ resource }) => resource))
    const replaced = new Set(this.#replacements.map(({ key }) => key))
    return [...this.future.created].flatMap(([under, object]) => {
      if (this.reconciled.desired.has(under) || keys.isGuard(under)) return []
      const [key, usage] = [keys.keyOf(under), isUsage(object)]
      const ends = this.#ends.of(object)
      if (held.has(key) || [key, ends.by, ends.of].some((each) => replaced.has(each ?? ''))) return []
      return { key, kind: object.kind, usage, ...ends, fields: [], later: true as const }
    })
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
    const deleted = [...new Set([...abandoned, ...this.live.keys()])].flatMap((under) => {
      const when = this.#whenDeleted(under)
      const namesake = when && this.#namesakeOf(under)
      return when ? { ...this.#liveEntry(under), when, ...(namesake && { recreatedAs: namesake }) } : []
    })
    if (!deleted.some(({ usage }) => usage)) return deleted
    const going = new Set(deleted.map(({ key }) => withoutSerial(key)))
    const usages = [...this.reconciled.desired, ...this.future.created].filter(([under]) => !this.#isDeleted(under))
    const pairs = new Set(usages.map(([, object]) => JSON.stringify(this.#ends.of(object))))
    return deleted.map((entry) => {
      const { by, of } = entry
      const unprotects = of && !going.has(of) && !going.has(by ?? '') && !pairs.has(JSON.stringify({ by, of }))
      return { ...entry, ...(unprotects && { unprotects: true as const }) }
    })
  }

  #isDeleted(under: string): boolean {
    return this.future.deleted.has(under)
  }

  /** The new key that has the name of this live object. */
  #namesakeOf(under: string): string | undefined {
    const other = this.#fresh.get(identityOf(keyOf(this.live.get(under) as KubeObject)))
    return other && this.#after.keyOf(other)
  }

  #whenDeleted(under: string): Diff['deleted'][number]['when'] | undefined {
    if (this.#before.isGuard(under)) return undefined
    if (this.#isAbandoned(under)) return 'abandoned'
    if (!this.reconciled.desired.has(under)) return 'now'
    if (this.#replacements.some(({ old }) => old === under) || this.#after.marksOf(under).kept === 'retired')
      return 'replaced'
    if (this.dropped.has(under) || this.#isDeleted(under)) return 'later'
    return this.future.postponed.has(under) ? 'postponed' : undefined
  }

  #protection(isSet: boolean): DiffEntry[] {
    return [...this.reconciled.desired].flatMap(([under, object]) => {
      const [was, is] = [this.#before, this.#after].map((keys) => keys.marksOf(under).protect === true)
      return was !== is && is === isSet ? this.#entry(under, object) : []
    })
  }

  /** The end counts: a dependent may be refused only once its source has been replaced, and a release takes a reconcile. */
  #refused(): Diff['refused'] {
    const changes = [...this.future.outstanding, ...(this.future.changed ? [] : (this.#graph.changes ?? []))]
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
    if (going.length === 0) return []
    const liveKeys = new Set([...this.live.keys()].map((under) => this.#after.keyOf(under)))
    const fresh = [...this.future.created, ...this.reconciled.desired].filter(([under]) => !this.live.has(under))
    const coming = candidates([...new Map(fresh)]).filter(({ key }) => !liveKeys.has(key))
    return suggestMoves(candidates(going), coming, this.#graph.waits ?? [])
  }

  #isAbandoned(under: string): boolean {
    if (this.reconciled.surplus?.includes(under)) return true
    const [before, after] = [this.live.get(under), this.reconciled.desired.get(under)]
    return !!before && !!after && identityOf(keyOf(before)) !== identityOf(keyOf(after))
  }

  #liveEntry(under: string): DiffEntry {
    return this.#entry(under, this.live.get(under) as KubeObject)
  }

  #entry(under: string, object: KubeObject, withEnds = true): DiffEntry {
    const key = this.#after.nameOf(under)
    const name = this.mask.name(under, object.metadata.name)
    const isValue = isGenerated(key) && object.kind === 'Secret'
    const entry = { key, kind: object.kind, name, usage: isUsage(object), ...(withEnds && this.#ends.of(object)) }
    return { ...entry, ...(isValue && { generated: true }) }
  }
}
