import { isUsage } from '@crossweave/graph'
import { type KubeObject, keyOf, NotControllableError, type ObjectKey } from '@crossweave/resource'
import { connectionSecretKey } from '../host/connection.ts'
import { PipelineError } from '../host/pipeline-error.ts'
import type { Step } from '../host/steps.ts'
import { identityOf } from '../host/store.ts'
import { without } from '../json.ts'
import type { Setback } from '../providers/setbacks.ts'
import type { Round } from './engine.ts'
import { messageMask } from './mask-messages.ts'
import { obstaclesIn } from './nested-obstacles.ts'
import { flattenRound } from './rounds.ts'
import { save } from './save.ts'
import { Simulation, type SimulationInputs } from './simulation.ts'
import { usagesOf } from './usages.ts'

/** A live resource at any depth. Its object is the store's own, and must not be changed. */
export interface LiveResource {
  path: string
  object: KubeObject
  /** It is an XR or a claim whose Composition runs. */
  isNested: boolean
}

/** One XR of a run, as the latest reconcile left it. Nothing in it may be changed, and its secrets are not hidden. */
export interface XrView {
  /** What its resources' keys follow to be paths. Empty for the XR at the top. */
  prefix: string
  xr: KubeObject
  steps: readonly Step[]
  /** What its pipeline gave, by the names that people use. */
  desired: ReadonlyMap<string, KubeObject>
  connection: ReadonlyMap<string, Uint8Array>
  /** Why the reconcile failed, with secrets hidden. */
  error?: PipelineError
}

/**
 * A simulation in which things go wrong, for searches. A failed reconcile is no exception here, and connection details
 * arrive only as they do on a cluster, through a Secret.
 */
export class Rehearsal extends Simulation {
  readonly #withheld = new Map<string, KubeObject>()

  constructor(inputs: SimulationInputs) {
    super(inputs)
    this.tree.engine.world.shared.needsConnectionSecrets = true
  }

  /** One round, with those of nested XRs folded in. It is `settled` also when all that is left is to fail again. */
  async step(): Promise<Round> {
    const { controller, engine, rounds } = this.tree
    const { revision } = engine.world.store
    const round = await this.tree.advance({ isPatient: 'always' }).catch((error: unknown) => {
      // Two owners name one connection Secret.
      throw error instanceof NotControllableError ? new PipelineError(error.message) : error
    })
    // A search plays rounds without end, and only the last explains anything.
    for (const [, tree] of this.tree.all()) tree.rounds.splice(0, tree.rounds.length - 1)
    const isStuck = controller.failure !== undefined && revision === engine.world.store.revision
    return { ...flattenRound(rounds.at(-1) ?? round), settled: round.settled || isStuck }
  }

  /** Why the XR is not done, once it has settled. */
  get obstacles(): string[] {
    return obstaclesIn(this.tree)
  }

  /** Guards are left out. */
  live(): LiveResource[] {
    return this.tree.all().flatMap(([prefix, { engine, children }]) =>
      [...engine.world.keys.named(engine.world.live())].map(([key, object]) => {
        return { path: prefix + key, object, isNested: children.has(key) }
      }),
    )
  }

  /** The XR at the top, and then all below it. */
  xrs(): XrView[] {
    return this.tree.all().map(([prefix, { engine, controller }]) => ({
      prefix,
      xr: engine.xr,
      steps: engine.scene.steps,
      desired: engine.keys.named(engine.latest?.desired ?? []),
      connection: engine.latest?.connectionDetails ?? new Map(),
      error: controller.error,
    }))
  }

  /** The text with the secrets of every XR of the run hidden. */
  masked(text: string): string {
    return this.tree.all().reduce((rest, [, { engine }]) => messageMask(engine)(rest), text)
  }

  /** From the next round on, the resource is in this state, or else well again. It need not exist yet. */
  async setBack(path: string, setback: Setback | undefined): Promise<void> {
    const { setbacks } = this.tree.engine.world.shared
    if (setback) setbacks.set(path, setback)
    else setbacks.delete(path)
    const { engine } = this.reach(path)
    const object = setback?.state === 'no-connection' && this.#objectAt(path)
    const secret = object && connectionSecretKey(object)
    if (secret) await engine.world.store.delete(secret)
  }

  /** Every XR and claim loses its status, as in a restore. */
  async wipeXrStatus(): Promise<void> {
    for (const [, { engine, controller }] of this.tree.all()) {
      const stored = engine.world.store.peek(controller.subject)
      if (stored) await engine.world.store.update(without(stored, 'status'))
      engine.xr = without(engine.xr, 'status') as KubeObject
    }
  }

  /** Deletes a live resource, as a person might, with its connection Secret. Tells whether no Usage refused that. */
  async remove(path: string): Promise<boolean> {
    const object = this.#objectAt(path)
    const { store } = this.reach(path).engine.world
    if (!object || isUsage(object) || usagesOf(object, store.objects()).length > 0) return false
    const secret = connectionSecretKey(object)
    if (secret) await store.delete(secret)
    await this.tree.find(path)[0].remove(object)
    return true
  }

  /** Takes away an object that no XR composes, or only its status, until `supply` brings it back. */
  async withhold(key: ObjectKey, only?: 'status'): Promise<void> {
    const { store } = this.tree.engine.world
    const object = store.peek(key)
    if (!object) return
    if (!this.#withheld.has(identityOf(key))) this.#withheld.set(identityOf(key), object)
    await (only ? store.update(without(object, only)) : store.delete(key))
  }

  async supply(): Promise<void> {
    for (const object of this.#withheld.values()) await save(this.tree.engine.world.store, object)
    this.#withheld.clear()
  }

  /** The keys of the objects that were given as required. */
  get supplied(): ObjectKey[] {
    return this.tree.engine.scene.others.map(keyOf)
  }

  #objectAt(path: string): KubeObject | undefined {
    return this.live().find((each) => each.path === path)?.object
  }
}
