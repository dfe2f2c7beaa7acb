import { Ready } from './enums.ts'
import { LazyStruct } from './lazy-struct.ts'
import type { DesiredResource, Resource, WritableStruct } from './model.ts'
import { DELIMITED, ENTRY_VALUE, tagOf, VARINT } from './wire/format.ts'
import type { Message } from './wire/message.ts'
import { field, int32At, scanField } from './wire/scan.ts'
import type { Writer } from './wire/writer.ts'
import { writeStruct } from './write-value.ts'

/** A State to write. One that was read is one too. */
export interface WritableState {
  readonly composite?: DesiredResource
  readonly resources?: ReadonlyMap<string, DesiredResource>
}

/** Holds the fields that a later protocol adds, so that they reach the next step. A spread copies a symbol too. */
const newerFields = Symbol('newerFields')
export type Extensible<T> = T & { [newerFields]?: Uint8Array }

const RESOURCE = tagOf(1, DELIMITED)
const READY = tagOf(3, VARINT)

// Shared by nearly every resource of every call, so writing to it would leak from one XR to another.
const NO_DETAILS: ReadonlyMap<string, Uint8Array> = Object.defineProperty(new Map(), 'set', {
  value: () => {
    throw new TypeError('connection details that were read cannot be changed: give the resource a new Map')
  },
})

/** Gives plain data, so that `{ ...resource, ready }` loses nothing. */
export function readResource(message: Message): Resource {
  const { buffer, end } = message
  let resource = LazyStruct.EMPTY
  let ready = Ready.UNSPECIFIED
  for (let position = message.start; position < end; ) {
    position = scanField(buffer, position, end)
    if (field.tag === READY) ready = int32At(buffer, field.start)
    else if (field.tag !== RESOURCE || resource !== LazyStruct.EMPTY) return readAnyResource(message)
    else resource = new LazyStruct(buffer, field.start, position, 1)
  }
  return { resource, connectionDetails: NO_DETAILS, ready }
}

export function readComposite(state: Message): Resource | undefined {
  const composite = state.message(1)
  return composite && readResource(composite)
}

export function readResources(state: Message): Map<string, Resource> {
  return state.map(2, readResource)
}

export function readStruct(message: Message | undefined): LazyStruct | undefined {
  return message && new LazyStruct(message.buffer, message.start, message.end, 1)
}

export function readBytesMap(message: Message, number: number): Map<string, Uint8Array> {
  return message.scalarMap(number, (value) => value.bytes)
}

export function withNewerFields<T extends object>(target: T, bytes: Uint8Array | undefined): Extensible<T> {
  return bytes ? Object.assign(target, { [newerFields]: bytes }) : target
}

export function writeState(writer: Writer, state: Extensible<WritableState>): void {
  writeNewerFields(writer, state)
  writer.map(2, state.resources, writeKeyedResource)
  writer.message(1, state.composite, (_, composite) => writeResource(writer, composite, 'the composite resource'))
}

export function writeResource(writer: Writer, resource: Extensible<DesiredResource>, place?: string): void {
  writeNewerFields(writer, resource)
  writer.integer(3, resource.ready || undefined)
  writeBytesMap(writer, 2, resource.connectionDetails)
  if (resource.resource !== LazyStruct.EMPTY) writeStructField(writer, 1, resource.resource, place)
}

export function writeStructField(writer: Writer, number: number, struct: WritableStruct | undefined, place?: string) {
  if (struct === undefined) return
  const { mark } = writer
  writeStruct(writer, struct, place)
  writer.header(tagOf(number, DELIMITED), mark)
}

export function writeBytesMap(writer: Writer, number: number, map: ReadonlyMap<string, Uint8Array> | undefined): void {
  writer.map(number, map, writeBytesValue)
}

function readAnyResource(message: Message): Resource {
  const resource = {
    resource: readStruct(message.message(1)) ?? LazyStruct.EMPTY,
    connectionDetails: readBytesMap(message, 2),
    ready: message.int32(3) ?? Ready.UNSPECIFIED,
  }
  return withNewerFields(resource, message.fieldsAfter(3))
}

function writeKeyedResource(writer: Writer, resource: DesiredResource, key: string): void {
  const { mark } = writer
  writeResource(writer, resource, `resource "${key}"`)
  writer.header(ENTRY_VALUE, mark)
}

function writeBytesValue(writer: Writer, bytes: Uint8Array): void {
  writer.bytes(2, bytes)
}

function writeNewerFields(writer: Writer, source: Extensible<object>): void {
  const bytes = source[newerFields]
  if (bytes) writer.raw(bytes)
}
