import { type Edge, findCycles, type Graph, mergeGraphs, type Read } from '@crossweave/graph'
import type { Deciding } from './deciding.ts'

/** The pass's graph, added to what still holds of the earlier steps'. `undecided` is what makes it a draft. */
export function graphOf({ request, evaluation, draft, outcome }: Deciding, undecided: Read[]): Graph {
  const { earlier, resources } = evaluation
  const own: Graph = { edges: withoutTestedCycles(evaluation.edges) }
  const unprotected = [...resources.values()].filter(({ usages }) => usages === false).map(({ key }) => key)
  const { held, postponed } = outcome
  const carried = [...outcome.carried, ...evaluation.readiness]
  const waits = [...outcome.waits, ...undecided]
  const lists = {
    held,
    waits,
    postponed,
    draft: undecided,
    frozen: draft.freezes,
    unsteady: draft.unsteady,
    carried,
    unprotected,
  }
  for (const [name, list] of Object.entries(lists)) if (list.length > 0) Object.assign(own, { [name]: list })
  if (earlier.edges.length === 0 && Object.keys(earlier).length === 1) return own

  const stands = (key: string | undefined) => key === undefined || !resources.get(key)?.replaced
  const exists = (key: string) => request.observed.resources.has(key) || (resources.get(key)?.isComposed ?? true)
  // The outputs that the script opened have been gone through afresh.
  const passesThrough = (root: unknown) =>
    (root === 'context' ? evaluation.context : root === 'connection' ? evaluation.connection : evaluation.composite) ===
    undefined
  return mergeGraphs(
    {
      ...earlier,
      edges: earlier.edges.filter(({ by, of }) => stands(by) && (!('resource' in of) || exists(of.resource))),
      waits: earlier.waits?.filter(({ by, to }) =>
        by === undefined ? to === undefined || passesThrough(/^\w+/.exec(to)?.[0]) : stands(by),
      ),
      // A resource that this pass has met took the earlier setting over, and the script may have changed it.
      unprotected: earlier.unprotected?.filter((key) => !resources.has(key)),
      postponed: earlier.postponed?.filter(stands),
      carried: earlier.carried?.filter(({ path }) =>
        path[0] === 'resources' ? stands(String(path[1])) : path[0] !== 'ready' && passesThrough(path[0]),
      ),
    },
    own,
  )
}

/** `if (b.status.x) a.spec.y = 1` is no reason to leave b, which uses a, unprotected. */
function withoutTestedCycles(edges: Edge[]): Edge[] {
  let remaining = edges
  while (remaining.some(({ tested }) => tested)) {
    const pairs = new Set(
      findCycles(remaining).flatMap((cycle) =>
        cycle.map((key, index) => `${key}\0${cycle[(index + 1) % cycle.length]}`),
      ),
    )
    const rest = remaining.filter(
      (edge) => !(edge.tested && 'resource' in edge.of && pairs.has(`${edge.by}\0${edge.of.resource}`)),
    )
    if (rest.length === remaining.length) break
    remaining = rest
  }
  return remaining
}
