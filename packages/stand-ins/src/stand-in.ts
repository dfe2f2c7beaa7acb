import type { FunctionRequest, FunctionResponse, JsonObject } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import type { Call } from '@crossweave/runner'

/** A handler that may also tell the offline host what no response can say. What it throws is a fatal result. */
export type StandIn = (
  request: FunctionRequest,
  call: Call & { report: Report },
) => FunctionResponse | Uint8Array | Promise<FunctionResponse | Uint8Array>

/** The host takes this out of the response's `output`, where no later step sees it. */
export type Report = {
  function: string
  /** Where the step's input is wrong, if that is why the step failed. */
  invalidAt?: FieldPath
  /** What Required patches hold back and why, as in `@crossweave/graph`. */
  graph?: JsonObject
  /** Resources mode: why the XR is not Synced, though the rest is applied. */
  unsynced?: string
  /** Resources mode: the keys of the resources that are not written, as a patch of theirs failed. */
  skipped?: string[]
  /** Resources mode: the XR's `spec` and `metadata`, if patches changed them. */
  composite?: JsonObject
}

export const REPORT_KEY = 'crossweave.fn.crossplane.io/stand-in'
