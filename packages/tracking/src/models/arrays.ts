import { callBack } from '../call.ts'
import { contentsLabel, plain, referenceLabel, shapeLabel } from '../contents.ts'
import { copyInto } from '../copy.ts'
import { itemsOf, iterableOf } from '../iterate.ts'
import { Label } from '../label.ts'
import { callNative } from '../native.ts'
import { answer } from '../operators.ts'
import { get, recall } from '../read.ts'
import { array, Gap, listOf, remember } from '../slots.ts'
import { surveyCall } from '../survey/calls.ts'
import { derived, isUnknown, labelOf, marked, opaque, raw, storable, Tracked } from '../tracked.ts'
import type { Tracker } from '../tracker.ts'
import { asLoop } from './loop.ts'
import { picking } from './picking.ts'
import { apply, type Model, modelMethods, type Native } from './registry.ts'

export type ListModel = (t: Tracker, list: unknown[], self: unknown, args: unknown[], native: Native) => unknown

/** Methods that move items without looking at them, so that an unknown item spoils no other. */
export function modelArrays(global: typeof globalThis): void {
  const { prototype } = global.Array
  modelMethods(prototype, 'push', onList(push))
  modelMethods(prototype, 'pop shift unshift splice reverse fill copyWithin', onList(rearrange))
  modelMethods(prototype, 'slice toReversed toSpliced with', onList(select))
  modelMethods(prototype, 'sort toSorted', onList(sort))
  modelMethods(
    prototype,
    'concat',
    onList((t, list, self, args) => flatten(t, [list, ...args], 1, labelOf(self), true)),
  )
  modelMethods(prototype, 'flat', onList(flat))
  modelMethods(prototype, 'at', onList(at))
  modelMethods(prototype, 'keys values entries', onList(iterator))
  modelMethods(global.Array, 'isArray', (t, _self, [value]) =>
    answer(t, Array.isArray(raw(plain(t, value))), plain(t, value)),
  )
  modelMethods(global.Array, 'of', (t, _self, args) => listOf(t, args))
  modelMethods(global.Array, 'from', from)
}

export function onList(model: ListModel): Model {
  return (t, receiver, args, native) => {
    const self = plain(t, receiver)
    const list = raw(self)
    const fits = Array.isArray(list) && !isUnknown(self) && !isSubclassed(list)
    return fits ? picking(t, model(t, list, self, args, native), self, args) : callNative(t, native, self, args)
  }
}

/** The methods of a subclass make instances of it, which only the native ones know how to do. */
function isSubclassed(list: unknown[]): boolean {
  return !Array.isArray(Object.getPrototypeOf(list))
}

/** An item that has just been read from `list`, with its label. */
export function itemAt(t: Tracker, list: unknown[], index: number, value: unknown): unknown {
  const shadow = t.shadows.get(list)
  return shadow === undefined || (value === undefined && shadow.tree) ? value : recall(t, shadow, list, index, value)
}

/** A copy that holds tracked values, for a native method to rearrange. Holes stay holes. */
function trackedCopy(t: Tracker, list: unknown[]): unknown[] {
  return list.map((value, index) => itemAt(t, list, index, value))
}

/** Notes that `list` changes, and returns what makes a value ready to become its item. */
function changing(t: Tracker, list: unknown[], self: unknown, cause = Label.NONE): (item: unknown) => unknown {
  const control = t.control.join(referenceLabel(t, self).asControl())
  const shadow = t.shadows.get(list)
  const tree = shadow?.tree
  if (tree !== undefined) t.noteWrite()
  t.reshape(list, tree?.reports ? cause : control.join(cause))
  if (shadow?.origin !== undefined) shadow.slots ??= new Map()
  return (item) =>
    tree === undefined || item instanceof Gap
      ? item
      : copyInto(t, tree, marked(item, tree.reports ? control : Label.NONE), 'the item')
}

const push: ListModel = (t, list, self, args) => {
  const prepare = changing(t, list, self)
  for (const arg of args) {
    if (arg instanceof Gap) {
      t.reshape(list, arg.label)
    } else {
      const item = marked(prepare(arg), t.control)
      list.push(storable(item))
      remember(t, t.shadows.get(list), list, list.length - 1, item)
    }
  }
  return marked(list.length, shapeLabel(t, self))
}

/** Which arguments of a method are items rather than positions. */
function isItem(method: string, index: number): boolean {
  if (method === 'splice' || method === 'toSpliced') return index >= 2
  return method === 'unshift' || (method === 'fill' && index === 0) || (method === 'with' && index === 1)
}

function positionsLabel(method: string, args: unknown[]): Label {
  return args.reduce<Label>(
    (label, arg, index) => (isItem(method, index) ? label : label.join(labelOf(arg))),
    Label.NONE,
  )
}

const rearrange: ListModel = (t, list, self, args, native) => {
  const positions = positionsLabel(native.name, args)
  // An item that is yet to come would move the others.
  const prepare = changing(t, list, self, positions.join(shapeLabel(t, self).only('partial').hardened()))
  if (args.some((arg, index) => !isItem(native.name, index) && isUnknown(arg))) return opaque(positions)
  const given = args.map((arg, index) => (isItem(native.name, index) ? marked(prepare(arg), t.control) : raw(arg)))
  const shadow = t.shadows.get(list)
  if (shadow === undefined && !given.some((arg) => arg instanceof Tracked))
    return marked(apply(native, list, given), labelOf(self))
  const result = inPlace(t, list, () => apply(native, list, given))
  if (result === list) return self
  return marked(native.name === 'splice' ? array(t, result as unknown[]) : result, shapeLabel(t, self))
}

function inPlace(t: Tracker, list: unknown[], change: () => unknown): unknown {
  if (!Object.isFrozen(list)) Object.assign(list, trackedCopy(t, list))
  try {
    return change()
  } finally {
    t.shadows.get(list)?.slots?.clear()
    array(t, list)
  }
}

const select: ListModel = (t, list, self, args, native) => {
  const positions = positionsLabel(native.name, args)
  if (args.some((arg, index) => !isItem(native.name, index) && isUnknown(arg)))
    return opaque(positions.join(labelOf(self)))
  const given = args.map((arg, index) => (isItem(native.name, index) ? arg : raw(arg)))
  const result = array(t, apply(native, trackedCopy(t, list), given) as unknown[])
  t.reshape(result, args.length === 0 ? shapeLabel(t, self) : shapeLabel(t, self).hardened())
  return marked(result, positions.join(referenceLabel(t, self)))
}

const sort: ListModel = (t, list, self, args, native) => {
  const [comparator] = args
  let order = Label.NONE
  const compare = (a: unknown, b: unknown): number => {
    let result: unknown
    if (raw(comparator) === undefined) {
      order = order.join(contentsLabel(t, a)).join(contentsLabel(t, b))
      if (order.waiting) return 0
      const [first, second] = [raw(a), raw(b)]
      if (first === undefined || second === undefined) return Number(first === undefined) - Number(second === undefined)
      result = `${first}` < `${second}` ? -1 : `${first}` > `${second}` ? 1 : 0
    } else {
      result = callBack(t, comparator, undefined, [a, b])
      order = order.join(labelOf(result))
    }
    return isUnknown(result) ? 0 : (raw(result) as number)
  }
  // How often the comparator runs, and with what, rests on all that decides the order.
  const surveyComparator = () => {
    const label = order.join(shapeLabel(t, self))
    if (label.unsure && raw(comparator) !== undefined)
      surveyCall(t, label, t.realm.global.Array.prototype.toSorted, self, args)
  }
  if (native.name === 'sort') {
    inPlace(t, list, () => apply(native, list, [compare]))
    surveyComparator()
    changing(t, list, self, order.asControl())
    return self
  }
  const sorted = array(t, apply(native, trackedCopy(t, list), [compare]) as unknown[])
  surveyComparator()
  t.reshape(sorted, shapeLabel(t, self).join(order.asControl()))
  return marked(sorted, referenceLabel(t, self))
}

const flat: ListModel = (t, list, self, [depth]) =>
  isUnknown(depth)
    ? opaque(depth.label)
    : flatten(t, [list], Number(raw(depth) ?? 1) + 1, labelOf(self).join(labelOf(depth)))

/** Opens `depth` levels of lists among `items`. Only `concat` keeps their holes. */
export function flatten(t: Tracker, items: unknown[], depth: number, label: Label, keepHoles = false): unknown {
  const result = t.realm.array()
  let shape = Label.NONE
  const add = (item: unknown, levels: number): void => {
    const data = levels >= 1 && Array.isArray(raw(plain(t, item))) ? plain(t, item) : item
    const list = raw(data)
    if (levels < 1 || !Array.isArray(list) || isUnknown(data)) {
      // An unknown may turn out to be a list of any length.
      if (levels >= 1 && labelOf(item).waiting) shape = shape.join(labelOf(item))
      result.push(item)
      return
    }
    shape = shape.join(shapeLabel(t, data))
    const reference = referenceLabel(t, data)
    for (let index = 0; index < list.length; index++) {
      if (index in list) add(marked(itemAt(t, list, index, list[index]), reference), levels - 1)
      else if (keepHoles) result.length++
    }
  }
  for (const item of items) add(item, depth)
  t.reshape(array(t, result), shape)
  return marked(result, label)
}

const at: ListModel = (t, list, self, [position]) => {
  if (isUnknown(position)) return opaque(position.label.join(labelOf(self)))
  const offset = Math.trunc(Number(raw(position))) || 0
  const index = offset < 0 ? offset + list.length : offset
  const label = labelOf(position).join(offset < 0 ? shapeLabel(t, self).asControl() : Label.NONE)
  return marked(get(t, self, index < 0 ? list.length : index), label)
}

const iterator: ListModel = (t, list, self, _args, native) => {
  function* items() {
    for (let index = 0; index < list.length; index++) {
      const item = itemAt(t, list, index, list[index])
      yield native.name === 'keys' ? index : t.give(native.name === 'values' ? item : listOf(t, [index, item]))
    }
  }
  const result = t.shadows.has(list) ? items() : (apply(native, list, []) as object)
  t.ownShadow(result).iterates = list
  return marked(result, referenceLabel(t, self))
}

const from: Model = (t, self, args, native) => {
  const [input, mapper, mapperThis] = args
  const source = iterableOf(t, input)
  const hasMapper = raw(mapper) !== undefined
  const length =
    typeof raw(source) === 'object' && raw(source) !== null && !isUnknown(source) ? get(t, source, 'length') : undefined
  const unknown = [source, length].find(isUnknown)
  if (unknown !== undefined) {
    t.hint(length, 'number')
    if (hasMapper) t.guess(t.settle(unknown).label)
    surveyCall(t, t.settle(unknown).label, native, self, args)
    return derived(unknown)
  }
  if (raw(source) == null || !Array.isArray(Object(raw(self) ?? Array).prototype)) {
    return callNative(t, native, self, [source, mapper, mapperThis])
  }
  const isIterable = Symbol.iterator in Object(raw(source))
  const items = isIterable
    ? [...itemsOf(t, source)]
    : Array.from({ length: raw(length) as number }, (_item, index) => get(t, source, index))
  const shape = shapeLabel(t, source).join(isIterable ? Label.NONE : labelOf(length))
  const result = hasMapper
    ? asLoop(t, { native, self, args, callback: mapper, shape: () => shape }, (round) =>
        items.map((item, index) => round(mapperThis, [item, index])),
      )
    : items
  return listOf(t, result, shape)
}
