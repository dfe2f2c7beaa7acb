import { types } from 'node:util'
import { here } from './doubts.ts'
import type { Attempt, Region } from './flow.ts'
import { Label } from './label.ts'
import { REASONS, type Reason } from './reasons.ts'
import { isUnknown, labelOf, marked, opaque, raw, type Tracked, UnknownEscaped } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** How a function began, to tell later what it had guessed and written by the time it failed. */
export interface Start {
  readonly control: Label
  readonly writes: number
  /** A `try` of the script will get its error. */
  readonly isCaught: boolean
}

export function startOf(t: Tracker): Start {
  return { control: t.control, writes: t.writes, isCaught: t.flow.attempt !== undefined }
}

/** The part of `label` that failing would keep from ever changing: missing fields, and the readiness of what is new. */
export function guessesIn(label: Label): Label {
  return label
    .hardened()
    .map(({ source, state }) =>
      state === 'waiting' || (state === 'flapping' && source.owner.isNew) ? source.label('waiting', true) : Label.NONE,
    )
}

/** Notes an error that the guesses in `label` led to. The pass goes on, frozen. */
export function interrupt(t: Tracker, error: unknown, label: Label, midway: boolean, reason?: Reason): void {
  t.guess(label)
  freezeAt(t, error, label, reason)
  t.doubts.interruptions.push({ error, label, midway })
}

/**
 * The result of a function that threw. A library that checks its arguments throws at a guessed `undefined`, and failing
 * for that would keep the source from ever being created. So an error that a guess led to makes the result unknown.
 */
export function rescue(t: Tracker, error: unknown, start: Start): Tracked {
  const { control, label, at } = t.noteThrow(error, error instanceof UnknownEscaped ? error.label : Label.NONE)
  const cause = guessesIn(control.without(start.control).join(label))
  // No value leads to a name that is not defined.
  if (!cause.waiting || (types.isNativeError(error) && error.name === 'ReferenceError')) throw error
  if (start.isCaught) {
    // No survey has seen the rest of the function that it ends.
    freezeAt(t, error, cause)
    throw error
  }
  interrupt(t, error, cause, at === undefined && t.writes !== start.writes)
  return opaque(cause)
}

/** An error that fails the pass even if the script catches it: to go on would silently leave out what was refused. */
export function refusal(t: Tracker, problem: string | Error): Error {
  const error = typeof problem === 'string' ? t.typeError(problem) : problem
  t.noteThrow(error)
  t.doubts.refusals.push(error)
  return error
}

/** The first refusal that the script caught. One that a guess led to only freezes the pass, as any error does. */
export function caughtRefusal(t: Tracker): { error: unknown } | undefined {
  for (const error of t.doubts.refusals) {
    if (t.doubts.interruptions.some((interruption) => interruption.error === error)) continue
    const { control, label } = t.noteThrow(error)
    const cause = guessesIn(control.join(label))
    if (!cause.waiting) return { error }
    interrupt(t, error, cause, true)
  }
  return undefined
}

/** `throw value`. The place is noted here, as a value that is no Error has none. `rest` is the code that it skips. */
export function raise(t: Tracker, value: unknown, rest?: Region): unknown {
  if (t.control.unsure) rest?.(t.control.only('waiting', 'flapping', 'assumed'))
  const thrown = isUnknown(value)
    ? new t.realm.global.Error('an error made from a value that is not known yet')
    : raw(value)
  t.noteThrow(thrown, labelOf(value).join(t.shadowOf(thrown)?.shape ?? Label.NONE), new Error())
  return thrown
}

/** The start of a `try` that has a `catch`. */
export function attempt(t: Tracker, region?: Region): Attempt {
  const entry = t.flow
  const started = { entry, region, risk: entry.attempt?.risk ?? Label.NONE }
  t.restore({ control: entry.control, attempt: started })
  return started
}

/** The end of its block, however that is reached. */
export function attempted(t: Tracker, started: Attempt): void {
  // A `return` has gone back to the caller's flow already.
  if (t.flow.attempt === started) endAttempt(t, started)
}

function endAttempt(t: Tracker, { entry, risk }: Attempt): void {
  t.restore({ control: entry.control.join(t.flow.control).join(risk), attempt: entry.attempt })
}

/** The start of a `catch` clause, or of a callback for a rejection. */
export function caught(t: Tracker, error: unknown, started?: Attempt): unknown {
  if (started !== undefined) endAttempt(t, started)
  const { label, control, at } = t.noteThrow(error, error instanceof UnknownEscaped ? error.label : Label.NONE)
  // A `throw` surveys the code that it skips. An error of the language does not.
  if (at === undefined && started) freezeAt(t, error, control.join(label.asControl()).without(started.entry.control))
  t.steer(control.join(label))
  return marked(error, label)
}

function freezeAt(t: Tracker, error: unknown, label: Label, reason: Reason = REASONS.error): void {
  const trace = t.thrown(error)?.at ?? (types.isNativeError(error) ? error : undefined)
  t.doubts.freeze(label, reason, undefined, trace ? { spot: undefined, trace } : here())
}

/** Ends a `finally` block that could overturn a pending jump. `before` is the latest guess at its start. */
export function finalized(t: Tracker, before: unknown): void {
  const { latest } = t.doubts
  if (latest !== undefined && latest !== before) t.doubts.freeze(latest.label, REASONS.finally)
}
