import type { ModuleResolver } from '@crossweave/compiler'
import { earlierContext, type Graph, readGraph } from '@crossweave/graph'
import { type FunctionRequest, LazyStruct, type Result } from '@crossweave/proto'
import { type Influence, Label, operations, type Realm, raw, Tracker, Tree } from '@crossweave/tracking'
import { Composed } from './members/composed.ts'
import type { WrittenCondition } from './members/conditions.ts'
import { Connection } from './members/connection.ts'
import { Requirement } from './members/requirement.ts'
import type { Schema } from './members/schemas.ts'

export interface Logger {
  debug(message: string, fields?: Record<string, unknown>): void
  info(message: string, fields?: Record<string, unknown>): void
  warn(message: string, fields?: Record<string, unknown>): void
  error(message: string, fields?: Record<string, unknown>): void
  readonly debugEnabled: boolean
}

export interface PassOptions {
  /** With `kind`, the class is the export of that name. With `orDefault`, a default export that is alone will do. */
  script:
    | { source: string }
    | { module: string; exportName: string }
    | { module: string; kind: string | undefined; orDefault: boolean }
  logger: Logger
  modules?: ModuleResolver
  crossplaneV1?: boolean
  /** Publishes held resources in the context, with the source of each unknown in its place. */
  renderUnknowns?: boolean
  /** Ends a pass that is still awaiting, with a fatal result that gives the signal's reason. */
  signal?: AbortSignal
}

export const RESOURCE_TREE = new Tree(true, false)
export const REPORT_TREE = new Tree(true, true)
export const CONTEXT_TREE = new Tree(false, false)

/** The value of a resource's or the composite's switch. */
export type Setting = 'autoReady' | 'usages' | 'unknownsFatal'

/** All that one call of a script reads and writes. */
export class Pass {
  readonly t: Tracker
  readonly xr: LazyStruct
  /** An Operation has no XR. */
  readonly isOperation: boolean
  /** What earlier steps published. */
  readonly earlier: Graph
  readonly resources = new Map<string, Composed>()
  readonly requirements = new Map<string, Requirement>()
  readonly schemas = new Map<string, Schema>()
  readonly conditions = new Map<string, WrittenCondition>()
  readonly results: Result[] = []
  readonly connection = new Connection(this)
  /** Secret text that the script has been given, to keep out of errors. */
  readonly secrets = new Set<string>()
  /** The outputs that the script has opened. The others pass through as they came. */
  readonly opened: { desired?: object; context?: object; output?: object } = {}
  /** The guesses that skipped a branch which composes resources under keys that it works out. */
  perhapsAny = Label.NONE
  /** The script's instance. */
  composite: object | undefined
  #heldEarlier: Set<string> | undefined
  readonly #members = new Map<string, unknown>()

  constructor(
    readonly request: FunctionRequest,
    readonly options: PassOptions,
    realm: Realm,
  ) {
    this.t = new Tracker(realm, this)
    this.xr = request.observed.composite?.resource ?? LazyStruct.EMPTY
    this.isOperation = this.xr.bytes.length === 0
    this.earlier = readGraph(earlierContext(request))
  }

  static of(t: Tracker): Pass {
    return t.run as Pass
  }

  resource(key: string): Composed {
    let resource = this.resources.get(key)
    if (resource === undefined) {
      resource = new Composed(this, key)
      if (this.earlier.unprotected?.includes(key)) resource.settings = { usages: false }
      this.resources.set(key, resource)
    }
    return resource
  }

  requirement(name: string): Requirement {
    let requirement = this.requirements.get(name)
    if (requirement === undefined) {
      requirement = new Requirement(this, name)
      this.requirements.set(name, requirement)
    }
    return requirement
  }

  isHeldEarlier(key: string): boolean {
    this.#heldEarlier ??= new Set(this.earlier.held?.map(({ resource }) => resource))
    return this.#heldEarlier.has(key)
  }

  /** Whether the host will call again with more to go on. */
  get awaitsHost(): boolean {
    return [...this.requirements.values(), ...this.schemas.values()].some((asked) => asked.isUnanswered)
  }

  /** A field of the script's instance, with its provenance. */
  member(name: string): unknown {
    return this.composite && operations.get(this.t, this.composite, name)
  }

  setting(name: Setting): boolean {
    return Boolean(raw(this.member(name)))
  }

  /** Makes a member on first use. */
  once<T>(name: string, create: () => T): T {
    if (!this.#members.has(name)) this.#members.set(name, create())
    return this.#members.get(name) as T
  }
}

/** Whether a field is still awaited. A test of a key that the script went on to compose was a guess after all. */
export function isAwaited({ source, state }: Influence): boolean {
  return state === 'waiting' || (state === 'assumed' && !source.owner.isSettled(source.path))
}

export function isUnresolved(t: Tracker, label: Label): boolean {
  return label.waiting || (t.assumptions.size > 0 && label.influences.some(isAwaited))
}
