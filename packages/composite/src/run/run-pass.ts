import { type FunctionRequest, type FunctionResponse, fatalResponse } from '@crossweave/proto'
import { type Decision, decide } from '../decide/decide.ts'
import { evaluate, Failure } from '../evaluate/evaluate.ts'
import type { Logger, PassOptions } from '../options.ts'
import { nameOf } from '../reads.ts'
import { StepError } from '../step-error.ts'
import { describeError } from './errors.ts'

/** Runs a script once. Its faults become a fatal result. */
export async function runPass(request: FunctionRequest, options: PassOptions): Promise<FunctionResponse> {
  const evaluation = await evaluate(request, options)
  if (evaluation instanceof Failure) return failed(request, evaluation)
  try {
    const decision = decide(request, evaluation, options)
    if (options.logger.debugEnabled) explain(options.logger, decision)
    return decision.response
  } catch (error) {
    const message = error instanceof StepError ? error.message : describeError(error)
    return failed(request, new Failure(message, evaluation.results, evaluation.conditions))
  }
}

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
