import { isDeepStrictEqual } from 'node:util'
import { type Graph, type Held, isUsage, type Wait } from '@crossweave/graph'
import { type KubeObject, keyOf, type Reader } from '@crossweave/resource'
import { refuseNewKeys } from '../host/composer.ts'
import { conditionsOf, type StatusCondition, withConditions, withFailure, withoutTime } from '../host/conditions.ts'
import { connectionOf, connectionSecretKey, publishConnection, published } from '../host/connection.ts'
import { createHost } from '../host/create-host.ts'
import type { PipelineError } from '../host/pipeline-error.ts'
import { type Observed, type Reconciled, reconcile } from '../host/reconcile.ts'
import type { PipelineEvent } from '../host/run-pipeline.ts'
import type { Host } from '../host/run-step.ts'
import { type Inputs, type Scene, setScene } from '../host/scene.ts'
import type { Step } from '../host/steps.ts'
import { identityOf } from '../host/store.ts'
import { objectAt } from '../json.ts'
import { isBookkeeping, Keys } from '../keys.ts'
import type { MadeUp } from '../providers/inventor.ts'
import { Providers } from '../providers/providers.ts'
import { isManaged } from '../providers/ready-status.ts'
import { Admission } from '../schemas/admission.ts'
import { catalogOf } from '../schemas/catalog.ts'
import { secretsIn } from '../secrets/by-shape.ts'
import { Mask } from '../secrets/mask.ts'
import { readsOf, requestsTo, supplyExpected, withoutExpected } from './demands.ts'
import { ReadLog } from './read-log.ts'
import type { RunSecrets } from './run-secrets.ts'
import { World, type Writes } from './world.ts'

/** One turn for the providers, and then one reconcile of the XR. Resources are named by the script's keys. */
export interface Round extends Writes {
  /** Resources that became ready since the round before. */
  ready: string[]
  madeUp: MadeUp[]
  /** Objects that have another key now. */
  moved: { key: string; from: string }[]
  /** Keys whose replacement went into service. */
  replaced: string[]
  held: Held[]
  waits: Wait[]
  conditions: StatusCondition[]
  events: PipelineEvent[]
  /** The keys in this round that are Usages. */
  usages: string[]
  /** Nothing changed, so no later round would differ. */
  settled: boolean
  /** The same round for each nested XR that had a turn, by key. */
  children?: Record<string, Round>
}

/** How often one reconcile may be repeated because it revealed more fields to make up. */
const MAX_REPEATS = 25

/** The store's objects never change, and every XR of a run asks this of each. */
const holdsSecrets = new WeakMap<KubeObject, boolean>()

/** Crossplane, an API server and providers, in memory, for one XR. */
export class Engine {
  scene: Scene
  readonly world: World
  readonly providers: Providers
  xr: KubeObject
  /** The latest reconcile. */
  latest: Reconciled | undefined
  /** What people call the resources once the latest reconcile is applied. */
  keys = new Keys()
  /** The latest reconcile's graph, with the script's keys. */
  graph: Graph = { edges: [] }
  /** What the parent of a nested XR reads of it, by field. */
  readonly demands = new Map<string, Wait['usedAs']>()
  /** What the latest reconcile waited for or patched from, by Crossplane's keys. */
  reads: Wait[] = []
  /** The steps whose reads the providers answer, if those are more than its own. */
  readers: readonly Step[] | undefined
  readonly admission: Admission
  readonly readLog: ReadLog
  /** Shared by all the XRs of a run. */
  readonly secrets: RunSecrets
  readonly #host: Host
  readonly #probe: Inputs['run']
  readonly #context: Inputs['context']
  /** What steps have read from a real cluster, by identity. */
  readonly #fetched = new Map<string, KubeObject>()
  /** The latest reconcile that was applied. */
  #applied: Reconciled | undefined
  #ready: Set<string>
  #madeUpCount = 0

  constructor(inputs: Inputs, nested?: ConstructorParameters<typeof World>[1]) {
    this.scene = setScene(inputs, { asApplied: true })
    this.xr = this.scene.xr
    this.world = new World(this.scene, nested)
    const cluster = inputs.cluster && recording(inputs.cluster, this.#fetched)
    this.readLog = new ReadLog(this.world.store)
    this.#host = createHost(inputs, this.readLog, (identity) => this.world.store.wasDeleted(identity), cluster)
    this.#probe = inputs.probe ?? inputs.run
    this.#context = inputs.context
    this.providers = new Providers(this.world, this.#host, {
      catalog: catalogOf(inputs),
      steps: () => this.readers ?? this.scene.steps,
    })
    // Made-up values flow from one XR to another.
    const { madeUp } = this.world.shared
    madeUp.push(this.providers.madeUp)
    this.admission = new Admission(inputs, () => madeUp.flat())
    this.secrets = this.world.shared.secrets
    this.secrets.noteGiven(this, cluster !== undefined)
    this.#ready = this.#readyKeys(this.scene.observed)
    // An observed resource that has a status has said what it has to say.
    for (const [key, object] of this.scene.observed) {
      const name = this.world.keys.nameOf(key)
      if (this.#ready.has(key)) this.providers.keepingUp.set(name, object)
      if (conditionsOf(object).length > 0) this.providers.frozen.set(name, true)
      else if (object.status) this.providers.reports.set(name, { status: objectAt(object, 'status') })
    }
  }

  /** Goes on under another Composition. */
  useSteps(steps: Scene['steps']): void {
    if (this.world.live().size > 0) refuseNewKeys(this.scene.steps, steps)
    this.scene = { ...this.scene, steps }
  }

  /** Lets the providers act and reconciles the XR, but applies nothing. A fatal result is thrown. */
  async compose(): Promise<Reconciled> {
    await this.providers.act()
    await supplyExpected(this)
    let reconciled = await this.reconcile(await this.observe())
    // A field that is first read now would have been there all along, so it costs no round.
    for (let repeats = 0; repeats < MAX_REPEATS && (await this.#learn(reconciled.graph)); repeats++) {
      reconciled = await this.reconcile(await this.observe())
    }
    this.latest = reconciled
    await this.secrets.study(this, reconciled, this.#probe)
    this.keys = new Keys(this.world.live(), reconciled.desired)
    this.graph = this.keys.graph(reconciled.graph)
    if (!reconciled.fatal) return reconciled
    this.xr = reconciled.xr
    throw reconciled.fatal
  }

  /** With `onFault`, a value that fails the reconcile is told to that instead of thrown, and the rest is applied. */
  async advance(onFault?: (error: PipelineError) => void): Promise<Round> {
    const before = this.#snapshot()
    const reconciled = await this.compose()
    const live = this.world.live()
    const earlier = this.world.keys
    const warnings = this.#connectionWarnings(live)
    const fault = await this.admission.faultIn(reconciled.desired, this.xr, live)
    if (fault && !(fault.isInValues && onFault)) throw fault.error
    // Crossplane stops at such a resource, but retries in a random order, and so applies all the others in the end.
    if (fault) onFault?.(fault.error)
    const writes = await this.world.write(reconciled, this.admission)
    const keys = new Keys(live, this.world.live())
    this.providers.follow(live.keys(), earlier)
    writes.changed = writes.changed
      .map(({ key, fields }) => ({ key, fields: fields.filter((field) => !isBookkeeping(field)) }))
      .filter(({ key, fields }) => fields.length > 0 && !keys.isGuard(key))
    if (writes.changed.length > 0) {
      const mask = this.maskFor(reconciled, live)
      writes.changed = writes.changed.map(({ key, fields }) => ({ key, fields: mask.fields(key, fields) }))
    }
    if (writes.refused.length > 0) {
      const error = new Error(`cannot delete ${writes.refused.join(', ')}: a Usage says that it is in use`)
      this.xr = withFailure(this.xr, error, [], this.scene.legacy)
    } else if (fault) {
      this.xr = withFailure(this.xr, fault.error, [], this.scene.legacy)
    } else {
      this.admission.admitStatus(reconciled.xr)
      this.xr = withUnsynced(reconciled.xr, writes.invalid)
      this.#applied = reconciled
      if (this.scene.legacy) await publishConnection(this.world.store, this.xr, published(reconciled, this.scene))
    }

    const wasReady = this.#ready
    this.#ready = this.#readyKeys(live)
    const madeUp = this.providers.madeUp.slice(this.#madeUpCount)
    this.#madeUpCount += madeUp.length
    return {
      created: keys.names(writes.created),
      changed: writes.changed.map((change) => ({ ...change, key: keys.nameOf(change.key) })),
      deleted: keys.names(writes.deleted),
      refused: keys.names(writes.refused),
      invalid: writes.invalid.map((update) => ({ ...update, key: keys.nameOf(update.key) })),
      ready: earlier.names([...this.#ready].filter((key) => !wasReady.has(key))),
      madeUp,
      ...transitions(earlier, keys),
      held: this.graph.held ?? [],
      waits: this.graph.waits ?? [],
      conditions: conditionsOf(this.xr).map(withoutTime),
      events: [...reconciled.events, ...warnings],
      usages: [...this.keys.named(new Map([...live, ...reconciled.desired]))]
        .filter(([, object]) => isUsage(object))
        .map(([key]) => key),
      settled: isDeepStrictEqual(before, this.#snapshot()),
    }
  }

  /** The live composed resources as the functions see them. */
  async observe(): Promise<Map<string, Observed>> {
    const observed = new Map<string, Observed>()
    for (const [key, resource] of this.world.live()) {
      const isBySecretAlone = this.world.shared.needsConnectionSecrets && isManaged(resource)
      const details = isBySecretAlone ? [] : [...this.providers.connectionOf(key)]
      const simulated = details.map(([name, text]) => [name, Buffer.from(text)] as const)
      const connectionDetails = new Map([...(await connectionOf(resource, this.#host.reader)), ...simulated])
      observed.set(key, { resource, connectionDetails })
    }
    return observed
  }

  /** One reconcile against any observed state. It changes nothing. */
  reconcile(observed: ReadonlyMap<string, Observed>, xr = this.xr): Promise<Reconciled> {
    return reconcile(this.#host, { ...this.scene, context: this.#context }, xr, observed)
  }

  /** Hides the secrets in what `reconciled` does to the `live` resources. */
  maskFor(reconciled: Reconciled, live: ReadonlyMap<string, KubeObject>): Mask {
    const objects = [...live.values(), ...this.secretHolders()]
    return new Mask({ reconciled, applied: this.#applied, live, objects, ...this.secrets.foundFor(reconciled) })
  }

  /** The objects that a step may have read and that are Secrets, or have one inside. */
  secretHolders(): KubeObject[] {
    return [...this.world.store.objects(), ...this.#fetched.values()].filter((object) => {
      if (!holdsSecrets.has(object)) holdsSecrets.set(object, secretsIn(object).length > 0)
      return holdsSecrets.get(object)
    })
  }

  #learn(graph: Graph): Promise<boolean> {
    this.reads = readsOf(graph, this)
    for (const wait of graph.waits ?? []) this.world.request(wait)
    return this.providers.learn({ ...graph, waits: withoutExpected([...this.reads, ...requestsTo(this.world)]) })
  }

  #readyKeys(objects: ReadonlyMap<string, KubeObject>): Set<string> {
    return new Set([...objects].filter(([, object]) => this.providers.kinds.isReady(object)).map(([key]) => key))
  }

  #snapshot() {
    return { xr: this.xr, revision: this.world.store.revision }
  }

  #connectionWarnings(live: ReadonlyMap<string, KubeObject>): PipelineEvent[] {
    return [...live]
      .filter(([key, object]) => this.providers.connectionOf(key).size > 0 && !connectionSecretKey(object))
      .map(([key]) => ({
        type: 'Warning',
        reason: 'Simulation',
        message: `"${this.world.keys.nameOf(key)}" has no complete spec.writeConnectionSecretToRef, so on a cluster its connection details would never arrive`,
      }))
  }
}

function transitions(before: Keys, after: Keys): Pick<Round, 'moved' | 'replaced'> {
  const result: Pick<Round, 'moved' | 'replaced'> = { moved: [], replaced: [] }
  const groups = after.groups()
  for (const [from, [current]] of before.groups()) {
    const key = current ? after.keyOf(current.under) : from
    if (key !== from) result.moved.push({ key, from })
    if (groups.get(key)?.[0]?.under !== current?.under) result.replaced.push(key)
  }
  return result
}

function withUnsynced(xr: KubeObject, invalid: Writes['invalid']): KubeObject {
  if (invalid.length === 0) return xr
  const message = `Unsynced resources: ${invalid.map(({ key }) => key).join(', ')}`
  return withConditions(xr, [{ type: 'Synced', status: 'False', reason: 'ReconcileError', message }])
}

/** Whatever steps read from the cluster may be a Secret, whose values must then be masked. */
function recording(cluster: Reader, fetched: Map<string, KubeObject>): Reader {
  const record = <T extends KubeObject | KubeObject[]>(found: T) => {
    for (const object of [found].flat() as KubeObject[]) fetched.set(identityOf(keyOf(object)), object)
    return found
  }
  return {
    get: (key) => cluster.get(key).then(record),
    list: (query) => cluster.list(query).then(record),
  }
}
