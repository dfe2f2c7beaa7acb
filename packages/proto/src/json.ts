import { type JsonValue as AnyJson, fromBinary, fromJson, toBinary, toJson } from '@bufbuild/protobuf'
import { RunFunctionRequestSchema, RunFunctionResponseSchema } from './gen/apiextensions/fn/proto/v1/run_function_pb.ts'
import type { FunctionResponse, JsonObject } from './model.ts'
import { encodeResponse } from './response.ts'
import { copyToJson } from './to-json.ts'
import { MAX_DEPTH } from './wire/format.ts'

/** The levels of a response around its deepest Struct: itself, `desired`, `resources`, and one resource. */
const ENVELOPE_DEPTH = 4

// The generated model counts messages, of which each level of JSON takes up to three.
const options = { recursionLimit: 3 * MAX_DEPTH + 10 }

/** Encodes a RunFunctionRequest given in protobuf JSON. A misspelt field is an error. */
export function requestFromJson(json: unknown): Uint8Array {
  return toBinary(RunFunctionRequestSchema, fromJson(RunFunctionRequestSchema, json as AnyJson, options))
}

/** A RunFunctionResponse in protobuf JSON, with keys sorted so that equal responses print alike. */
export function responseToJson(response: Uint8Array | FunctionResponse): JsonObject {
  const bytes = response instanceof Uint8Array ? response : encodeResponse(response)
  const json = toJson(RunFunctionResponseSchema, fromBinary(RunFunctionResponseSchema, bytes, options))
  return copyToJson(json, -ENVELOPE_DEPTH) as JsonObject
}
