import { types } from 'node:util'
import { type Marks, steer } from './control.ts'
import { Label } from './label.ts'
import { opaque, type Tracked, UnknownEscaped } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** How a function began, to tell later what it had guessed and written by the time it failed. */
export interface Start {
  readonly control: Label
  readonly writes: number
}

/**
 * The result of a function that threw. A library that checks its arguments throws at a guessed `undefined`, and failing
 * for that would keep the source from ever being created. So an error that a guess led to makes the result unknown.
 */
export function rescue(t: Tracker, error: unknown, start: Start): Tracked {
  const thrown = t.thrown !== undefined && t.thrown.value === error ? t.thrown.label : Label.NONE
  const escaped = error instanceof UnknownEscaped ? error.label : Label.NONE
  const cause = t.control
    .without(start.control)
    .join(thrown)
    .join(escaped)
    .map(({ source, state }) => (state === 'waiting' ? source.label(state, true) : Label.NONE))
  // No value leads to a name that is not defined.
  if (!cause.waiting || (types.isNativeError(error) && error.name === 'ReferenceError')) {
    if (t.failure?.error !== error) t.failure = { error, control: t.control }
    throw error
  }
  t.guess(cause)
  t.rescued = { error, cause }
  if (t.writes !== start.writes) t.interruptions.push(t.rescued)
  return opaque(cause)
}

/** Before a call in a `try`. */
export function attempt(t: Tracker): Label {
  const outer = t.risk
  t.risk = Label.NONE
  return outer
}

/** After it. If it might have thrown, given what is missing, then the rest of the `try` runs on a guess. */
export function attempted(t: Tracker, outer: Label, result: unknown, marks?: Marks): unknown {
  const { risk } = t
  if (risk.waiting) {
    t.guess(risk)
    steer(t, risk, marks)
  }
  t.risk = outer
  return result
}
