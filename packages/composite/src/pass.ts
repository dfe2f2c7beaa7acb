import { earlierContext, type Graph, type Read, readGraph } from '@crossweave/graph'
import { type FunctionRequest, LazyStruct } from '@crossweave/proto'
import { type KeyPattern, Label, operations, raw, type Tracker } from '@crossweave/tracking'
import { KindSchemas } from './kind-schemas.ts'
import { lazy } from './lazy.ts'
import type { KeyView } from './lifecycle/key-view.ts'
import { carriedDoubts, sourceOf } from './members/carry.ts'
import { Composed } from './members/composed.ts'
import { Connection } from './members/connection.ts'
import type { Generation } from './members/generate.ts'
import { Reports } from './members/reports.ts'
import { Requirement } from './members/requirement.ts'
import type { Schema } from './members/schemas.ts'
import { XrStatus } from './members/xr-status.ts'
import type { PassOptions } from './options.ts'

/** The value of a resource's or the composite's switch. */
export type Setting = 'autoReady' | 'usages' | 'unknownsFatal'

/** All that one call of a script reads and writes. */
export class Pass {
  readonly xr: LazyStruct
  /** An Operation has no XR. */
  readonly isOperation: boolean
  /** What earlier steps published. */
  readonly earlier: Graph
  readonly request: FunctionRequest
  readonly resources = new Map<string, Composed>()
  /** The calls of `generate`, by the key of each one's Secret. */
  readonly generations = new Map<string, Generation>()
  readonly requirements = new Map<string, Requirement>()
  readonly schemas = new Map<string, Schema>()
  readonly kindSchemas: KindSchemas
  readonly reports = new Reports()
  readonly connection = new Connection(this)
  /** Secret text that the script has been given, to keep out of errors. */
  readonly secrets = new Set<string>()
  /** The live resources whose whole observed object the script has been given. */
  readonly readBack = new Set<Composed>()
  /** Log lines that may show what was read back, and are written at the end. */
  readonly waitingLogs: (() => void)[] = []
  readonly xrStatus = new XrStatus(this)
  /** The outputs that the script has opened. The others pass through as they came. */
  readonly opened: { desired?: object; context?: object; output?: object } = {}
  /** Keys that skipped code would compose under, as far as it spells them out. */
  readonly newKeys: { pattern: KeyPattern; label: Label }[] = []
  /** The place in the script for each stack that was looked up. */
  readonly callers = new Map<string, string>()
  /** The script's instance. */
  composite: object | undefined

  /** The guesses of earlier steps, which may have composed less for them. */
  readonly earlierGuesses = lazy(() => this.#labelOf(this.earlier.draft, 'waiting'))
  readonly earlierUnsteady = lazy(() => this.#labelOf(this.earlier.unsteady, 'flapping'))
  readonly earlierReadiness = lazy(() => carriedDoubts(this, 'ready'))
  /** For the resources that an earlier step was unsure of as a whole. */
  readonly earlierResources = lazy(() => carriedDoubts(this, 'resources'))
  readonly heldEarlier = lazy(() => new Set(this.earlier.held?.map(({ resource }) => resource)))

  constructor(
    readonly view: KeyView,
    readonly options: PassOptions,
    readonly t: Tracker,
  ) {
    const { request } = view
    this.request = request
    this.xr = request.observed.composite?.resource ?? LazyStruct.EMPTY
    this.isOperation = this.xr.bytes.length === 0
    this.kindSchemas = new KindSchemas(request)
    this.earlier = readGraph(earlierContext(request))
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

  /** Whether the host will call again with more to go on. */
  get awaitsHost(): boolean {
    return [...this.requirements.values(), ...this.schemas.values()].some((asked) => asked.isUnanswered)
  }

  /** A field of the script's instance, with its label. */
  member(name: string): unknown {
    return this.composite && operations.get(this.t, this.composite, name)
  }

  setting(name: Setting): boolean {
    return Boolean(raw(this.member(name)))
  }

  #labelOf(reads: readonly Read[] = [], state: 'waiting' | 'flapping'): Label {
    return reads.reduce((all, read) => all.join(sourceOf(this, read).label(state, true)), Label.NONE)
  }
}
