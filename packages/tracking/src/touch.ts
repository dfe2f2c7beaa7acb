import { types } from 'node:util'
import { Label } from './label.ts'
import { defineData } from './realm.ts'
import type { Shadow, Touch } from './shadow.ts'
import { Handle, isObject, isUnknown, labelOf, marked, raw, Tracked, Usable } from './tracked.ts'
import type { Tracker } from './tracker.ts'
import { remember } from './write.ts'

type Steps = readonly (string | null)[]

/**
 * Marks what a branch writes below `root`, whether or not the branch runs. A `null` in `path` stands for any key.
 * Runs none of the script's code.
 */
export function touch(t: Tracker, root: unknown, path: readonly unknown[], how: Touch): void {
  const keys = path.map((key) => (isUnknown(key) || isObject(raw(key)) || raw(key) == null ? null : String(raw(key))))
  descend(t, root, keys, how)
}

/** A branch calls code whose writes are not in sight. */
export function touchUnseen(t: Tracker): void {
  t.hasUnseenBranch = true
  if (t.control.waiting) t.unseen = t.unseen.join(t.control)
}

function descend(t: Tracker, root: unknown, path: Steps, how: Touch): void {
  if (root instanceof Handle && root.value === undefined) {
    descend(t, root.parent, [String(root.key), ...path], how)
    return
  }
  const object = raw(root)
  if (!isObject(object) || isUnknown(root) || t.realm.intrinsics.has(object)) return
  const shadow = t.shadows.get(object)
  const [key, ...rest] = path
  if (shadow?.host !== undefined) shadow.host.touch?.(path, how)
  else if (types.isProxy(object)) return
  else if (key === undefined || changesAsWhole(object, key)) touchWhole(t, object, shadow, key !== undefined)
  else if (key === null) touchAny(t, object, shadow, rest, how)
  else touchMember(t, object, shadow, key, rest, how)
}

function changesAsWhole(object: object, key: string | null): boolean {
  return (
    (key === 'length' && Array.isArray(object)) ||
    object instanceof URL ||
    types.isMap(object) ||
    ArrayBuffer.isView(object)
  )
}

function touchWhole(t: Tracker, object: object, shadow: Shadow | undefined, sealed: boolean): void {
  // The items of a list have no names, so there is no keeping some of them.
  if (shadow?.tree !== undefined && !Array.isArray(object)) return
  t.reshape(object, t.control)
  if (sealed && object instanceof URL) t.ownShadow(object).sealed = true
}

function touchAny(t: Tracker, object: object, shadow: Shadow | undefined, rest: Steps, how: Touch): void {
  const assigns = rest.length === 0 && how === 'assigned'
  if (assigns && (shadow?.tree === undefined || Array.isArray(object))) {
    t.reshape(object, t.control)
  } else {
    // When all is known this would only make false edges, to members that the branch never touches.
    if (t.control.waiting) for (const key of Object.keys(object)) touchMember(t, object, shadow, key, rest, how)
    if (shadow?.tree !== undefined) noteSkipped(t, object, [])
  }
}

function touchMember(
  t: Tracker,
  object: object,
  shadow: Shadow | undefined,
  key: string,
  rest: Steps,
  how: Touch,
): void {
  const property = Reflect.getOwnPropertyDescriptor(object, key)
  if (property === undefined && shadow?.tree !== undefined) {
    const anyAt = rest.indexOf(null)
    noteSkipped(t, object, [key, ...(rest.slice(0, anyAt < 0 ? undefined : anyAt) as string[])])
  } else if (rest.length > 0 || how !== 'assigned') {
    descend(t, property === undefined ? shadow?.members?.(key) : property.value, rest, how)
  } else if (property?.writable) {
    doubtMember(t, object, key, property.value)
  } else if (!(key in object)) {
    const own = t.ownShadow(object)
    own.membership = own.membership.join(t.control)
    own.slots ??= new Map()
    own.slots.set(key, new Tracked(undefined, t.control.join(labelOf(own.slots.get(key)))))
  }
}

function noteSkipped(t: Tracker, object: object, path: readonly string[]): void {
  const label = t.control.waiting ? t.control : Label.NONE
  const shadow = t.ownShadow(object)
  shadow.skipped ??= []
  const same = shadow.skipped.find(
    (skip) => skip.path.length === path.length && skip.path.every((key, index) => key === path[index]),
  )
  if (same === undefined) shadow.skipped.push({ path, label })
  else same.label = same.label.join(label)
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
