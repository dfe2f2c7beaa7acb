import { types } from 'node:util'
import { assign } from './control.ts'
import { rescue, type Start } from './interrupt.ts'
import { Label } from './label.ts'
import type { Outcome } from './shadow.ts'
import { isUnknown, labelOf, marked, raw, storable, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** Keeps the provenance of what a promise resolves to, since the promise itself must hold the plain value. */
export class Resolution implements Outcome {
  #result: unknown

  readonly start: Start

  constructor(private readonly t: Tracker) {
    this.start = { control: t.control, writes: t.writes }
  }

  resolve(result: unknown): unknown {
    this.#result = result
    return storable(result)
  }

  restore(value: unknown): unknown {
    const result = this.#result
    return types.isPromise(raw(result)) || Object.is(raw(result), value) ? awaited(this.t, result, value) : value
  }
}

/** Gives `value`, which `operand` resolved to, its provenance. */
export function awaited(t: Tracker, operand: unknown, value: unknown): unknown {
  if (isUnknown(operand)) return operand
  const promise = raw(operand)
  if (promise === value) return operand
  const outcome = t.shadowOf(promise)?.outcome
  return marked(outcome === undefined ? value : outcome.restore(value), labelOf(operand))
}

export function beginAsync(t: Tracker): Resolution {
  return new Resolution(t)
}

export function returnAsync(t: Tracker, resolution: Resolution, value: unknown): unknown {
  t.outcome = resolution
  return resolution.resolve(assign(t, value))
}

export function failAsync(t: Tracker, resolution: Resolution, error: unknown): unknown {
  return returnAsync(t, resolution, rescue(t, error, resolution.start))
}

/** Just before `await`. The caller, which may go on now, picks the resolution up. */
export function suspend(t: Tracker, operand: unknown, resolution?: Resolution): unknown {
  t.control = Label.NONE
  t.outcome = resolution
  return isUnknown(operand) ? undefined : raw(operand)
}

/** Just after `await`. */
export function resume(t: Tracker, control: Label, operand: unknown, value: unknown): unknown {
  t.control = control
  const result = awaited(t, operand, value)
  if (isUnknown(result) && types.isPromise(raw(operand))) t.risk = t.risk.join(result.label)
  return result
}

/** Just before `yield`. */
export function yielding(t: Tracker, value: unknown): unknown {
  const result = assign(t, value)
  t.yielded = result instanceof Tracked ? result : undefined
  return t.give(result)
}

/** Just after `yield`. */
export function yielded(t: Tracker, control: Label, sent: unknown): unknown {
  t.control = control
  return sent
}
