import {
  declareSecretsTraced,
  type Edge,
  earlierContext,
  GRAPH_KEY,
  type Graph,
  HELD_KEY,
  noteUpdatableKinds,
  prepareRepeat,
  protect,
  reportChanges,
  runAgainSoonIfThrottled,
  withdrawUsages,
} from '@crossweave/graph'
import { type FunctionResponse, lazy, responseTo, type WritableObject } from '@crossweave/proto'
import type { Evaluation } from '../evaluation.ts'
import type { KeyView } from '../lifecycle/key-view.ts'
import type { HostOptions } from '../options.ts'
import type { Verdicts } from './cases.ts'
import type { Deciding } from './deciding.ts'
import { Draft } from './draft.ts'
import { graphOf } from './graph.ts'
import { fillHoles } from './keep.ts'
import { addWitnesses } from './lifecycle/holdings.ts'
import { type Placed, place } from './lifecycle/place.ts'
import { Outcome } from './outcome.ts'
import { isLiveUsage, postponeRemovals } from './removals.ts'
import { report } from './report.ts'
import { decideResources } from './resources.ts'
import { decideComposite, decideContext } from './xr.ts'

export interface Decision {
  response: FunctionResponse
  edges: Edge[]
  verdicts: Verdicts['all']
}

/**
 * Turns an evaluation into a response that is safe to apply. This is the only half of a pass that may keep or drop
 * anything. The response takes over the evaluation's objects.
 */
export function decide(
  view: KeyView,
  evaluation: Evaluation,
  readyOnTrial: ReadonlySet<string>,
  options: HostOptions,
): Decision {
  const { request, actual } = view
  const response = responseTo(request)
  const outcome = new Outcome()
  const draft = new Draft(request, evaluation)
  const isOperation = !request.observed.composite?.resource.bytes.length
  const deciding: Deciding = { view, request, readyOnTrial, evaluation, draft, isOperation, response, outcome }
  const hasLifecycle = !isOperation && (view.isMarked || evaluation.hasLifecycle)
  decideResources(deciding)
  if (hasLifecycle) addWitnesses(deciding)
  if (draft.removesNothing) postponeRemovals(deciding)

  // An unsteady pass is a draft only while it keeps something.
  const keepsResource = outcome.postponed.some((key) => !isLiveUsage(request.observed.resources.get(key)?.resource))
  const keeps = keepsResource || outcome.postponedFields.length > 0
  const unsteady = keeps ? [...(evaluation.earlier.unsteady ?? []), ...draft.unsteady] : []
  if (!isOperation) decideComposite(deciding, draft.isDraft || keeps)

  const context = decideContext(deciding)
  const graph = graphOf(deciding, [...draft.guesses, ...unsteady])
  const { ttlSeconds, output, results, conditions, requirements } = evaluation
  Object.assign(response, {
    context,
    ttlSeconds,
    output: output && fillHoles(output.json, output.holes, () => undefined),
    results: [...results],
    conditions: [...conditions],
    requirements,
  })
  if (graph.held !== undefined) runAgainSoonIfThrottled(request, response)
  report(deciding, graph)

  // From here on, keys are Crossplane's.
  const placed = hasLifecycle ? place(deciding, graph, options) : { graph, targetOf: sameKey, keyOf: sameKey }
  if (!hasLifecycle) reportChanges(actual, response, [], false)
  context[GRAPH_KEY] = { ...placed.graph }
  if (options.renderUnknowns) context[HELD_KEY] = previewsOf(deciding, graph, placed)
  addUsages(deciding, placed, options)
  declareSecretsTraced(actual, response)
  prepareRepeat(actual, response)
  return { response, edges: graph.edges, verdicts: outcome.verdicts.all }
}

const sameKey = (key: string) => key

function addUsages(
  { view: { actual }, response, evaluation, isOperation }: Deciding,
  { graph, kept, keyOf }: Placed,
  options: HostOptions,
): void {
  const { edges, held, draft, waits, postponed, unprotected = [] } = graph
  const { resources, usages: byDefault } = evaluation
  withdrawUsages(actual, response, unprotected)
  noteUpdatableKinds(actual, response, edges)
  if (isOperation || !(byDefault || [...resources.values()].some(({ usages }) => usages))) return
  protect(actual, response, {
    edges,
    held,
    waits,
    postponed,
    kept,
    unprotected,
    only: (under) => resources.get(keyOf(under))?.usages ?? byDefault,
    draft: draft !== undefined,
    crossplaneV1: options.crossplaneV1,
  })
}

function previewsOf(
  { request, outcome: { previews } }: Deciding,
  { held = [] }: Graph,
  { targetOf }: Placed,
): WritableObject {
  const earlier = lazy(earlierContext(request)?.structAt(HELD_KEY))
  return Object.fromEntries(held.map(({ resource: key }) => [targetOf(key), previews.get(key) ?? earlier.get(key)]))
}
