import { assign } from './control.ts'
import type { Flow } from './flow.ts'
import { Gap, listOf, remember } from './slots.ts'
import { isObject, labelOf, marked, raw, storable, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** `return value`. A function whose tests reach to its end gives the flow that it began in. */
export function leave(t: Tracker, value: unknown, entry?: Flow, newTarget?: object): unknown {
  const result = newTarget !== undefined && !isObject(raw(value)) ? raw(value) : t.give(assign(t, value))
  if (entry !== undefined) t.restore(entry)
  return result
}

/** Makes `arguments` safe to hand to native code. */
export function adoptArguments(t: Tracker, args: IArguments): void {
  for (let index = 0; index < args.length; index++) {
    const value: unknown = args[index]
    if (!(value instanceof Tracked)) continue
    if (value instanceof Gap) t.reshape(args, value.label)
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
  return t.claim(value)
}

/** Before a read that only the language can do: of a private member, or through `super`. */
export function open(t: Tracker, object: unknown): unknown {
  t.take(undefined)
  return raw(object)
}

/** After such a read. */
export function close(t: Tracker, object: unknown, value: unknown): unknown {
  return marked(t.take(value), labelOf(object))
}

/** A value on its way into a global variable, or a member of `super`. */
export function release(t: Tracker, value: unknown, global = false): unknown {
  if (global) t.realm.dirty = true
  return t.offer(assign(t, value))
}
