import { availableParallelism } from 'node:os'

/** A call that has run this long no longer counts against the cores, so others get a worker beside it. */
export const STALL_MS = 100
const REMEMBERED = 20_000

export interface Ticket {
  /** A hash of the script. */
  readonly script: number
  /** A hash of the script and the XR, as a script may be stuck for one XR and fine for the next. */
  readonly subject: number
  startedAt: number
}

type Standing = 'healthy' | 'stuck'

/**
 * Decides whether a call may start now. A running script cannot be paused, so workers are kept free by record
 * instead: the more reason there is to think that a call will get stuck, the emptier the pool must be for it to start.
 */
export class Admission {
  readonly #maxWorkers: number
  readonly #concurrency: number
  readonly #scripts = new Map<number, Standing>()
  readonly #subjects = new Map<number, Standing>()

  constructor(maxWorkers: number, cores = availableParallelism()) {
    this.#maxWorkers = maxWorkers
    this.#concurrency = Math.min(cores, Math.ceil(maxWorkers / 2))
  }

  /** Whether any call could start. */
  hasRoom(running: readonly Ticket[], now: number): boolean {
    const fresh = running.filter((call) => now - call.startedAt < STALL_MS)
    return running.length < this.#maxWorkers && fresh.length < this.#concurrency
  }

  /** Whether this one may, given that there is room. */
  admits(call: Ticket, running: readonly Ticket[], now: number): boolean {
    const share = (fraction: number) => Math.max(1, Math.floor(this.#maxWorkers * fraction))
    const subject = this.#subjects.get(call.subject)
    if (subject === 'stuck') {
      const suspects = running.filter((other) => this.#subjects.get(other.subject) === 'stuck')
      return suspects.length < share(1 / 4) && running.length < share(1 / 2)
    }
    const script = this.#scripts.get(call.script)
    const stalled = running.some((other) => other.script === call.script && now - other.startedAt >= STALL_MS)
    if (stalled || script === 'stuck') return running.length < share(subject === 'healthy' ? 3 / 4 : 1 / 2)
    return script === 'healthy' || running.length < share(3 / 4)
  }

  record(call: Ticket, standing: Standing): void {
    remember(this.#scripts, call.script, standing)
    remember(this.#subjects, call.subject, standing)
  }
}

function remember(standings: Map<number, Standing>, key: number, standing: Standing): void {
  standings.set(key, standing)
  if (standings.size > REMEMBERED) standings.delete(standings.keys().next().value as number)
}
