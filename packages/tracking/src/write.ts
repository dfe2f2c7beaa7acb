import { types } from 'node:util'
import { copyInto } from './copy.ts'
import { defineData } from './data.ts'
import { Label } from './label.ts'
import { addCandidates, doubtCandidates, doubtMember, membersLike } from './marks.ts'
import { get, newKeyLabel, noObject, toKey } from './read.ts'
import { type Key, type Shadow, skippedBelow, skippedLabel, slotKey, type Tree } from './shadow.ts'
import { remember } from './slots.ts'
import { Handle, isObject, isTracked, isUnknown, labelOf, marked, raw, storable, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** `object[key] = value` */
export function set(t: Tracker, object: unknown, key: unknown, value: unknown, name?: string): unknown {
  t.requireOpen()
  let control = t.control
  let target = object
  if (isTracked(object)) {
    control = control.join(writeThrough(t, object, value))
    // The real value may be an object, although the guessed one is not.
    if (!isObject(object.value) && object.label.waiting && !(object instanceof Handle)) {
      t.guess(t.settle(object).label)
      return value
    }
    target = object.value
    if (target === undefined && object instanceof Handle) {
      const isNothing = raw(value) == null && labelOf(value).join(labelOf(key)) === Label.NONE
      if (isNothing && !control.unsure) return value
      target = materialize(t, object, raw(key) === 0)
    }
  }
  if (target === undefined || target === null) throw noObject(t, 'set', toKey(key), object, name)
  if (key instanceof Tracked && isObject(target)) {
    control = control.join(writeUnder(t, target, key, value))
    if (isUnknown(key)) return value
  }
  write(t, target as object, toKey(key), marked(value, control))
  return value
}

/** As `set`, for an assignment whose value is used. An output holds a copy, which is what `(o.x ??= {}).y = 1` must change. */
export function setAndGet(t: Tracker, object: unknown, key: unknown, value: unknown, name?: string): unknown {
  set(t, object, key, value, name)
  const shadow = t.shadowOf(raw(object))
  const copies = shadow?.tree !== undefined || shadow?.host?.copies || shadow?.copiesMembers?.has(String(raw(key)))
  return copies && isObject(raw(value)) && !isUnknown(value) ? get(t, object, key) : value
}

/** Stores a value under a plain key, by the rules of the object: an API object, an output, or any other. */
export function write(t: Tracker, object: object, key: Key, value: unknown): void {
  const shadow = t.shadowOf(object)
  if (shadow?.host !== undefined) {
    if (shadow.host.set === undefined) throw t.typeError(`Cannot set "${String(key)}", because it is read-only`)
    shadow.host.set(String(key), value)
  } else if (key === 'length' && Array.isArray(object)) {
    t.realm.touch(object)
    t.reshape(object, labelOf(value))
    if (!isUnknown(value)) object.length = raw(value) as number
  } else if (shadow?.tree !== undefined) {
    writeOutput(t, shadow, shadow.tree, object, key, value)
  } else {
    writeObject(t, shadow, object, key, value)
  }
}

/** `delete object[key]` */
export function remove(t: Tracker, object: unknown, key: unknown, name?: string): boolean {
  const target = raw(object)
  let control = t.control.join(isTracked(object) ? writeThrough(t, object, undefined) : Label.NONE)
  const shadow = t.shadowOf(target)
  if (isUnknown(object) || (target == null && (object instanceof Handle || labelOf(object).waiting))) return true
  if (target === undefined || target === null) throw noObject(t, 'delete', toKey(key), object, name)
  if (key instanceof Tracked && isObject(target)) control = control.join(writeUnder(t, target, key, undefined))
  if (shadow?.host !== undefined || shadow?.tree?.reports === false) t.guess(control)
  if (isUnknown(key)) return true
  if (shadow?.host !== undefined) {
    const { host } = shadow
    if (host.delete === undefined) throw t.typeError(`Cannot delete "${String(raw(key))}": it is read-only`)
    t.enter(() => host.delete?.(String(raw(key))), control)
    return true
  }
  if (shadow?.tree !== undefined && !Array.isArray(target)) {
    write(t, target as object, toKey(key), marked(undefined, control))
    return true
  }
  t.realm.touch(target)
  shadow?.slots?.delete(slotKey(toKey(key)))
  const isDeleted = delete (target as Record<Key, unknown>)[toKey(key)]
  if (isObject(target) && control !== Label.NONE) {
    if (Array.isArray(target)) t.reshape(target, control)
    else doubtMember(t, target, slotKey(toKey(key)), control)
  }
  return isDeleted
}

/** Creates the containers on an unwritten path. */
export function materialize(t: Tracker, handle: Handle, asList: boolean): object {
  const existing = handle.value
  if (existing !== undefined) return existing as object
  const { key } = handle
  const parent = handle.parent instanceof Handle ? materialize(t, handle.parent, key === 0) : handle.parent
  const current = Object.hasOwn(parent, key) ? (parent as Record<Key, unknown>)[key] : undefined
  if (raw(current) != null && !labelOf(current).waiting)
    throw t.typeError(`Cannot write through "${key}", because it is a ${typeof raw(current)}`)
  return imply(t, parent, key, asList)
}

/** Puts an empty container under an unwritten key of an output. It is left out again unless it gets a member. */
export function imply(t: Tracker, parent: object, key: string | number, asList = false): object {
  const container = asList ? t.realm.array() : t.realm.object()
  const shadow = t.shadows.get(parent)
  if (shadow?.tree !== undefined) t.shadows.set(container, shadow.tree.implied)
  const skipped = skippedBelow(shadow?.skipped, key)
  if (skipped !== undefined) {
    if (asList) t.reshape(container, skippedLabel(skipped))
    else t.ownShadow(container).skipped = skipped
    forgetSkipped(shadow, key)
  }
  // What was unknown stays so, whatever is added to it.
  const current = Object.hasOwn(parent, key) ? Reflect.get(parent, key) : shadow?.slots?.get(String(key))
  const member = labelOf(current).unsure ? marked(container, labelOf(current)) : container
  defineData(parent, key, storable(member))
  remember(t, shadow, parent, key, member)
  return container
}

/** An uncertain reference could be to any of its candidates. Returns what it adds to the label of the write. */
function writeThrough(t: Tracker, reference: Tracked, value: unknown): Label {
  const label = reference instanceof Handle ? reference.writeLabel : reference.label.softened()
  if (label.unsure) {
    const picked = t.uncovered(label)
    if (doubtCandidates(t, picked)) addCandidates(t, picked, [value])
  }
  return label.asControl()
}

/** An uncertain key could be any key. Returns what it adds to the label of the write. */
function writeUnder(t: Tracker, target: object, key: Tracked, value: unknown): Label {
  const shadow = t.shadows.get(target)
  const label = newKeyLabel(t, key)
  if (shadow?.host !== undefined) {
    const like = membersLike(t, shadow.host, key)
    if (like !== undefined) like.doubt(t.uncovered(label))
    else if (t.uncovered(label).unsure || !label.unsure) t.reshape(target, label)
    // The object refuses a key that must not be published.
    if (shadow.host.keysDecide && !isUnknown(key)) shadow.host.get(String(toKey(key)), label)
    return label.asControl()
  }
  t.reshape(target, label)
  if (shadow?.tree === undefined) addCandidates(t, label, [value])
  return Label.NONE
}

function writeOutput(t: Tracker, shadow: Shadow, tree: Tree, object: object, key: Key, value: unknown): void {
  t.noteWrite()
  const copy = copyInto(t, tree, value, key)
  const stored = storable(copy)
  if (stored === undefined && !Array.isArray(object)) Reflect.deleteProperty(object, key)
  else defineData(object, key, stored)
  remember(t, shadow, object, key, copy)
  // Whatever skipped code would have put there is now overwritten.
  if (!labelOf(copy).unsure) forgetSkipped(shadow, key)
}

function writeObject(t: Tracker, shadow: Shadow | undefined, object: object, key: Key, value: unknown): void {
  t.realm.touch(object)
  const label = labelOf(value)
  if (label !== Label.NONE && isObject(object)) {
    if (key === '__proto__' || keepsStateInside(object, key)) {
      t.reshape(object, label)
      t.ownShadow(object).sealed = true
      if (!isUnknown(value)) (object as Record<Key, unknown>)[key] = raw(value)
      return
    }
    // The write itself rests on the control influences, and so does whether the object has the member.
    const control = types.isProxy(object) || key in object ? Label.NONE : t.control
    if (control !== Label.NONE && Array.isArray(object)) t.reshape(object, control)
    else if (control !== Label.NONE) t.ownShadow(object).membership = (shadow?.membership ?? Label.NONE).join(control)
  }
  // An observed object is not searched for labels unless it has slots.
  if (shadow?.origin !== undefined && isObject(value)) shadow.slots ??= new Map()
  t.enter(() => {
    ;(object as Record<Key, unknown>)[key] = t.offer(value)
  })
  t.offer(undefined)
  remember(t, shadow, object, key, value)
}

function forgetSkipped(shadow: Shadow | undefined, key: Key): void {
  if (shadow?.skipped === undefined) return
  const others = shadow.skipped.filter(({ path }) => path[0] !== String(key))
  shadow.skipped = others.length > 0 ? others : undefined
}

function keepsStateInside(object: object, key: Key): boolean {
  if (ArrayBuffer.isView(object)) return true
  const kind = Object.prototype.toString.call(object)
  return (kind === '[object URL]' && key in object) || (kind === '[object RegExp]' && key === 'lastIndex')
}
