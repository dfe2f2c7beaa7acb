import type { Change, Edge, Wait } from '@crossweave/graph'
import { connectionDetailsOf, type KubeObject } from '@crossweave/resource'
import { nameOf } from '../host/catalog.ts'
import { conditionsOf, type StatusCondition, withoutTime } from '../host/conditions.ts'
import { connectionSecretKey, connectionText } from '../host/connection.ts'
import type { PipelineEvent } from '../host/run-pipeline.ts'
import { without } from '../json.ts'
import type { MadeUp } from '../providers/inventor.ts'
import { describeBlocked, planDeletion } from './deletion.ts'
import type { Engine, Round } from './engine.ts'
import { explainForbidden } from './obstacles.ts'
import { creationIn, flattenRound } from './rounds.ts'
import { StuckError } from './stuck-error.ts'
import type { Tree } from './tree.ts'
import { type Unwritten, unwrittenIn } from './unwritten.ts'
import { withholder } from './withhold.ts'

/** An XR and all that is below it, taken as one. Resources go by paths such as `network/vpc`. */
export interface Overall {
  resources: Record<string, KubeObject>
  /** The kind of each of those, which costs less. */
  kinds: Map<string, string>
  creation: string[][]
  deletion: { waves: string[][]; obstacles: string[] }
  protected: string[]
  madeUp: MadeUp[]
}

/**
 * One XR of a simulation, as it is now. Resources go by the script's keys. While a key has several objects, it names the
 * one in service, and the others have names such as `db~2`.
 */
export class SimulatedXr {
  readonly #tree: Tree
  readonly #top: Tree
  readonly #engine: Engine

  constructor(tree: Tree, top = tree) {
    this.#tree = tree
    this.#top = top
    this.#engine = tree.engine
  }

  /** Every round so far. */
  get rounds(): Round[] {
    return this.#tree.rounds
  }

  /** The nested XRs whose Compositions ran, by key. */
  get children(): Record<string, SimulatedXr> {
    return Object.fromEntries([...this.#tree.children].map(([key, child]) => [key, new SimulatedXr(child, this.#top)]))
  }

  /** Each member is worked out when it is read. */
  get overall(): Overall {
    const all = this.#tree
      .all()
      .map(([prefix, tree]) => ({ prefix, world: tree.engine.world, xr: new SimulatedXr(tree, this.#top) }))
    const { rounds } = this
    const planned = () => this.#planOverallDeletion()
    return {
      get resources() {
        return Object.fromEntries(
          all.flatMap(({ prefix, xr }) => Object.entries(xr.resources).map(([key, object]) => [prefix + key, object])),
        )
      },
      get kinds() {
        const named = all.flatMap(({ prefix, world }) =>
          [...world.keys.named(world.live())].map(([key, { kind }]) => [prefix + key, kind] as const),
        )
        return new Map(named)
      },
      get creation() {
        return creationIn(rounds.map(flattenRound))
      },
      get deletion() {
        return planned()
      },
      get protected() {
        return all.flatMap(({ prefix, xr }) => xr.protected.map((key) => prefix + key))
      },
      get madeUp() {
        return all.flatMap(({ prefix, xr }) => xr.madeUp.map((each) => ({ ...each, key: prefix + each.key })))
      },
    }
  }

  /** The claim, if the XR was made for one. */
  get claim(): KubeObject | undefined {
    const { claim } = this.#tree.controller
    return claim && forReading(structuredClone(claim))
  }

  /** What the connection Secret of the claim, or else of the XR, holds. Nothing, until it has been written. */
  get connectionSecret(): { name: string; namespace?: string; data: Record<string, string> } | undefined {
    const key = connectionSecretKey(this.#tree.controller.claim ?? this.#engine.xr)
    const secret = key && this.#engine.world.store.peek(key)
    return secret && { name: key.name, namespace: key.namespace, data: connectionText(connectionDetailsOf(secret)) }
  }

  /** The steps of this XR and those below it that were run by a stand-in, and not by the real function. */
  get standIns(): { composition: string; step: string; function: string }[] {
    const uses = this.#tree
      .all()
      .flatMap(([, { engine, controller }]) =>
        (engine.latest?.standIns ?? []).map((use) => ({ composition: nameOf(controller.inputs.composition), ...use })),
      )
    return [...new Map(uses.map((use) => [JSON.stringify(use), use])).values()]
  }

  /** What could not be checked of this XR and those below it, and why. */
  get unchecked(): string[] {
    return [...new Set(this.#tree.all().flatMap(([, tree]) => [...tree.notes(), ...tree.engine.admission.notes]))]
  }

  /** The fields that this XR or one below reads of a nested XR that is Ready, and whose Composition does not write them. */
  get unwritten(): Unwritten[] {
    return this.#tree.all().flatMap(([prefix, tree]) => unwrittenIn(tree).map((each) => ({ ...each, within: prefix })))
  }

  get composite(): KubeObject {
    const xr = structuredClone(this.#engine.xr)
    return this.#tree === this.#top ? xr : forReading(xr)
  }

  /** The live resources by key. Usages are included, and guards are not. */
  get resources(): Record<string, KubeObject> {
    const { world } = this.#engine
    return Object.fromEntries([...world.keys.named(world.composed())].map(([key, object]) => [key, forReading(object)]))
  }

  /** `claim`, `composite` and `resources` for printing: secrets and generated values are hidden. */
  get withheld(): { claim?: KubeObject; composite: KubeObject; resources: Record<string, KubeObject> } {
    const { claim, composite, resources } = this
    const hide = withholder(this.#tree, this.#top)
    const masked = Object.entries(resources).map(([key, object]) => [key, hide(object, ['resources', key])])
    return {
      ...(claim && { claim: hide(claim, []) }),
      composite: hide(composite, []),
      resources: Object.fromEntries(masked),
    }
  }

  /** The keys of the live resources that are protected. While there are any, a deletion of the XR is refused. */
  get protected(): string[] {
    const { world } = this.#engine
    return world.keys.names([...world.live().keys()].filter((key) => world.keys.marksOf(key).protect)).sort()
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
    return creationIn(this.rounds)
  }

  /** One of the XR's conditions, as of the latest reconcile. */
  condition(type: string): StatusCondition | undefined {
    const condition = conditionsOf(this.#engine.xr).find((each) => each.type === type)
    return condition && withoutTime(condition)
  }

  /** The waves in which the resources would go if the XR were deleted now, with nothing protected. Throws a `StuckError` if some never would. */
  deletionOrder(): string[][] {
    const { waves, obstacles } = this.planDeletion()
    if (obstacles.length > 0) throw new StuckError('deletion would never finish', obstacles)
    return waves
  }

  /** Like `deletionOrder`, but gives the waves that do go beside the reasons why the rest do not. */
  planDeletion(): { waves: string[][]; obstacles: string[] } {
    const { waves, obstacles } = this.#planOverallDeletion()
    const own = waves.map((wave) => wave.filter((path) => this.#tree.find(path)[0] === this.#tree))
    return { waves: own.filter((wave) => wave.length > 0), obstacles }
  }

  /** For a nested XR, this is its share of the deletion of the XR at the top, whose other resources may use its own. */
  #planOverallDeletion(): Overall['deletion'] {
    const top = this.#top
    const { waves, blocked } = planDeletion(top.members(), top.engine.world.store.objects(), top.deletesInForeground)
    const [prefix = ''] = top.all().find(([, tree]) => tree === this.#tree) ?? []
    const within = waves.map((wave) =>
      wave.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length)),
    )
    const forbidden = this.#tree
      .all(prefix)
      .flatMap(([at, { engine }]) =>
        [...engine.providers.forbidden].map(
          ([key, kind]) => `${at}${key} cannot be deleted: ${explainForbidden(kind)}`,
        ),
      )
    return {
      waves: within.filter((wave) => wave.length > 0),
      obstacles: [...blocked.filter(({ path }) => path.startsWith(prefix)).map(describeBlocked), ...forbidden],
    }
  }
}

/** As kubectl shows it. */
function forReading(object: KubeObject): KubeObject {
  return { ...object, metadata: without(object.metadata, 'managedFields', 'resourceVersion') } as KubeObject
}
