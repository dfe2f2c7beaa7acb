import { callBack } from '../call.ts'
import { shapeLabel } from '../contents.ts'
import { Label } from '../label.ts'
import { array, listOf } from '../literals.ts'
import { isUnknown, marked, raw, Tracked } from '../tracked.ts'
import type { Tracker } from '../tracker.ts'
import { flatten, itemAt, type ListModel, onList, referenceLabel } from './arrays.ts'
import { apply, type Model, modelMethods } from './registry.ts'

/** Methods that loop over a list. Their callbacks get each item with its own provenance. */
export function modelArrayCallbacks({ Array: { prototype } }: typeof globalThis): void {
  modelMethods(prototype, 'forEach map flatMap', looping(transform))
  modelMethods(prototype, 'filter find findLast findIndex findLastIndex some every', looping(search))
  modelMethods(prototype, 'reduce reduceRight', looping(reduce))
}

function looping(model: ListModel): Model {
  return onList((t, list, self, args, native) => {
    if (typeof raw(args[0]) !== 'function' && !isUnknown(args[0])) throw t.typeError(`${native.name} takes a function`)
    return model(t, list, self, args, native)
  })
}

/** Runs `body` as a loop over `self`. */
export function asLoop<T>(t: Tracker, self: unknown, body: (shape: Label) => T): T {
  const shape = shapeLabel(t, self)
  const control = t.control
  t.guess(shape)
  t.control = control.join(shape.asControl())
  try {
    return body(shape)
  } finally {
    t.control = control
    t.steered = shape
  }
}

function reader(t: Tracker, list: unknown[], self: unknown): (value: unknown, index: number) => unknown {
  const reference = referenceLabel(t, self)
  return (value, index) => marked(itemAt(t, list, index, value), reference)
}

const transform: ListModel = (t, list, self, [callback, callbackThis], native) =>
  asLoop(t, self, (shape) => {
    const item = reader(t, list, self)
    const visit = (value: unknown, index: number) =>
      callBack(t, callback, callbackThis, [item(value, index), index, self])
    if (native.name === 'forEach') return apply(native, list, [visit])
    const results = list.map(visit)
    const mapped = native.name === 'map' ? array(t, results) : raw(flatten(t, results, 1, Label.NONE))
    t.reshape(mapped as object, shape)
    return mapped
  })

const search: ListModel = (t, list, self, [callback, callbackThis], native) =>
  asLoop(t, self, (shape) => {
    const item = reader(t, list, self)
    const matches: unknown[] = []
    let decided = shape.asControl()
    const result = apply(native, list, [
      (value: unknown, index: number) => {
        const tracked = item(value, index)
        const verdict = callBack(t, callback, callbackThis, [tracked, index, self])
        const label = verdict instanceof Tracked ? t.settle(verdict).label.asControl() : Label.NONE
        decided = decided.join(label)
        if (raw(verdict)) matches.push(native.name === 'filter' ? marked(tracked, label) : tracked)
        return raw(verdict)
      },
    ])
    if (native.name === 'filter') return listOf(t, matches, decided)
    return marked(native.name === 'find' || native.name === 'findLast' ? matches[0] : result, decided)
  })

const reduce: ListModel = (t, list, self, [callback, ...initial], native) =>
  asLoop(t, self, (shape) => {
    if (list.length === 0 && initial.length === 0 && shape.waiting) return marked(undefined, shape)
    const item = reader(t, list, self)
    const start = initial.length > 0 ? initial[0] : NO_TOTAL
    const total = apply(native, list, [
      (sum: unknown, value: unknown, index: number) =>
        sum === NO_TOTAL
          ? item(value, index)
          : callBack(t, callback, undefined, [sum, item(value, index), index, self]),
      start,
    ])
    if (total === NO_TOTAL) throw t.typeError('Reduce of empty array with no initial value')
    return marked(total, shape.asControl())
  })

const NO_TOTAL = Symbol('no total')
