import { type Edge, findCycles, type Graph, mergeGraphs, type Read } from '@crossweave/graph'
import { LazyStruct, type WritableObject, type WritableValue } from '@crossweave/proto'
import { raw } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import type { Outcome } from './outcome.ts'

/** The pass's graph, added to what still holds of the earlier steps'. */
export function graphOf(pass: Pass, outcome: Outcome, draft: Read[]): Graph {
  const own: Graph = { edges: withoutWeakCycles(outcome) }
  const unprotected = [...pass.resources.values()]
    .filter(({ settings }) => !(raw(settings?.usages) ?? true))
    .map(({ key }) => key)
  const { held, carried, postponed } = outcome
  const lists = { held, waits: [...outcome.waits, ...draft], postponed, draft, carried, unprotected }
  for (const [name, list] of Object.entries(lists)) if (list.length > 0) Object.assign(own, { [name]: list })
  const { earlier, opened } = pass
  if (earlier.edges.length === 0 && Object.keys(earlier).length === 1) return own

  const stands = (key: string | undefined) => key === undefined || !pass.resources.get(key)?.replaced
  const exists = (key: string) =>
    pass.request.observed.resources.has(key) || (pass.resources.get(key)?.isComposed ?? true)
  // The outputs that the script opened have been gone through afresh.
  const passesThrough = (root: unknown) =>
    root === 'context' ? !opened.context : root === 'status' ? !opened.desired : !pass.connection.isOpen
  return mergeGraphs(
    {
      ...earlier,
      edges: earlier.edges.filter(({ by, of }) => stands(by) && (!('resource' in of) || exists(of.resource))),
      waits: earlier.waits?.filter(({ by, to }) =>
        by === undefined ? passesThrough(/^\w+/.exec(to ?? '')?.[0]) : stands(by),
      ),
      // A resource that this pass has met took the earlier setting over, and the script may have changed it.
      unprotected: earlier.unprotected?.filter((key) => !pass.resources.has(key)),
      postponed: earlier.postponed?.filter(stands),
      carried: earlier.carried?.filter(({ path }) =>
        path[0] === 'resources' ? stands(String(path[1])) : passesThrough(path[0]),
      ),
    },
    own,
  )
}

/** Edges in a row often share their target and fields, which are then encoded once. */
export function writable(graph: Graph): WritableObject {
  let shared: { edge: Edge; of: WritableValue; fields: WritableValue } | undefined
  const edges = graph.edges.map((edge, index) => {
    if (edge.found !== undefined || index === 0 || !isAlike(edge, graph.edges[index - 1] as Edge)) return edge
    if (shared === undefined || !isAlike(edge, shared.edge)) {
      const encoded = LazyStruct.from(edge)
      shared = { edge, of: encoded.get('of'), fields: encoded.get('fields') }
    }
    return { by: edge.by, fields: shared.fields, of: shared.of }
  })
  return { ...graph, edges }
}

function isAlike(a: Edge, b: Edge): boolean {
  return a.of === b.of && a.fields === b.fields
}

/** `if (b.status.x) a.spec.y = 1` is no reason to leave b, which uses a, unprotected. */
function withoutWeakCycles({ edges, weak }: Outcome): Edge[] {
  let remaining = edges
  while (weak.size > 0) {
    const pairs = new Set(
      findCycles(remaining).flatMap((cycle) =>
        cycle.map((key, index) => `${key}\0${cycle[(index + 1) % cycle.length]}`),
      ),
    )
    const rest = remaining.filter(
      (edge) => !(weak.has(edge) && 'resource' in edge.of && pairs.has(`${edge.by}\0${edge.of.resource}`)),
    )
    if (rest.length === remaining.length) break
    remaining = rest
  }
  return remaining
}
