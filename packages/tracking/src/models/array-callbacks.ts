import { referenceLabel, shapeLabel } from '../contents.ts'
import { Label } from '../label.ts'
import { array, listOf } from '../slots.ts'
import { surveyCall } from '../survey/calls.ts'
import { isUnknown, marked, raw, Tracked } from '../tracked.ts'
import type { Tracker } from '../tracker.ts'
import { flatten, itemAt, type ListModel, onList } from './arrays.ts'
import { asLoop } from './loop.ts'
import { apply, type Model, modelMethods } from './registry.ts'

/** Methods that loop over a list. Their callbacks get each item with its own label. */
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

function reader(t: Tracker, list: unknown[], self: unknown): (value: unknown, index: number) => unknown {
  const reference = referenceLabel(t, self)
  return (value, index) => marked(itemAt(t, list, index, value), reference)
}

const transform: ListModel = (t, list, self, args, native) => {
  const item = reader(t, list, self)
  const results = asLoop(t, { native, self, args }, (round) => {
    const visit = (value: unknown, index: number) => round(args[1], [item(value, index), index, self])
    return native.name === 'forEach' ? list.forEach(visit) : list.map(visit)
  })
  if (results === undefined) return undefined
  const mapped = native.name === 'map' ? array(t, results) : raw(flatten(t, results, 1, Label.NONE))
  t.reshape(mapped as object, shapeLabel(t, self))
  return mapped
}

const search: ListModel = (t, list, self, args, native) => {
  const item = reader(t, list, self)
  const isFilter = native.name === 'filter'
  const matches: unknown[] = []
  let decided = Label.NONE
  const result = asLoop(t, { native, self, args, canEndEarly: !isFilter }, (round) =>
    apply(native, list, [
      (value: unknown, index: number) => {
        const tracked = item(value, index)
        const verdict = round(args[1], [tracked, index, self])
        const label = verdict instanceof Tracked ? t.settle(verdict).label.asControl() : Label.NONE
        if (label.unsure && !isFilter) {
          // The verdict decides whether the callback runs for the other items.
          surveyCall(t, label, native, self, args)
          t.steer(label)
        }
        decided = decided.join(label)
        if (raw(verdict)) matches.push(isFilter ? marked(tracked, label) : tracked)
        return raw(verdict)
      },
    ]),
  )
  const shape = shapeLabel(t, self)
  if (isFilter) return listOf(t, matches, decided.join(shape.softened().asControl()).join(shape.only('partial')))
  return marked(
    native.name === 'find' || native.name === 'findLast' ? matches[0] : result,
    decided.join(shape.asControl()),
  )
}

const reduce: ListModel = (t, list, self, args, native) => {
  const item = reader(t, list, self)
  const total = asLoop(t, { native, self, args, canEndEarly: true }, (round) =>
    apply(native, list, [
      (sum: unknown, value: unknown, index: number) =>
        sum === NO_TOTAL ? item(value, index) : round(undefined, [sum, item(value, index), index, self]),
      args.length > 1 ? args[1] : NO_TOTAL,
    ]),
  )
  const shape = shapeLabel(t, self).asControl()
  if (total === NO_TOTAL && !shape.waiting) throw t.typeError('Reduce of empty array with no initial value')
  return marked(total === NO_TOTAL ? undefined : total, shape)
}

const NO_TOTAL = Symbol('no total')
