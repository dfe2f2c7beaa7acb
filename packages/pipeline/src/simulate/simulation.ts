import type { JsonObject } from '@crossweave/proto'
import type { KubeObject } from '@crossweave/resource'
import type { Manifest } from '../files/manifest.ts'
import { compositeTypeOf } from '../host/catalog.ts'
import { Nesting } from '../host/nesting.ts'
import { type Inputs, setScene } from '../host/scene.ts'
import { withoutSerial } from '../keys.ts'
import { type Report, readReports } from '../providers/reports.ts'
import type { Engine, Round } from './engine.ts'
import { obstaclesIn } from './nested-obstacles.ts'
import { describeChurn } from './obstacles.ts'
import { flattenRound } from './rounds.ts'
import { SimulatedXr } from './simulated-xr.ts'
import { checkStatusLoss, type Loss } from './status-loss.ts'
import { StuckError } from './stuck-error.ts'
import { Tree } from './tree.ts'

export { StuckError }

export interface SimulationInputs extends Inputs {
  /** Documents that map resources' keys to what each reports: `status`, `connection` and `externalName`. */
  reports?: Inputs['observed']
}

/** A run that goes this long with nothing new created or ready is going round in circles. */
const MAX_IDLE_ROUNDS = 10
const MAX_ROUNDS = 1000

/**
 * The life of one XR or claim and of the XRs below it, a round at a time, against simulated providers. Where a method
 * takes a key, a path such as `network/vpc` reaches into a nested XR.
 */
export class Simulation extends SimulatedXr {
  protected readonly tree: Tree
  readonly #nesting: Nesting

  constructor(inputs: SimulationInputs) {
    const nesting = new Nesting(inputs)
    const tree = new Tree(inputs, nesting)
    super(tree)
    this.tree = tree
    this.#nesting = nesting
    for (const [key, report] of readReports(inputs.reports ?? [])) tree.engine.providers.reports.set(key, report)
  }

  /** Lets the providers act, runs the pipeline once, and gives what it composes, by key. None of that is applied. */
  async compose(): Promise<Record<string, KubeObject>> {
    const { engine } = this.tree
    await this.tree.findChildren()
    engine.xr = (await engine.compose()).xr
    return this.desired
  }

  /** Lets the providers bring up what exists, runs the pipeline of each XR, and applies the outcome. */
  advance(): Promise<Round> {
    return this.tree.advance()
  }

  /**
   * Advances until nothing changes, and gives the reasons why the XR is not done, if it is not. Providers go on while
   * a reconcile fails, so a failure is thrown only when they have stopped.
   */
  async settle(onRound?: (round: Round) => void): Promise<string[]> {
    const seen = new Set<string>()
    for (let count = 1, idle = 0; ; count++, idle++) {
      const nested = await this.tree.advance({ isPatient: true })
      if (nested.settled) return obstaclesIn(this.tree)
      onRound?.(nested)
      const round = flattenRound(nested)
      const usages = new Set(round.usages)
      const before = seen.size
      for (const step of ['created', 'ready', 'deleted'] as const) {
        // To replace one resource again and again is no progress.
        for (const key of round[step]) if (!usages.has(key)) seen.add(step + withoutSerial(key))
      }
      if (seen.size > before) idle = 0
      if (idle < MAX_IDLE_ROUNDS && count < MAX_ROUNDS) continue
      if (this.tree.controller.error) throw this.tree.controller.error
      return describeChurn(round)
    }
  }

  /** Advances until nothing changes, and throws a `StuckError` unless the XR is then Ready with every change applied. */
  async runToReady(): Promise<void> {
    const obstacles = await this.settle()
    if (obstacles.length === 0) return
    const isAtRest = this.ready && this.rounds.at(-1)?.settled
    throw new StuckError(
      isAtRest ? 'not every change is applied' : 'the XR does not become Ready and stay so',
      obstacles,
    )
  }

  /** From the next reconcile on, the resource reports this and nothing is made up for it. A nested XR then does not run. */
  setStatus(path: string, status: JsonObject, more: Omit<Report, 'status'> = {}): void {
    const { engine, key } = this.reach(path)
    engine.providers.failures.delete(key)
    engine.providers.keepingUp.delete(key)
    engine.providers.reports.set(key, structuredClone({ ...more, status }))
  }

  /** From the next reconcile on, the resource is neither Synced nor Ready, with this message from its provider. */
  fail(path: string, message: string): void {
    const { engine, key } = this.reach(path)
    engine.providers.failures.set(key, message)
  }

  /** Undoes `fail` and `setStatus`, and hands the resource back to its simulated provider or its Composition. */
  recover(path: string): void {
    const { engine, key } = this.reach(path)
    const { failures, reports, frozen } = engine.providers
    for (const each of [failures, reports, frozen]) each.delete(key)
  }

  /** Replaces the spec of the XR or the claim, as applying an edited file would. */
  setSpec(spec: JsonObject): void {
    this.tree.controller.setSpec(spec)
  }

  /** Goes on under another Composition, with the resources as they are. One for a nested XR replaces that of its name. */
  useComposition(composition: Manifest): void {
    const { controller, engine } = this.tree
    const type = compositeTypeOf(composition)
    const atTop = type.kind === engine.xr.kind || !this.#nesting.composes(type)
    if (atTop) {
      const inputs = { ...controller.inputs, composition }
      engine.useSteps(setScene(inputs, { asApplied: true }).steps)
      controller.inputs = inputs
    }
    this.#nesting.use(composition, { atTop })
  }

  /** Changes a live resource by a JSON merge patch, as a person or an autoscaler would, who then owns those fields. */
  async patch(path: string, patch: JsonObject): Promise<void> {
    const { engine, key } = this.reach(path)
    const under = [...engine.world.live().keys()].find((each) => engine.world.keys.nameOf(each) === key)
    if (under === undefined) throw new Error(`no resource is live under the key "${path}"`)
    await engine.world.patch(under, patch)
  }

  /**
   * For each XR, wipes each resource's status in turn, then all with the XR's, as a restore would, and gives all that
   * would then be deleted or changed.
   */
  async checkStatusLoss(): Promise<Loss[]> {
    const losses: Loss[] = []
    await this.tree.findChildren()
    for (const [prefix, { engine, controller }] of this.tree.all()) {
      if (prefix && (controller.failure || engine.world.live().size === 0)) continue
      for (const { wiped, resource, ...rest } of await checkStatusLoss(engine)) {
        losses.push({ wiped: prefix + wiped, resource: prefix + resource, ...rest })
      }
    }
    return losses
  }

  /** The engine that a path leads to, for a change to it. */
  protected reach(path: string): { engine: Engine; key: string } {
    const [{ engine, controller }, key] = this.tree.find(path)
    controller.wake()
    return { engine, key }
  }
}
