import { types } from 'node:util'
import { Label } from './label.ts'
import { Handle, isObject, labelOf, marked, raw, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** Replaces an API object by the data that it stands for. */
export function plain(t: Tracker, value: unknown): unknown {
  const host = t.shadowOf(raw(value))?.host
  return host === undefined ? value : marked(host.contents(), labelOf(value))
}

/** What decided which members a container has. */
export function shapeLabel(t: Tracker, value: unknown): Label {
  const shadow = t.shadowOf(raw(value))
  if (shadow === undefined) return labelOf(value)
  return labelOf(value)
    .join(shadow.shape)
    .join(shadow.membership)
    .join(shadow.origin?.label() ?? Label.NONE)
}

/** Everything that bears on `root` or on anything inside it. Runs no getter and no proxy trap. */
export function contentsLabel(t: Tracker, root: unknown): Label {
  if (!isObject(raw(root))) return labelOf(root)
  let label = Label.NONE
  const objects = new Set<object>()
  const visit = (value: unknown): void => {
    if (value instanceof Tracked) label = label.join(value.label)
    const inner = raw(value)
    if (isObject(inner)) objects.add(inner)
  }
  visit(root)
  for (const object of objects) {
    const shadow = t.shadows.get(object)
    if (shadow !== undefined) {
      if (shadow.host !== undefined) {
        visit(shadow.host.contents())
        continue
      }
      label = label
        .join(shadow.shape)
        .join(shadow.membership)
        .join(shadow.origin?.label() ?? Label.NONE)
      for (const keyLabel of shadow.keys?.values() ?? []) label = label.join(keyLabel)
      for (const [key, slot] of shadow.slots ?? []) if (isCurrent(object, key, slot)) label = label.join(slot.label)
      // The label of an observed object covers its members, unless the script has put something else there.
      if (shadow.origin !== undefined && shadow.slots === undefined) continue
    }
    if (typeof object === 'function' || ArrayBuffer.isView(object) || types.isProxy(object)) continue
    if (Array.isArray(object) || types.isSet(object)) {
      for (const item of object) visit(item)
    } else if (types.isMap(object)) {
      for (const entry of object) entry.forEach(visit)
    } else if (!t.realm.intrinsics.has(object)) {
      for (const key of Object.keys(object)) visit(Reflect.getOwnPropertyDescriptor(object, key)?.value)
    }
  }
  return label
}

function isCurrent(object: object, key: unknown, slot: Tracked): boolean {
  if (slot instanceof Handle || slot.label.waiting || types.isProxy(object)) return true
  if (types.isMap(object)) return Object.is(object.get(key), slot.value)
  const property = Reflect.getOwnPropertyDescriptor(object, key as PropertyKey)
  return property === undefined || !('value' in property) || Object.is(property.value, slot.value)
}
