import { isUint8Array } from 'node:util/types'
import {
  decodeRequest,
  encodeResponse,
  type FunctionRequest,
  type FunctionResponse,
  fatalResponse,
} from '@crossweave/proto'
import { guardAgainstCaching } from './cache-guard.ts'
import { messageOf } from './errors.ts'
import { type Logger, silentLogger } from './logger.ts'
import { explainOversize, MAX_RESPONSE_BYTES } from './oversize.ts'

export interface Call {
  readonly logger: Logger
  /** Aborted when the caller cancels, its deadline passes, or its connection is lost. */
  readonly signal: AbortSignal
}

/** A composition function. It may answer with a response, or with the bytes of one. */
export type Handler = (
  request: FunctionRequest,
  call: Call,
) => FunctionResponse | Uint8Array | Promise<FunctionResponse | Uint8Array>

/** The message ends up in a condition on the XR, and Kubernetes allows those 32 KiB. */
const LONGEST_MESSAGE = 8192

const NO_REQUEST = new Uint8Array(0)

/**
 * One call, from bytes to bytes. It never rejects: any failure becomes a fatal result, because on a gRPC error
 * Crossplane discards the events and conditions of the whole pipeline.
 */
export async function runHandler(
  handler: Handler,
  requestBytes: Uint8Array,
  call: Partial<Call> = {},
): Promise<Uint8Array> {
  const { logger = silentLogger, signal = new AbortController().signal } = call
  let request: FunctionRequest | undefined
  try {
    request = decodeRequest(requestBytes)
    const answer = guardAgainstCaching(request, checkAnswer(await handler(request, { logger, signal })))
    const bytes = isUint8Array(answer) ? answer : encodeResponse(answer)
    if (bytes.length > MAX_RESPONSE_BYTES) throw new RangeError(explainOversize(bytes))
    return bytes
  } catch (error) {
    const message = request ? messageOf(error) : `cannot read the request: ${messageOf(error)}`
    logger[signal.aborted ? 'debug' : 'error']('call failed', { tag: request?.tag, error })
    return encodeFailure(request, message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}…` : message)
  }
}

function checkAnswer(answer: FunctionResponse | Uint8Array | undefined): FunctionResponse | Uint8Array {
  // No bytes are a valid message too: one that desires nothing, so that every composed resource is deleted.
  if (isUint8Array(answer) && answer.length > 0) return answer
  if (!isUint8Array(answer) && answer?.desired && answer.results) return answer
  throw new TypeError('the function returned no response: start one with responseTo(request), and return it')
}

function encodeFailure(request: FunctionRequest | undefined, message: string): Uint8Array {
  try {
    const bytes = request && encodeResponse(fatalResponse(request, message))
    if (bytes && bytes.length <= MAX_RESPONSE_BYTES) return bytes
  } catch {
    // The request's own desired state is unreadable, which is most likely the failure being reported.
  }
  // The host applies nothing from a fatal response, so it is safe to leave the desired state out.
  return encodeResponse({ ...fatalResponse(decodeRequest(NO_REQUEST), message), tag: request?.tag ?? '' })
}
