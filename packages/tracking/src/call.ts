import { types } from 'node:util'
import { plain } from './contents.ts'
import { Label } from './label.ts'
import { constructors, models } from './models/registry.ts'
import { callNative, constructNative } from './native.ts'
import { derived, Handle, isObject, isUnknown, labelOf, marked, opaque, raw, storable, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'
import { materialize } from './write.ts'

/** Ends the text of every compiled function and class. Only those may be given tracked arguments. */
export const COMPILED_MARK = '/*~*/}'

const LIST_METHODS = /^(map|flatMap|filter|forEach|find(Last)?(Index)?|some|every|reduce|join|flat|(toS|s)ort(ed)?)$/

/** `self.callee(...args)`. `name` is how the script spells the callee. */
export function call(t: Tracker, callee: unknown, self: unknown, args: unknown[], name?: string): unknown {
  const target = raw(callee)
  if (typeof target !== 'function' || isUnknown(callee)) return callNothing(t, callee, self, args, name)
  t.steered = Label.NONE
  const model = models.get(target)
  if (model !== undefined) return model(t, self, args, target as () => unknown)
  const host = t.shadows.get(target)?.host
  if (host === undefined && !isCompiled(target)) return marked(callNative(t, target, self, args), labelOf(callee))

  const { ambient, control, guessedInCall } = t
  const label = labelOf(callee)
  if (label !== Label.NONE) {
    t.guess(label)
    t.control = control.join(label.asControl())
  }
  t.ambient = t.returned = t.outcome = undefined
  t.guessedInCall = Label.NONE
  try {
    if (host !== undefined) {
      if (host.call === undefined) throw notAFunction(t, name)
      return marked(host.call(args), label)
    }
    const result = t.take(Reflect.apply(target, raw(self), args))
    if (t.outcome !== undefined && types.isPromise(result)) t.ownShadow(result).outcome = t.outcome
    return marked(result, label)
  } finally {
    t.outcome = undefined
    // Whatever the callee guessed may have kept it from running a callback.
    t.steered = t.guessedInCall
    t.guessedInCall = guessedInCall.join(t.guessedInCall)
    t.ambient = ambient
    t.control = control
  }
}

/** `new callee(...args)` */
export function construct(t: Tracker, callee: unknown, args: unknown[], name?: string): unknown {
  if (isUnknown(callee)) return opaque(callee.label)
  const target = raw(callee)
  if (typeof target !== 'function') throw t.typeError(`${name ?? 'The value'} is not a constructor`)
  const model = constructors.get(target)
  if (model !== undefined) return model(t, undefined, args, target as () => unknown)
  if (!isCompiled(target)) return marked(constructNative(t, target, args), labelOf(callee))
  const control = t.control
  try {
    return marked(Reflect.construct(target, args), labelOf(callee))
  } finally {
    t.control = control
  }
}

/** The arguments of `super(…)`, in the form that the parent class can take. */
export function superArguments(_t: Tracker, parent: unknown, args: unknown[]): unknown[] {
  return isObject(parent) && isCompiled(parent) ? args : args.map((arg) => (isUnknown(arg) ? undefined : raw(arg)))
}

/** A native parent keeps its arguments where they cannot be followed, so they bear on the whole instance. */
export function superCalled(t: Tracker, parent: unknown, args: unknown[], instance: object): object {
  if (isObject(parent) && isCompiled(parent)) return instance
  for (const arg of args) {
    if (labelOf(arg) === Label.NONE) continue
    t.reshape(instance, labelOf(arg))
    t.ownShadow(instance).sealed = true
  }
  return instance
}

/** Calls a function that a built-in was given. */
export function callBack(t: Tracker, callback: unknown, self: unknown, args: unknown[]): unknown {
  return call(t, callback, self, args, 'The callback')
}

export function isCompiled(callee: object): boolean {
  return Function.prototype.toString.call(callee).endsWith(COMPILED_MARK)
}

function callNothing(t: Tracker, callee: unknown, self: unknown, args: unknown[], name: string | undefined): unknown {
  if (callee instanceof Handle && self instanceof Handle && (callee.key === 'push' || callee.key === 'unshift')) {
    const list = materialize(t, self, true) as unknown[]
    return call(t, list[callee.key], self, args, name)
  }
  if (!(callee instanceof Tracked) || !callee.label.waiting) throw notAFunction(t, name)

  // The method's name is no part of the field's path.
  const receiver = plain(t, self)
  const unknown = isUnknown(receiver) ? receiver : callee
  if (LIST_METHODS.test(name?.slice(name.lastIndexOf('.') + 1) ?? '')) t.hint(unknown, 'list')
  t.steered = Label.NONE
  if (unknown !== receiver) t.guess(unknown.label)
  if (args.some((arg) => typeof storable(arg) === 'function')) {
    t.steered = t.settle(unknown).label
    t.guess(t.steered)
  }
  return derived(
    unknown,
    args.reduce<Label>((label, arg) => label.join(labelOf(arg)), Label.NONE),
  )
}

function notAFunction(t: Tracker, name: string | undefined): Error {
  return t.typeError(`${name ?? 'The value'} is not a function`)
}
