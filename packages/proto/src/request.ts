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
  readonly #message: Message
  #extraResources: FunctionRequest['extraResources'] | undefined
  #credentials: FunctionRequest['credentials'] | undefined
  #requiredResources: FunctionRequest['requiredResources'] | undefined
  #requiredSchemas: FunctionRequest['requiredSchemas'] | undefined

  constructor(bytes: Uint8Array) {
    const message = Message.of(bytes)
    const meta = message.message(1) ?? Message.EMPTY
    this.#message = message
    this.bytes = bytes
    this.tag = meta.string(1) ?? ''
    this.capabilities = meta.int32s(2)
    this.observed = readState(message.message(2) ?? Message.EMPTY)
    this.desired = readState(message.message(3) ?? Message.EMPTY)
    this.input = readStruct(message.message(4))
    this.context = readStruct(message.message(5))
    ownRequestGetters(this)
  }

  get extraResources(): FunctionRequest['extraResources'] {
    this.#extraResources ??= this.#message.map(6, readItems)
    return this.#extraResources
  }

  get credentials(): FunctionRequest['credentials'] {
    this.#credentials ??= this.#message.map(7, (value) => readBytesMap(value.message(1) ?? Message.EMPTY, 1))
    return this.#credentials
  }

  get requiredResources(): FunctionRequest['requiredResources'] {
    this.#requiredResources ??= this.#message.map(8, readItems)
    return this.#requiredResources
  }

  get requiredSchemas(): FunctionRequest['requiredSchemas'] {
    this.#requiredSchemas ??= this.#message.map(9, (schema) => readStruct(schema.message(1)))
    return this.#requiredSchemas
  }
}

class LazyState implements State {
  readonly composite: State['composite']
  readonly #message: Message
  #resources: State['resources'] | undefined

  constructor(message: Message) {
    this.#message = message
    this.composite = readComposite(message)
    ownStateGetters(this)
  }

  get resources(): State['resources'] {
    this.#resources ??= readResources(this.#message)
    return this.#resources
  }
}

const ownRequestGetters = gettersOf(LazyRequest.prototype)
const ownStateGetters = gettersOf(LazyState.prototype)

/** Makes a class's getters an instance's own, so that a spread of the request or a state still has every part. */
function gettersOf(prototype: object): (instance: object) => void {
  const getters = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(([, { get }]) => get)
  return (instance) => {
    for (const [key, { get }] of getters) Object.defineProperty(instance, key, { get, enumerable: true })
  }
}

function readState(message: Message): State {
  return withNewerFields(new LazyState(message), message.fieldsAfter(2))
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
