import type { FunctionRequest, FunctionResponse, LazyStruct } from '@crossweave/proto'
import { TRACING_STEPS_KEY } from './context-keys.ts'
import type { Carried, Graph } from './model.ts'
import { earlierContext, setContextKey } from './repeat.ts'

/** The paths that hold a value made from a secret. All that is at or below one is secret. */
export function secretPaths({ carried = [] }: Graph): Carried['path'][] {
  return carried.filter(({ reads }) => reads.some(({ secret }) => secret)).map(({ path }) => path)
}

/**
 * Says that the response's graph names every path at which this step wrote a value made from a secret, so that its
 * other values are safe to show. An empty graph cannot say that: a step that knows nothing of secrets has one too.
 */
export function declareSecretsTraced(request: FunctionRequest, response: FunctionResponse): void {
  setContextKey(response, TRACING_STEPS_KEY, countTracingSteps(earlierContext(request)) + 1)
}

/** How many steps so far have called `declareSecretsTraced`. A step did if the count grew across it. */
export function countTracingSteps(context: LazyStruct | undefined): number {
  const count = context?.get(TRACING_STEPS_KEY)
  return typeof count === 'number' ? count : 0
}
