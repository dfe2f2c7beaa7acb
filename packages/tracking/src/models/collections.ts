import { types } from 'node:util'
import { callBack } from '../call.ts'
import { shapeLabel } from '../contents.ts'
import { itemsOf, iterableOf } from '../iterate.ts'
import { Label } from '../label.ts'
import { listOf } from '../literals.ts'
import { callNative } from '../native.ts'
import { get } from '../read.ts'
import { derived, isUnknown, labelOf, marked, opaque, raw, storable, Tracked } from '../tracked.ts'
import type { Tracker } from '../tracker.ts'
import { asLoop } from './array-callbacks.ts'
import { apply, constructors, type Model, modelMethods, type Native } from './registry.ts'

type Collection = Map<unknown, unknown> | Set<unknown>
type CollectionModel = (t: Tracker, collection: Collection, self: unknown, args: unknown[], native: Native) => unknown

/** Maps and Sets hold plain keys, so that lookups work as ever, with the provenance in their shadows. */
export function modelCollections(global: typeof globalThis): void {
  for (const type of [global.Map, global.Set, global.WeakMap, global.WeakSet]) {
    modelMethods(type.prototype, 'set add', on(add))
    modelMethods(type.prototype, 'get has', on(lookUp))
    modelMethods(type.prototype, 'delete clear', on(remove))
    modelMethods(type.prototype, 'keys values entries', on(iterator))
    modelMethods(type.prototype, 'forEach', on(forEach))
  }
  constructors.set(global.Map, create)
  constructors.set(global.Set, create)
}

/** The items of a Map or Set, for a loop. */
export function collectionItems(t: Tracker, object: object): Iterable<unknown> | undefined {
  if (!types.isMap(object) && !types.isSet(object)) return undefined
  return items(t, object, types.isMap(object) ? 'entries' : 'values')
}

function on(model: CollectionModel): Model {
  return (t, self, args, native) => {
    const collection = raw(self)
    const fits =
      types.isMap(collection) || types.isSet(collection) || types.isWeakMap(collection) || types.isWeakSet(collection)
    return fits ? model(t, collection as Collection, self, args, native) : callNative(t, native, self, args)
  }
}

const create: Model = (t, _self, [input], native) => {
  const collection = Reflect.construct(native, []) as Collection
  const source = iterableOf(t, input)
  if (isUnknown(source)) return derived(source)
  t.reshape(collection, shapeLabel(t, source))
  if (raw(source) == null) return collection
  for (const item of itemsOf(t, source)) {
    if (types.isMap(collection)) add(t, collection, collection, [get(t, item, 0), get(t, item, 1)], collection.set)
    else add(t, collection, collection, [item], collection.add)
  }
  return collection
}

const add: CollectionModel = (t, collection, self, [key, value], native) => {
  const control = t.control.join(labelOf(self).asControl())
  t.reshape(collection, labelOf(key).waiting ? control.join(labelOf(key)) : control)
  if (isUnknown(key)) return self
  const name = raw(key)
  const item = marked(value, control)
  apply(native, collection, [name, storable(item)])
  if (labelOf(key) !== Label.NONE) {
    const shadow = t.ownShadow(collection)
    shadow.keys ??= new Map()
    shadow.keys.set(name, labelOf(key).join(shadow.keys.get(name) ?? Label.NONE))
  }
  if (native.name === 'set' && item instanceof Tracked) {
    const shadow = t.ownShadow(collection)
    shadow.keys ??= new Map()
    shadow.slots ??= new Map()
    shadow.slots.set(name, item)
  } else {
    t.shadows.get(collection)?.slots?.delete(name)
  }
  return self
}

const lookUp: CollectionModel = (t, collection, self, [key], native) => {
  if (isUnknown(key)) return derived(key, shapeLabel(t, self))
  const name = raw(key)
  const result = apply(native, collection, [name])
  const shadow = t.shadows.get(collection)
  const shape = shadow?.shape ?? Label.NONE
  const label = labelOf(key)
    .join(labelOf(self))
    .join(shadow?.keys?.get(name)?.asControl() ?? Label.NONE)
  if (native.name === 'has') return marked(result, label.join(shape))
  return marked(
    valueAt(t, collection, name, result),
    shape.waiting || shadow?.sealed || result === undefined ? label.join(shape) : label,
  )
}

const remove: CollectionModel = (t, collection, self, [key], native) => {
  t.reshape(collection, t.control.join(labelOf(self).asControl()).join(labelOf(key)))
  if (isUnknown(key)) return opaque(key.label)
  const shadow = t.shadows.get(collection)
  for (const table of [shadow?.keys, shadow?.slots]) {
    if (native.name === 'clear') table?.clear()
    else table?.delete(raw(key))
  }
  return marked(apply(native, collection, [raw(key)]), shapeLabel(t, self))
}

const iterator: CollectionModel = (t, collection, self, _args, native) => {
  if (t.shadows.get(collection) === undefined) return marked(apply(native, collection, []), labelOf(self))
  const result = items(t, collection, native.name)
  t.reshape(result, shapeLabel(t, self))
  return marked(result, labelOf(self))
}

const forEach: CollectionModel = (t, collection, self, [callback, callbackThis]) =>
  asLoop(t, self, () => {
    for (const [key, value] of entries(t, collection)) {
      callBack(t, callback, callbackThis, [marked(value, labelOf(self)), marked(key, labelOf(self)), self])
    }
  })

function* items(t: Tracker, collection: Collection, kind: string): Iterable<unknown> {
  for (const entry of entries(t, collection))
    yield t.give(kind === 'entries' ? listOf(t, entry) : entry[kind === 'keys' ? 0 : 1])
}

function* entries(t: Tracker, collection: Collection): Iterable<[unknown, unknown]> {
  for (const [name, value] of collection.entries()) {
    const key = marked(name, t.shadows.get(collection)?.keys?.get(name) ?? Label.NONE)
    yield [key, types.isMap(collection) ? valueAt(t, collection, name, value) : key]
  }
}

function valueAt(t: Tracker, collection: Collection, name: unknown, value: unknown): unknown {
  const slot = t.shadows.get(collection)?.slots?.get(name)
  return slot !== undefined && Object.is(slot.value, value) ? slot : value
}
