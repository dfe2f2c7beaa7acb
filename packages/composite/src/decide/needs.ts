import type { FunctionRequest, JsonObject } from '@crossweave/proto'
import { findCondition, isReady } from '@crossweave/resource'
import type { Evaluation } from '../evaluation.ts'
import { lazy } from '../lazy.ts'
import { keyOf } from '../reads.ts'
import { Mentions } from './mentions.ts'

/** What each resource needs before it can be ready: by edge, reference, selector or name. */
export class Needs {
  readonly #byEdge = new Map<string, Set<string>>()
  readonly #direct = new Map<string, ReadonlySet<string>>()
  readonly #all = new Map<string, ReadonlySet<string>>()

  constructor(
    private readonly request: FunctionRequest,
    private readonly evaluation: Evaluation,
  ) {
    const { earlier, edges, resources } = evaluation
    const standing = [
      ...earlier.edges.filter(({ tested }) => !tested),
      ...(earlier.waits ?? []).filter(({ by }) => resources.get(by ?? '')?.heldEarlier),
    ].filter(({ by }) => !resources.get(by ?? '')?.replaced)
    // What is not composed yet needs whatever decides that, and nothing has an edge to it.
    const unlinked = [...resources.values()].flatMap(({ key, skippedBy, output }) =>
      [...skippedBy, ...(output?.holes.flatMap(({ missing }) => missing) ?? [])].map(({ of }) => ({ by: key, of })),
    )
    for (const edge of [...standing, ...unlinked, ...edges.filter(({ tested }) => !tested)]) {
      const [by, of] = [edge.by as string, keyOf(edge)]
      if (of !== undefined) this.#byEdge.set(by, (this.#byEdge.get(by) ?? new Set<string>()).add(of))
    }
  }

  /** `key` itself, and all that it needs, directly or not. */
  of(key: string): ReadonlySet<string> {
    let all = this.#all.get(key)
    if (all === undefined) {
      all = reachable(key, (next) => this.directly(next))
      this.#all.set(key, all)
    }
    return all
  }

  directly(key: string): ReadonlySet<string> {
    let direct = this.#direct.get(key)
    if (direct === undefined) {
      const live = this.request.observed.resources.get(key)?.resource
      const isFailing = live !== undefined && findCondition(live, 'Synced')?.status === 'False'
      // What is ready has all that it needs.
      const isDone = live !== undefined && isReady(live) && !isFailing
      const mentioned = () =>
        this.#mentions()
          .by(key, isFailing)
          .filter((other) => !this.#byEdge.get(other)?.has(key))
      direct = new Set(
        isDone ? [] : [...(this.#byEdge.get(key) ?? []), ...mentioned(), ...(isFailing ? this.#unseen() : [])],
      )
      this.#direct.set(key, direct)
    }
    return direct
  }

  /** A failing resource may mention one whose contents are not known: one that is skipped, or that an earlier step holds. */
  readonly #unseen = lazy(() => {
    const { earlier, resources } = this.evaluation
    const keys = [...resources.values()].flatMap(({ key, heldEarlier, skippedBy }) => [
      ...(heldEarlier ? [key] : []),
      ...skippedBy.map(keyOf),
    ])
    return [...keys, ...[...(earlier.draft ?? []), ...(earlier.unsteady ?? [])].map(keyOf)].filter(
      (key): key is string => key !== undefined && !this.request.observed.resources.has(key),
    )
  })

  readonly #mentions = lazy(() => {
    const { observed, desired } = this.request
    const objects = new Map<string, { desired: JsonObject; live: JsonObject | undefined }>()
    for (const { key, isComposed, output } of this.evaluation.resources.values()) {
      if (!isComposed) continue
      const json = output?.json ?? desired.resources.get(key)?.resource.toJSON() ?? {}
      objects.set(key, { desired: json, live: observed.resources.get(key)?.resource.toJSON() })
    }
    return new Mentions(objects)
  })
}

/** `start`, and all that `next` leads to from there. */
export function reachable(start: string, next: (key: string) => Iterable<string>): Set<string> {
  const found = new Set([start])
  for (const key of found) for (const other of next(key)) found.add(other)
  return found
}
