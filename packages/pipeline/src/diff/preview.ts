import { decodeResponse, type JsonObject } from '@crossweave/proto'
import { type FieldPath, type KubeObject, keyOf } from '@crossweave/resource'
import type { StatusCondition } from '../host/conditions.ts'
import { type Connection, connectionSecretKey, published } from '../host/connection.ts'
import { PipelineError } from '../host/pipeline-error.ts'
import type { Reconciled } from '../host/reconcile.ts'
import type { Inputs, Scene } from '../host/scene.ts'
import { objectAt } from '../json.ts'
import { conditionOf, nameOf } from '../live/standing.ts'
import { Mask } from '../secrets/mask.ts'
import { type Probed, probeSecrets } from '../secrets/probe.ts'
import { Comparison } from './comparison.ts'
import { type CompositeFacts, compareComposite, haveSameConditions, statusChanges, writtenStatus } from './composite.ts'
import { changesTo } from './fields.ts'
import { playOn } from './future.ts'
import { missingFrom } from './missing.ts'
import type { Diff } from './model.ts'
import { Stage } from './stage.ts'
import { steadyFuture } from './steady.ts'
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
    private readonly stage: Stage,
    private readonly handed: Handed,
    readonly reconciled: Reconciled,
  ) {}

  /** A fatal result is thrown, masked. */
  static async of(inputs: Inputs, handed: Handed): Promise<Preview> {
    const stage = new Stage(inputs)
    const preview = new Preview(stage, handed, await stage.reconcile())
    const { fatal } = preview.reconciled
    if (fatal) throw new PipelineError((await preview.mask()).text(fatal.message), fatal.step)
    return preview
  }

  get scene(): Scene {
    return this.stage.scene
  }

  /** What the pipeline writes to the XR's status. */
  get status(): JsonObject {
    return writtenStatus(this.reconciled, this.stage.inputs)
  }

  get xr(): KubeObject {
    return this.stage.scene.xr
  }

  /** By Crossplane's keys. */
  get live(): ReadonlyMap<string, KubeObject> {
    return this.stage.scene.observed
  }

  /** The connection details that Crossplane would write to the XR's Secret. */
  get published(): Connection {
    return published(this.reconciled, this.stage.scene)
  }

  /** What the XR's Secret holds now. */
  get connection(): Connection {
    return this.reconciled.connections[0] ?? new Map()
  }

  mask(): Promise<Mask> {
    this.#mask ??= probeSecrets(this.stage.inputs.run, this.reconciled, this.handed.paths).then((probed) =>
      this.#maskWith(probed),
    )
    return this.#mask
  }

  /** Plays on to the end. `dropped` is as for `Comparison`. */
  async finish(dropped: ReadonlySet<string>): Promise<{ diff: Diff; eventually: StatusCondition | undefined }> {
    const { stage, reconciled, live, xr } = this
    const mask = this.#showsValues() ? await this.mask() : this.#maskWith(undefined)
    const hasStatus = Object.keys(objectAt(xr, 'status')).length > 0
    const { connection, notes, events } = hasStatus ? this.#connectionFacts() : { notes: [], events: [] }
    const future = (await steadyFuture(stage, reconciled)) ?? (await playOn(stage.inputs, reconciled))
    const resources = new Comparison(live, reconciled, future, mask, dropped).result()
    const facts: CompositeFacts = {
      live: xr,
      reconciled,
      status: this.status,
      eventually: future.ready,
      returned: new Set(
        [...reconciled.calls.values()].flatMap(({ response }) =>
          decodeResponse(response).conditions.map(({ type }) => type),
        ),
      ),
      inputs: JSON.stringify(stage.scene.steps.map(({ input }) => input)),
      connection,
    }
    const synced = conditionOf(xr, 'Synced')
    if (synced?.status === 'False' && synced.reason !== 'ReconcilePaused') {
      events.push(warning('NotSynced', `the XR is not Synced now: ${mask.text(synced.message ?? synced.reason ?? '')}`))
    }
    for (const { message } of stage.misfits) events.push(warning('Misfit', message))
    const composite = hasStatus ? { composite: compareComposite(facts, mask) } : {}
    const diff = { ...resources, events: [...resources.events, ...events], ...composite, children: {}, notes }
    const missing = await missingFrom(stage)
    return { diff: { ...diff, ...(missing.length > 0 && { missing }) }, eventually: future.ready }
  }

  #maskWith(probed: Probed | undefined): Mask {
    const { reconciled, live, stage, handed } = this
    return new Mask({ reconciled, live, objects: [...stage.objects.values()], probed, handed: handed.texts })
  }

  /** Where no value is shown, no step need be called again to find the secret ones. */
  #showsValues(): boolean {
    const isWritten = ([under, object]: [string, KubeObject]) => {
      const live = this.live.get(under)
      return !live || changesTo(live, object, this.reconciled.isPatch).length > 0
    }
    const { xr, reconciled } = this
    return (
      reconciled.events.length > 0 ||
      !haveSameConditions(xr, reconciled.xr) ||
      [...reconciled.desired].some(isWritten) ||
      statusChanges(xr, this.status).length > 0
    )
  }

  #connectionFacts(): Pick<CompositeFacts, 'connection'> & Pick<Diff, 'notes' | 'events'> {
    const key = this.stage.scene.legacy ? connectionSecretKey(this.xr) : undefined
    if (!key) return { notes: [], events: [] }
    if (this.stage.inputs.cluster || this.stage.has(key)) {
      return { connection: { before: this.connection, after: this.published }, notes: [], events: [] }
    }
    const secret = `the Secret ${nameOf(key)}`
    // Details that are only passed on are missing too, if their own Secrets were not given.
    const isWaiting = this.reconciled.graph.waits?.some(({ by, to }) => !by && to?.startsWith('connection'))
    const lost = `the XR publishes no connection details, so any that ${secret} has are no longer updated`
    return {
      notes: [
        `the connection details of ${nameOf(keyOf(this.xr))} were not compared: add ${secret} to the observed resources`,
      ],
      events: this.published.size === 0 && !isWaiting ? [warning('NoConnectionDetails', lost)] : [],
    }
  }
}
