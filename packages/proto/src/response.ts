import { Severity } from './enums.ts'
import type { Condition, FunctionRequest, FunctionResponse, Requirements, Result } from './model.ts'
import { hasRequirements, readRequirements, writeRequirements } from './requirements.ts'
import { readComposite, readResources, readStruct, withNewerFields, writeState, writeStructField } from './state.ts'
import { Message } from './wire/message.ts'
import { encode, type Writer } from './wire/writer.ts'

const NANOS_PER_SECOND = 1e9
/** The range of a `google.protobuf.Duration`: ten thousand years. */
const LONGEST_DURATION = 315_576_000_000

/** A response that changes nothing. The host deletes what a response leaves out, so always start from this. */
export function responseTo(request: FunctionRequest, ttlSeconds = 60): FunctionResponse {
  return {
    tag: request.tag,
    ttlSeconds,
    desired: { ...request.desired, resources: new Map(request.desired.resources) },
    context: request.context,
    results: [],
    conditions: [],
    requirements: { resources: new Map(), extraResources: new Map(), schemas: new Map() },
  }
}

/** A response that stops the pipeline: the host then applies and deletes nothing. */
export function fatalResponse(request: FunctionRequest, message: string): FunctionResponse {
  return { ...responseTo(request), results: [{ severity: Severity.FATAL, message }] }
}

export function encodeResponse(response: FunctionResponse): Uint8Array {
  return encode((writer) => {
    writeStructField(writer, 7, response.output, 'the output')
    writer.repeated(6, response.conditions, writeCondition)
    // The host calls again when requirements differ from none, and to it an empty message differs.
    if (hasRequirements(response.requirements)) writer.message(5, response.requirements, writeRequirements)
    writeStructField(writer, 4, response.context, 'the context')
    writer.repeated(3, response.results, writeResult)
    writer.message(2, response.desired, writeState)
    writer.message(1, response, writeMeta)
  })
}

/** Structs in the result are `LazyStruct`s over `bytes`, which must not change. */
export function decodeResponse(bytes: Uint8Array): FunctionResponse {
  const message = Message.of(bytes)
  const meta = message.message(1) ?? Message.EMPTY
  const ttl = meta.message(2)
  const desired = message.message(2) ?? Message.EMPTY
  return {
    tag: meta.string(1) ?? '',
    ttlSeconds: ttl && (ttl.int64(1) ?? 0) + (ttl.int32(2) ?? 0) / NANOS_PER_SECOND,
    desired: withNewerFields(
      { composite: readComposite(desired), resources: readResources(desired) },
      desired.fieldsAfter(2),
    ),
    context: readStruct(message.message(4)),
    results: message.repeated(3).map(readResult),
    conditions: message.repeated(6).map(readCondition),
    requirements: decodeRequirements(bytes),
    output: readStruct(message.message(7)),
  }
}

/** The requirements of a response, without reading the rest of it. */
export function decodeRequirements(response: Uint8Array): Requirements {
  return readRequirements(Message.of(response).message(5) ?? Message.EMPTY)
}

function writeMeta(writer: Writer, { tag, ttlSeconds }: FunctionResponse): void {
  writer.message(2, ttlSeconds, writeDuration)
  writer.string(1, tag || undefined)
}

function writeDuration(writer: Writer, duration: number): void {
  if (!(Math.abs(duration) <= LONGEST_DURATION)) throw new RangeError(`cannot write a TTL of ${duration} seconds`)
  const whole = Math.trunc(duration)
  const nanos = Math.round((duration - whole) * NANOS_PER_SECOND)
  writer.integer(2, nanos % NANOS_PER_SECOND || undefined)
  writer.integer(1, whole + Math.trunc(nanos / NANOS_PER_SECOND) || undefined)
}

function writeResult(writer: Writer, result: Result): void {
  writer.integer(4, result.target)
  writer.string(3, result.reason)
  writer.string(2, result.message || undefined)
  writer.integer(1, result.severity || undefined)
}

function readResult(message: Message): Result {
  return {
    severity: message.int32(1) ?? 0,
    message: message.string(2) ?? '',
    reason: message.string(3),
    target: message.int32(4),
  }
}

function writeCondition(writer: Writer, condition: Condition): void {
  writer.integer(5, condition.target)
  writer.string(4, condition.message)
  writer.string(3, condition.reason || undefined)
  writer.integer(2, condition.status || undefined)
  writer.string(1, condition.type || undefined)
}

function readCondition(message: Message): Condition {
  return {
    type: message.string(1) ?? '',
    status: message.int32(2) ?? 0,
    reason: message.string(3) ?? '',
    message: message.string(4),
    target: message.int32(5),
  }
}
