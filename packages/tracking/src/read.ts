import { types } from 'node:util'
import { contentsLabel } from './contents.ts'
import { Label } from './label.ts'
import { type Key, type Shadow, type Skipped, skippedBelow, slotKey } from './shadow.ts'
import type { Source } from './source.ts'
import {
  derived,
  Handle,
  isTracked,
  isUnknown,
  labelOf,
  Missing,
  marked,
  opaque,
  raw,
  SkippedHandle,
  Tracked,
} from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** `object[key]`. `name` is how the script spells the object, for the error when there is none. */
export function get(t: Tracker, object: unknown, key: unknown, name?: string): unknown {
  if (typeof key !== 'string' && typeof key !== 'number' && typeof key !== 'symbol') {
    return getByTrackedKey(t, object, key, name)
  }
  if (isTracked(object)) return getThrough(t, object, key, name)
  if (object === undefined || object === null) throw noObject(t, 'read', key, object, name)
  return read(t, object, key)
}

/** As `get`, for the object of an assignment: in any output, an unwritten path can be written through. */
export function reach(t: Tracker, object: unknown, key: unknown, name?: string): unknown {
  const container = raw(object)
  if (!isUnknown(key) && !isUnknown(object)) {
    const isUnwritten =
      container === undefined
        ? object instanceof Handle
        : t.shadowOf(container)?.tree !== undefined && !Object.hasOwn(container as object, toKey(key))
    if (isUnwritten) {
      const parent = (container ?? object) as object
      const label = object instanceof Handle ? object.writeLabel : labelOf(object)
      return new Handle(parent, pathKey(parent, toKey(key)), label.join(labelOf(key)))
    }
  }
  return get(t, object, key, name)
}

export function read(t: Tracker, object: NonNullable<unknown>, key: Key, keyLabel = Label.NONE): unknown {
  const shadow = t.shadowOf(object)
  if (shadow?.host !== undefined && typeof key !== 'symbol') return shadow.host.get(String(key), keyLabel)
  const control = t.control
  t.returned = undefined
  const value = t.take((object as Record<Key, unknown>)[key])
  // A getter may have returned from inside a branch.
  t.control = control
  if (shadow === undefined) return value
  const member = recall(t, shadow, object, key, value)
  return shadow.intercept === undefined ? member : shadow.intercept(key, member)
}

/** Gives a member that was just read its provenance. */
export function recall(t: Tracker, shadow: Shadow, object: object, key: Key, value: unknown): unknown {
  const slot = shadow.slots?.get(slotKey(key))
  const member =
    slot !== undefined && (slot instanceof Handle ? value === undefined : Object.is(slot.value, value)) ? slot : value
  const { origin, shape, tree } = shadow
  if (
    tree !== undefined &&
    typeof key !== 'symbol' &&
    (value === undefined || key === '__proto__') &&
    !Object.hasOwn(object, key)
  ) {
    const label = labelOf(member).join(shape)
    if (tree.grows) return unwritten(object, pathKey(object, key), label, shadow.skipped)
    if (value === undefined)
      return marked(
        value,
        skippedBelow(shadow.skipped, key)?.reduce((all, skip) => all.join(skip.label), label) ?? label,
      )
  }
  if (shadow.copyOf !== undefined && typeof key !== 'symbol' && !(key in object)) {
    return new Missing(shadow.copyOf.child(pathKey(object, key)))
  }
  if (origin !== undefined && member === value && typeof key !== 'symbol') {
    return marked(observedMember(t, origin, object, key, value), shape)
  }
  if (key === 'size' && shadow.keys !== undefined) return marked(member, contentsLabel(t, object))
  const dependsOnShape = shape.waiting || shadow.sealed || value === undefined || key === 'length'
  return dependsOnShape ? marked(member, shape) : member
}

/** A handle, in doubt if a skipped branch would have written there. */
function unwritten(
  parent: object,
  key: string | number,
  label: Label,
  skipped: readonly Skipped[] | undefined,
): Handle {
  const below = skippedBelow(skipped, key)
  return below === undefined ? new Handle(parent, key, label) : new SkippedHandle(parent, key, label, below)
}

function observedMember(t: Tracker, origin: Source, object: object, key: string | number, value: unknown): unknown {
  if (value instanceof Tracked) return value
  if (!(key in object)) return new Missing(origin.child(pathKey(object, key)))
  const own = Object.hasOwn(object, key) && !(key === 'length' && Array.isArray(object))
  const source = t.shadowOf(value)?.origin ?? (own ? origin.child(pathKey(object, key)) : origin)
  source.wasRead = true
  return new Tracked(value, source.label())
}

function getThrough(t: Tracker, object: Tracked, key: Key, name: string | undefined): unknown {
  if (isUnknown(object)) {
    const isField = object instanceof Missing && key !== 'length' && typeof key !== 'symbol'
    return isField ? object.child(key) : derived(object)
  }
  const value = (object as Tracked).value
  const label = (object as Tracked).label
  if (value === undefined || value === null) {
    if ((object as Tracked) instanceof Handle) {
      if (key === 'length' || typeof key === 'symbol') return marked(undefined, label)
      const handle = object as Handle
      return unwritten(handle, key, handle.writeLabel, handle instanceof SkippedHandle ? handle.skipped : undefined)
    }
    if (label.waiting) return derived(object)
    throw noObject(t, 'read', key, value, name)
  }
  // A member of an observed object has a source of its own, which says more than the object's.
  const origin = t.shadowOf(value)?.origin
  if ((object as Tracked) instanceof Handle) return marked(read(t, value, key), (object as Handle).writeLabel)
  return marked(read(t, value, key), origin === undefined ? label : label.without(origin.label()))
}

function getByTrackedKey(t: Tracker, object: unknown, key: unknown, name: string | undefined): unknown {
  const label = labelOf(key)
  const container = raw(object)
  const shadow = t.shadowOf(container)
  if (shadow?.host?.keysDecide) {
    t.guess(label)
    if (raw(key) == null && !label.waiting) throw t.typeError(`A key of ${name ?? 'this object'} is ${raw(key)}`)
    if (!isUnknown(key)) {
      const member = read(t, container as object, toKey(key), label)
      return marked(member, label.waiting ? label.join(labelOf(object)) : labelOf(object))
    }
  }
  if (isUnknown(key)) {
    return container == null ? opaque(label.join(labelOf(object))) : derived(key, labelOf(object))
  }
  const member = get(t, object, toKey(key), name)
  return marked(label === Label.NONE ? member : hideKey(member, object, shadow), label)
}

/** Paths are published, and a key that came from another resource is a value: name the container instead. */
function hideKey(member: unknown, object: unknown, shadow: Shadow | undefined): unknown {
  const container = object instanceof Missing ? object.source : shadow?.origin
  if (container === undefined || !(member instanceof Tracked)) return member
  const label = member.label.map(({ source, state, control }) =>
    (source.owner === container.owner ? container : source).label(state, control),
  )
  return isUnknown(member) ? derived(new Tracked(undefined, label)) : new Tracked(member.value, label)
}

export function toKey(key: unknown): Key {
  const value = raw(key)
  return typeof value === 'number' || typeof value === 'symbol' ? value : String(value)
}

function pathKey(container: object, key: Key): string | number {
  if (Array.isArray(container)) return /^\d+$/.test(String(key)) ? Number(key) : String(key)
  return container instanceof Handle && typeof key === 'number' ? key : String(key)
}

/** The own enumerable members of an object, with their provenance. */
export function membersOf(t: Tracker, object: object): [string, unknown][] {
  const shadow = t.shadows.get(object)
  // Interception is for reads by name: a copy of a resource's metadata does not depend on that resource.
  const plain = shadow?.intercept !== undefined && !types.isProxy(object)
  return Object.keys(object).map((key) => [
    key,
    plain ? recall(t, shadow, object, key, (object as Record<string, unknown>)[key]) : read(t, object, key),
  ])
}

export function noObject(t: Tracker, verb: string, key: Key, value: unknown, name: string | undefined): Error {
  return t.typeError(`Cannot ${verb} "${String(key)}", because ${name ?? 'the value before it'} is ${value}`)
}
