import { types } from 'node:util'
import { copyInto } from './copy.ts'
import { Label } from './label.ts'
import { get, noObject, toKey } from './read.ts'
import { defineData } from './realm.ts'
import { type Key, type Shadow, skippedBelow, slotKey } from './shadow.ts'
import { Handle, isObject, isTracked, isUnknown, labelOf, marked, raw, storable, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** `object[key] = value` */
export function set(t: Tracker, object: unknown, key: unknown, value: unknown, name?: string): unknown {
  if (t.closed !== undefined) throw new Error(t.closed)
  let control = t.control
  let target = object
  if (isTracked(object)) {
    const label = object instanceof Handle ? object.writeLabel : object.label
    if (label !== Label.NONE) control = control.join(label.asControl())
    target = object.value
    // There is no telling which object was meant, so the write may be missing from a resource.
    if (isUnknown(object) || (target == null && object.label.waiting && !(object instanceof Handle))) {
      t.guess(object.label)
      return value
    }
    if (target === undefined && object instanceof Handle) {
      if (raw(value) == null && labelOf(value) === Label.NONE && !control.waiting) return value
      target = materialize(t, object, raw(key) === 0)
    }
  }
  if (target === undefined || target === null) throw noObject(t, 'set', toKey(key), target, name)
  if (key instanceof Tracked && isObject(target)) {
    t.reshape(target, key.label)
    if (isUnknown(key)) return value
    if (t.shadowOf(target)?.host !== undefined) control = control.join((key as Tracked).label.asControl())
  }
  write(t, target as object, toKey(key), marked(value, control))
  return value
}

/** As `set`, for an assignment whose value is used. An output holds a copy, which is what `(o.x ??= {}).y = 1` must change. */
export function setAndGet(t: Tracker, object: unknown, key: unknown, value: unknown, name?: string): unknown {
  set(t, object, key, value, name)
  const shadow = t.shadowOf(raw(object))
  const copies = shadow?.tree ?? shadow?.host?.written ?? shadow?.members?.(String(raw(key)))
  return copies !== undefined && isObject(raw(value)) && !isUnknown(value) ? get(t, object, key) : value
}

/** Stores a value under a plain key, by the rules of the object: an API object, an output, or any other. */
export function write(t: Tracker, object: object, key: Key, value: unknown): void {
  if (key === 'length' && Array.isArray(object)) {
    t.reshape(object, labelOf(value))
    if (!isUnknown(value)) object.length = raw(value) as number
    return
  }
  const shadow = t.shadowOf(object)
  if (shadow === undefined) {
    t.realm.touch(object)
  } else if (shadow.host !== undefined) {
    if (shadow.host.set === undefined) throw t.typeError(`Cannot set "${String(key)}", because it is read-only`)
    shadow.host.set(String(key), value)
    return
  } else if (shadow.tree !== undefined) {
    t.writes++
    const copy = copyInto(t, shadow.tree, value, key)
    const stored = storable(copy)
    if (stored === undefined && !Array.isArray(object)) Reflect.deleteProperty(object, key)
    else defineData(object, key, stored)
    remember(t, shadow, object, key, copy)
    return
  }
  if (value instanceof Tracked && isObject(object)) {
    if (keepsStateInside(object, key)) {
      t.reshape(object, value.label)
      t.ownShadow(object).sealed = true
      if (!isUnknown(value)) (object as Record<Key, unknown>)[key] = (value as Tracked).value
      return
    }
    // An observed object is not searched for unknowns unless it has slots.
    if (shadow?.origin !== undefined) shadow.slots ??= new Map()
  } else if (shadow?.origin !== undefined && isObject(value)) {
    shadow.slots ??= new Map()
  }
  const control = t.control
  if (control !== Label.NONE && isObject(object) && !types.isProxy(object) && !(key in object)) {
    const own = t.ownShadow(object)
    own.membership = own.membership.join(control)
  }
  t.incoming = value instanceof Tracked ? value : undefined
  ;(object as Record<Key, unknown>)[key] = key === '__proto__' ? raw(value) : storable(value)
  t.incoming = undefined
  t.control = control
  remember(t, shadow, object, key, value)
}

/** Notes the provenance of a member that has just been stored. */
export function remember(t: Tracker, shadow: Shadow | undefined, object: object, key: Key, value: unknown): void {
  if (value instanceof Tracked && !value.label.waiting) {
    const own = t.ownShadow(object)
    own.slots ??= new Map()
    own.slots.set(slotKey(key), value)
  } else {
    shadow?.slots?.delete(slotKey(key))
  }
}

/** `delete object[key]` */
export function remove(t: Tracker, object: unknown, key: unknown, name?: string): boolean {
  const target = raw(object)
  const control = t.control.join(labelOf(object).asControl()).join(labelOf(key).asControl())
  const shadow = t.shadowOf(target)
  if (shadow?.host !== undefined || shadow?.tree?.reports === false || isUnknown(object)) t.guess(control)
  if (isUnknown(object) || (object instanceof Handle && target === undefined)) return true
  if (target === undefined || target === null) throw noObject(t, 'delete', toKey(key), target, name)
  if (shadow?.host !== undefined) {
    if (shadow.host.delete === undefined) throw t.typeError(`Cannot delete "${String(raw(key))}": it is read-only`)
    if (!isUnknown(key)) shadow.host.delete(String(raw(key)))
    return true
  }
  if (shadow?.tree === undefined && isObject(target)) t.reshape(target, control)
  if (isUnknown(key)) return true
  t.realm.touch(target)
  if (shadow?.tree !== undefined && !Array.isArray(target)) {
    write(t, target as object, toKey(key), marked(undefined, control))
    return true
  }
  shadow?.slots?.delete(slotKey(toKey(key)))
  return delete (target as Record<Key, unknown>)[toKey(key)]
}

/** Creates the containers on an unwritten path. */
export function materialize(t: Tracker, handle: Handle, asList: boolean): object {
  const existing = handle.value
  if (existing !== undefined) return existing as object
  const { key } = handle
  const parent = handle.parent instanceof Handle ? materialize(t, handle.parent, key === 0) : handle.parent
  const current = Object.hasOwn(parent, key) ? (parent as Record<Key, unknown>)[key] : undefined
  if (raw(current) != null) throw t.typeError(`Cannot write through "${key}", because it is a ${typeof raw(current)}`)
  const container = asList ? t.realm.array() : t.realm.object()
  const tree = t.shadows.get(parent)?.tree
  if (tree !== undefined) t.shadows.set(container, tree.implied)
  const skipped = skippedBelow(t.shadows.get(parent)?.skipped, key)
  if (skipped !== undefined) t.ownShadow(container).skipped = skipped
  // What was unknown stays so, whatever is added to it.
  defineData(parent, key, storable(marked(container, labelOf(current))))
  return container
}

function keepsStateInside(object: object, key: Key): boolean {
  if (ArrayBuffer.isView(object)) return true
  const kind = Object.prototype.toString.call(object)
  return (kind === '[object URL]' && key in object) || (kind === '[object RegExp]' && key === 'lastIndex')
}
