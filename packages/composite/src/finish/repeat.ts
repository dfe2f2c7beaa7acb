import { GRAPH_KEY, type Graph, readGraph } from '@crossweave/graph'
import type { FunctionRequest, WritableObject } from '@crossweave/proto'
import { Hash } from '../helpers/encodings.ts'

// A step that asks for something is called again, with the context of its own answer. That context holds the step's
// own graph, made with less to go on, which must not pass for an earlier step's.
const REPEAT_KEY = 'crossweave.fn.crossplane.io/repeat'

/** The graph as it was before this step first ran. */
export function earlierGraph(request: FunctionRequest): Graph {
  const repeat = request.context?.structAt(REPEAT_KEY)
  const isRepeat = repeat !== undefined && repeat.get('step') === stepId(request)
  return readGraph(isRepeat ? { [GRAPH_KEY]: repeat.get('graph') } : request.context)
}

export function prepareRepeat(context: WritableObject, request: FunctionRequest, earlier: Graph, asks: boolean): void {
  context[REPEAT_KEY] = asks ? { step: stepId(request), graph: earlier } : undefined
}

function stepId({ input }: FunctionRequest): string {
  return Hash.sha256(JSON.stringify(input?.toJSON() ?? {})).slice(0, 16)
}
