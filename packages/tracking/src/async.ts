import { types } from 'node:util'
import { assign } from './control.ts'
import { type Flow, START } from './flow.ts'
import { rescue, type Start, startOf } from './interrupt.ts'
import type { Outcome } from './shadow.ts'
import { isUnknown, labelOf, marked, raw, storable } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** Keeps the label of what a promise resolves to, since the promise itself must hold the plain value. */
export class Resolution implements Outcome {
  readonly start: Start
  #result: unknown
  #callersFlow: Flow

  constructor(private readonly t: Tracker) {
    this.start = startOf(t)
    this.#callersFlow = t.flow
  }

  resolve(result: unknown): unknown {
    this.#result = result
    return storable(result)
  }

  restore(value: unknown): unknown {
    const result = this.#result
    return types.isPromise(raw(result)) || Object.is(raw(result), value) ? awaited(this.t, result, value) : value
  }

  /** The function stops running. The first time its caller goes on, and after that the event loop does. */
  pause(): void {
    this.t.promise(this)
    this.t.restore(this.#callersFlow)
    this.#callersFlow = START
  }
}

/** Gives `value`, which `operand` resolved to, its label. */
export function awaited(t: Tracker, operand: unknown, value: unknown): unknown {
  if (isUnknown(operand)) return operand
  const promise = raw(operand)
  if (promise === value) return operand
  const outcome = t.shadowOf(promise)?.outcome
  return marked(outcome === undefined ? value : outcome.restore(value), labelOf(operand))
}

export function beginAsync(t: Tracker): Resolution {
  t.tasks.start()
  return new Resolution(t)
}

export function returnAsync(t: Tracker, resolution: Resolution, value: unknown, isCall = false): unknown {
  if (isCall) t.tasks.awaitsResult(raw(value))
  return resolution.resolve(assign(t, value))
}

export function failAsync(t: Tracker, resolution: Resolution, error: unknown): unknown {
  return returnAsync(t, resolution, rescue(t, error, resolution.start))
}

/** Just before `await`. With `isCall`, nothing has run since the operand was started. */
export function suspend(t: Tracker, operand: unknown, resolution?: Resolution, isCall = false): unknown {
  if (isCall) t.tasks.awaitsResult(raw(operand))
  if (t.flow.attempt !== undefined) t.tasks.awaitsInTry()
  if (resolution === undefined) t.restore(START)
  else resolution.pause()
  return isUnknown(operand) ? undefined : raw(operand)
}

/** Just after `await`. */
export function resume(t: Tracker, operand: unknown, flow: Flow, value: unknown): unknown {
  t.restore(flow)
  const result = awaited(t, operand, value)
  // The promise might have been rejected.
  if (types.isPromise(raw(operand))) t.risk(labelOf(operand))
  return result
}

/** Just before `yield`. */
export function yielding(t: Tracker, value: unknown): unknown {
  const result = assign(t, value)
  t.offer(result)
  return t.give(result)
}

/** Just after `yield`. */
export function yielded(t: Tracker, flow: Flow, sent: unknown): unknown {
  t.restore({ control: flow.control.join(t.flow.control), attempt: flow.attempt ?? t.flow.attempt })
  return sent
}
