import { type Doubts, here, type Spot, type Whereabouts } from './doubts.ts'
import { Label } from './label.ts'
import { REASONS } from './reasons.ts'

/**
 * The work that a script starts for later: async calls, timers and promise callbacks. A survey takes its region to run
 * with nothing in between. That holds across an `await` only if the script never has two things under way, which is
 * known at the end of the pass.
 */
export class Tasks {
  #started = 0
  #awaitedAtOnce = 0
  #latest: unknown
  #risked = Label.NONE
  #awaits: { label: Label; where: Whereabouts } | undefined
  #handler: Whereabouts | undefined
  #awaitInTry: Whereabouts | undefined

  start(): void {
    this.#started++
  }

  /** A call has just returned. If its function is async, this is its promise. */
  returned(promise: unknown): void {
    this.#latest = promise
  }

  /** The script awaits the result of the call that it has just made. */
  awaitsResult(promise: unknown): void {
    if (promise !== undefined && promise === this.#latest) this.#awaitedAtOnce++
    this.#latest = undefined
  }

  /** A region that rests on `label` has an `await`. */
  surveyedAwait(label: Label, spot: Spot | undefined): void {
    this.#awaits = { label: label.join(this.#awaits?.label ?? Label.NONE), where: this.#awaits?.where ?? here(spot) }
  }

  /** Code ran that might have thrown if the fields in `label` were otherwise. */
  risked(label: Label): void {
    this.#risked = this.#risked.join(label)
  }

  /** All that has been risked so far. */
  get risks(): Label {
    return this.#risked
  }

  /** The script handles a rejection with a callback. */
  handlesRejection(): void {
    this.#handler ??= here()
  }

  /** The script awaits inside a `try`, which may catch the error of work that started outside it. */
  awaitsInTry(): void {
    this.#awaitInTry ??= here()
  }

  conclude(doubts: Doubts): void {
    // The call of compose() is the one that the script does not await.
    const isConcurrent = this.#started > this.#awaitedAtOnce + 1
    if (isConcurrent && this.#awaits)
      doubts.freeze(this.#awaits.label, REASONS.concurrent, undefined, this.#awaits.where)
    const handler = this.#handler ?? (isConcurrent ? this.#awaitInTry : undefined)
    if (handler) doubts.freeze(this.#risked, REASONS.rejection, undefined, handler)
  }
}
