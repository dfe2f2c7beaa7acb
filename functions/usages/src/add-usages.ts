import {
  type Edge,
  earlierContext,
  GRAPH_KEY,
  type Graph,
  identifyObserved,
  keepProtected,
  mayHaveMarks,
  mergeGraphs,
  prepareRepeat,
  protect,
  readGraph,
  scriptKeys,
  setContextKey,
  type Target,
} from '@crossweave/graph'
import { type FunctionRequest, type FunctionResponse, responseTo } from '@crossweave/proto'
import type { Logger } from '@crossweave/runner'
import { warnOfAmbiguity } from './infer/ambiguity.ts'
import { inferEdges, isUsageObject } from './infer/infer-edges.ts'
import { readSettings } from './read-settings.ts'
import { edgesFromRules, isExcluded, nameOf } from './rules.ts'

/** One call of the step. A bad input or graph throws, which the runner makes a fatal result: nothing is deleted. */
export async function addUsages(request: FunctionRequest, logger: Logger): Promise<FunctionResponse> {
  const settings = await readSettings(request.input)
  const context = earlierContext(request)
  const graph = readGraph(context)
  const unprotected = new Set(graph.unprotected)
  // Patterns are for the keys that a script uses, which a move or a replacement does not change.
  const isMarked = mayHaveMarks(request)
  const keys = isMarked ? scriptKeys(request) : new Map<string, string>()
  const named = (key: string) => keys.get(key) ?? key
  const only = (by: string, of: Target) =>
    !unprotected.has(by) &&
    !isExcluded(settings, named(by), 'resource' in of && keys.size > 0 ? { resource: named(of.resource) } : of)

  const ruled = settings.sequences.length > 0 ? edgesFromRules(settings, composedKeys(request, graph), named) : []
  const declared = [...graph.edges.filter(({ inferred }) => !inferred), ...ruled]
  const identities = identifyObserved(request)
  const inferred = inferEdges(request, identities, settings, declared, Boolean(graph.draft?.length))
  const found = [...ruled, ...inferred.edges].filter(({ by, of }) => only(by, of))
  const edges = [...graph.edges, ...found]
  if (logger.debugEnabled) {
    for (const { by, of, found } of edges) logger.debug('Edge', { by, of: nameOf(of), found: found ?? 'In the graph' })
  }

  const response: FunctionResponse = { ...responseTo(request), context }
  const { requiredKinds, replayDeletion, usageVersion } = settings
  const keeping = isMarked
    ? keepProtected(request, response, { usageVersion, earlierChanges: graph.changes })
    : undefined
  const hasNews =
    found.length > 0 || (keeping !== undefined && (graph.changes !== undefined || keeping.changes.length > 0))
  if (hasNews)
    setContextKey(response, GRAPH_KEY, {
      ...withFound(graph, found),
      changes: keeping?.changes.length ? keeping.changes : undefined,
    })
  warnOfAmbiguity(
    response,
    inferred.ambiguous.filter(({ by }) => !unprotected.has(by)),
  )
  const { held, waits, postponed } = graph
  const draft = Boolean(graph.draft?.length)
  protect(request, response, {
    edges,
    held,
    waits,
    postponed,
    kept: keeping?.kept,
    draft,
    only,
    requiredKinds,
    replayDeletion,
    usageVersion,
    identities,
    final: true,
  })
  if (hasNews) prepareRepeat(request, response)
  return response
}

function composedKeys({ desired }: FunctionRequest, { held = [] }: Graph): string[] {
  const keys = [...desired.resources].flatMap(([key, { resource }]) => (isUsageObject(resource) ? [] : [key]))
  return [...new Set([...keys, ...held.map(({ resource }) => resource)])].sort()
}

/** Later steps and `crossweave graph` then see the whole graph. */
function withFound(graph: Graph, edges: Edge[]): Graph {
  return { ...graph, ...mergeGraphs(graph, { edges, held: graph.held }) }
}
