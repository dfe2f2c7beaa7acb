import type { Capability } from './enums.ts'
import type { DesiredResource, FunctionRequest, State, WritableStruct } from './model.ts'
import {
  readBytesMap,
  readComposite,
  readResource,
  readResources,
  readStruct,
  type WritableState,
  withNewerFields,
  writeBytesMap,
  writeResource,
  writeState,
  writeStructField,
} from './state.ts'
import { Message } from './wire/message.ts'
import { encode, type Writer } from './wire/writer.ts'

/** A RunFunctionRequest to write. One that was read is one too. */
export interface WritableRequest {
  readonly tag?: string
  readonly capabilities?: readonly Capability[]
  readonly observed?: WritableState
  readonly desired?: WritableState
  readonly input?: WritableStruct
  readonly context?: WritableStruct
  readonly extraResources?: ReadonlyMap<string, readonly DesiredResource[]>
  readonly requiredResources?: ReadonlyMap<string, readonly DesiredResource[]>
  readonly requiredSchemas?: ReadonlyMap<string, WritableStruct | undefined>
  readonly credentials?: ReadonlyMap<string, ReadonlyMap<string, Uint8Array>>
}

/** Checks the outermost fields now, and reads the rest on first use. The bytes are not copied, and must not change. */
export function decodeRequest(bytes: Uint8Array): FunctionRequest {
  return new LazyRequest(bytes)
}

export function encodeRequest(request: WritableRequest): Uint8Array {
  return encode((writer) => {
    writer.map(9, request.requiredSchemas, (_, schema, name) =>
      writer.message(2, name, () => writeStructField(writer, 1, schema, `schema "${name}"`)),
    )
    writer.map(8, request.requiredResources, writeItems)
    writer.map(7, request.credentials, (_, data) =>
      writer.message(2, data, () => writer.message(1, data, () => writeBytesMap(writer, 1, data))),
    )
    writer.map(6, request.extraResources, writeItems)
    writeStructField(writer, 5, request.context, 'the context')
    writeStructField(writer, 4, request.input, 'the input')
    writer.message(3, request.desired, writeState)
    writer.message(2, request.observed, writeState)
    writer.message(1, request, writeMeta)
  })
}

class LazyRequest implements FunctionRequest {
  readonly bytes: Uint8Array
  readonly tag: string
  readonly capabilities: readonly Capability[]
  readonly observed: State
  readonly desired: State
  readonly input: FunctionRequest['input']
  readonly context: FunctionRequest['context']
  declare readonly extraResources: FunctionRequest['extraResources']
  declare readonly credentials: FunctionRequest['credentials']
  declare readonly requiredResources: FunctionRequest['requiredResources']
  declare readonly requiredSchemas: FunctionRequest['requiredSchemas']

  constructor(bytes: Uint8Array) {
    const message = Message.of(bytes)
    const meta = message.message(1) ?? Message.EMPTY
    this.bytes = bytes
    this.tag = meta.string(1) ?? ''
    this.capabilities = meta.int32s(2)
    this.observed = readState(message.message(2) ?? Message.EMPTY)
    this.desired = readState(message.message(3) ?? Message.EMPTY)
    this.input = readStruct(message.message(4))
    this.context = readStruct(message.message(5))
    onFirstUse(this, 'extraResources', () => message.map(6, readItems))
    onFirstUse(this, 'credentials', () => message.map(7, (value) => readBytesMap(value.message(1) ?? Message.EMPTY, 1)))
    onFirstUse(this, 'requiredResources', () => message.map(8, readItems))
    onFirstUse(this, 'requiredSchemas', () => message.map(9, (schema) => readStruct(schema.message(1))))
  }
}

function readState(message: Message): State {
  const state = { composite: readComposite(message) } as State
  onFirstUse(state, 'resources', () => readResources(message))
  return withNewerFields(state, message.fieldsAfter(2))
}

/** An own, enumerable getter, so that a spread of the request or a state still has every part. */
function onFirstUse<T, K extends keyof T>(target: T, key: K, read: () => T[K]): void {
  let value: T[K] | undefined
  Object.defineProperty(target, key, { enumerable: true, get: () => (value ??= read()) })
}

function readItems(resources: Message) {
  return resources.repeated(1).map(readResource)
}

function writeItems(writer: Writer, items: readonly DesiredResource[], name: string): void {
  writer.message(2, items, () =>
    writer.repeated(1, items, (_, item) => writeResource(writer, item, `required resource "${name}"`)),
  )
}

function writeMeta(writer: Writer, { tag, capabilities = [] }: WritableRequest): void {
  for (const capability of capabilities.toReversed()) writer.integer(2, capability)
  writer.string(1, tag || undefined)
}
