import type { Flow, Region } from './flow.ts'
import { Label } from './label.ts'
import { Absent, labelOf, marked, Nulled, raw, Standing, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

// A loop such as `while (i !== count)` never ends on a guess.
const MAX_GUESSED_ROUNDS = 10_000

/** Every test comes here: its region is surveyed, and what then runs of it is steered by `label`. */
export function branch(t: Tracker, label: Label, region: Region, outcome?: boolean): void {
  if (label === Label.NONE) return
  if (label.unsure) t.doubts.addTested(label)
  t.risk(label)
  const uncovered = region === undefined ? Label.NONE : t.uncovered(label)
  if (uncovered !== Label.NONE) region?.(uncovered, outcome)
  t.steer(label)
}

/** The test of an `if` or `?:`. */
export function test(t: Tracker, value: unknown, region?: Region): boolean {
  return value instanceof Tracked ? Boolean(subject(t, value, region)) : Boolean(value)
}

export function loopTest(t: Tracker, value: unknown, region?: Region): boolean {
  if (!test(t, value, region)) return false
  return !labelOf(value).waiting || t.countGuess() < MAX_GUESSED_ROUNDS
}

/** The plain value that a `switch` or one of its cases compares. */
export function subject(t: Tracker, value: unknown, region?: Region): unknown {
  if (!(value instanceof Tracked)) return value
  const { label } = t.settle(value)
  t.guess(label)
  branch(t, label, region, Boolean(value.value))
  if (label.waiting) t.countGuess()
  return value.value
}

/** Whether the right side of a short-circuiting operator runs. `=` is a default value. */
export function proceeds(t: Tracker, operator: '&&' | '||' | '??' | '=', left: unknown, region?: Region): boolean {
  const value = raw(left)
  const runs =
    operator === '&&' ? !!value : operator === '||' ? !value : operator === '??' ? value == null : value === undefined
  if (left instanceof Tracked) {
    const { label } = t.settle(left)
    if (!runs) t.guess(label)
    // What runs gets its edge from the flow, so a known test needs no survey then.
    branch(t, label, runs && !label.unsure ? undefined : region)
  }
  return runs
}

/** The left side of a short-circuiting operator, as its result. */
export function kept(t: Tracker, left: unknown): unknown {
  if (!(left instanceof Tracked)) return left
  // Text or a number made from a missing field is no result, even when a test has seen it.
  return left.standing === Standing.Missing || typeof left.value === 'boolean' ? t.settle(left) : left
}

/**
 * Whether `?.` stops. On a field that may still come it goes on, to learn the whole path that is waited for. There is a
 * `region` if the rest of the chain has effects.
 */
export function isAbsent(t: Tracker, value: unknown, region?: Region): boolean {
  if (!(value instanceof Tracked)) return value === undefined || value === null
  if (value.value != null && (region === undefined || !value.label.unsure)) return false
  const { label } = t.settle(value)
  const stops = value.value == null && !label.waiting
  if (region !== undefined && (stops || label.unsure)) branch(t, label, region)
  return stops
}

/** The result of an optional chain that stopped at `value`. */
export function nothing(t: Tracker, value: unknown): unknown {
  if (value instanceof Absent) return value
  if (value instanceof Nulled) return new Absent(value.parent, value.key, t.settle(value).label)
  return value instanceof Tracked ? marked(undefined, t.settle(value).label) : undefined
}

/** Ends a conditional expression that began under `outer`. */
export function merge(t: Tracker, outer: Flow, value: unknown): unknown {
  if (t.flow === outer) return value
  const result = marked(value, t.flow.control)
  t.restore(outer)
  return result
}

/** A value on its way into a variable. */
export function assign(t: Tracker, value: unknown): unknown {
  return marked(value, t.control)
}
