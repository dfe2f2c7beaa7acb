import { isDeepStrictEqual } from 'node:util'
import { type Graph, isUsage } from '@crossweave/graph'
import type { JsonValue } from '@crossweave/proto'
import {
  type FieldPath,
  formatFieldPath,
  getField,
  type KubeObject,
  keyOf,
  type Reader,
  setField,
} from '@crossweave/resource'
import { didYouMean, nearestPath, type Schema, schemaAt, validate } from '@crossweave/schemas'
import { conditionsOf } from '../host/conditions.ts'
import { connectionSecretKey, publishConnection } from '../host/connection.ts'
import { saysReady } from '../host/readiness.ts'
import type { Host } from '../host/run-step.ts'
import type { Step } from '../host/steps.ts'
import { copyOf, identityOf } from '../host/store.ts'
import { textAt, without } from '../json.ts'
import type { Keys } from '../keys.ts'
import type { SchemaCatalog } from '../schemas/catalog.ts'
import { endOf } from '../simulate/usages.ts'
import type { World } from '../simulate/world.ts'
import { EXTERNAL_NAME, Inventor, type MadeUp, noWants, pathOf } from './inventor.ts'
import { madeUpStatus } from './kind-statuses.ts'
import { Kinds } from './kinds.ts'
import { mayUpdate } from './permissions.ts'
import {
  asPaused,
  caughtUp,
  isManaged,
  isPaused,
  withDefaultGeneration,
  withError,
  withReadyCondition,
  withReadyStatus,
} from './ready-status.ts'
import { type Kind, referenceFields } from './reference-fields.ts'
import { type ReferenceContext, resolveReferences } from './references.ts'
import type { Report } from './reports.ts'
import { detailsIn, reportsNothing, type Setback, withSetback } from './setbacks.ts'
import { fieldsReadBy } from './source-reads.ts'
import { fieldRead } from './typed.ts'
import { readyUsage, reconcileUsage } from './usage-controller.ts'

const ARN = ['status', 'atProvider', 'arn']

/** Stands in for every controller behind the XR's resources. Its fields go by the names that people use, and its methods by Crossplane's keys. */
export class Providers {
  readonly reports = new Map<string, Report>()
  readonly failures = new Map<string, string>()
  /** Resources that stay exactly as they were observed. */
  readonly frozen = new Map<string, true>()
  /** Resources that were ready as observed. Their controllers keep up with the changes that the run makes. */
  readonly keepingUp = new Map<string, KubeObject>()
  readonly kinds: Kinds
  /** The Usages of objects that Crossplane may not update, each with that object's kind. */
  readonly forbidden = new Map<string, string>()
  readonly madeUp: MadeUp[] = []
  readonly #inventors = new Map<string, Inventor>()
  /** The resources that are up, and for which fields can therefore be made up. */
  readonly #running = new Set<string>()
  /** The status that each resource in a setback would have without it. */
  readonly #intact = new Map<string, JsonValue | undefined>()
  readonly #idle = new Map<string, { object: KubeObject; wants: string }>()
  readonly #world: World
  readonly #reader: Reader
  readonly #steps: () => readonly Step[]
  #heldKinds: Kind[] = []

  constructor(world: World, host: Host, sources?: { catalog: SchemaCatalog; steps(): readonly Step[] }) {
    this.#world = world
    this.#reader = host.reader
    this.kinds = new Kinds(host, sources?.catalog)
    this.#steps = sources?.steps ?? (() => [])
  }

  /** One turn for every controller. Each sees the others as they were before it, so references resolve wave by wave. */
  async act(): Promise<void> {
    const composed = this.#world.live()
    const keys = new Map([...composed].map(([key, object]) => [identityOf(keyOf(object)), key]))
    const types = [...this.#world.store.objects().filter(isManaged), ...this.#heldKinds]
    const kinds = new Map(types.map(({ apiVersion, kind }) => [`${apiVersion} ${kind}`, { apiVersion, kind }]))
    const context = { reader: this.#reader, kinds: [...kinds.values()], arnOf: this.#arnFinder(keys) }
    this.#running.clear()
    this.forbidden.clear()
    for (const map of [this.#intact, this.#idle]) for (const key of map.keys()) if (!composed.has(key)) map.delete(key)
    await this.kinds.load(composed.values())
    for (const [key, object] of composed) this.#inventor(key).schema = this.kinds.fieldsOf(object)
    // A template may fail for a field that is missing, so its fields are there from the start.
    for (const { key, field, compared } of await fieldsReadBy(this.#steps(), composed)) {
      this.#inventor(key).want(field, undefined, compared)
    }

    const next = new Map<string, KubeObject>()
    for (const [key, object] of composed) {
      if (this.#isIdle(key, object)) {
        if (!isUsage(object)) this.#running.add(key)
        continue
      }
      const reconciled = await this.#reconcile(key, this.#editable(key, object), context, composed)
      const observed = this.keepingUp.get(this.#name(key))
      next.set(key, observed && !isPaused(object) ? caughtUp(reconciled, observed) : reconciled)
    }
    for (const [key, object] of composed) {
      // A reference may have asked an idle resource for its ARN.
      const reconciled = next.get(key) ?? (this.#isIdle(key, object) ? undefined : this.#editable(key, object))
      if (reconciled) await this.#save(key, reconciled)
    }
  }

  /** What was said of an object goes with it when it is moved, or goes into or out of service. */
  follow(keys: Iterable<string>, before: Keys): void {
    const live = this.#world.live()
    const renames: [from: string, to: string][] = []
    for (const key of keys) {
      if (live.has(key)) renames.push([before.nameOf(key), this.#name(key)])
      // The next object of that name is not the one that was observed.
      else for (const map of [this.frozen, this.keepingUp]) map.delete(before.nameOf(key))
    }
    const maps: Map<string, unknown>[] = [this.reports, this.failures, this.frozen, this.keepingUp]
    for (const map of maps) {
      const moving = renames.filter(([from]) => map.has(from)).map(([from, to]) => ({ from, to, value: map.get(from) }))
      for (const { from } of moving) map.delete(from)
      for (const { to, value } of moving) if (!map.has(to)) map.set(to, value)
    }
  }

  /** Whether a resource's state was given, so that nothing is made up for it. */
  isSupplied(name: string): boolean {
    return this.reports.has(name) || this.frozen.has(name)
  }

  /** Makes up what a pass waited for, as if the providers had reported it all along. Tells whether there was anything. */
  async learn(graph: Graph): Promise<boolean> {
    const composed = this.#world.live()
    this.#heldKinds = (graph.held ?? []).flatMap(({ apiVersion, kind }) =>
      apiVersion && kind ? { apiVersion, kind } : [],
    )
    for (const { of, from, usedAs } of graph.waits ?? []) {
      if ('resource' in of) this.#inventor(of.resource).want(from, usedAs)
      // A script may read a provider's connection Secret as a required resource.
      const writer =
        'name' in of && [...composed].find(([, object]) => isDeepStrictEqual(connectionSecretKey(object), of))
      if (writer) this.#inventor(writer[0]).want(from.replace(/^data/, 'connection'), usedAs)
    }
    const count = this.madeUp.length
    let changed = false
    for (const [key, stored] of composed) {
      if (!this.#running.has(key) || this.#isIdle(key, stored)) continue
      const object = this.#editable(key, stored)
      this.#inventor(key).judgeTrials(object)
      changed = (await this.#save(key, object)) || changed
    }
    return changed || this.madeUp.length > count
  }

  /** Whether an object's kind can have a field, and this value in it. With no schema, it can. */
  allows(object: KubeObject, path: FieldPath, value?: JsonValue): boolean {
    const schema = value === undefined ? undefined : schemaAt(this.kinds.fieldsOf(object), path)
    if (schema && value !== undefined && validate(value, schema).length > 0) return false
    return (
      path[0] === 'connection' ||
      path[0] === 'metadata' ||
      fieldRead(this.kinds.fieldsOf(object) ?? {}, path) !== undefined
    )
  }

  /** Says so, if the kind of a live resource can have no such field. */
  whyLacking(object: KubeObject, field: string): string | undefined {
    const [path] = pathOf(field)
    if (!path || this.allows(object, path)) return undefined
    const meant = nearestPath(this.kinds.fieldsOf(object) ?? {}, path)
    return `${object.kind} has no such field${didYouMean(meant && formatFieldPath(meant))}`
  }

  /** The connection details that were supplied or made up for a resource. */
  connectionOf(key: string): Map<string, string> {
    const report = this.reports.get(this.#name(key))
    const details = report ? new Map(Object.entries(report.connection ?? {})) : this.#inventor(key).connection
    const setback = this.setbackOf(key)
    return setback ? detailsIn(details, setback) : details
  }

  setbackOf(key: string): Setback | undefined {
    const { shared, prefix } = this.#world
    const setback = shared.setbacks.size > 0 ? shared.setbacks.get(prefix + this.#name(key)) : undefined
    // A nested XR's own controller says how it is, if it says anything.
    return setback?.state !== 'silent' && this.frozen.has(this.#name(key)) ? undefined : setback
  }

  /** A copy of a live resource, as it would be with no setback. */
  #editable(key: string, object: KubeObject): KubeObject {
    const status = this.#intact.get(key)
    return copyOf(status ? { ...object, status } : object)
  }

  /** Whether a resource is just as its last turn left it, and nothing has come up that another turn would act on. */
  #isIdle(key: string, object: KubeObject): boolean {
    const idle = this.#idle.get(key)
    return idle?.object === object && idle.wants === this.#inventor(key).fingerprint && this.#isLeftAlone(key)
  }

  #isLeftAlone(key: string): boolean {
    const name = this.#name(key)
    return !(this.isSupplied(name) || this.failures.has(name) || this.keepingUp.has(name) || this.setbackOf(key))
  }

  /** Most resources of a large XR have nothing to do in most rounds. One that depends on another object always may. */
  #noteIdle(key: string, before: KubeObject): void {
    const object = this.#world.store.peek(keyOf(before))
    const wants = this.#inventor(key).fingerprint
    this.#idle.delete(key)
    if (!object || wants === undefined || object.metadata.generation !== before.metadata.generation) return
    const isDone = isUsage(object)
      ? saysReady(object) && !this.forbidden.has(this.#name(key))
      : this.#running.has(key) && !connectionSecretKey(object) && referenceFields(object).length === 0
    if (isDone && this.#isLeftAlone(key)) this.#idle.set(key, { object, wants })
  }

  async #reconcile(
    key: string,
    object: KubeObject,
    context: Omit<ReferenceContext, 'makeUp'>,
    composed: ReadonlyMap<string, KubeObject>,
  ): Promise<KubeObject> {
    const name = this.#name(key)
    const [failure, report] = [this.failures.get(name), this.reports.get(name)]
    if (failure !== undefined) return withError(object, failure)
    const setback = this.setbackOf(key)
    if (setback?.state === 'silent') return object
    if (this.frozen.has(name) && !report) return object
    if (isPaused(object)) return asPaused(object)
    // The claim of an XR exists, though it is seldom supplied, and Crossplane may update both.
    if (this.#world.keys.isGuard(key) && !protectsAny(object, composed.values())) return readyUsage(object)
    if (isUsage(object) && !report) {
      return reconcileUsage(object, this.#reader, async (used) => {
        const allowed = await mayUpdate(used, composed.values(), this.#reader)
        if (!allowed) this.forbidden.set(name, used.kind)
        return allowed
      })
    }

    const makeUp = (path: FieldPath) => (report ? undefined : this.#inventor(key).invent(object, path))
    const unresolved = await resolveReferences(object, { ...context, makeUp, schema: this.kinds.fieldsOf(object) })
    if (report) return asReported(object, report, this.kinds.fieldsOf(object))
    if (unresolved) return withError(object, unresolved)
    if (reportsNothing(setback)) return withReadyStatus(object, this.kinds.fieldsOf(object))
    this.#running.add(key)
    for (const [field, value] of madeUpStatus(object)) this.#inventor(key).record(field, value)
    return withReadyStatus(object, this.kinds.fieldsOf(object))
  }

  async #save(key: string, object: KubeObject): Promise<boolean> {
    if (this.#running.has(key)) this.#inventor(key).fill(object, { hasStatus: !this.kinds.hasNoStatus(object) })
    const { store } = this.#world
    const setback = this.setbackOf(key)
    if (setback && !reportsNothing(setback)) this.#intact.set(key, object.status)
    else this.#intact.delete(key)
    const { metadata } = await store.update(setback ? withSetback(object, setback) : object)
    if ((this.#running.has(key) || this.reports.has(this.#name(key))) && setback?.state !== 'no-connection')
      await publishConnection(store, object, this.connectionOf(key))
    this.#noteIdle(key, object)
    return metadata.resourceVersion !== object.metadata.resourceVersion
  }

  #arnFinder(keys: ReadonlyMap<string, string>): ReferenceContext['arnOf'] {
    return (target) => {
      const key = keys.get(identityOf(keyOf(target)))
      const isOurs = key !== undefined && !this.isSupplied(this.#name(key)) && !reportsNothing(this.setbackOf(key))
      if (isOurs && getField(target, EXTERNAL_NAME) && conditionsOf(target).length > 0) {
        this.#inventor(key).want('status.atProvider.arn')
        // A kind with no such field is known by its external name.
        return String(
          this.allows(target, ARN) ? this.#inventor(key).valueFor(target, ARN) : getField(target, EXTERNAL_NAME),
        )
      }
      if (key === undefined) this.#world.want(target, 'status.atProvider.arn')
      return textAt(target, 'status.atProvider.arn')
    }
  }

  #inventor(key: string): Inventor {
    const known = this.#inventors.get(key)
    if (known) return known
    const path = this.#world.prefix + key
    const { wants } = this.#world.shared
    if (wants && !wants.has(path)) wants.set(path, noWants())
    const log = (field: string, value: JsonValue) => this.madeUp.push({ key: this.#name(key), field, value })
    const inventor = new Inventor(path, log, wants?.get(path))
    const { keys } = this.#world
    const [inService] = keys.marksOf(key).place ? (keys.groups().get(keys.keyOf(key)) ?? []) : []
    const earlier = inService && this.#inventors.get(inService.under)
    if (earlier) inventor.takeAfter(earlier)
    this.#inventors.set(key, inventor)
    return inventor
  }

  #name(key: string): string {
    return this.#world.keys.nameOf(key)
  }
}

function protectsAny(usage: KubeObject, objects: Iterable<KubeObject>): boolean {
  const of = endOf(usage, 'of')
  return [...objects].some(({ kind, metadata }) => kind === of?.kind && metadata.name === of.name)
}

function asReported(object: KubeObject, { status, externalName }: Report, schema: Schema | undefined): KubeObject {
  const reported = { ...without(object, 'status'), ...(status && { status }) } as KubeObject
  const usual = isManaged(object) ? (textAt(reported, 'status.atProvider.id') ?? object.metadata.name) : undefined
  const name = externalName ?? textAt(object, EXTERNAL_NAME) ?? usual
  if (name) setField(reported, EXTERNAL_NAME, name)
  if (!status) return withReadyStatus(reported, schema)
  return withDefaultGeneration(status.conditions ? reported : withReadyCondition(reported, schema))
}
