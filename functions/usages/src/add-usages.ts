import {
  type Edge,
  earlierContext,
  GRAPH_KEY,
  type Graph,
  mergeGraphs,
  prepareRepeat,
  protect,
  readGraph,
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
  const only = (by: string, of: Target) => !unprotected.has(by) && !isExcluded(settings, by, of)

  const ruled = settings.sequences.length > 0 ? edgesFromRules(settings, composedKeys(request, graph)) : []
  const declared = [...graph.edges.filter(({ inferred }) => !inferred), ...ruled]
  const inferred = inferEdges(request, settings, declared, Boolean(graph.draft?.length))
  const found = [...ruled, ...inferred.edges].filter(({ by, of }) => only(by, of))
  const edges = [...graph.edges, ...found]
  if (logger.debugEnabled) {
    for (const { by, of, found } of edges) logger.debug('Edge', { by, of: nameOf(of), found: found ?? 'In the graph' })
  }

  const response: FunctionResponse = { ...responseTo(request), context }
  if (found.length > 0) setContextKey(response, GRAPH_KEY, withFound(graph, found))
  warnOfAmbiguity(
    response,
    inferred.ambiguous.filter(({ by }) => !unprotected.has(by)),
  )
  const { held, waits, postponed } = graph
  const { requiredKinds, replayDeletion, usageVersion } = settings
  const draft = Boolean(graph.draft?.length)
  protect(request, response, {
    edges,
    held,
    waits,
    postponed,
    draft,
    only,
    requiredKinds,
    replayDeletion,
    usageVersion,
    final: true,
  })
  if (found.length > 0) prepareRepeat(request, response)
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
