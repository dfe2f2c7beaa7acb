import { isDeepStrictEqual } from 'node:util'
import type { JsonObject } from '@crossweave/proto'
import { type KubeObject, keyOf, metadataOf, type ObjectKey, propagateConnectionSecret } from '@crossweave/resource'
import { formatPlace } from '../files/input-error.ts'
import { manifestOf } from '../files/manifest.ts'
import { claimAfter } from '../host/claim.ts'
import { conditionsOf, withConditions, withFailure, withoutTime } from '../host/conditions.ts'
import { connectionSecretKey } from '../host/connection.ts'
import { applyDefinition } from '../host/definition.ts'
import { MACHINERY } from '../host/machinery.ts'
import { isPaused, PAUSED } from '../host/paused.ts'
import { PipelineError } from '../host/pipeline-error.ts'
import { saysReady } from '../host/readiness.ts'
import type { PipelineEvent } from '../host/run-pipeline.ts'
import { type Inputs, setScene } from '../host/scene.ts'
import { objectAt, without } from '../json.ts'
import { Engine, type Round } from './engine.ts'
import { messageMask, withMaskedMessages } from './mask-messages.ts'
import { emptyRound } from './rounds.ts'
import { save, saveNested } from './save.ts'
import type { Shared } from './world.ts'

/** Crossplane's controllers for one XR and its claim. They keep both in the store, where other XRs see them. */
export class Controller {
  readonly engine: Engine
  /** What the user or the parent applied: the claim, or else the XR. */
  readonly subject: ObjectKey
  inputs: Inputs
  claim: KubeObject | undefined
  /** Why the latest reconcile failed, or why there was none. */
  failure: string | undefined
  /** What it failed with. */
  error: PipelineError | undefined
  readonly #isNested: boolean
  /** The last round of a nested XR that is Ready and at rest, with the fingerprint of all that went into it. */
  #rest: { round: Round; fingerprint: string } | undefined

  constructor(inputs: Inputs, nested?: { shared: Shared; prefix: string }) {
    this.inputs = inputs
    this.engine = new Engine(inputs, nested)
    this.claim = this.engine.scene.claim
    this.subject = keyOf(nested ? inputs.xr.value : (this.claim ?? this.engine.xr))
    this.#isNested = nested !== undefined
    // An API server has admitted a nested XR, and one that was read from a cluster.
    const isStored = inputs.xr.placeOf().line === undefined && metadataOf(inputs.xr.value).resourceVersion !== undefined
    if (!nested && !isStored) this.engine.admission.admitInput(inputs.xr)
  }

  /** Goes on with the XR or claim, and the Composition, that these inputs have. */
  follow(inputs: Inputs): void {
    const { engine } = this
    if (inputs.composition === this.inputs.composition && this.#isAtRest()) return
    this.wake()
    const observed = this.claim ? [manifestOf(engine.xr, 'the XR of the claim')] : []
    const { xr, claim, steps } = setScene({ ...inputs, observed, required: [] }, { asApplied: true })
    this.inputs = inputs
    this.claim = claim
    engine.useSteps(steps)
    engine.xr = xr
  }

  /** Replaces the spec of the claim, or else of the XR, as applying an edited file would. */
  setSpec(spec: JsonObject): void {
    const object = this.claim ?? this.engine.xr
    const kept = Object.entries(objectAt(object, 'spec')).filter(
      ([field]) => MACHINERY.includes(field) || (this.claim && field === 'resourceRef'),
    )
    const edited = structuredClone({ ...object, spec: { ...Object.fromEntries(kept), ...spec } })
    this.engine.admission.admitInput(manifestOf(without(edited, 'status'), 'the new spec'), object)
    if (this.claim) this.follow({ ...this.inputs, xr: manifestOf(edited, 'the claim') })
    else {
      if (this.inputs.xrd) applyDefinition(edited, this.inputs.xrd, { dropNulls: true })
      this.engine.xr = edited
    }
  }

  /** Call after changing what its providers report, which no fingerprint shows. */
  wake(): void {
    this.#rest = undefined
  }

  /**
   * One round of the engine. The failure of a nested XR is not thrown, as a later round may well get past it. Nor is
   * that of the XR at the top, if the store has moved on from the revision `patientSince`.
   */
  async advance(patientSince?: number): Promise<Round> {
    // As on a cluster, an XR is reconciled only when something happens, so that a round costs what moves in it.
    if (this.#rest && this.#isAtRest()) return this.#rest.round
    const { engine } = this
    const own = await this.#reconcile(patientSince)
    const { store } = engine.world
    if (this.#isNested && !this.claim) engine.xr = await saveNested(store, engine.xr, this.subject)
    else await save(store, engine.xr)
    const round = { ...own, events: [...own.events, ...(await this.#syncClaim())] }
    const rests = this.#isNested && round.settled && saysReady(this.engine.xr)
    this.#rest = rests ? { round: { ...round, ready: [], madeUp: [] }, fingerprint: this.#fingerprint() } : undefined
    return round
  }

  #isAtRest(): boolean {
    return this.#rest !== undefined && this.#rest.fingerprint === this.#fingerprint()
  }

  #fingerprint(): string {
    const { world, demands, readLog } = this.engine
    const versions = [world.store.peek(this.subject), ...world.live().values()].map(
      (each) => each?.metadata.resourceVersion,
    )
    return [versions, [...demands], world.shared.requests.size, readLog.fingerprint()].join(';')
  }

  async #reconcile(patientSince?: number): Promise<Round> {
    const { engine } = this
    const [before, revision] = [engine.xr, engine.world.store.revision]
    this.failure = undefined
    this.error = undefined
    if (isPaused(engine.xr)) {
      this.failure = `the ${this.claim ? 'claim' : 'XR'} is paused: ${PAUSED.message}`
      engine.xr = withConditions(before, [PAUSED])
      return { ...emptyRound(), conditions: conditionsOf(engine.xr).map(withoutTime) }
    }
    let partial = emptyRound()
    try {
      const faults: PipelineError[] = []
      const round = await engine.advance((fault) => faults.push(fault))
      if (faults.length === 0) return withMaskedMessages(round, engine)
      partial = { ...round, invalid: [] }
      throw faults[0]
    } catch (thrown) {
      if (!(thrown instanceof PipelineError)) throw thrown
      const error = new PipelineError(messageMask(engine)(thrown.message), thrown.step)
      const mayMend = patientSince !== undefined && patientSince !== engine.world.store.revision
      if (!this.#isNested && !mayMend) throw error
      this.error = error
      // After a fatal result the engine has done this, with the conditions that the steps returned.
      if (engine.xr === before) engine.xr = withFailure(before, error, [], engine.scene.legacy)
      const { manifest, path } = error.step?.source ?? { manifest: this.inputs.composition, path: [] }
      this.failure = `${formatPlace(manifest.placeOf(path))}: ${error.message}`
      const round: Round = {
        ...partial,
        conditions: conditionsOf(engine.xr).map(withoutTime),
        events: [{ type: 'Warning', reason: 'ComposeResources', message: error.message }],
        settled: this.#isNested && isDeepStrictEqual(before, engine.xr) && revision === engine.world.store.revision,
      }
      return withMaskedMessages(round, engine)
    }
  }

  async #syncClaim(): Promise<PipelineEvent[]> {
    const { xr, world } = this.engine
    if (!this.claim) return []
    const claim = claimAfter(this.claim, xr)
    this.claim = claim
    await save(world.store, claim, this.subject)
    if (!saysReady(claim) || !connectionSecretKey(claim)) return []
    const source = connectionSecretKey(xr)
    if (source && world.store.peek(source)) await propagateConnectionSecret(world.store, { from: xr, to: claim })
    if (source) return []
    const message =
      'the claim never gets its connection Secret, as the Composition has no spec.writeConnectionSecretsToNamespace'
    return [{ type: 'Warning', reason: 'Simulation', message }]
  }
}
