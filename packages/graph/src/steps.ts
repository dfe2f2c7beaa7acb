import { type FunctionRequest, type FunctionResponse, LazyStruct } from '@crossweave/proto'
import { STEPS_KEY } from './context-keys.ts'
import { earlierContext, prepareRepeat, setContextKey } from './repeat.ts'

/**
 * To a step, what a later step composes looks just like what was dropped. So protecting steps count themselves in the
 * context, and each leaves the Usages of later ones alone.
 */
export interface Steps {
  /** 1 for the first protecting step of a pipeline. */
  position: number
  /** Keys that earlier steps put in desired state only to delay their deletion. */
  delayed: ReadonlySet<string>
  /** Adds this step to the response's context. */
  record(delayed: readonly string[]): void
}

export function readSteps(request: FunctionRequest, response: FunctionResponse): Steps {
  const earlier = earlierSteps(request)
  return {
    position: earlier.length + 1,
    delayed: delayedBy(earlier),
    record(delayed) {
      setContextKey(response, STEPS_KEY, [...earlier, { delayed }])
      prepareRepeat(request, response)
    },
  }
}

export const delayedKeys = (request: FunctionRequest): Set<string> => delayedBy(earlierSteps(request))

function earlierSteps(request: FunctionRequest): LazyStruct[] {
  return [...(earlierContext(request)?.listAt(STEPS_KEY) ?? [])].filter((step) => step instanceof LazyStruct)
}

function delayedBy(steps: readonly LazyStruct[]): Set<string> {
  return new Set(steps.flatMap((step) => [...(step.listAt('delayed') ?? [])].map(String)))
}
