import { type FunctionRequest, type FunctionResponse, LazyStruct } from '@crossweave/proto'

/**
 * To a step, what a later step composes looks just like what was dropped. So protecting steps count themselves under
 * this context key, and each leaves the Usages of later ones alone.
 */
const STEPS_KEY = 'crossweave.fn.crossplane.io/protecting-steps'

export interface Steps {
  /** 1 for the first protecting step of a pipeline. */
  position: number
  /** Keys that earlier steps put in desired state only to delay their deletion. */
  delayed: ReadonlySet<string>
  /** Adds this step to the context. */
  record(delayed: readonly string[]): void
}

export function readSteps(request: FunctionRequest, response: FunctionResponse): Steps {
  const all = [...(request.context?.listAt(STEPS_KEY) ?? [])].filter((step) => step instanceof LazyStruct)
  // A call repeated for its requirements gets its own context back, under the same tag.
  const earlier = all.at(-1)?.stringAt('tag') === request.tag ? all.slice(0, -1) : all
  return {
    position: earlier.length + 1,
    delayed: new Set(earlier.flatMap((step) => [...(step.listAt('delayed') ?? [])].map(String))),
    record(delayed) {
      const context = response.context instanceof LazyStruct ? response.context.toObject() : response.context
      response.context = { ...context, [STEPS_KEY]: [...earlier, { tag: request.tag, delayed }] }
    },
  }
}
