import type { JsonValue } from './model.ts'

/** What a lazy struct and a lazy list share: a range of bytes, and how many containers enclose its members. */
export abstract class Encoded {
  /** @internal */
  declare readonly buffer: Buffer
  /** @internal */
  declare readonly start: number
  /** @internal */
  declare readonly end: number
  /** @internal */
  declare readonly depth: number

  /** @internal */
  constructor(buffer: Buffer, start: number, end: number, depth: number) {
    this.buffer = buffer
    this.start = start
    this.end = end
    this.depth = depth
  }

  /** @internal */
  get isList(): boolean {
    return false
  }

  /** The protobuf encoding: a view, not a copy. Equal values may differ in the order of their members. */
  get bytes(): Uint8Array {
    return this.buffer.subarray(this.start, this.end)
  }

  abstract toJSON(): JsonValue

  /** Shows this value in a console, and not the whole request that its buffer holds. */
  [Symbol.for('nodejs.util.inspect.custom')](): JsonValue {
    return this.toJSON()
  }
}
