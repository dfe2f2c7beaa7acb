import { assign, type Marks, steer } from './control.ts'
import { Label } from './label.ts'
import { listOf } from './literals.ts'
import { isUnknown, labelOf, marked, raw, storable, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'
import { remember } from './write.ts'

/** `return value` */
export function leave(t: Tracker, value: unknown): unknown {
  return t.give(assign(t, value))
}

/** Makes `arguments` safe to hand to native code. */
export function adoptArguments(t: Tracker, args: IArguments): void {
  for (let index = 0; index < args.length; index++) {
    const value: unknown = args[index]
    if (!(value instanceof Tracked)) continue
    args[index] = storable(value)
    remember(t, undefined, args, index, value)
  }
}

/** A rest parameter, from the other arguments by their index. */
export function restParameter(t: Tracker, args: object): unknown[] {
  return listOf(t, Object.values(args))
}

/** The parameter of a setter. */
export function received(t: Tracker, value: unknown): unknown {
  return t.received(value)
}

/** `throw value`. The place is noted here, as a value that is no Error has none. */
export function raise(t: Tracker, value: unknown, marks?: Marks): unknown {
  if (t.control.waiting) steer(t, t.control, marks)
  const at = new Error()
  const thrown = isUnknown(value)
    ? new t.realm.global.Error('an error made from a value that is not known yet')
    : raw(value)
  const earlier = t.thrown !== undefined && t.thrown.value === thrown ? t.thrown.label : Label.NONE
  const label = labelOf(value).join(t.shadowOf(thrown)?.shape ?? Label.NONE)
  t.thrown = { value: thrown, label: label.join(earlier), at }
  return thrown
}

/** The start of a `catch` clause whose `try` began under `outer`. */
export function caught(t: Tracker, outer: Label, error: unknown): unknown {
  const label = t.thrown !== undefined && t.thrown.value === error ? t.thrown.label : Label.NONE
  const decided = t.failure !== undefined && t.failure.error === error ? t.failure.control : Label.NONE
  t.control = outer.join(t.control).join(decided).join(label.asControl())
  return marked(error, label)
}

/** Before a read that only the language can do: of a private member, or through `super`. */
export function open(t: Tracker, object: unknown): unknown {
  t.returned = undefined
  return raw(object)
}

/** After such a read. */
export function close(t: Tracker, object: unknown, value: unknown): unknown {
  return marked(t.take(value), labelOf(object))
}

/** A value on its way into a global variable, or a member of `super`. */
export function release(t: Tracker, value: unknown, global = false): unknown {
  if (global) t.realm.dirty = true
  const result = assign(t, value)
  t.incoming = result instanceof Tracked ? result : undefined
  return storable(result)
}
