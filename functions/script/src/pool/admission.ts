import { LRUCache } from 'lru-cache'

const LEAST_STALL_MS = 100
const MOST_STALL_MS = 1000
/** What a worker that has just started gets through, on a busy core. */
const COLD_BYTES_PER_MS = 5000
/** How much longer a call of a troubled script must have waited to go before another. */
const HANDICAP_MS = 10_000
const REMEMBERED = 20_000

export interface Ticket {
  /** A hash of the script. */
  readonly script: number
  /** A hash of the script and the XR, as a script may be stuck for one XR and fine for the next. */
  readonly subject: number
  readonly request: { readonly length: number }
  readonly queuedAt: number
  startedAt: number
}

/**
 * Whether a call has run so long that it no longer counts against the cores, and others get a worker beside it. A large
 * request gets longer. Otherwise a burst of them would start worker after worker, each cold and slowing the rest.
 */
export function hasStalled({ request, startedAt }: Ticket, now: number): boolean {
  return now - startedAt >= Math.min(LEAST_STALL_MS + request.length / COLD_BYTES_PER_MS, MOST_STALL_MS)
}

type Standing = 'healthy' | 'stuck'

/**
 * Decides whether a call may start now. A running script cannot be paused, so workers are kept free by record
 * instead: the more reason there is to think that a call will get stuck, the emptier the pool must be for it to start.
 */
export class Admission {
  readonly #maxWorkers: number
  readonly #concurrency: number
  readonly #scripts = new LRUCache<number, Standing>({ max: REMEMBERED })
  readonly #subjects = new LRUCache<number, Standing>({ max: REMEMBERED })

  constructor(maxWorkers: number, cores: number) {
    this.#maxWorkers = maxWorkers
    this.#concurrency = Math.min(cores, Math.ceil(maxWorkers / 2))
  }

  /** Whether any call could start. */
  hasRoom(running: readonly Ticket[], now: number): boolean {
    const fresh = running.filter((call) => !hasStalled(call, now))
    return running.length < this.#maxWorkers && fresh.length < this.#concurrency
  }

  /** The call to start next: the oldest that may, with those of troubled scripts held back a while. */
  next<T extends Ticket>(waiting: readonly T[], running: readonly Ticket[], now: number): T | undefined {
    let troubled: T | undefined
    for (const call of waiting) {
      if (troubled && call.queuedAt > troubled.queuedAt + HANDICAP_MS) break
      if (!this.admits(call, running, now)) continue
      if (!this.#isTroubled(call, running, now)) return call
      troubled ??= call
    }
    return troubled
  }

  /** Whether this one may, given that there is room. */
  admits(call: Ticket, running: readonly Ticket[], now: number): boolean {
    const share = (fraction: number) => Math.max(1, Math.floor(this.#maxWorkers * fraction))
    const subject = this.#subjects.get(call.subject)
    if (subject === 'stuck') {
      const suspects = running.filter((other) => this.#subjects.get(other.subject) === 'stuck')
      return suspects.length < share(1 / 4) && running.length < share(1 / 2)
    }
    if (this.#isTroubled(call, running, now)) return running.length < share(subject === 'healthy' ? 3 / 4 : 1 / 2)
    return this.#scripts.get(call.script) === 'healthy' || running.length < share(3 / 4)
  }

  record(call: Ticket, standing: Standing): void {
    this.#scripts.set(call.script, standing)
    this.#subjects.set(call.subject, standing)
  }

  #isTroubled({ script }: Ticket, running: readonly Ticket[], now: number): boolean {
    if (this.#scripts.get(script) === 'stuck') return true
    return running.some((other) => other.script === script && hasStalled(other, now))
  }
}
