import type { Logger } from '@crossweave/runner'
import type { PoolLimits } from '../limits.ts'
import { type Exit, WorkerProcess, type WorkerSettings } from './worker-process.ts'

const START_ATTEMPTS = 3
const MAX_START_MS = 30_000

export interface WorkersEvents {
  /** A worker has become idle, or there is room for a new one. */
  changed(): void
  answered(worker: WorkerProcess, response: Uint8Array): void
  died(worker: WorkerProcess, exit: Exit): void
  /** There is no worker, and none can be started. */
  unavailable(reason: string): void
}

export interface WorkersOptions {
  entry: URL
  settings: WorkerSettings
  limits: PoolLimits
  logger: Logger
}

/** The living workers: one at least, more on request, and fewer again when they go unused. */
export class Workers {
  readonly #options: WorkersOptions
  readonly #events: WorkersEvents
  readonly #all = new Set<WorkerProcess>()
  /** A stack, so that one worker stays hot and the spare ones age. */
  #idle: WorkerProcess[] = []
  readonly #dying = new Set<WorkerProcess>()
  #starting: WorkerProcess | undefined
  #failedStarts = 0
  #shrinker: NodeJS.Timeout | undefined
  #closed = false

  constructor(options: WorkersOptions, events: WorkersEvents) {
    this.#options = options
    this.#events = events
  }

  takeIdle(): WorkerProcess | undefined {
    return this.#idle.pop()
  }

  /** Starts one more, unless one is on its way. */
  grow(): void {
    const { entry, settings, limits, logger } = this.#options
    if (this.#starting && performance.now() - this.#starting.spawnedAt > MAX_START_MS) this.#starting.kill()
    if (this.#closed || this.#starting || this.#all.size >= limits.maxWorkers) return
    try {
      this.#starting = new WorkerProcess(entry, settings, logger, {
        ready: (worker) => {
          this.#starting = undefined
          this.#failedStarts = 0
          this.#release(worker)
          this.#events.changed()
        },
        answered: (worker, response, reusable) => {
          if (reusable) this.#release(worker)
          else this.discard(worker)
          this.#events.answered(worker, response)
        },
        exited: (worker, exit) => this.#exited(worker, exit),
      })
    } catch (error) {
      this.#startFailed(String(error))
      return
    }
    this.#all.add(this.#starting)
    logger.debug('Started a script worker', { workerPid: this.#starting.pid, workers: this.#all.size })
    if (this.#all.size > 1) this.#shrinker ??= setInterval(() => this.#shrink(), limits.workerIdleSeconds * 250).unref()
  }

  discard(worker: WorkerProcess): void {
    if (!this.#all.delete(worker)) return
    this.#dying.add(worker)
    worker.kill()
    if (this.#all.size === 0) this.grow()
  }

  async close(): Promise<void> {
    this.#closed = true
    clearInterval(this.#shrinker)
    for (const worker of this.#all) this.discard(worker)
    // Workers keep nothing alive, so without a timer the process could end before this resolves.
    const alive = setInterval(() => {}, 1000)
    await Promise.all([...this.#dying].map((worker) => worker.gone))
    clearInterval(alive)
  }

  #release(worker: WorkerProcess): void {
    if (!this.#all.has(worker)) return
    worker.idleSince = performance.now()
    this.#idle.push(worker)
  }

  #exited(worker: WorkerProcess, exit: Exit): void {
    if (this.#dying.delete(worker)) return
    this.#all.delete(worker)
    this.#idle = this.#idle.filter((other) => other !== worker)
    if (worker === this.#starting) {
      this.#starting = undefined
      this.#startFailed(exit.stderr.trim().slice(0, 1000) || `it ended with ${exit.signal ?? `code ${exit.code}`}`)
      return
    }
    if (this.#all.size === 0) this.grow()
    this.#events.died(worker, exit)
  }

  // The pool asks again for as long as calls wait, so a worker that cannot start is never started in a loop.
  #startFailed(reason: string): void {
    this.#options.logger.error('A script worker could not start', { reason })
    if (++this.#failedStarts >= START_ATTEMPTS && this.#all.size === 0) this.#events.unavailable(reason)
  }

  #shrink(): void {
    const stale = performance.now() - this.#options.limits.workerIdleSeconds * 1000
    while (this.#all.size > 1 && this.#idle[0] && this.#idle[0].idleSince < stale) {
      this.discard(this.#idle.shift() as WorkerProcess)
    }
    if (this.#all.size > 1) return
    clearInterval(this.#shrinker)
    this.#shrinker = undefined
  }
}
