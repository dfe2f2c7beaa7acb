import { types } from 'node:util'
import { read } from './read.ts'
import { defineData } from './realm.ts'
import { Handle, isObject, isUnknown, labelOf, marked, raw, Tracked, Usable } from './tracked.ts'
import type { Tracker } from './tracker.ts'
import { remember } from './write.ts'

/**
 * Marks the member at `path`, which a branch assigns, or, when `whole`, the container there, which it changes.
 * Runs none of the script's code.
 */
export function touch(t: Tracker, root: unknown, path: readonly string[], whole: boolean): void {
  if (root instanceof Handle && root.value === undefined) {
    touch(t, root.parent, [String(root.key), ...path], whole)
    return
  }
  const object = raw(root)
  if (!isObject(object) || isUnknown(root) || t.realm.intrinsics.has(object)) return
  const shadow = t.shadows.get(object)
  const [key, ...rest] = path
  if (shadow?.host !== undefined) {
    const { host } = shadow
    if (host.keysDecide && key !== undefined) touch(t, read(t, object, key), rest, whole)
    else if (key === undefined && !whole) host.doubt?.()
    else if (host.written !== undefined) touch(t, host.written(), key === 'desired' ? rest : path, whole)
    return
  }
  if (shadow?.tree?.reports || types.isProxy(object)) return

  const property = key === undefined ? undefined : Reflect.getOwnPropertyDescriptor(object, key)
  if (key === undefined || (key === 'length' && Array.isArray(object))) {
    // The items of a list have no names, so there is no keeping some of them.
    if (shadow?.tree === undefined || Array.isArray(object)) t.reshape(object, t.control)
    else noteSkipped(t, object, [])
  } else if (property === undefined && shadow?.tree !== undefined) {
    noteSkipped(t, object, path)
  } else if (rest.length > 0 || whole) {
    touch(t, property === undefined ? shadow?.members?.(key) : property.value, rest, whole)
  } else if (property?.writable && !ArrayBuffer.isView(object)) {
    doubtMember(t, object, key, property.value)
  } else if (!(key in object)) {
    const own = t.ownShadow(object)
    own.membership = own.membership.join(t.control)
    own.slots ??= new Map()
    own.slots.set(key, new Tracked(undefined, t.control.join(labelOf(own.slots.get(key)))))
  }
}

function noteSkipped(t: Tracker, object: object, path: readonly string[]): void {
  if (!t.control.waiting) return
  const shadow = t.ownShadow(object)
  shadow.skipped ??= []
  shadow.skipped.push(path)
}

function doubtMember(t: Tracker, object: object, key: string, stored: unknown): void {
  const shadow = t.shadows.get(object)
  const slot = shadow?.slots?.get(key)
  const current = slot !== undefined && Object.is(slot.value, stored) ? slot : stored
  let value = marked(current, t.control) as Tracked
  if (value.label.waiting) {
    // A default that is only perhaps overridden can still serve where waiting would never end.
    const usable = shadow?.tree?.grows && (current instanceof Usable || !labelOf(current).waiting)
    if (usable) value = new Usable(value.value, value.label)
    defineData(object, key, value)
  }
  remember(t, shadow, object, key, value)
}
