import { types } from 'node:util'
import { isCompiled } from './compiled.ts'
import { contentsLabel, plain } from './contents.ts'
import { rescue, startOf } from './interrupt.ts'
import { Label } from './label.ts'
import { doubtCandidates } from './marks.ts'
import { constructors, models } from './models/registry.ts'
import { callNative, constructNative } from './native.ts'
import { REASONS } from './reasons.ts'
import type { Host } from './shadow.ts'
import { Gap } from './slots.ts'
import { surveyCall, surveyMethod } from './survey/calls.ts'
import { onlyReads } from './survey/listed.ts'
import { derived, Handle, isObject, isUnknown, labelOf, marked, opaque, raw, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'
import { materialize } from './write.ts'

const MAX_PARAMETERS = 64
const LIST_METHODS = /^(map|flatMap|filter|forEach|find(Last)?(Index)?|some|every|reduce|join|flat|(toS|s)ort(ed)?)$/

/** `self.callee(...args)`. `name` is how the script spells the callee, and `key` the method's name. */
export function call(
  t: Tracker,
  callee: unknown,
  self: unknown,
  args: unknown[],
  name?: string,
  key?: string,
): unknown {
  const target = raw(callee)
  if (typeof target !== 'function' || isUnknown(callee)) return callNothing(t, callee, self, args, name, key)
  const label = labelOf(callee).softened()
  const host = t.shadows.get(target)?.host
  if (host !== undefined) {
    if (host.call === undefined) throw notAFunction(t, name)
    if (label.unsure) doubtCandidates(t, t.uncovered(label))
    return run(t, label, () => callHost(t, host, args))
  }
  const model = t.models.get(target) ?? models.get(target)
  if (model !== undefined) {
    // The receiver could be another object.
    const picked = labelOf(self).softened()
    if (picked.unsure && typeof raw(self) === 'object') surveyCall(t, picked, target, self, args)
    return model(t, self, args, target as () => unknown)
  }
  if (callee === target && isPlainCall(t, target, self, args)) return Reflect.apply(target, self, args)
  if (!isCompiled(target)) return marked(callNative(t, target, self, args), label)
  // `this` is always a plain value, so what picked it bears on the whole call.
  const picked = label.join(labelOf(self).softened())
  if (picked.unsure) t.doubts.freeze(t.uncovered(picked), REASONS.indirectCall)
  return run(t, picked, () => {
    const result = t.take(Reflect.apply(target, raw(self), spanned(args)))
    const outcome = t.takeOutcome()
    const isAsync = outcome !== undefined && types.isPromise(result)
    if (isAsync) t.ownShadow(result).outcome = outcome
    t.tasks.returned(isAsync ? result : undefined)
    return result
  })
}

/** `new callee(...args)` */
export function construct(t: Tracker, callee: unknown, args: unknown[], name?: string): unknown {
  const label = labelOf(callee)
  if (label.unsure) t.doubts.freeze(t.uncovered(label), REASONS.indirectCall)
  if (isUnknown(callee)) return opaque(label)
  const target = raw(callee)
  if (typeof target !== 'function') throw t.typeError(`${name ?? 'The value'} is not a constructor`)
  const model = constructors.get(target)
  if (model !== undefined) return model(t, undefined, args, target as () => unknown)
  if (!isCompiled(target)) return marked(constructNative(t, target, args), label)
  return run(t, label, () => Reflect.construct(target, spanned(args)))
}

/** The arguments of `super(…)`, in the form that the parent class can take. */
export function superArguments(_t: Tracker, parent: unknown, args: unknown[]): unknown[] {
  return isObject(parent) && isCompiled(parent)
    ? spanned(args)
    : args.map((arg) => (isUnknown(arg) ? undefined : raw(arg)))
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

/** Runs a call of compiled code or of the API, whose callee came from the fields in `label`. */
function run(t: Tracker, label: Label, body: () => unknown): unknown {
  const start = startOf(t)
  t.guess(label)
  try {
    return marked(t.enter(body, label), label)
  } catch (error) {
    return rescue(t, error, start)
  }
}

function callHost(t: Tracker, host: Host, args: unknown[]): unknown {
  try {
    return host.call?.(args)
  } catch (error) {
    // It may have refused an argument that a guess picked.
    for (const arg of args) if (labelOf(arg).waiting && !isUnknown(arg)) t.noteThrow(error, labelOf(arg).asControl())
    throw error
  }
}

/** A spread of unknown length could reach any parameter, so each gets an unknown. */
function spanned(args: unknown[]): unknown[] {
  const gap = args.find((arg) => typeof arg === 'object' && arg instanceof Gap)
  return gap === undefined ? args : [...args, ...Array(MAX_PARAMETERS).fill(gap)]
}

/** A built-in given nothing that could be tracked or hold something that is, as in `Math.floor(1.5)`. */
function isPlainCall(t: Tracker, callee: object, self: unknown, args: unknown[]): boolean {
  const { intrinsics } = t.realm
  return (
    !args.some(isObject) && intrinsics.has(callee) && (!isObject(self) || (intrinsics.has(self) && onlyReads(callee)))
  )
}

function callNothing(
  t: Tracker,
  callee: unknown,
  self: unknown,
  args: unknown[],
  name?: string,
  key?: string,
): unknown {
  if (callee instanceof Handle && self instanceof Handle && (callee.key === 'push' || callee.key === 'unshift')) {
    const list = materialize(t, self, true) as unknown[]
    return call(t, list[callee.key], marked(list, self.writeLabel), args, name)
  }
  if (!(callee instanceof Tracked) || !callee.label.waiting) throw notAFunction(t, name)

  // The method's name is no part of the field's path.
  const receiver = t.shadowOf(raw(self))?.host?.keysDecide ? self : plain(t, self)
  const unknown = isUnknown(receiver) ? receiver : callee
  if (LIST_METHODS.test(key ?? '')) t.hint(unknown, 'list')
  const { label } = t.settle(unknown)
  if (key === undefined || self === undefined) surveyCall(t, label, callee, self, args)
  else surveyMethod(t, label, self, key, args)
  if (unknown !== receiver || args.some((arg) => typeof raw(arg) === 'function')) t.guess(label)
  return derived(
    unknown,
    args.reduce<Label>((all, arg) => all.join(labelOf(arg)), Label.NONE),
  )
}

function notAFunction(t: Tracker, name: string | undefined): Error {
  return t.typeError(`${name ?? 'The value'} is not a function`)
}
