import { DELIMITED, ENTRY_KEY, ENTRY_VALUE, tagOf, VARINT } from './format.ts'
import { asBuffer, field, int32At, scanField, unsignedAt, varintEnd } from './scan.ts'
import { textAt } from './text.ts'

/** A message still in its bytes. Fields are found by number, under protobuf's rules for those that come twice. */
export class Message {
  static readonly EMPTY = Message.of(new Uint8Array(0))

  declare readonly buffer: Buffer
  declare readonly start: number
  declare readonly end: number

  constructor(buffer: Buffer, start: number, end: number) {
    this.buffer = buffer
    this.start = start
    this.end = end
  }

  static of(bytes: Uint8Array): Message {
    return new Message(asBuffer(bytes), 0, bytes.length)
  }

  /** Protobuf merges a message that comes in parts, which is the same as reading the parts end to end. */
  static merge(parts: readonly Message[]): Message | undefined {
    return parts.length > 1 ? Message.of(Buffer.concat(parts.map((part) => part.bytes))) : parts[0]
  }

  get bytes(): Buffer {
    return this.buffer.subarray(this.start, this.end)
  }

  get text(): string {
    return textAt(this.buffer, this.start, this.end)
  }

  /** Every occurrence of a length-delimited field. */
  repeated(number: number): Message[] {
    const tag = tagOf(number, DELIMITED)
    const found: Message[] = []
    for (let position = this.start; position < this.end; ) {
      position = scanField(this.buffer, position, this.end)
      if (field.tag === tag) found.push(new Message(this.buffer, field.start, position))
    }
    return found
  }

  message(number: number): Message | undefined {
    return Message.merge(this.repeated(number))
  }

  string(number: number): string | undefined {
    return this.repeated(number).at(-1)?.text
  }

  int32(number: number): number | undefined {
    const start = this.lastVarint(number)
    return start < 0 ? undefined : int32At(this.buffer, start)
  }

  int64(number: number): number | undefined {
    const start = this.lastVarint(number)
    if (start < 0) return undefined
    const middle = Math.min(start + 5, varintEnd(this.buffer, start, this.end))
    const high = BigInt(unsignedAt(this.buffer, middle, varintEnd(this.buffer, start, this.end)))
    return Number(BigInt.asIntN(64, (high << 35n) | BigInt(unsignedAt(this.buffer, start, middle))))
  }

  /** A repeated enum, packed or not. */
  int32s(number: number): number[] {
    const values: number[] = []
    for (let position = this.start; position < this.end; ) {
      position = scanField(this.buffer, position, this.end)
      if (field.tag !== tagOf(number, VARINT) && field.tag !== tagOf(number, DELIMITED)) continue
      for (let at = field.start; at < position; at = varintEnd(this.buffer, at, position)) {
        values.push(int32At(this.buffer, at))
      }
    }
    return values
  }

  /** A map whose values are messages. */
  map<T>(number: number, read: (value: Message) => T): Map<string, T> {
    const { buffer, end } = this
    const tag = tagOf(number, DELIMITED)
    const entries = new Map<string, T>()
    for (let position = this.start; position < end; ) {
      position = scanField(buffer, position, end)
      if (field.tag !== tag) continue
      scanEntry(buffer, field.start, position)
      entries.set(
        textAt(buffer, entry.keyStart, entry.keyEnd),
        read(entry.irregularValue ?? new Message(buffer, entry.valueStart, position)),
      )
    }
    return entries
  }

  /** A map whose values are strings or bytes, of which the last counts where messages would merge. */
  scalarMap<T>(number: number, read: (value: Message) => T): Map<string, T> {
    return new Map(
      this.repeated(number).map((pair) => [pair.string(1) ?? '', read(pair.repeated(2).at(-1) ?? Message.EMPTY)]),
    )
  }

  /** The fields numbered above `lastKnown`, as they came. */
  fieldsAfter(lastKnown: number): Buffer | undefined {
    const found: Buffer[] = []
    for (let position = this.start; position < this.end; ) {
      const from = position
      position = scanField(this.buffer, position, this.end)
      if (field.tag >>> 3 > lastKnown) found.push(this.buffer.subarray(from, position))
    }
    return found.length > 0 ? Buffer.concat(found) : undefined
  }

  private lastVarint(number: number): number {
    let start = -1
    for (let position = this.start; position < this.end; ) {
      position = scanField(this.buffer, position, this.end)
      if (field.tag === tagOf(number, VARINT)) start = field.start
    }
    return start
  }
}

/** The map entry that `scanEntry` passed last. Its value runs to the entry's end, unless `irregularValue` holds it. */
export const entry = { keyStart: 0, keyEnd: 0, valueStart: 0, irregularValue: undefined as Message | undefined }

export function scanEntry(buffer: Buffer, start: number, end: number): void {
  // Every known encoder writes the key, then the value, and nothing else. Few keys reach 128 bytes.
  const keyLength = buffer[start + 1] as number
  const keyEnd = start + 2 + keyLength
  const startsRegularly =
    buffer[start] === ENTRY_KEY && keyLength < 0x80 && keyEnd < end && buffer[keyEnd] === ENTRY_VALUE
  if (startsRegularly && scanField(buffer, keyEnd, end) === end) {
    entry.keyStart = start + 2
    entry.keyEnd = keyEnd
    entry.valueStart = field.start
    entry.irregularValue = undefined
  } else {
    scanIrregularEntry(new Message(buffer, start, end))
  }
}

function scanIrregularEntry(pair: Message): void {
  const key = pair.repeated(1).at(-1) ?? Message.EMPTY
  entry.keyStart = key.start
  entry.keyEnd = key.end
  entry.irregularValue = pair.message(2) ?? Message.EMPTY
}
