import { types } from 'node:util'
import { contentsLabel, plain } from './contents.ts'
import { rescue } from './interrupt.ts'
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
  const host = t.shadows.get(target)?.host
  const model = host === undefined ? models.get(target) : undefined
  if (model !== undefined) return model(t, self, args, target as () => unknown)
  if (host === undefined && callee === target && isPlainCall(t, target, self, args))
    return Reflect.apply(target, self, args)
  if (host === undefined && !isCompiled(target)) return marked(callNative(t, target, self, args), labelOf(callee))

  const { ambient, control, guessedInCall, unseen, writes } = t
  const label = labelOf(callee)
  if (label !== Label.NONE) {
    t.guess(label)
    t.control = control.join(label.asControl())
  }
  t.ambient = t.returned = t.outcome = undefined
  t.guessedInCall = t.unseen = Label.NONE
  const entry = t.control
  try {
    if (host !== undefined) {
      if (host.call === undefined) throw notAFunction(t, name)
      return marked(host.call(args), label)
    }
    const result = t.take(Reflect.apply(target, raw(self), args))
    if (t.outcome !== undefined && types.isPromise(result)) {
      t.ownShadow(result).outcome = t.outcome
      t.ownShadow(result).membership = t.guessedInCall.asControl()
    }
    return marked(t.unseen === Label.NONE ? result : doubted(t, result, args), label)
  } catch (error) {
    return rescue(t, error, { control: entry, writes })
  } finally {
    t.unseen = unseen.join(t.unseen)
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
  const { control, writes } = t
  try {
    return marked(Reflect.construct(target, args), labelOf(callee))
  } catch (error) {
    return rescue(t, error, { control, writes })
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
    const label = contentsLabel(t, arg)
    if (label === Label.NONE) continue
    t.reshape(instance, label)
    t.ownShadow(instance).sealed = true
  }
  return instance
}

/** Calls a function that a built-in was given. */
export function callBack(t: Tracker, callback: unknown, self: unknown, args: unknown[]): unknown {
  return call(t, callback, self, args, 'The callback')
}

function isCompiled(callee: object): boolean {
  return Function.prototype.toString.call(callee).endsWith(COMPILED_MARK)
}

/** A built-in given nothing that could be tracked or hold something that is, as in `Math.floor(1.5)`. */
function isPlainCall({ realm: { intrinsics } }: Tracker, callee: object, self: unknown, args: unknown[]): boolean {
  return !args.some(isObject) && (!isObject(self) || intrinsics.has(self)) && intrinsics.has(callee)
}

/** The result of a call that skipped code which is not in sight. */
function doubted(t: Tracker, result: unknown, args: unknown[]): unknown {
  const value = raw(result)
  const shadow = t.shadowOf(value)
  if (shadow?.host !== undefined) return result
  // As with merge(target, source), whose result is often ignored.
  if (isObject(value) && raw(args[0]) === value) t.reshape(value, t.unseen)
  return marked(result, t.unseen)
}

function callNothing(t: Tracker, callee: unknown, self: unknown, args: unknown[], name: string | undefined): unknown {
  if (callee instanceof Handle && self instanceof Handle && (callee.key === 'push' || callee.key === 'unshift')) {
    const list = materialize(t, self, true) as unknown[]
    return call(t, list[callee.key], marked(list, self.writeLabel), args, name)
  }
  if (!(callee instanceof Tracked) || !callee.label.waiting) throw notAFunction(t, name)

  // The method's name is no part of the field's path.
  const receiver = plain(t, self)
  const unknown = isUnknown(receiver) ? receiver : callee
  if (LIST_METHODS.test(name?.slice(name.lastIndexOf('.') + 1) ?? '')) t.hint(unknown, 'list')
  t.steered = Label.NONE
  t.risk = t.risk.join(unknown.label)
  if (unknown !== receiver) {
    t.guess(unknown.label)
    t.unseen = t.unseen.join(unknown.label.asControl())
  }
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
