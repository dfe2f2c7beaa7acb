import type { Change, Edge, Wait } from '@crossweave/graph'
import type { JsonObject } from '@crossweave/proto'
import type { KubeObject } from '@crossweave/resource'
import type { Manifest } from '../files/manifest.ts'
import { conditionsOf, type StatusCondition, withoutTime } from '../host/conditions.ts'
import { connectionText } from '../host/connection.ts'
import { applyDefinition } from '../host/definition.ts'
import { MACHINERY } from '../host/machinery.ts'
import type { PipelineEvent } from '../host/run-pipeline.ts'
import { type Inputs, setScene } from '../host/scene.ts'
import { objectAt, without } from '../json.ts'
import { withoutSerial } from '../keys.ts'
import type { MadeUp } from '../providers/inventor.ts'
import { type Report, readReports } from '../providers/reports.ts'
import { GeneratedMask } from '../secrets/generated.ts'
import { Engine, type Round } from './engine.ts'
import { describeChurn, explainForbidden, findObstacles } from './obstacles.ts'
import { checkStatusLoss, type Loss } from './status-loss.ts'
import { deletionOrder } from './usages.ts'

export interface SimulationInputs extends Inputs {
  /** Documents that map resources' keys to what each reports: `status`, `connection` and `externalName`. */
  reports?: Inputs['observed']
}

/** A run that stopped making progress before it was done. */
export class StuckError extends Error {
  override readonly name = 'StuckError'
  readonly obstacles: string[]

  constructor(heading: string, obstacles: string[]) {
    super([`${heading}:`, ...obstacles.map((obstacle) => `  - ${obstacle}`)].join('\n'))
    this.obstacles = obstacles
  }
}

/** A run that goes this long with nothing new created or ready is going round in circles. */
const MAX_IDLE_ROUNDS = 10
const MAX_ROUNDS = 1000

/**
 * The life of one XR, a round at a time, against simulated providers. Resources go by the script's keys. While a
 * key has several objects, it names the one in service, and the others have names such as `db~2`.
 */
export class Simulation {
  /** Every round so far. */
  readonly rounds: Round[] = []
  readonly #engine: Engine
  readonly #inputs: SimulationInputs

  constructor(inputs: SimulationInputs) {
    this.#inputs = inputs
    this.#engine = new Engine(inputs)
    for (const [key, report] of readReports(inputs.reports ?? [])) this.#engine.providers.reports.set(key, report)
  }

  get composite(): KubeObject {
    return structuredClone(this.#engine.xr)
  }

  /** The live resources by key. Usages are included, and guards are not. */
  get resources(): Record<string, KubeObject> {
    const { world } = this.#engine
    return Object.fromEntries([...world.keys.named(world.composed())].map(([key, object]) => [key, forReading(object)]))
  }

  /** `composite` and `resources` for printing: generated values are hidden, and so is what was made of them. */
  get withheld(): { composite: KubeObject; resources: Record<string, KubeObject> } {
    const { composite, resources } = this
    const mask = new GeneratedMask(resources, this.#engine.graph)
    const masked = Object.entries(resources).map(([key, object]) => [key, mask.object(object, ['resources', key])])
    return { composite: mask.object(composite, []), resources: Object.fromEntries(masked) }
  }

  /** The keys of the live resources that are protected. While there are any, a deletion of the XR is refused. */
  get protected(): string[] {
    const { world } = this.#engine
    return world.keys.names([...world.composed().keys()].filter((key) => world.keys.marksOf(key).protect)).sort()
  }

  /** The moves, replacements and refusals that the latest reconcile reported. */
  get changes(): Change[] {
    return this.#engine.graph.changes ?? []
  }

  /** What the latest reconcile composed, by key. */
  get desired(): Record<string, KubeObject> {
    return structuredClone(Object.fromEntries(this.#engine.keys.named(this.#engine.latest?.desired ?? [])))
  }

  get ready(): boolean {
    return this.condition('Ready')?.status === 'True'
  }

  get held(): string[] {
    return (this.#engine.graph.held ?? []).map(({ resource }) => resource).sort()
  }

  get waits(): Wait[] {
    return this.#engine.graph.waits ?? []
  }

  get edges(): Edge[] {
    return this.#engine.graph.edges
  }

  get events(): PipelineEvent[] {
    return this.#engine.latest?.events ?? []
  }

  /** The connection details that the latest reconcile gave the XR, as text. */
  get connection(): Record<string, string> {
    return connectionText(this.#engine.latest?.connectionDetails ?? new Map())
  }

  get madeUp(): MadeUp[] {
    return [...this.#engine.providers.madeUp]
  }

  /** The keys created so far, one list for each wave. Usages are left out. */
  get creation(): string[][] {
    const waves = this.rounds.map(({ created, usages }) => created.filter((key) => !usages.includes(key)))
    return waves.filter((wave) => wave.length > 0)
  }

  /** One of the XR's conditions, as of the latest reconcile. */
  condition(type: string): StatusCondition | undefined {
    const condition = conditionsOf(this.#engine.xr).find((each) => each.type === type)
    return condition && withoutTime(condition)
  }

  /** Lets the providers act, runs the pipeline once, and gives what it composes, by key. None of that is applied. */
  async compose(): Promise<Record<string, KubeObject>> {
    const { xr } = await this.#engine.compose()
    this.#engine.xr = xr
    return this.desired
  }

  /** Lets the providers bring up what exists, runs the pipeline, and applies the outcome. */
  async advance(): Promise<Round> {
    const round = await this.#engine.advance()
    this.rounds.push(round)
    return round
  }

  /** Advances until nothing changes, and gives the reasons why the XR is not done, if it is not. */
  async settle(onRound?: (round: Round) => void): Promise<string[]> {
    const seen = new Set<string>()
    for (let count = 1, idle = 0; ; count++, idle++) {
      const round = await this.advance()
      if (round.settled) return findObstacles(this.#engine, round)
      onRound?.(round)
      const before = seen.size
      for (const step of ['created', 'ready', 'deleted'] as const) {
        // To replace one resource again and again is no progress.
        for (const key of round[step]) if (!round.usages.includes(key)) seen.add(step + withoutSerial(key))
      }
      if (seen.size > before) idle = 0
      if (idle === MAX_IDLE_ROUNDS || count === MAX_ROUNDS) return describeChurn(round)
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

  /** From the next reconcile on, the resource reports this and nothing is made up for it. */
  setStatus(key: string, status: JsonObject, more: Omit<Report, 'status'> = {}): void {
    this.#engine.providers.failures.delete(key)
    this.#engine.providers.keepingUp.delete(key)
    this.#engine.providers.reports.set(key, structuredClone({ ...more, status }))
  }

  /** From the next reconcile on, the resource is neither Synced nor Ready, with this message from its provider. */
  fail(key: string, message: string): void {
    this.#engine.providers.failures.set(key, message)
  }

  /** Undoes `fail` and `setStatus`, and hands the resource back to its simulated provider. */
  recover(key: string): void {
    const { failures, reports, frozen } = this.#engine.providers
    for (const each of [failures, reports, frozen]) each.delete(key)
  }

  /** Replaces the XR's spec, as applying an edited file would. */
  setSpec(spec: JsonObject): void {
    const { xr } = this.#engine
    const kept = Object.entries(objectAt(xr, 'spec')).filter(([field]) => MACHINERY.includes(field))
    const edited = structuredClone({ ...xr, spec: { ...Object.fromEntries(kept), ...spec } })
    if (this.#inputs.xrd) applyDefinition(edited, this.#inputs.xrd, { dropNulls: true })
    this.#engine.xr = edited
  }

  /** Goes on under another Composition, with the resources as they are. */
  useComposition(composition: Manifest): void {
    const { steps } = setScene({ ...this.#inputs, composition }, { asApplied: true })
    this.#engine.scene = { ...this.#engine.scene, steps }
  }

  /** Changes a live resource by a JSON merge patch, as a person or an autoscaler would, who then owns those fields. */
  async patch(key: string, patch: JsonObject): Promise<void> {
    const { world } = this.#engine
    const under = [...world.composed().keys()].find((each) => world.keys.nameOf(each) === key)
    if (under === undefined) throw new Error(`no resource is live under the key "${key}"`)
    await world.patch(under, patch)
  }

  /** The waves in which the resources would go if the XR were deleted now, with nothing protected. Throws a `StuckError` if some never would. */
  deletionOrder(): string[][] {
    const { waves, obstacles } = this.planDeletion()
    if (obstacles.length > 0) throw new StuckError('deletion would never finish', obstacles)
    return waves
  }

  /** Like `deletionOrder`, but gives the waves that do go beside the reasons why the rest do not. */
  planDeletion(): { waves: string[][]; obstacles: string[] } {
    const { world, providers } = this.#engine
    const { waves, blocked } = deletionOrder(
      new Map([...world.composed()].map(([key, object]) => [world.keys.nameOf(key), object])),
      world.store.objects(),
    )
    const obstacles = [
      ...blocked.map(({ key, usedBy }) => `${key} stays in use by ${usedBy.join(', ')}`),
      ...[...providers.forbidden].map(([key, kind]) => `${key} cannot be deleted: ${explainForbidden(kind)}`),
    ]
    return { waves, obstacles }
  }

  /** Wipes each resource's status in turn, then all with the XR's, as a restore would, and gives all that would then be deleted or changed. */
  checkStatusLoss(): Promise<Loss[]> {
    return checkStatusLoss(this.#engine)
  }
}

/** As kubectl shows it. */
function forReading(object: KubeObject): KubeObject {
  return { ...object, metadata: without(object.metadata, 'managedFields', 'resourceVersion') } as KubeObject
}
