import type { Logger } from '@crossweave/runner'
import { MAX_PREPARING_SECONDS, timeLimitMessage } from '../limits.ts'
import type { ClusterModules } from '../modules/cluster-modules.ts'
import type { PoolSizes } from '../sizing.ts'
import { Admission, hasStalled, type Ticket } from './admission.ts'
import { exitCause } from './exit-cause.ts'
import { findOverflow } from './queue.ts'
import type { Exit, WorkerProcess } from './worker-process.ts'
import { Workers, type WorkersOptions } from './workers.ts'

const TICK_MS = 20
/** Half of what Crossplane allows a whole reconcile, so that it hears the reason before it gives up. */
const MAX_WAIT_MS = 60_000
const ATTEMPTS = 5
const CANCELLED = 'The call was cancelled'

export interface Job extends Pick<Ticket, 'script' | 'subject'> {
  request: Uint8Array
  logger: Logger
  signal: AbortSignal
}

interface Call extends Job, Ticket {
  request: Uint8Array
  attempts: number
  worker: WorkerProcess | undefined
  resolve(response: Uint8Array): void
  reject(error: Error): void
}

export interface PoolOptions extends WorkersOptions, PoolSizes {
  cluster(): ClusterModules | undefined
}

/** Runs each call in a child process that has no other, so that ending a stuck script harms nobody else. */
export class Pool {
  readonly #options: PoolOptions
  readonly #admission: Admission
  readonly #workers: Workers
  readonly #waiting: Call[] = []
  readonly #running: Call[] = []
  /** One timer watches every call, which spares each its own timers and listeners. */
  #ticker: NodeJS.Timeout | undefined
  #closed = false

  constructor(options: PoolOptions) {
    this.#options = options
    this.#admission = new Admission(options.limits.maxWorkers, options.cores)
    this.#workers = new Workers(options, {
      changed: () => this.#dispatch(),
      answered: (worker, response) => this.#answered(worker, response),
      died: (worker, exit) => this.#died(worker, exit),
      unavailable: (reason) => this.#failAll(`The function cannot start a process to run the script: ${reason}`),
    })
    this.#workers.grow()
  }

  /** Resolves to the bytes of the response, and rejects with the reason why there is none. */
  run({ request, script, subject, logger, signal }: Job): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error('The function has been closed')
      const progress = { queuedAt: performance.now(), startedAt: 0, attempts: 0, worker: undefined }
      this.#waiting.push({ request, script, subject, logger, signal, resolve, reject, ...progress })
      this.#ticker ??= setInterval(() => this.#tick(), TICK_MS)
      this.#ticker.ref()
      this.#dispatch()
      this.#shed()
    })
  }

  async close(): Promise<void> {
    this.#closed = true
    clearInterval(this.#ticker)
    const closed = this.#workers.close()
    this.#failAll('The function was closed before the script had finished')
    await closed
  }

  /** Starts what can be started. Returns whether a call is left that lacks only a worker. */
  #dispatch(): boolean {
    const now = performance.now()
    while (this.#waiting.length > 0 && this.#admission.hasRoom(this.#running, now)) {
      const call = this.#admission.next(this.#waiting, this.#running, now)
      if (!call) break
      if (call.signal.aborted) {
        this.#fail(call, CANCELLED)
        continue
      }
      call.worker = this.#workers.takeIdle()
      if (!call.worker) return true
      remove(this.#waiting, call)
      this.#running.push(call)
      call.startedAt = now
      call.attempts++
      call.worker.send(call.request, call.logger, this.#options.cluster())
    }
    return false
  }

  #shed(): void {
    for (;;) {
      const overflow = findOverflow(
        this.#waiting,
        this.#options.limits.maxWaitingScripts,
        this.#options.maxWaitingBytes,
      )
      if (!overflow) return
      this.#fail(overflow[0], `The function is overloaded: ${overflow[1]}`)
    }
  }

  #tick(): void {
    const now = performance.now()
    const { limits } = this.#options
    for (const call of [...this.#running]) {
      // Compiling is lost with the worker, so a script whose imports took longer than the limit could never run.
      const { preparedAt = 0, isPreparing } = call.worker ?? {}
      const seconds = (now - Math.max(call.startedAt, preparedAt)) / 1000
      if (seconds >= Math.max(limits.timeoutSeconds, isPreparing ? MAX_PREPARING_SECONDS : 0)) {
        this.#admission.record(call, 'stuck')
        this.#fail(call, isPreparing ? `A module took over ${Math.floor(seconds)} s to load` : timeLimitMessage(limits))
      } else if (call.signal.aborted && hasStalled(call, now)) {
        // Until then, letting the call finish is cheaper than replacing its worker.
        this.#fail(call, CANCELLED)
      }
    }
    for (const call of [...this.#waiting]) {
      if (call.signal.aborted) this.#fail(call, CANCELLED)
      else if (now - call.queuedAt >= MAX_WAIT_MS) {
        this.#fail(call, `The function is overloaded: no worker was free for this script in ${MAX_WAIT_MS / 1000} s`)
      }
    }
    // Growing only on a tick lets a brief overlap of two calls pass without a new process.
    if (this.#dispatch()) this.#workers.grow()
    if (this.#running.length + this.#waiting.length > 0) return
    clearInterval(this.#ticker)
    this.#ticker = undefined
  }

  #answered(worker: WorkerProcess, response: Uint8Array): void {
    const call = this.#running.find((it) => it.worker === worker)
    if (!call) return
    this.#admission.record(call, 'healthy')
    this.#forget(call)
    this.#dispatch()
    call.resolve(response)
  }

  #died(worker: WorkerProcess, exit: Exit): void {
    const call = this.#running.find((it) => it.worker === worker)
    if (!call) return
    const cause = exitCause(exit, this.#options.limits)
    if (cause.external && call.attempts < ATTEMPTS) {
      call.logger.warn('A script worker was killed; running the call again', { signal: exit.signal })
      remove(this.#running, call)
      call.worker = undefined
      this.#waiting.unshift(call)
    } else {
      this.#admission.record(call, 'stuck')
      this.#fail(call, cause.message)
    }
    this.#dispatch()
  }

  #failAll(message: string): void {
    for (const call of [...this.#waiting, ...this.#running]) this.#fail(call, message)
  }

  #fail(call: Call, message: string): void {
    this.#forget(call)
    if (call.worker) this.#workers.discard(call.worker)
    call.reject(new Error(message))
  }

  #forget(call: Call): void {
    remove(call.worker ? this.#running : this.#waiting, call)
    if (this.#running.length + this.#waiting.length === 0) this.#ticker?.unref()
  }
}

function remove<T>(list: T[], item: T): void {
  const index = list.indexOf(item)
  if (index >= 0) list.splice(index, 1)
}
