import type { Requirements, ResourceSelector, SchemaSelector } from './model.ts'
import { Message } from './wire/message.ts'
import { encode, type Writer } from './wire/writer.ts'

export function hasRequirements({ resources, extraResources, schemas }: Requirements): boolean {
  return resources.size + extraResources.size + schemas.size > 0
}

/** Equal requirements give equal bytes, in whatever order they were added. */
export function encodeRequirements(requirements: Requirements): Uint8Array {
  return encode((writer) => writeRequirements(writer, requirements))
}

export function writeRequirements(writer: Writer, requirements: Requirements): void {
  writer.map(3, requirements.schemas, (_, selector) => writer.message(2, selector, writeKind))
  writer.map(2, requirements.resources, writeSelector)
  writer.map(1, requirements.extraResources, writeSelector)
}

export function readRequirements(message: Message): Requirements {
  return {
    resources: message.map(2, readSelector),
    extraResources: message.map(1, readSelector),
    schemas: message.map(3, readKind),
  }
}

function writeSelector(writer: Writer, selector: ResourceSelector, name: string): void {
  if (selector.matchName !== undefined && selector.matchLabels !== undefined) {
    throw new TypeError(`cannot write requirement "${name}": it has both matchName and matchLabels`)
  }
  writer.message(2, selector, () => {
    writer.string(5, selector.namespace)
    writer.message(4, selector.matchLabels, (_, labels) =>
      writer.map(1, new Map(Object.entries(labels)), (_, value) => writer.string(2, value)),
    )
    writer.string(3, selector.matchName)
    writeKind(writer, selector)
  })
}

function readSelector(message: Message): ResourceSelector {
  const selector: ResourceSelector = readKind(message)
  // The two ways to match are a oneof: each cancels what came before it of the other.
  const name = message.repeated(3).at(-1)
  const labels = Message.merge(message.repeated(4).filter((part) => part.start > (name?.start ?? -1)))
  if (labels) selector.matchLabels = Object.fromEntries(labels.scalarMap(1, (value) => value.text))
  else if (name) selector.matchName = name.text
  const namespace = message.string(5)
  if (namespace !== undefined) selector.namespace = namespace
  return selector
}

function writeKind(writer: Writer, { apiVersion, kind }: SchemaSelector): void {
  writer.string(2, kind || undefined)
  writer.string(1, apiVersion || undefined)
}

function readKind(message: Message): SchemaSelector {
  return { apiVersion: message.string(1) ?? '', kind: message.string(2) ?? '' }
}
