import {
  type FunctionRequest,
  type FunctionResponse,
  hasRequirements,
  LazyStruct,
  type WritableObject,
} from '@crossweave/proto'
import { GRAPH_KEY, HELD_KEY, REPEAT_KEY, STEPS_KEY, TRACING_STEPS_KEY } from './context-keys.ts'

// A step that asks for requirements is called again, with the context of its own answer. What it published there was
// made with less to go on, and must not pass for an earlier step's. So a step reads our keys through `earlierContext`,
// and ends with `prepareRepeat`, which saves them as they were.
const RESTORED_KEYS = [GRAPH_KEY, HELD_KEY, STEPS_KEY, TRACING_STEPS_KEY]

/** The request's context, with our keys as they were when this step was first called. */
export function earlierContext(request: FunctionRequest): LazyStruct | undefined {
  const saved = savedKeys(request)
  if (!saved) return request.context
  return LazyStruct.from({ ...request.context?.toObject(), ...restoredKeysOf(saved), [REPEAT_KEY]: undefined })
}

/** Lets `earlierContext` undo this response. Call it once the response has its context and its requirements. */
export function prepareRepeat(request: FunctionRequest, response: FunctionResponse): void {
  const saved = savedKeys(request)
  // The host calls until two responses in a row ask for the same, so also after one that has stopped asking.
  const mayRepeat = hasRequirements(response.requirements) || saved !== undefined || hasAnswers(request)
  const repeat = mayRepeat ? { step: stepId(request), earlier: restoredKeysOf(saved ?? request.context) } : undefined
  if (repeat || request.context?.structAt(REPEAT_KEY)) setContextKey(response, REPEAT_KEY, repeat)
}

/**
 * The same for all calls of one step in one reconcile, and different for other steps. The tag would do, but older hosts
 * send none. A repeated call also has the same input and the same desired resources.
 */
export function stepId({ tag, input, desired }: FunctionRequest): string {
  const identity = JSON.stringify([tag, input?.toJSON(), [...desired.resources.keys()].sort()])
  // Loaded on first use, so that a script's worker starts without it.
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(identity).digest('hex').slice(0, 16)
}

/** Sets one key of the response's context, or with `undefined` removes it. The other values are not decoded. */
export function setContextKey(response: FunctionResponse, key: string, value: WritableObject[string]): void {
  const { context } = response
  response.context = { ...(context instanceof LazyStruct ? context.toObject() : context), [key]: value }
}

/** What this step's previous call saved. Nothing in a step's first call. */
function savedKeys(request: FunctionRequest): LazyStruct | undefined {
  const repeat = request.context?.structAt(REPEAT_KEY)
  return repeat && repeat.stringAt('step') === stepId(request) ? repeat.structAt('earlier') : undefined
}

function restoredKeysOf(context: LazyStruct | undefined): WritableObject {
  return Object.fromEntries(RESTORED_KEYS.map((key) => [key, context?.get(key)]))
}

/** A host may send, with the first call, the answers to what the step asked for in the last reconcile. */
function hasAnswers({ requiredResources, extraResources, requiredSchemas }: FunctionRequest): boolean {
  return requiredResources.size + extraResources.size + requiredSchemas.size > 0
}
