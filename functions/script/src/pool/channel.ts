import type { Writable } from 'node:stream'

/** The worker's end of the channel. It is apart from stdout and stderr, so nothing that a script prints is in it. */
export const CHANNEL_FD = 3

export const Frame = {
  /** To the worker: the bytes of a RunFunctionRequest. */
  Request: 1,
  /** The same, from a caller whose logger wants debug lines. */
  DebugRequest: 2,
  /** To the worker: `ClusterModules` as JSON, for the requests that follow. */
  Modules: 3,
  Ready: 4,
  /** From the worker: a `LogEntry` as JSON. */
  Log: 5,
  /** From the worker: the bytes of a RunFunctionResponse. */
  Response: 6,
  /** The same, from a worker that is not fit for another call. */
  LastResponse: 7,
  /** From the worker: it is about to compile or load something that later calls will find ready. */
  Preparing: 8,
  /** From the worker: it has done so, and the script goes on. */
  Prepared: 9,
} as const
export type Frame = (typeof Frame)[keyof typeof Frame]

export type LogEntry = [level: 'debug' | 'info' | 'warn' | 'error', message: string, fields?: Record<string, unknown>]

// A header is the mark, the frame's kind and the length of its body.
const HEADER_BYTES = 8
const MARK = 0xc3f5a1
const EMPTY = Buffer.alloc(0)

/** Sends header and body in one system call, without copying the body. */
export function writeFrame(stream: Writable, kind: Frame, body: Uint8Array = EMPTY): void {
  const header = Buffer.allocUnsafe(HEADER_BYTES)
  header.writeUIntLE(MARK, 0, 3)
  header[3] = kind
  header.writeUInt32LE(body.length, 4)
  stream.cork()
  stream.write(header)
  stream.write(body)
  stream.uncork()
}

export interface FrameSink {
  allocate(length: number): Buffer
  receive(kind: Frame, body: Buffer): void
  /** Something other than a frame was written to the channel. Nothing more is received. */
  corrupted(): void
}

/** Assembles frames. A socket can read straight into `space()` and call `filled`, or chunks can be pushed. */
export class FrameReader {
  readonly #sink: FrameSink
  readonly #header = Buffer.alloc(HEADER_BYTES)
  #target: Buffer = this.#header
  #offset = 0
  #corrupt = false

  constructor(sink: FrameSink) {
    this.#sink = sink
  }

  space(): Buffer {
    return this.#target.subarray(this.#offset)
  }

  filled(count: number): void {
    this.#offset += count
    if (this.#offset < this.#target.length) return
    this.#offset = 0
    if (this.#target === this.#header) {
      this.#corrupt ||= this.#header.readUIntLE(0, 3) !== MARK
      if (this.#corrupt) {
        this.#sink.corrupted()
        return
      }
      this.#target = this.#sink.allocate(this.#header.readUInt32LE(4))
      if (this.#target.length > 0) return
    }
    const body = this.#target
    this.#target = this.#header
    this.#sink.receive(this.#header[3] as Frame, body)
  }

  push(chunk: Buffer): void {
    for (let start = 0; start < chunk.length && !this.#corrupt; ) {
      const count = chunk.copy(this.#target, this.#offset, start)
      start += count
      this.filled(count)
    }
  }
}
