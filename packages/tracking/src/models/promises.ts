import { types } from 'node:util'
import { awaited, Resolution } from '../async.ts'
import { callBack } from '../call.ts'
import { contentsLabel, shapeLabel } from '../contents.ts'
import { assign } from '../control.ts'
import { caught, raise } from '../interrupt.ts'
import { itemsOf, iterableOf } from '../iterate.ts'
import { Label } from '../label.ts'
import { callNative } from '../native.ts'
import type { Outcome } from '../shadow.ts'
import { remember } from '../slots.ts'
import { surveyCall } from '../survey/calls.ts'
import { derived, isUnknown, labelOf, marked, opaque, raw, storable } from '../tracked.ts'
import type { Tracker } from '../tracker.ts'
import { apply, constructors, type Model, modelMethods, models } from './registry.ts'

/** A promise resolves to a plain value, and its shadow remembers where that came from. */
export function modelPromises(global: typeof globalThis): void {
  constructors.set(global.Promise, create)
  modelMethods(global.Promise, 'resolve', (t, self, [value], native) => {
    if (types.isPromise(raw(value))) return value
    const resolution = new Resolution(t)
    return withOutcome(t, apply(native, raw(self), [resolution.resolve(value)]), resolution)
  })
  modelMethods(global.Promise, 'reject', (t, self, [error], native) => apply(native, raw(self), [raise(t, error)]))
  modelMethods(global.Promise, 'all allSettled race any', combine)
  // Run on a missing value, it would fail later, where nothing can tell why.
  modelMethods(global.Array, 'fromAsync', (t, self, args, native) => {
    const label = args.reduce<Label>((all, arg) => all.join(contentsLabel(t, arg)), Label.NONE)
    if (!label.waiting) return callNative(t, native, self, args)
    surveyCall(t, label, native, self, args)
    return opaque(label)
  })
  modelMethods(global.Promise.prototype, 'then catch finally', chain)
}

function withOutcome(t: Tracker, promise: unknown, outcome: Outcome): unknown {
  t.ownShadow(promise as object).outcome = outcome
  return promise
}

const create: Model = (t, _self, [executor], native) => {
  const resolution = new Resolution(t)
  let guessed = Label.NONE
  const start = (resolve: (value: unknown) => void, reject: (error: unknown) => void) => {
    models.set(resolve, (_t, _this, [value]) => resolve(resolution.resolve(assign(t, value))))
    models.set(reject, (_t, _this, [error]) => reject(raise(t, error)))
    const { doubts } = t
    const before = doubts.latest
    callBack(t, executor, undefined, [resolve, reject])
    // A guess may have skipped the call that would have settled it. That has frozen the pass.
    if (doubts.latest !== before && doubts.freezes.length > 0) guessed = doubts.latest?.label.asControl() ?? Label.NONE
    if (guessed.waiting) resolve(opaque(guessed))
  }
  return marked(withOutcome(t, Reflect.construct(native, [start]), resolution), guessed)
}

const combine: Model = (t, self, [input], native) => {
  const source = iterableOf(t, input)
  if (native.name === 'allSettled' || native.name === 'any') t.tasks.handlesRejection()
  if (isUnknown(source)) return apply(Promise.resolve, raw(self), [derived(source)])
  const parts = [...itemsOf(t, source)]
  const shape = shapeLabel(t, source)
  const restore = (value: unknown): unknown => {
    if (native.name === 'race' || native.name === 'any') {
      return marked(
        value,
        parts.reduce<Label>((label, part) => label.join(labelOf(awaited(t, part, value))), shape),
      )
    }
    const results = value as Record<string, unknown>[]
    parts.forEach((part, index) => {
      const [holder, key] = native.name === 'all' ? [results, index] : [results[index] as object, 'value']
      const member = awaited(t, part, Reflect.get(holder, key))
      if (key in holder) Reflect.set(holder, key, storable(member))
      remember(t, undefined, holder, key, member)
    })
    t.reshape(results, shape)
    return results
  }
  const promise = apply(native, raw(self), [
    parts.map((part) => (types.isPromise(raw(part)) ? raw(part) : storable(part))),
  ])
  return withOutcome(t, promise, { restore })
}

const chain: Model = (t, self, args, native) => {
  const { flow } = t
  const resolution = new Resolution(t)
  resolution.resolve(self)
  t.tasks.start()
  const handlers = args.map((handler, index) => {
    if (typeof raw(handler) !== 'function') return raw(handler)
    const onValue = native.name === 'then' && index === 0
    if (!onValue && native.name !== 'finally') t.tasks.handlesRejection()
    return (value: unknown) =>
      t.enterLater(flow, () => {
        if (native.name === 'finally') return raw(callBack(t, handler, undefined, []))
        return resolution.resolve(
          callBack(t, handler, undefined, [onValue ? awaited(t, self, value) : caught(t, value)]),
        )
      })
  })
  return withOutcome(t, apply(native, raw(self), handlers), resolution)
}
