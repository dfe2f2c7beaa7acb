import { type FunctionRequest, type FunctionResponse, fatalResponse, Ready } from '@crossweave/proto'
import { type Decision, decide } from '../decide/decide.ts'
import { evaluate, Failure } from '../evaluate/evaluate.ts'
import type { EvaluatedResource, Evaluation } from '../evaluation.ts'
import { checkMoves } from '../lifecycle/check-moves.ts'
import { findingsOf } from '../lifecycle/findings.ts'
import { KeyView } from '../lifecycle/key-view.ts'
import type { Logger, PassOptions } from '../options.ts'
import { nameOf } from '../reads.ts'
import { StepError } from '../step-error.ts'
import { describeError } from './errors.ts'

/** Each run finds the moves that only the moves before it let the script reach. */
const MAX_RUNS = 10

/** Runs a script for one request. Its faults become a fatal result. */
export async function runPass(request: FunctionRequest, options: PassOptions): Promise<FunctionResponse> {
  let evaluation: Evaluation | undefined
  try {
    let view = new KeyView(request)
    // A script may read a resource before it says which object that is. So the reconcile that finds a move runs it again.
    for (let runs = 1; ; runs++) {
      const outcome = await evaluate(view, options)
      if (outcome instanceof Failure) return failed(request, outcome)
      evaluation = outcome
      const findings = findingsOf(view, evaluation)
      if (findings === undefined) break
      if (runs === MAX_RUNS)
        throw new StepError('Whether movedFrom is called must not depend on the resource that it moves')
      view = new KeyView(request, findings)
    }
    if (evaluation.hasLifecycle || view.isMarked) checkMoves(view, evaluation)
    const readyOnTrial = evaluation.hasLifecycle ? await tryReplacements(view, evaluation, options) : NONE
    const decision = decide(view, evaluation, readyOnTrial, options)
    if (options.logger.debugEnabled) explain(options.logger, decision)
    return decision.response
  } catch (error) {
    const message = error instanceof StepError ? error.message : describeError(error)
    return failed(request, new Failure(message, evaluation?.results, evaluation?.conditions))
  }
}

const NONE: ReadonlySet<string> = new Set()

/** The pending replacements that the script would call ready, if it decides that itself. */
async function tryReplacements(
  view: KeyView,
  { resources }: Evaluation,
  options: PassOptions,
): Promise<ReadonlySet<string>> {
  const asks = ({ key, lifecycle }: EvaluatedResource) =>
    lifecycle?.statesReadiness &&
    view
      .instances()
      .get(key)
      ?.some(({ pending }) => pending)
  if (![...resources.values()].some(asks)) return NONE
  const trial = new KeyView(view.actual, { ...view.findings, isTrial: true })
  const outcome = await evaluate(trial, { ...options, logger: SILENT })
  const ready =
    outcome instanceof Failure ? [] : [...outcome.resources.values()].filter(({ ready }) => ready === Ready.TRUE)
  return new Set(ready.flatMap(({ key }) => trial.instances().get(key)?.[0]?.under ?? []))
}

const SILENT: Logger = { debug() {}, info() {}, warn() {}, error() {}, debugEnabled: false }

function failed(request: FunctionRequest, { message, results, conditions }: Failure): FunctionResponse {
  const response = fatalResponse(request, message)
  return { ...response, results: [...results, ...response.results], conditions }
}

function explain(logger: Logger, { edges, verdicts }: Decision): void {
  for (const edge of edges) {
    const lines = edge.fields.map(({ to, from }) => `${to} = ${from}`)
    logger.debug(`${edge.by} uses ${nameOf(edge)}${lines.length > 0 ? `: ${lines.join(', ')}` : ''}`)
  }
  for (const { key, because } of verdicts) logger.debug(`${key}: ${because}`)
}
