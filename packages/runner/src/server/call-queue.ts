import grpc from '@grpc/grpc-js'
import { MIB } from '../oversize.ts'
import { RUN_FUNCTION_PATHS, STREAM_WINDOW } from '../protocol.ts'
import { COPIES, type ServerSizes } from '../server-sizes.ts'
import { garbageCollector } from './garbage.ts'
import { peekRequestLength } from './request-length.ts'

export interface QueueLimits extends ServerSizes {
  maxConcurrentCalls: number
  maxQueuedCalls: number
}

interface Call {
  /** Of the request. A call enters the queue once its first bytes have told this. */
  length: number
  /** The memory that the call takes now. */
  held: number
  stopPeeking?(): void
  start(): void
  refuse(details: string): void
}

/**
 * Lets calls run in order of arrival, within bounds on their number and their memory. A call waits before its request is
 * read, so flow control leaves all but one window of a large request with the sender. Waiting for memory would save
 * nothing on a smaller request, so those pass the large ones.
 */
export class CallQueue {
  readonly #running = new Set<Call>()
  readonly #waiting = new Set<Call>()
  readonly #limits: QueueLimits
  readonly #memory: number
  readonly #discarded: (bytes: number) => void
  readonly #held = { waiting: 0, running: 0, runningLarge: 0 }

  constructor(limits: QueueLimits) {
    this.#limits = limits
    this.#memory = limits.maxCallMemory * MIB
    this.#discarded = garbageCollector(this.#memory)
  }

  get running(): number {
    return this.#running.size
  }

  get waiting(): number {
    return this.#waiting.size
  }

  readonly interceptor: grpc.ServerInterceptor = (method, wire) => {
    // Health checks do not wait: a busy server is still alive.
    if (!RUN_FUNCTION_PATHS.some((path) => path === method.path)) return new grpc.ServerInterceptingCall(wire)
    const call: Call = {
      length: 0,
      held: 0,
      start() {},
      refuse: (details) => wire.sendStatus({ code: grpc.status.RESOURCE_EXHAUSTED, details }),
    }
    const listener: grpc.ServerListener = {
      onReceiveMetadata: (metadata, proceed) => {
        call.start = () => proceed(metadata)
        call.stopPeeking = peekRequestLength(wire, (length) => this.#enter(call, length))
      },
      // grpc-js reports the end of every call as a cancellation, however it went.
      onCancel: () => {
        this.#remove(call)
        this.#advance()
      },
    }
    return new grpc.ServerInterceptingCall(wire, {
      start: (next) => next(listener),
      sendMessage: (response: Uint8Array, send) => this.#answered(call, response.length) && send(response),
    })
  }

  #enter(call: Call, length: number): void {
    const { maxConcurrentCalls, maxQueuedCalls, maxRecvMessageSize } = this.#limits
    // gRPC is about to refuse it.
    if (length > maxRecvMessageSize * MIB && Number.isFinite(length)) return
    if (this.running + this.waiting >= maxConcurrentCalls + maxQueuedCalls) {
      this.#refuse(call, 'raise --max-queued-calls')
      return
    }
    call.length = Math.min(length, maxRecvMessageSize * MIB)
    this.#waiting.add(call)
    this.#hold(call, Math.min(call.length, STREAM_WINDOW))
    this.#advance()
  }

  /** A response is held until its caller has read it, however long that takes. Returns whether there is room for it. */
  #answered(call: Call, length: number): boolean {
    if (!this.#running.has(call)) return false
    this.#hold(call, call.held + length * COPIES)
    if (this.#held.running > this.#memory && this.running > 1) this.#refuseForMemory(call)
    this.#shed()
    return this.#running.has(call)
  }

  #advance(): void {
    let isLargeAhead = false
    for (const call of this.#waiting) {
      if (this.running >= this.#limits.maxConcurrentCalls) break
      if (isLargeAhead && isLarge(call)) continue
      const needed = call.length * COPIES
      const fitsAmongLarge = !isLarge(call) || this.#held.runningLarge + needed <= this.#memory / 2
      if (fitsAmongLarge && this.#held.running + needed <= this.#memory) {
        this.#hold(call, 0)
        this.#waiting.delete(call)
        this.#running.add(call)
        this.#hold(call, needed)
        call.start()
      } else {
        isLargeAhead ||= isLarge(call)
      }
    }
    this.#shed()
  }

  /** Refuses the waiting calls that hold most, the newest first, until the rest fit. */
  #shed(): void {
    while (this.#held.waiting > 0 && this.#held.running + this.#held.waiting > this.#memory) {
      this.#refuseForMemory([...this.#waiting].reduce((most, call) => (call.held >= most.held ? call : most)))
    }
  }

  #hold(call: Call, bytes: number): void {
    const change = bytes - call.held
    call.held = bytes
    const isRunning = this.#running.has(call)
    this.#held[isRunning ? 'running' : 'waiting'] += change
    if (isRunning && isLarge(call)) this.#held.runningLarge += change
  }

  #remove(call: Call): void {
    call.stopPeeking?.()
    this.#discarded(call.held)
    this.#hold(call, 0)
    this.#waiting.delete(call)
    this.#running.delete(call)
  }

  #refuseForMemory(call: Call): void {
    this.#refuse(call, `raise the memory limit or --max-call-memory, as calls fill its ${this.#memory / MIB} MiB`)
  }

  #refuse(call: Call, remedy: string): void {
    this.#remove(call)
    const load = `${this.running} running and ${this.waiting} waiting`
    call.refuse(`the function is overloaded with calls (${load}): add replicas, or ${remedy}`)
  }
}

function isLarge({ length }: Call): boolean {
  return length > STREAM_WINDOW
}
