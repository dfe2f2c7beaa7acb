import { types } from 'node:util'
import { shapeLabel } from './contents.ts'
import { Label } from './label.ts'
import { Doubt, isUnknown, labelOf, marked, raw, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** Applies `assign` or `touch` to everything that the branches of a test write, whichever of them runs. */
export type Marks = (() => void) | undefined

// A loop such as `while (i !== count)` never ends on a guess.
const MAX_GUESSED_ITERATIONS = 10_000
const MAX_GUESSED_TESTS = 50_000

/** The test of an `if` or `?:`. */
export function test(t: Tracker, value: unknown, marks?: Marks): boolean {
  return value instanceof Tracked ? Boolean(subject(t, value, marks)) : Boolean(value)
}

export function loopTest(t: Tracker, value: unknown, marks?: Marks): boolean {
  if (!test(t, value, marks)) return false
  return !labelOf(value).waiting || ++t.guessedIterations < MAX_GUESSED_ITERATIONS
}

/** The plain value that a `switch` or one of its cases compares. */
export function subject(t: Tracker, value: unknown, marks?: Marks): unknown {
  if (!(value instanceof Tracked)) return value
  const { label } = t.settle(value)
  t.guess(label)
  steer(t, label, marks)
  if (label.waiting && ++t.guessedTests > MAX_GUESSED_TESTS) throw new RangeError('a loop does not end on its guess')
  return value.value
}

/** Whether the right side of a short-circuiting operator runs. `=` is a default value. */
export function proceeds(t: Tracker, operator: '&&' | '||' | '??' | '=', left: unknown, marks?: Marks): boolean {
  const value = raw(left)
  const runs =
    operator === '&&' ? !!value : operator === '||' ? !value : operator === '??' ? value == null : value === undefined
  if (left instanceof Tracked) {
    const { label } = t.settle(left)
    if (!runs) t.guess(label)
    steer(t, label, runs ? undefined : marks)
  }
  return runs
}

/** The left side of a short-circuiting operator, as its result. */
export function kept(t: Tracker, left: unknown): unknown {
  if (!(left instanceof Tracked)) return left
  // Text or a number made from a missing field is no result, even when a test has seen it.
  return left.doubt === Doubt.Missing || typeof left.value === 'boolean' ? t.settle(left) : left
}

/** Whether `?.` stops. On a field that may still come it goes on, to learn the whole path that is waited for. */
export function isAbsent(t: Tracker, value: unknown): boolean {
  if (!(value instanceof Tracked)) return value === undefined || value === null
  return value.value == null && !t.settle(value).label.waiting
}

/** The result of an optional chain that stopped at `value`. */
export function nothing(t: Tracker, value: unknown): unknown {
  return value instanceof Tracked ? marked(undefined, t.settle(value).label) : undefined
}

/** Ends a conditional expression that began under `outer`. */
export function merge(t: Tracker, outer: Label, value: unknown): unknown {
  if (t.control === outer) return value
  const result = marked(value, t.control)
  t.control = outer
  return result
}

/** A value on its way into a variable. */
export function assign(t: Tracker, value: unknown): unknown {
  return t.control === Label.NONE ? value : marked(value, t.control)
}

/** Ends a call that was given a callback, which may have run too seldom. */
export function afterCallbacks(t: Tracker, result: unknown, marks: Marks): unknown {
  const control = t.control
  steer(t, t.steered, marks)
  t.control = control
  return result
}

export function steer(t: Tracker, label: Label, marks: Marks): void {
  if (label === Label.NONE) return
  t.control = t.control.join(label.asControl())
  try {
    marks?.()
  } catch (error) {
    // A variable that is not initialised yet needs no mark.
    if (!(types.isNativeError(error) && error.name === 'ReferenceError')) throw error
  }
}

/** What a loop over `iterable` depends on. */
export function enterLoop(t: Tracker, iterable: unknown, marks: Marks): void {
  const label = isUnknown(iterable) ? t.settle(iterable).label : shapeLabel(t, iterable)
  t.guess(label)
  steer(t, label, marks)
}
