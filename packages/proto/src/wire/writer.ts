import { DELIMITED, ELEMENT, ENTRY_KEY, ENTRY_VALUE, tagOf, VARINT } from './format.ts'

const INITIAL_SIZE = 16 * 1024
const LARGEST_KEPT = 8 * 1024 * 1024
// Below this length a loop beats a call into native code.
const SHORT_TEXT = 48

const double = new DataView(new ArrayBuffer(8))
const doubleBytes = new Uint8Array(double.buffer)

let idle: Writer | undefined

/** Runs `write` and returns what it wrote. */
export function encode(write: (writer: Writer) => void): Buffer {
  // Taken, not shared: a getter on a value being written may encode something else.
  const writer = idle ?? new Writer()
  idle = undefined
  write(writer)
  const bytes = writer.take()
  if (writer.capacity <= LARGEST_KEPT) idle = writer
  return bytes
}

/**
 * Writes protobuf from the last byte to the first. A message's length is then known by the time its header is due,
 * so one pass is enough and nothing is moved. Write fields in reverse, and a payload before its `header`.
 */
export class Writer {
  private buffer = Buffer.allocUnsafeSlow(INITIAL_SIZE)
  private position = INITIAL_SIZE
  private end = INITIAL_SIZE

  get capacity(): number {
    return this.buffer.length
  }

  /** The number of bytes written so far. Note it before a payload, and pass it to `header` afterwards. */
  get mark(): number {
    return this.end - this.position
  }

  /** Makes all that was written since `mark` one length-delimited field. */
  header(tag: number, mark: number): void {
    this.tagged(tag, this.mark - mark)
  }

  /** Makes all that was written since `mark` the value of a Struct's member. */
  member(key: string, mark: number): void {
    this.header(ENTRY_VALUE, mark)
    this.text(ENTRY_KEY, key)
    this.header(ELEMENT, mark)
  }

  /** A one-byte tag and an unsigned 32-bit varint. */
  tagged(tag: number, value: number): void {
    const size = value < 0x80 ? 2 : 2 + (((31 - Math.clz32(value)) / 7) | 0)
    let at = this.reserve(size)
    const { buffer } = this
    buffer[at++] = tag
    for (; value > 0x7f; value >>>= 7) buffer[at++] = value | 0x80
    buffer[at] = value
  }

  double(tag: number, value: number): void {
    const at = this.reserve(9)
    double.setFloat64(0, value, true)
    this.buffer[at] = tag
    for (let index = 0; index < 8; index++) this.buffer[at + 1 + index] = doubleBytes[index] as number
  }

  text(tag: number, text: string): void {
    const { length } = text
    if (length <= SHORT_TEXT) {
      const at = this.reserve(length + 2)
      const { buffer } = this
      buffer[at] = tag
      buffer[at + 1] = length
      if (putAscii(buffer, at + 2, text)) return
      this.position += length + 2
    }
    const size = Buffer.byteLength(text)
    const at = this.reserve(size)
    this.buffer.write(text, at, size)
    this.tagged(tag, size)
  }

  raw(source: Uint8Array, start = 0, end = source.length): void {
    const length = end - start
    const at = this.reserve(length)
    this.buffer.set(new Uint8Array(source.buffer, source.byteOffset + start, length), at)
  }

  /** This and the methods below take a field number, and write nothing for `undefined`. */
  string(number: number, text: string | undefined): void {
    if (text === undefined) return
    if (typeof text !== 'string') throw new TypeError(`cannot write a value of type ${typeof text} as a string`)
    this.text(tagOf(number, DELIMITED), text)
  }

  bytes(number: number, bytes: Uint8Array): void {
    if (!ArrayBuffer.isView(bytes)) throw new TypeError(`cannot write a value of type ${typeof bytes} as bytes`)
    this.raw(bytes)
    this.tagged(tagOf(number, DELIMITED), bytes.length)
  }

  integer(number: number, value: number | undefined): void {
    if (value === undefined) return
    if (!Number.isSafeInteger(value)) throw new TypeError(`cannot write ${String(value)} as an integer`)
    if (value >= 0 && value <= 0x7fffffff) this.tagged(tagOf(number, VARINT), value)
    else this.raw(Uint8Array.of(tagOf(number, VARINT), ...varint64(value)))
  }

  message<T>(number: number, value: T | undefined, write: (writer: Writer, value: T) => void): void {
    if (value === undefined) return
    const { mark } = this
    write(this, value)
    this.header(tagOf(number, DELIMITED), mark)
  }

  repeated<T>(number: number, values: readonly T[], write: (writer: Writer, value: T) => void): void {
    for (let index = values.length - 1; index >= 0; index--) this.message(number, values[index], write)
  }

  /** Entries come out sorted by key. `writeValue` writes field 2 of each. */
  map<T>(
    number: number,
    entries: ReadonlyMap<string, T> | undefined,
    writeValue: (writer: Writer, value: T, key: string) => void,
  ): void {
    if (entries === undefined || entries.size === 0) return
    if (entries.size === undefined) throw new TypeError('cannot write a plain object where the protocol has a Map')
    for (const key of [...entries.keys()].sort().reverse()) {
      const { mark } = this
      writeValue(this, entries.get(key) as T, key)
      this.string(1, key)
      this.header(tagOf(number, DELIMITED), mark)
    }
  }

  /** Copies out what was written, and starts afresh. */
  take(): Buffer {
    const bytes = Buffer.allocUnsafe(this.mark)
    this.buffer.copy(bytes, 0, this.position)
    this.position = this.buffer.length
    return bytes
  }

  private reserve(size: number): number {
    if (size > this.position) this.grow(size)
    this.position -= size
    return this.position
  }

  private grow(needed: number): void {
    const { mark } = this
    const larger = Buffer.allocUnsafeSlow(Math.max(2 * this.buffer.length, mark + needed + INITIAL_SIZE))
    this.buffer.copy(larger, larger.length - mark, this.position)
    this.buffer = larger
    this.end = larger.length
    this.position = larger.length - mark
  }
}

/** Writes a byte for each character, and tells whether that was right. */
function putAscii(buffer: Buffer, at: number, text: string): boolean {
  let seen = 0
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    seen |= code
    buffer[at + index] = code
  }
  return seen < 0x80
}

function varint64(value: number): number[] {
  const bytes: number[] = []
  let rest = BigInt.asUintN(64, BigInt(value))
  for (; rest > 0x7fn; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80)
  return [...bytes, Number(rest)]
}
