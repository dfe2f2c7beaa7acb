import {
  earlierContext,
  GRAPH_KEY,
  type Graph,
  HELD_KEY,
  prepareRepeat,
  protect,
  runAgainSoonIfThrottled,
  withdrawUsages,
} from '@crossweave/graph'
import { type FunctionResponse, lazy, responseTo, Severity, type WritableObject } from '@crossweave/proto'
import { labelOf, raw } from '@crossweave/tracking'
import { channelsOf } from '../members/requirement.ts'
import { nameOf } from '../members/subject.ts'
import type { Pass } from '../pass.ts'
import { describeError } from '../run/errors.ts'
import { composeConnectionSecret } from './connection-secret.ts'
import { guessesOf, postponeDeletions } from './draft.ts'
import { graphOf, writable } from './graph.ts'
import { Outcome, waitFor } from './outcome.ts'
import { report } from './report.ts'
import { settleResources } from './resources.ts'
import { conditionsOf, outputOf, settleComposite, settleContext, ttlOf } from './xr.ts'

/** Turns what a script wrote into a response that is safe to apply. */
export function finish(pass: Pass): FunctionResponse {
  const { request, earlier } = pass
  const response = responseTo(request)
  const outcome = new Outcome()
  composeConnectionSecret(pass)
  settleResources(pass, response, outcome)

  const postpones = pass.member('postponeDeletions')
  const draft =
    raw(postpones) === false && !labelOf(postpones).waiting && pass.t.interruptions.length === 0
      ? []
      : guessesOf(pass).map(waitFor)
  const causes = [...(earlier.draft ?? []), ...draft]
  if (causes.length > 0)
    postponeDeletions(
      pass,
      response,
      outcome,
      new Set(causes.map(({ of }) => ('resource' in of ? of.resource : undefined))),
    )
  if (!pass.isOperation) settleComposite(pass, response, outcome, causes.length > 0)

  const context = settleContext(pass, outcome)
  const graph = graphOf(pass, outcome, draft)
  context[GRAPH_KEY] = writable(graph)
  if (pass.options.renderUnknowns) context[HELD_KEY] = previewsOf(pass, graph, outcome)
  Object.assign(response, {
    context,
    ttlSeconds: ttlOf(pass),
    output: outputOf(pass),
    results: [...pass.results],
    conditions: conditionsOf(pass),
  })
  if (graph.held !== undefined) runAgainSoonIfThrottled(request, response)
  for (const { error } of pass.awaitsHost ? [] : pass.t.interruptions.slice(0, 1)) {
    const message = `The script stopped early, on a guess about a value that is not known yet: ${describeError(error, pass)}`
    response.results.push({ severity: Severity.WARNING, reason: 'StoppedOnGuess', message })
  }
  ask(pass, response)
  report(pass, response, graph, outcome)
  addUsages(pass, response, graph)
  prepareRepeat(request, response)
  logEdges(pass, graph)
  return response
}

/** The host rebuilds its answers from each response, so every one repeats all that the script asks for. */
function ask(pass: Pass, { requirements }: FunctionResponse): void {
  for (const [name, { lookup }] of pass.requirements) {
    if (lookup.selector !== undefined)
      for (const channel of channelsOf(pass)) requirements[channel].set(name, lookup.selector)
  }
  for (const [name, { selector }] of pass.schemas) if (selector !== undefined) requirements.schemas.set(name, selector)
}

function addUsages(pass: Pass, response: FunctionResponse, graph: Graph): void {
  const { edges, held, draft, waits, postponed, unprotected = [] } = graph
  withdrawUsages(pass.request, response, unprotected)
  const byDefault = pass.setting('usages')
  const only = (key: string) => Boolean(raw(pass.resources.get(key)?.settings?.usages) ?? byDefault)
  const isWanted = byDefault || [...pass.resources.values()].some(({ settings }) => raw(settings?.usages))
  if (pass.isOperation || !isWanted) return
  protect(pass.request, response, {
    edges,
    held,
    waits,
    postponed,
    unprotected,
    only,
    draft: draft !== undefined,
    crossplaneV1: pass.options.crossplaneV1,
  })
}

function previewsOf({ request }: Pass, { held = [] }: Graph, { previews }: Outcome): WritableObject {
  const earlier = lazy(earlierContext(request)?.structAt(HELD_KEY))
  return Object.fromEntries(held.map(({ resource }) => [resource, previews.get(resource) ?? earlier.get(resource)]))
}

function logEdges({ options: { logger } }: Pass, { edges }: Graph): void {
  if (!logger.debugEnabled) return
  for (const { by, of, fields } of edges) {
    const lines = fields.map(({ to, from }) => `${to} = ${from}`)
    logger.debug(`${by} uses ${nameOf({ of, from: '' })}${lines.length > 0 ? `: ${lines.join(', ')}` : ''}`)
  }
}
