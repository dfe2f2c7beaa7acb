import { types } from 'node:util'
import { contentsLabel, plain } from './contents.ts'
import { Label } from './label.ts'
import { Doubt, isObject, labelOf, marked, opaque, raw, Tracked, UnknownEscaped } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** Calls a function that was not compiled and has no model. Its result depends on all that it was given. */
export function callNative(t: Tracker, callee: object, self: unknown, args: readonly unknown[]): unknown {
  const receiver = raw(self)
  const result = cross(t, [self, ...args], isPure(t, callee), ([plainSelf, ...plainArgs]) =>
    Reflect.apply(callee as () => unknown, plainSelf, plainArgs),
  )
  // A hash or a URLSearchParams remembers what it is fed, even by a call that was skipped.
  if (args.length > 0 && (result instanceof Tracked || t.control !== Label.NONE) && accumulates(t, receiver)) {
    t.reshape(receiver, labelOf(result).join(t.control))
    t.ownShadow(receiver).sealed = true
  }
  return result
}

export function constructNative(t: Tracker, callee: object, args: readonly unknown[]): unknown {
  return cross(t, args, isPure(t, callee), (plainArgs) => Reflect.construct(callee as () => unknown, plainArgs))
}

/**
 * Runs code that sees only plain values. It is skipped when an input is unknown, unless it is `pure`: then it runs as
 * if missing fields were `undefined`, so that a later test has something to go on.
 */
export function cross(
  t: Tracker,
  inputs: readonly unknown[],
  pure: boolean,
  run: (inputs: unknown[]) => unknown,
): unknown {
  let label = Label.NONE
  let doubt = Doubt.None
  let hasCallback = false
  const values = inputs.map((input, index) => {
    if (!isObject(input)) return input
    const data = plain(t, input)
    const value = raw(data)
    if (data instanceof Tracked) {
      label = label.join(data.label)
      doubt = Math.max(doubt, data.doubt)
    }
    if (typeof value === 'function') hasCallback ||= index > 0
    else if (isObject(value)) {
      const inside = contentsLabel(t, value)
      if (inside.waiting) doubt = Doubt.Opaque
      label = label.join(inside)
    }
    return value
  })
  if (label.waiting) {
    t.risk = t.risk.join(label)
    if (hasCallback) t.guess(label)
    if (!pure || doubt > Doubt.Derived || (hasCallback && doubt > Doubt.Guessed)) {
      t.steered = label
      return opaque(label)
    }
  }

  const { ambient, control } = t
  const escaped = UnknownEscaped.label
  UnknownEscaped.label = t.ambient = Label.NONE
  // Callbacks get plain arguments, so what they write depends on the whole call.
  if (hasCallback) t.control = control.join(label.asControl())
  try {
    const before = t.control
    const result = run(values)
    // A generator may have stopped inside a branch.
    const lost = UnknownEscaped.label.join(t.ambient).join(t.control === before ? Label.NONE : t.control)
    if (lost.waiting) return opaque(label.join(lost))
    const all = label.join(lost).join(labelOf(result))
    return doubt > Doubt.Guessed ? new Tracked(result, all, Doubt.Derived) : marked(result, all)
  } catch (error) {
    const all = label.join(UnknownEscaped.label).join(t.ambient ?? Label.NONE)
    // The real value might not have failed.
    if (all.waiting) return doubt > Doubt.Guessed ? new Tracked(undefined, all, Doubt.Derived) : opaque(all)
    if (all !== Label.NONE && types.isNativeError(error)) t.thrown = { value: error, label: all, at: error }
    throw error
  } finally {
    t.steered = label
    t.ambient = ambient
    t.control = control
    UnknownEscaped.label = escaped
  }
}

function isPure(t: Tracker, callee: object): boolean {
  return t.realm.intrinsics.has(callee)
}

function accumulates(t: Tracker, receiver: unknown): receiver is object {
  if (typeof receiver !== 'object' || receiver === null || t.realm.intrinsics.has(receiver)) return false
  const prototype = Object.getPrototypeOf(receiver)
  if (prototype === null || Object.getPrototypeOf(prototype) === null || Array.isArray(prototype)) return false
  return !/^\[object (RegExp|Text(En|De)coder|Intl\..*|.*Generator)\]$/.test(Object.prototype.toString.call(receiver))
}
