import {
  delayedKeys,
  earlierContext,
  GRAPH_KEY,
  groupInstances,
  type Holding,
  type Instance,
  type Marks,
  mayHaveMarks,
  REPEAT_KEY,
  readGraph,
  readInstance,
  readMarks,
  renameGraph,
} from '@crossweave/graph'
import { type FunctionRequest, LazyStruct, type Resource } from '@crossweave/proto'
import { lazy } from '../lazy.ts'
import { StepError } from '../step-error.ts'

/** What a run of the script showed, and the next run must start from. */
export interface Findings {
  /** From the key that a live object has to the key that the script gives it. */
  moves: ReadonlyMap<string, string>
  /** Keys whose names are read from the live object, as the written ones are for its replacement. */
  pinned: ReadonlySet<string>
  /** Puts each pending replacement in service, to see what the script makes of it. */
  isTrial?: boolean
}

const NO_FINDINGS: Findings = { moves: new Map(), pinned: new Set() }

/**
 * A request as a script sees it. Crossplane has each object under the key that it was created with, for ever. Here a
 * moved object is under its new key, a key that has several objects shows the one in service, and guards are left out.
 */
export class KeyView {
  /** The request with the script's keys. */
  readonly request: FunctionRequest
  /** False if `request` is `actual`, and no object has a mark. */
  readonly isMarked: boolean
  /** Where earlier steps desired each key. Empty unless `isMarked`. */
  readonly earlier = new Map<string, { under: string; marks: Marks }>()
  /** What earlier steps desired only to keep it, by Crossplane's key. The script does not see it. */
  readonly aside = new Map<string, Resource>()

  constructor(
    readonly actual: FunctionRequest,
    readonly findings: Findings = NO_FINDINGS,
  ) {
    this.isMarked = findings.moves.size > 0 || mayHaveMarks(actual)
    this.request = this.isMarked ? this.#translate() : actual
  }

  /** The live objects of each key. The first is in service. */
  readonly instances = lazy(() => {
    const groups = groupInstances(this.#instances().map((instance) => this.#moved(instance)))
    for (const group of this.findings.isTrial ? groups.values() : []) {
      group.sort((a, b) => Number(b.pending ?? 0) - Number(a.pending ?? 0))
    }
    return groups
  })

  /** The same, before this step's moves. */
  readonly unmoved = lazy(() => groupInstances(this.#instances()))

  /** Crossplane's keys that earlier steps desired only to put off a deletion. */
  readonly lingering = lazy(() => new Set([...delayedKeys(this.actual), ...(this.graph().postponed ?? [])]))

  /** What earlier steps published, with Crossplane's keys. */
  readonly graph = lazy(() => readGraph(earlierContext(this.actual)))

  isPinned(key: string): boolean {
    return (
      this.findings.pinned.has(key) || (this.isMarked && this.instances().get(key)?.[0]?.marks.written !== undefined)
    )
  }

  /** The live objects that have a value from the generated Secret with this key, although that Secret is gone. */
  holdersOfLost(key: string): (Holding & { by: string })[] {
    if (!this.isMarked) return []
    const names = new Set(
      this.instances()
        .get(key)
        ?.map(({ object }) => object.stringAt('metadata', 'name')),
    )
    return [...this.instances().values()].flat().flatMap(({ key: by, marks }) => {
      const holding = marks.holds?.[key]
      return holding && !names.has(holding.name) ? [{ ...holding, by }] : []
    })
  }

  readonly #instances = lazy(() => {
    const { observed, desired } = this.actual
    return [...observed.resources].flatMap(([under, { resource }]): Instance[] => {
      const instance = readInstance(under, resource)
      // An earlier step may have moved it just now.
      const { key = instance.key, was = instance.was } =
        readMarks(desired.resources.get(under)?.resource, under).place ?? {}
      return instance.marks.guard ? [] : [{ ...instance, key, was }]
    })
  })

  #moved(instance: Instance): Instance {
    const key = this.findings.moves.get(instance.key)
    if (key === undefined) return instance
    return { ...instance, key, was: [...(instance.was ?? []).filter((old) => old !== key), instance.key] }
  }

  #translate(): FunctionRequest {
    const { actual } = this
    const keys = new Map([...this.instances().values()].flat().map(({ under, key }) => [under, key]))
    const observed = new Map<string, Resource>()
    for (const [key, [current]] of this.instances()) {
      observed.set(key, actual.observed.resources.get((current as Instance).under) as Resource)
    }

    const desired = new Map<string, Resource>()
    for (const [under, entry] of actual.desired.resources) {
      const marks = readMarks(entry.resource, under)
      if (marks.guard) continue
      if (marks.kept !== undefined && marks.kept !== 'unchanged') {
        this.aside.set(under, entry)
        continue
      }
      const key = (this.lingering().has(under) ? keys.get(under) : undefined) ?? marks.place?.key ?? under
      const other = this.earlier.get(key)
      if (other !== undefined) {
        throw new StepError(
          `Earlier steps compose both "${other.under}" and "${under}", which are both the resource "${key}"`,
        )
      }
      this.earlier.set(key, { under, marks })
      desired.set(key, entry)
    }

    const written = new Map([...this.earlier].map(([key, { under }]) => [under, key]))
    const keyOf = (under: string) => written.get(under) ?? keys.get(under) ?? under
    const context = earlierContext(actual)
    const graph = context?.structAt(GRAPH_KEY) && renameGraph(this.graph(), { written: keyOf, read: keyOf })
    return {
      ...actual,
      observed: { ...actual.observed, resources: observed },
      desired: { ...actual.desired, resources: desired },
      context: context && LazyStruct.from({ ...context.toObject(), [GRAPH_KEY]: graph, [REPEAT_KEY]: undefined }),
    }
  }
}
