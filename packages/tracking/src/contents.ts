import { types } from 'node:util'
import { Label } from './label.ts'
import { type Shadow, skippedLabel } from './shadow.ts'
import { Handle, isObject, labelOf, marked, raw, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** Replaces an API object by the data that it stands for. */
export function plain(t: Tracker, value: unknown): unknown {
  const host = t.shadowOf(raw(value))?.host
  return host === undefined ? value : marked(host.contents(), labelOf(value))
}

/** What a reference to a container adds to the labels of its members. Those of an observed one say more by themselves. */
export function referenceLabel(t: Tracker, value: unknown): Label {
  const label = value instanceof Handle ? value.writeLabel.join(value.heldLabel) : labelOf(value).softened()
  const origin = label === Label.NONE ? undefined : t.shadowOf(raw(value))?.origin
  return origin === undefined ? label : label.without(origin.label())
}

/** What decided which members a container has. */
export function shapeLabel(t: Tracker, value: unknown): Label {
  const shadow = t.shadowOf(raw(value))
  if (shadow === undefined) return labelOf(value)
  return labelOf(value)
    .join(ownShape(shadow))
    .join(shadow.iterates === undefined ? Label.NONE : shapeLabel(t, shadow.iterates))
    .join(Array.isArray(raw(value)) ? Label.NONE : partialLabel(shadow, raw(value) as object))
}

/** What decided which keys an object has. An output leaves out a member that turns out to be `undefined`. */
export function keysLabel(t: Tracker, value: unknown): Label {
  const shadow = t.shadowOf(raw(value))
  if (shadow?.tree === undefined || !t.hasMarks) return shapeLabel(t, value)
  const members = [...Object.values(raw(value) as object), ...(shadow.slots?.values() ?? [])].map(labelOf)
  return members.reduce((all, label) => (label.unsure ? all.join(label.asControl()) : all), shapeLabel(t, value))
}

/** For an observed object of an unsettled source, or a list that holds some: they may still gain keys. */
export function partialLabel({ origin }: Shadow, object: object): Label {
  if (origin === undefined || origin.isSettled || (Array.isArray(object) && !object.some(isObject))) return Label.NONE
  return origin.label('partial')
}

function ownShape({ shape, membership, origin, skipped }: Shadow): Label {
  return shape
    .join(membership)
    .join(origin?.label() ?? Label.NONE)
    .join(skippedLabel(skipped))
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
      label = label.join(ownShape(shadow)).join(partialLabel(shadow, object))
      if (shadow.iterates !== undefined) visit(shadow.iterates)
      for (const keyLabel of shadow.keys?.values() ?? []) label = label.join(keyLabel)
      for (const [key, slot] of shadow.slots ?? []) if (isCurrent(object, key, slot)) label = label.join(slot.label)
      // The label of an observed object covers its members, unless the script has put something else there.
      if (shadow.origin?.holdsFlapping === false && shadow.slots === undefined && !t.hasMarks) continue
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
