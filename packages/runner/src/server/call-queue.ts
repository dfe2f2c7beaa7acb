import grpc from '@grpc/grpc-js'
import { RUN_FUNCTION_PATHS } from '../protocol.ts'

type Start = () => void

/**
 * Lets calls run in order of arrival, a bounded number at a time. A call waits before its request is read, so flow
 * control leaves most of a large request with the sender.
 */
export class CallQueue {
  readonly #running = new Set<Start>()
  readonly #waiting = new Set<Start>()
  readonly #maxRunning: number
  readonly #maxWaiting: number

  constructor(maxRunning: number, maxWaiting: number) {
    this.#maxRunning = maxRunning
    this.#maxWaiting = maxWaiting
  }

  get running(): number {
    return this.#running.size
  }

  get waiting(): number {
    return this.#waiting.size
  }

  readonly interceptor: grpc.ServerInterceptor = (method, call) => {
    // Health checks do not wait: a busy server is still alive.
    if (!RUN_FUNCTION_PATHS.some((path) => path === method.path)) return new grpc.ServerInterceptingCall(call)
    let start: Start | undefined
    const listener: grpc.ServerListener = {
      onReceiveMetadata: (metadata, proceed) => {
        start = () => proceed(metadata)
        if (!this.#enter(start)) call.sendStatus({ code: grpc.status.RESOURCE_EXHAUSTED, details: this.#refusal() })
      },
      // grpc-js reports the end of every call as a cancellation, however it went.
      onCancel: () => start && this.#leave(start),
    }
    return new grpc.ServerInterceptingCall(call, { start: (next) => next(listener) })
  }

  #enter(start: Start): boolean {
    if (this.running + this.waiting >= this.#maxRunning + this.#maxWaiting) return false
    this.#waiting.add(start)
    this.#advance()
    return true
  }

  #leave(start: Start): void {
    this.#waiting.delete(start)
    this.#running.delete(start)
    this.#advance()
  }

  #advance(): void {
    for (const start of this.#waiting) {
      if (this.running >= this.#maxRunning) return
      this.#waiting.delete(start)
      this.#running.add(start)
      start()
    }
  }

  #refusal(): string {
    const load = `${this.running} running and ${this.waiting} waiting`
    return `the function is overloaded with calls (${load}): add replicas, or raise --max-queued-calls`
  }
}
