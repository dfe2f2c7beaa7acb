import { isDeepStrictEqual } from 'node:util'
import { type Held, isUsage, type Wait } from '@crossweave/graph'
import { LazyStruct } from '@crossweave/proto'
import { isReady, type KubeObject } from '@crossweave/resource'
import { conditionsOf, type StatusCondition, withFailure, withoutTime } from '../host/conditions.ts'
import { connectionOf, connectionSecretKey, publishConnection } from '../host/connection.ts'
import { createHost } from '../host/create-host.ts'
import { type Observed, type Reconciled, reconcile } from '../host/reconcile.ts'
import type { PipelineEvent } from '../host/run-pipeline.ts'
import type { Host } from '../host/run-step.ts'
import { type Inputs, type Scene, setScene } from '../host/scene.ts'
import { objectAt } from '../json.ts'
import type { MadeUp } from '../providers/inventor.ts'
import { Providers } from '../providers/providers.ts'
import { World, type Writes } from './world.ts'

/** One turn for the providers, and then one reconcile of the XR. Resources are named by key. */
export interface Round extends Writes {
  /** Resources that became ready since the round before. */
  ready: string[]
  madeUp: MadeUp[]
  held: Held[]
  waits: Wait[]
  conditions: StatusCondition[]
  events: PipelineEvent[]
  /** The keys in this round that are Usages. */
  usages: string[]
  /** Nothing changed, so no later round would differ. */
  settled: boolean
}

/** How often one reconcile may be repeated because it revealed more fields to make up. */
const MAX_REPEATS = 25

/** Crossplane, an API server and providers, in memory. */
export class Engine {
  readonly scene: Scene
  readonly world: World
  readonly providers: Providers
  xr: KubeObject
  /** The latest reconcile. */
  pass: Reconciled | undefined
  readonly #host: Host
  readonly #context: Inputs['context']
  #ready: Set<string>
  #madeUpCount = 0

  constructor(inputs: Inputs) {
    this.scene = setScene(inputs, { asApplied: true })
    this.xr = this.scene.xr
    this.world = new World(this.scene)
    this.#host = createHost(inputs, this.world.store, (identity) => this.world.wasDeleted(identity))
    this.#context = inputs.context
    this.providers = new Providers(this.world, this.#host.reader)
    this.#ready = readyKeys(this.scene.observed)
    // An observed resource that has a status has said what it has to say.
    for (const [key, object] of this.scene.observed) {
      if (conditionsOf(object).length > 0) this.providers.frozen.add(key)
      else if (object.status) this.providers.reports.set(key, { status: objectAt(object, 'status') })
    }
  }

  /** Lets the providers act and reconciles the XR, but applies nothing. A fatal result is thrown. */
  async compose(): Promise<Reconciled> {
    await this.providers.act()
    let pass = await this.reconcile(await this.observe())
    // A field that is first read now would have been there all along, so it costs no round.
    for (let repeats = 0; repeats < MAX_REPEATS && (await this.providers.learn(pass.graph)); repeats++) {
      pass = await this.reconcile(await this.observe())
    }
    this.pass = pass
    if (!pass.fatal) return pass
    this.xr = pass.xr
    throw pass.fatal
  }

  async advance(): Promise<Round> {
    const before = this.#snapshot()
    const pass = await this.compose()
    const live = this.world.composed()
    const writes = await this.world.write(pass.desired)
    if (writes.refused.length > 0) {
      const error = new Error(`cannot delete ${writes.refused.join(', ')}: a Usage says that it is in use`)
      this.xr = withFailure(this.xr, error, [], this.scene.legacy)
    } else {
      this.xr = pass.xr
      if (this.scene.legacy) await publishConnection(this.world.store, this.xr, pass.connectionDetails)
    }

    const wasReady = this.#ready
    this.#ready = readyKeys(live)
    const madeUp = this.providers.madeUp.slice(this.#madeUpCount)
    this.#madeUpCount += madeUp.length
    return {
      ...writes,
      ready: [...this.#ready].filter((key) => !wasReady.has(key)),
      madeUp,
      held: pass.graph.held ?? [],
      waits: pass.graph.waits ?? [],
      conditions: conditionsOf(this.xr).map(withoutTime),
      events: [...pass.events, ...this.#connectionWarnings(live)],
      usages: [...new Map([...live, ...pass.desired])].filter(([, object]) => isUsage(object)).map(([key]) => key),
      settled: isDeepStrictEqual(before, this.#snapshot()),
    }
  }

  /** The live composed resources as the functions see them. */
  async observe(): Promise<Map<string, Observed>> {
    const observed = new Map<string, Observed>()
    for (const [key, resource] of this.world.composed()) {
      const simulated = [...this.providers.connectionOf(key)].map(([name, text]) => [name, Buffer.from(text)] as const)
      const connectionDetails = new Map([...(await connectionOf(resource, this.#host.reader)), ...simulated])
      observed.set(key, { resource, connectionDetails })
    }
    return observed
  }

  /** One reconcile against any observed state. It changes nothing. */
  reconcile(observed: ReadonlyMap<string, Observed>): Promise<Reconciled> {
    return reconcile(this.#host, { ...this.scene, context: this.#context }, this.xr, observed)
  }

  #snapshot() {
    return { xr: this.xr, objects: this.world.store.objects() }
  }

  #connectionWarnings(live: ReadonlyMap<string, KubeObject>): PipelineEvent[] {
    return [...live]
      .filter(([key, object]) => this.providers.connectionOf(key).size > 0 && !connectionSecretKey(object))
      .map(([key]) => ({
        type: 'Warning',
        reason: 'Simulation',
        message: `"${key}" has no complete spec.writeConnectionSecretToRef, so on a cluster its connection details would never arrive`,
      }))
  }
}

function readyKeys(objects: ReadonlyMap<string, KubeObject>): Set<string> {
  return new Set([...objects].filter(([, object]) => isReady(LazyStruct.from(object))).map(([key]) => key))
}
