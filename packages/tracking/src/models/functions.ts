import { call, construct } from '../call.ts'
import { shapeLabel } from '../contents.ts'
import { argumentList } from '../literals.ts'
import { callNative, constructNative } from '../native.ts'
import { get } from '../read.ts'
import { Gap } from '../slots.ts'
import { onlyReads } from '../survey/listed.ts'
import { isUnknown, raw } from '../tracked.ts'
import type { Tracker } from '../tracker.ts'
import { apply, constructors, type Model, modelMethods, models } from './registry.ts'

export function modelFunctions(global: typeof globalThis): void {
  const { prototype } = global.Function
  modelMethods(prototype, 'call', (t, callee, [self, ...args]) => call(t, callee, self, args))
  modelMethods(prototype, 'apply', (t, callee, [self, args]) => call(t, callee, self, argumentsOf(t, args)))
  modelMethods(prototype, 'bind', bind)
  modelMethods(global.Reflect, 'apply', (t, _self, [callee, self, args]) => call(t, callee, self, argumentsOf(t, args)))
  modelMethods(global.Reflect, 'construct', (t, self, args, native) =>
    args.length > 2 ? callNative(t, native, self, args) : construct(t, args[0], argumentsOf(t, args[1])),
  )
  // Code made at run time is not compiled, so there is no telling what it does to the realm.
  modelMethods(global, 'eval Function', (t, self, args, native) => {
    t.realm.dirty = true
    return callNative(t, native, self, args)
  })
  constructors.set(global.Function, (t, _self, args, native) => {
    t.realm.dirty = true
    return constructNative(t, native, args)
  })
}

const bind: Model = (t, callee, [self, ...bound], native) => {
  // Native code may call the result, and then nothing sees what it changes.
  if (!onlyReads(raw(callee) as object)) for (const input of [self, ...bound]) t.realm.touch(raw(input))
  const result = apply(native, raw(callee), [
    raw(self),
    ...bound.map((arg) => (isUnknown(arg) ? arg : raw(arg))),
  ]) as object
  models.set(result, (t, _self, args) => call(t, callee, self, [...bound, ...args]))
  return result
}

function argumentsOf(t: Tracker, list: unknown): unknown[] {
  const shape = shapeLabel(t, list)
  const length = isUnknown(list) || raw(list) == null ? 0 : (raw(list) as ArrayLike<unknown>).length
  const args = Array.from({ length }, (_arg, index) => get(t, list, index))
  return argumentList(t, [...args, new Gap(shape)])
}
