import { decodeResponse } from '@crossweave/proto'
import { type FieldPath, ignoreNotFound, type KubeObject, keyOf } from '@crossweave/resource'
import type { StatusCondition } from '../host/conditions.ts'
import { type Connection, connectionSecretKey } from '../host/connection.ts'
import { PipelineError } from '../host/pipeline-error.ts'
import type { Reconciled } from '../host/reconcile.ts'
import type { Inputs } from '../host/scene.ts'
import type { RunFunction, Step } from '../host/steps.ts'
import { objectAt } from '../json.ts'
import { conditionOf, nameOf } from '../live/standing.ts'
import type { Mask } from '../secrets/mask.ts'
import { probeSecrets } from '../secrets/probe.ts'
import { Engine } from '../simulate/engine.ts'
import { Comparison } from './comparison.ts'
import { type CompositeFacts, compareComposite, statusChanges } from './composite.ts'
import { changesTo } from './fields.ts'
import { playOn } from './future.ts'
import type { Diff } from './model.ts'
import { warning } from './warnings.ts'

/** Secrets that another XR put in this one's observed state. `paths` are as `probeSecrets` takes them. */
export interface Handed {
  paths: FieldPath[]
  texts: string[]
}

/** The next reconcile of one XR, with its live resources as they are. Nested XRs are resources like any other. */
export class Preview {
  #mask: Promise<Mask> | undefined

  private constructor(
    private readonly inputs: Inputs,
    private readonly handed: Handed,
    private readonly engine: Engine,
    readonly reconciled: Reconciled,
    private readonly calls: ReadonlyMap<Step, Call>,
  ) {}

  /** A fatal result is thrown, masked. */
  static async of(inputs: Inputs, handed: Handed): Promise<Preview> {
    let calls = new Map<Step, Call>()
    const run: RunFunction = async (step, request) => {
      const response = await inputs.run(step, request)
      calls.set(step, { request, response })
      return response
    }
    const engine = new Engine({ ...inputs, run })
    engine.providers.reports.clear()
    for (const under of engine.scene.observed.keys()) engine.providers.frozen.set(engine.world.keys.nameOf(under), true)
    const preview = new Preview(inputs, handed, engine, await engine.reconcile(await engine.observe()), calls)
    // Later reconciles must not overwrite the calls of the first.
    calls = new Map()
    const { fatal } = preview.reconciled
    if (fatal) throw new PipelineError((await preview.mask()).text(fatal.message), fatal.step)
    return preview
  }

  get xr(): KubeObject {
    return this.engine.scene.xr
  }

  /** By Crossplane's keys. */
  get live(): ReadonlyMap<string, KubeObject> {
    return this.engine.scene.observed
  }

  /** The connection details that Crossplane would write to the XR's Secret. */
  get published(): Connection {
    const allowed = this.engine.scene.connectionKeys
    return new Map([...this.reconciled.connectionDetails].filter(([key]) => allowed.length === 0 || allowed.includes(key)))
  }

  /** What the XR's Secret holds now. */
  get connection(): Connection {
    return this.reconciled.connections[0] ?? new Map()
  }

  mask(): Promise<Mask> {
    this.#mask ??= (async () => {
      const requests = new Map([...this.calls].map(([step, { request }]) => [step, request]))
      const probed = await probeSecrets(this.inputs.run, requests, this.reconciled.states, this.handed.paths)
      return this.#unprobedMask().knowing({ probed, handed: this.handed.texts })
    })()
    return this.#mask
  }

  /** Plays on to the end, so it can be called once. `dropped` is as for `Comparison`. */
  async finish(dropped: ReadonlySet<string>): Promise<{ diff: Diff; eventually: StatusCondition | undefined }> {
    const { engine, reconciled, live, xr } = this
    const mask = this.#writesValues() ? await this.mask() : this.#unprobedMask().knowing({ handed: this.handed.texts })
    const hasStatus = Object.keys(objectAt(xr, 'status')).length > 0
    const { connection, notes, events } = hasStatus ? await this.#connectionFacts() : { notes: [], events: [] }
    const future = await playOn(engine, reconciled)
    const resources = new Comparison(live, reconciled, future, mask, dropped).result()
    const facts: CompositeFacts = {
      live: xr,
      reconciled,
      eventually: future.ready,
      returned: new Set([...this.calls.values()].flatMap(({ response }) => decodeResponse(response).conditions.map(({ type }) => type))),
      inputs: JSON.stringify(engine.scene.steps.map(({ input }) => input)),
      connection,
    }
    const synced = conditionOf(xr, 'Synced')
    if (synced?.status === 'False' && synced.reason !== 'ReconcilePaused') {
      events.push(warning('NotSynced', `the XR is not Synced now: ${mask.text(synced.message ?? synced.reason ?? '')}`))
    }
    const composite = hasStatus ? { composite: compareComposite(facts, mask) } : {}
    const diff = { ...resources, events: [...resources.events, ...events], ...composite, children: {}, notes }
    return { diff, eventually: future.ready }
  }

  #unprobedMask(): Mask {
    return this.engine.maskFor(this.reconciled, this.live)
  }

  /** Where no value is shown, no step need be called again to find the secret ones. */
  #writesValues(): boolean {
    const isWritten = ([under, object]: [string, KubeObject]) => {
      const live = this.live.get(under)
      return !live || changesTo(live, object).length > 0
    }
    return [...this.reconciled.desired].some(isWritten) || statusChanges(this.xr, this.reconciled).length > 0
  }

  async #connectionFacts(): Promise<Pick<CompositeFacts, 'connection'> & Pick<Diff, 'notes' | 'events'>> {
    const key = this.engine.scene.legacy ? connectionSecretKey(this.xr) : undefined
    if (!key) return { notes: [], events: [] }
    if (this.inputs.cluster || (await ignoreNotFound(this.engine.world.store.get(key)))) {
      return { connection: { before: this.connection, after: this.published }, notes: [], events: [] }
    }
    const secret = `the Secret ${nameOf(key)}`
    const lost = `the XR publishes no connection details, so any that ${secret} has are no longer updated`
    return {
      notes: [`the connection details of ${nameOf(keyOf(this.xr))} were not compared: add ${secret} to the observed resources`],
      events: this.published.size === 0 ? [warning('NoConnectionDetails', lost)] : [],
    }
  }
}

interface Call {
  request: Uint8Array
  response: Uint8Array
}
