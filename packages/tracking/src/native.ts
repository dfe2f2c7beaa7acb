import { types } from 'node:util'
import { isCompiled } from './compiled.ts'
import { contentsLabel, plain } from './contents.ts'
import { withGuesses } from './guessed-copy.ts'
import { guessesIn, interrupt } from './interrupt.ts'
import { Label } from './label.ts'
import { doubtDeeply } from './marks.ts'
import { REASONS } from './reasons.ts'
import { watchForSecret } from './secret-watch.ts'
import { surveyCall, surveyConstruction } from './survey/calls.ts'
import { constructionRule, isBuiltInPrototype, onlyReads, ruleOf } from './survey/listed.ts'
import { isObject, labelOf, marked, opaque, raw, Standing, Tracked, UnknownEscaped } from './tracked.ts'
import type { NativeCall, Tracker } from './tracker.ts'

/** Code that sees only plain values. */
export interface Crossing {
  /**
   * - `language`: runs as if missing fields were `undefined`, so that a later test has something to go on.
   * - `listed`: its effects are known, and it is skipped unless each input has a value, be that a guessed one.
   * - `foreign`: it is skipped while any input is uncertain, and there is no telling what it would have done.
   */
  readonly kind: 'language' | 'listed' | 'foreign'
  /** It changes none of its inputs, so it can be given copies. */
  readonly onlyReads?: boolean
  run(inputs: unknown[]): unknown
  /** Marks what it could change if the fields in `label` were otherwise. */
  survey(label: Label): void
}

/** Calls a function that has no model, with plain values. Its result depends on all that it was given. */
export function callNative(t: Tracker, callee: object, self: unknown, args: readonly unknown[]): unknown {
  const receiver = raw(self)
  // Libraries wrap built-ins in `Object()` to see what they are. It returns its argument, so is not given copies.
  if (!onlyReads(callee) && callee !== t.realm.global.Object)
    for (const input of isStatic(t, receiver, callee) ? args : [self, ...args]) t.realm.touch(raw(input))
  const result = cross(t, [self, ...args], {
    kind: kindOf(t, callee, ruleOf(callee) !== undefined || isCompiled(callee)),
    onlyReads: onlyReads(callee),
    run: ([plainSelf, ...plainArgs]) => Reflect.apply(callee as () => unknown, plainSelf, plainArgs),
    survey: (label) => surveyCall(t, label, callee, self, args),
  })
  // A hash or a URLSearchParams remembers what it is fed, even by a call that was skipped.
  const fed = args.length === 0 || onlyReads(callee) ? Label.NONE : labelOf(result).join(t.control)
  if (fed !== Label.NONE && accumulates(t, receiver)) {
    t.reshape(receiver, fed)
    t.ownShadow(receiver).sealed = true
  }
  return result
}

export function constructNative(t: Tracker, callee: object, args: readonly unknown[]): unknown {
  return cross(t, args, {
    kind: kindOf(t, callee, constructionRule(callee) !== undefined),
    run: (plainArgs) => Reflect.construct(callee as () => unknown, plainArgs),
    survey: (label) => surveyConstruction(t, label, callee, args),
  })
}

/** Whether `self` only names a function of the language, as `Math` does, and is not worked on. */
function isStatic(t: Tracker, self: unknown, callee: object): boolean {
  if (!t.realm.intrinsics.has(self) || isBuiltInPrototype(self as object)) return false
  return Object.hasOwn(self as object, (callee as () => void).name)
}

/** The one way from compiled code into code that sees only plain values. */
export function cross(t: Tracker, inputs: readonly unknown[], code: Crossing): unknown {
  const isForeign = code.kind === 'foreign'
  const { values, standing, hasCallback, ...found } = examine(t, inputs, code)
  // Foreign code may look for the keys that a partial object lacks.
  const label = isForeign ? found.label.hardened() : found.label
  if (label.unsure) {
    t.risk(label)
    if (hasCallback) t.guess(label)
    if (isForeign) lend(t, label, values)
    else if (mayHaveEffects(t, label, values)) code.survey(label)
    const cannotRun =
      isForeign || standing > (code.kind === 'language' && !hasCallback ? Standing.Derived : Standing.Guessed)
    if (label.waiting && cannotRun) return opaque(label)
  }

  const native: NativeCall = { isForeign, given: Label.NONE }
  const { writes } = t
  const followSecret = label.secret ? watchForSecret(t, label, values, code) : undefined
  const escaped = UnknownEscaped.label
  UnknownEscaped.label = Label.NONE
  try {
    // Callbacks get plain arguments, so what they write depends on the whole call.
    const result = t.enter(() => code.run(values), hasCallback ? label : Label.NONE, native)
    const met = UnknownEscaped.label.join(isForeign ? native.given.hardened() : native.given)
    const all = label.join(met).join(labelOf(result))
    t.risk(met)
    if (met.waiting) return opaque(all)
    if (standing > Standing.Guessed) return new Tracked(result, all, Standing.Derived)
    return (all.waiting ? undefined : t.inputs.spoil(result, inputs, all)) ?? marked(result, all)
  } catch (error) {
    const met = UnknownEscaped.label.join(native.given).join(t.thrown(error)?.control.without(t.control) ?? Label.NONE)
    const all = label.join(met).hardened()
    if (!all.waiting) {
      if (all !== Label.NONE && types.isNativeError(error)) t.noteThrow(error, all, error)
      throw error
    }
    // The real value might not have failed. If the script's own code was running, the rest of that is missing.
    t.risk(all)
    if (!isForeign && error instanceof UnknownEscaped) code.survey(all)
    else if (isForeign || hasCallback) interrupt(t, error, guessesIn(all), t.writes !== writes)
    return standing > Standing.Guessed ? new Tracked(undefined, all, Standing.Derived) : opaque(all)
  } finally {
    UnknownEscaped.label = escaped
    followSecret?.()
  }
}

function examine(t: Tracker, inputs: readonly unknown[], { kind, onlyReads }: Crossing) {
  let label = Label.NONE
  let standing = Standing.Known
  let hasCallback = false
  const values = inputs.map((input, index) => {
    if (!isObject(input)) return input
    const data = plain(t, input)
    const value = raw(data)
    if (data instanceof Tracked) {
      label = label.join(data.label)
      standing = Math.max(standing, data.standing)
    }
    if (typeof value === 'function') {
      hasCallback ||= index > 0
    } else if (isObject(value)) {
      const inside = contentsLabel(t, value)
      label = label.join(inside)
      const copy = inside.waiting && onlyReads ? withGuesses(t, value) : undefined
      if (copy !== undefined) return copy
      if (inside.waiting) standing = Standing.Opaque
    }
    // A resource is more than what was written to it, and its traps tell what is read.
    return kind === 'foreign' && t.shadowOf(raw(input))?.host?.notData !== undefined ? raw(input) : value
  })
  return { values, label, standing, hasCallback }
}

function lend(t: Tracker, label: Label, values: unknown[]): void {
  const uncovered = t.uncovered(label)
  t.doubts.freeze(uncovered, REASONS.uncompiledInput)
  if (uncovered.waiting) doubtDeeply(t, values.filter(isObject), uncovered, uncovered.asGuard())
}

/** A built-in changes nothing but its inputs, or what an uncertain input could be. */
function mayHaveEffects(t: Tracker, label: Label, values: unknown[]): boolean {
  const isOwn = (value: unknown) => isObject(value) && !t.realm.intrinsics.has(value)
  return values.some(isOwn) || t.doubts.candidatesOf(label).size > 0
}

function kindOf(t: Tracker, callee: object, isListed: boolean): Crossing['kind'] {
  const { global, intrinsics } = t.realm
  if (intrinsics.has(callee) && callee !== global.eval && callee !== global.Function) return 'language'
  return isListed ? 'listed' : 'foreign'
}

function accumulates(t: Tracker, receiver: unknown): receiver is object {
  if (typeof receiver !== 'object' || receiver === null || t.realm.intrinsics.has(receiver)) return false
  const prototype = Object.getPrototypeOf(receiver)
  if (prototype === null || Object.getPrototypeOf(prototype) === null || Array.isArray(prototype)) return false
  return !/^\[object (RegExp|Text(En|De)coder|Intl\..*|.*Generator)\]$/.test(Object.prototype.toString.call(receiver))
}
