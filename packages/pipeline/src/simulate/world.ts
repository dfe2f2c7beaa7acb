import { isDeepStrictEqual } from 'node:util'
import { isUsage, type Wait } from '@crossweave/graph'
import { type JsonObject, type JsonValue, LazyStruct } from '@crossweave/proto'
import {
  ApiError,
  controllerOf,
  getField,
  ignoreNotFound,
  type KubeObject,
  keyOf,
  lastApplied,
  mustBeControllableBy,
  NotControllableError,
  type ObjectKey,
  updatingApplicator,
} from '@crossweave/resource'
import { type FieldChange, fieldChanges, isProviderAnnotation } from '../changes.ts'
import { annotatedKey } from '../host/association.ts'
import { withoutMachinery } from '../host/machinery.ts'
import { authored } from '../host/naming.ts'
import { PipelineError } from '../host/pipeline-error.ts'
import type { Reconciled } from '../host/reconcile.ts'
import type { Scene } from '../host/scene.ts'
import { copyOf, identityOf, Store } from '../host/store.ts'
import { objectAt, sortedByKey, without } from '../json.ts'
import { Keys } from '../keys.ts'
import type { Wants } from '../providers/inventor.ts'
import type { Setback } from '../providers/setbacks.ts'
import type { Admission } from '../schemas/admission.ts'
import { checkImmutable } from './immutable.ts'
import { RunSecrets } from './run-secrets.ts'
import { changesByComposer, patchedByComposer, patchedByOther, serverSideApply } from './server-side-apply.ts'
import { DELETION_ATTEMPT, describeOther, endOf, replays, usagesOf } from './usages.ts'

/** What one reconcile wrote, by key. */
export interface Writes {
  created: string[]
  changed: { key: string; fields: FieldChange[] }[]
  /** A replayed deletion of what the XR does not compose is listed by kind and name. */
  deleted: string[]
  /** Deletions that a Usage refused. The reconcile then fails, and applies nothing. */
  refused: string[]
  /** Writes that the API server rejected. The rest is applied all the same. */
  invalid: { key: string; message: string }[]
}

type Plan = Pick<Reconciled, 'desired' | 'isPatch' | 'surplus'>

/** What all the XRs of one run have in common. */
export interface Shared {
  store: Store
  secrets: RunSecrets
  /** The fields that one XR needs of an object that another may compose, for that one's providers to make up. */
  requests: Map<string, Wait>
  /** What each XR's providers have made up. */
  madeUp: (readonly { value: JsonValue }[])[]
  /** The resources that their controllers keep from being up and well, by path. */
  setbacks: Map<string, Setback>
  /** Steps see no connection details of a managed resource that names no Secret for them, as on a cluster. */
  needsConnectionSecrets?: boolean
  /** What is asked of each resource, by path, if another run shares that. */
  wants?: Map<string, Wants>
}

/** The simulated API server, with the record of which objects one XR composes. It goes by Crossplane's keys. */
export class World {
  readonly shared: Shared
  readonly store: Store
  /** The keys that lead to a nested XR, each followed by a slash. */
  readonly prefix: string
  /** What people call the live resources. */
  keys: Keys
  readonly #composed = new Map<string, { at: ObjectKey; applied: JsonObject }>()
  /** The identities of objects that were observed with no record of who wrote what. */
  readonly #untracked = new Set<string>()
  readonly #ownerUid: string
  /** A round asks for these a dozen times. */
  #live: { revision: number; objects: ReadonlyMap<string, KubeObject> } | undefined

  /** A nested XR's objects are in the shared store already. */
  constructor({ xr, claim, observed, others }: Scene, nested?: { shared: Shared; prefix: string }) {
    const objects = [xr, ...(claim ? [claim] : []), ...others, ...observed.values()]
    this.shared = nested?.shared ?? {
      store: new Store(objects),
      secrets: new RunSecrets(),
      requests: new Map(),
      madeUp: [],
      setbacks: new Map(),
    }
    this.store = this.shared.store
    this.prefix = nested?.prefix ?? ''
    this.keys = new Keys(observed)
    this.#ownerUid = xr.metadata.uid ?? ''
    for (const [key, object] of observed) {
      this.#composed.set(key, { at: keyOf(object), applied: lastApplied(LazyStruct.from(object)) })
      if (!object.metadata.managedFields) this.#untracked.add(identityOf(keyOf(object)))
    }
  }

  /** The live composed resources by key, sorted. They must not be changed. */
  live(): ReadonlyMap<string, KubeObject> {
    if (this.#live?.revision === this.store.revision) return this.#live.objects
    const found = [...this.#composed].map(([key, { at }]) => [key, this.store.peek(at)] as const)
    const objects = sortedByKey(found.filter((entry): entry is [string, KubeObject] => entry[1] !== undefined))
    this.#live = { revision: this.store.revision, objects }
    return objects
  }

  /** Copies of the same. */
  composed(): Map<string, KubeObject> {
    return new Map([...this.live()].map(([key, object]) => [key, copyOf(object)]))
  }

  /** Asks whichever XR composes an object to have one of its fields made up. */
  want(target: KubeObject, from: string): void {
    this.request({ of: { ...keyOf(target) }, from })
  }

  request({ of, from, usedAs }: Wait): void {
    if ('name' in of) this.shared.requests.set(`${identityOf(of)} ${from}`, { of, from, usedAs })
  }

  /** Deletes what is no longer desired and then applies the rest, as Crossplane does. */
  async write(plan: Plan, admission: Admission): Promise<Writes> {
    try {
      return await this.#write(plan, admission)
    } finally {
      this.keys = new Keys(this.live())
    }
  }

  /** Writes a JSON merge patch to a live resource, as another field manager than Crossplane. */
  async patch(key: string, patch: JsonObject): Promise<void> {
    const [current, record] = [this.composed().get(key), this.#composed.get(key)]
    if (!current || !record) return
    const next = patchedByOther(current, record.applied, patch)
    checkImmutable(current, next)
    record.applied = lastApplied(LazyStruct.from(await this.store.update(next)))
    this.keys = new Keys(this.live())
  }

  async #write({ desired, isPatch, surplus }: Plan, admission: Admission): Promise<Writes> {
    const live = this.live()
    const writes = await this.#collect([...live].filter(([key]) => !desired.has(key) && !surplus?.includes(key)))
    if (writes.refused.length > 0) return writes
    // Another key may go on to compose an object of the same name.
    for (const key of this.#composed.keys()) if (!desired.has(key)) this.#composed.delete(key)
    this.#live = undefined

    const keysByIdentity = new Map<string, string>()
    for (const [key, object] of desired) {
      const at = keyOf(object)
      const twin = keysByIdentity.get(identityOf(at))
      if (twin) throw new PipelineError(`"${twin}" and "${key}" are the same object, the ${at.kind} "${at.name}"`)
      keysByIdentity.set(identityOf(at), key)

      // Under a key whose kind has changed, or in Resources mode its name, Crossplane creates the new object and forgets the old.
      const current = live.get(key)
      const isLive = current && identityOf(keyOf(current)) === identityOf(at)
      const previous = isLive ? this.#appliedBefore(key, object) : undefined
      const edits = previous ? fieldChanges(authored(previous), authored(object)) : []
      const appliedTo = (stored: JsonObject) =>
        isPatch ? patchedByComposer(stored, object) : serverSideApply(stored, previous ?? {}, object)
      const isEdited = edits.length > 0
      // What a merge patch leaves out stays, so only the outcome tells what it changes.
      const fields = isPatch && current && isEdited ? changesByComposer(current, object) : edits
      const isTold = !isPatch || [undefined, annotatedKey(current ?? {})].includes(annotatedKey(object))
      try {
        if (!current || !previous || isEdited || !isTold || !controllerOf(current)) {
          const stored = isLive ? current : undefined
          await admission.admit(this.keys.nameOf(key), appliedTo(stored ?? {}), {
            live: stored,
          })
          await this.#apply(appliedTo)
        }
      } catch (error) {
        if (error instanceof NotControllableError) throw new PipelineError(`cannot apply "${key}": ${error.message}`)
        if (!(error instanceof ApiError && error.code === 422)) throw error
        writes.invalid.push({ key, message: error.message })
        continue
      }
      if (!previous) writes.created.push(key)
      // To send back what a provider or Crossplane wrote, as it is, changes nothing.
      const changed = fields.filter(
        (field) =>
          ('before' in field && !isProviderAnnotation(field)) ||
          !isDeepStrictEqual(field.after, getField(current, field.path)),
      )
      if (changed.length > 0) writes.changed.push({ key, fields: changed })
      this.#composed.set(key, { at, applied: object })
      this.#live = undefined
    }
    return writes
  }

  /** With no record, an external name that is not desired is taken for the provider's, and an XR's machinery for Crossplane's. Neither is removed. */
  #appliedBefore(key: string, desired: KubeObject): JsonObject | undefined {
    const applied = this.#composed.get(key)?.applied
    if (!applied || !this.#untracked.has(identityOf(keyOf(desired)))) return applied
    const metadata = objectAt(applied, 'metadata')
    const annotations = objectAt(metadata, 'annotations')
    const theirs = Object.keys(annotations).filter(
      (name) =>
        isProviderAnnotation({ path: ['metadata', 'annotations', name] }) && !desired.metadata.annotations?.[name],
    )
    return { ...withoutMachinery(applied), metadata: { ...metadata, annotations: without(annotations, ...theirs) } }
  }

  async #apply(appliedTo: (stored: JsonObject) => KubeObject): Promise<void> {
    const keepOthersFields = (current: KubeObject, next: KubeObject) => {
      Object.assign(next, appliedTo(current))
      checkImmutable(current, next)
    }
    const fresh = appliedTo({})
    await updatingApplicator(this.store).apply(fresh, mustBeControllableBy(this.#ownerUid), keepOthersFields)
  }

  async #collect(undesired: [string, KubeObject][]): Promise<Writes> {
    const writes: Writes = { created: [], changed: [], deleted: [], refused: [], invalid: [] }
    // A Usage outlasts the reconcile that deletes it, so it still refuses deletions made in that reconcile.
    const usages = undesired.length > 0 ? this.store.objects().filter(isUsage) : []
    for (const [key, object] of undesired) {
      const isRefused = usagesOf(object, usages).length > 0
      if (!isRefused) await this.store.delete(keyOf(object))
      else await this.store.patch(keyOf(object), { metadata: { annotations: { [DELETION_ATTEMPT]: 'Foreground' } } })
      writes[isRefused ? 'refused' : 'deleted'].push(key)
    }
    for (const [key, usage] of undesired) {
      if (isUsage(usage) && writes.deleted.includes(key)) writes.deleted.push(...(await this.#replay(usage)))
    }
    return writes
  }

  /** When a Usage with `replayDeletion` goes, Crossplane repeats a deletion that it once refused, however long ago. */
  async #replay(usage: KubeObject): Promise<string[]> {
    const of = endOf(usage, 'of')
    const used = of && (await ignoreNotFound(this.store.get(of)))
    if (!used || !replays(usage, used)) return []
    if (usagesOf(used, this.store.objects()).length > 0) return []
    await this.store.delete(keyOf(used))
    const [key] = [...this.#composed].find(([, { at }]) => identityOf(at) === identityOf(keyOf(used))) ?? []
    return [key ?? describeOther(keyOf(used))]
  }
}
