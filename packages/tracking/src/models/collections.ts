import { types } from 'node:util'
import { shapeLabel } from '../contents.ts'
import { type Collection, collectionItems, entriesOf, valueAt } from '../entries.ts'
import { itemsOf, iterableOf } from '../iterate.ts'
import { Label } from '../label.ts'
import { callNative } from '../native.ts'
import { get, keyLabelOf } from '../read.ts'
import { derived, isUnknown, labelOf, marked, opaque, raw, storable, Tracked } from '../tracked.ts'
import type { Tracker } from '../tracker.ts'
import { asLoop } from './loop.ts'
import { picking } from './picking.ts'
import { apply, constructors, type Model, modelMethods, type Native } from './registry.ts'

type CollectionModel = (t: Tracker, collection: Collection, self: unknown, args: unknown[], native: Native) => unknown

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

function on(model: CollectionModel): Model {
  return (t, self, args, native) => {
    const collection = raw(self)
    const fits =
      types.isMap(collection) || types.isSet(collection) || types.isWeakMap(collection) || types.isWeakSet(collection)
    if (!fits) return callNative(t, native, self, args)
    return picking(t, model(t, collection as Collection, self, args, native), self, args)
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
  return picking(t, collection, source, [])
}

const add: CollectionModel = (t, collection, self, [key, value], native) => {
  const control = t.control.join(labelOf(self).asControl())
  t.reshape(collection, labelOf(key).unsure ? control.join(labelOf(key).hardened()) : control)
  if (isUnknown(key)) return self
  const name = raw(key)
  const item = marked(value, control)
  if (labelOf(item).unsure) t.noteMark()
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
  const label = keyLabelOf(key)
    .join(labelOf(self))
    .join(shadow?.keys?.get(name)?.asControl() ?? Label.NONE)
  if (native.name === 'has') return marked(result, label.join(result ? shape.softened() : shape))
  return marked(
    valueAt(t, collection, name, result),
    shape.unsure || shadow?.sealed || result === undefined ? label.join(shape.hardened()) : label,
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
  function* items() {
    for (const item of collectionItems(t, collection, native.name)) yield t.give(item)
  }
  const result = t.shadows.has(collection) ? items() : (apply(native, collection, []) as object)
  t.ownShadow(result).iterates = collection
  return marked(result, labelOf(self))
}

const forEach: CollectionModel = (t, collection, self, args, native) =>
  asLoop(t, { native, self, args }, (round) => {
    for (const [key, value] of entriesOf(t, collection)) {
      round(args[1], [marked(value, labelOf(self)), marked(key, labelOf(self)), self])
    }
  })
