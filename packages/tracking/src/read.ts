import { types } from 'node:util'
import { contentsLabel, referenceLabel } from './contents.ts'
import { prototypeChain } from './data.ts'
import { Label } from './label.ts'
import { addCandidates, membersLike } from './marks.ts'
import { type Key, type Shadow, skippedBelow, skippedLabel, slotKey } from './shadow.ts'
import type { Source } from './source.ts'
import {
  Absent,
  derived,
  Handle,
  isObject,
  isTracked,
  isUnknown,
  labelOf,
  Missing,
  marked,
  Nulled,
  opaque,
  raw,
  Tracked,
} from './tracked.ts'
import type { Tracker } from './tracker.ts'

const LAST_MATCH = /^(\$|last|left|right|input)/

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
  if (!labelOf(key).unsure && !isUnknown(object)) {
    const isUnwritten =
      container === undefined
        ? object instanceof Handle
        : t.shadowOf(container)?.tree !== undefined && !Object.hasOwn(container as object, toKey(key))
    if (isUnwritten) {
      const parent = (container ?? object) as object
      const label = object instanceof Handle ? object.writeLabel : labelOf(object).softened()
      return new Handle(t, parent, pathKey(parent, toKey(key)), label.join(labelOf(key)))
    }
  }
  return get(t, object, key, name)
}

/** A member that is asked for by its key. */
export function read(t: Tracker, object: NonNullable<unknown>, key: Key, keyLabel = Label.NONE): unknown {
  if (!isObject(object)) return (object as Record<Key, unknown>)[key]
  const shadow = t.shadows.get(object)
  if (shadow?.host !== undefined && typeof key !== 'symbol') return shadow.host.get(String(key), keyLabel)
  let member = stored(t, shadow, object, key)
  if (shadow?.shape.partial && !isCopied(shadow, key, member)) {
    // A key that is yet to come may override it, and an item may take its position.
    const isMethod = typeof raw(member) === 'function'
    if (!isMethod && !(member instanceof Handle)) {
      member = marked(member, shadow.shape.asControl())
      addCandidates(t, shadow.shape, [object])
    }
  }
  if (member == null && typeof key !== 'symbol' && t.inputs.originalOf(object))
    member = member === null ? new Nulled(object, key) : new Absent(object, key)
  if (t.hasMarks && shadow?.tree === undefined) member = marked(member, inheritedLabel(t, object, key))
  if (object === t.realm.regExp && LAST_MATCH.test(String(key)))
    return marked(member, t.tasks.risks.join(shadow?.membership ?? Label.NONE))
  return shadow?.intercept === undefined ? member : shadow.intercept(key, member)
}

/** A member that is met in a loop or a copy. A copy of a resource's metadata does not depend on that resource. */
export function listed(t: Tracker, object: object, key: Key): unknown {
  const shadow = t.shadows.get(object)
  return shadow?.host === undefined ? stored(t, shadow, object, key) : read(t, object, key)
}

/** Gives a member that was just read its label. */
export function recall(t: Tracker, shadow: Shadow, object: object, key: Key, value: unknown): unknown {
  const slot = shadow.slots?.get(slotKey(key))
  const member =
    slot !== undefined && (slot instanceof Handle ? value === undefined : Object.is(slot.value, value)) ? slot : value
  const { origin, shape, tree } = shadow
  if (typeof key !== 'symbol') {
    if (tree !== undefined && (value === undefined || key === '__proto__') && !Object.hasOwn(object, key)) {
      const label = labelOf(member).join(shape)
      // A handle finds the marks on its path by itself, as they may come later.
      if (tree.grows) return new Handle(t, object, pathKey(object, key), label.unsure ? Label.NONE : label)
      if (value === undefined)
        return new Absent(object, key, label.join(skippedLabel(skippedBelow(shadow.skipped, key))))
    }
    if (shadow.copyOf !== undefined && !(key in object)) {
      return new Missing(shadow.copyOf.child(pathKey(object, key))).with(labelOf(member).join(shape.softened()))
    }
    if (origin !== undefined && member === value) {
      return marked(observedMember(t, origin, object, key, value), shape.softened())
    }
  }
  if (key === 'size' && shadow.keys !== undefined) return marked(member, contentsLabel(t, object))
  if (value === undefined || key === 'length' || key === 'size') return marked(member, shape)
  return shape.unsure || shadow.sealed ? marked(member, shape.softened()) : member
}

/** What a key adds to the label of what is found under it. That is no text made of the key. */
export function keyLabelOf(key: unknown): Label {
  return labelOf(key).withoutBlanks().hardened()
}

/** What a key adds to the shape of an object that gets a member under it. There it is text, even if it is missing. */
export function newKeyLabel(t: Tracker, key: unknown): Label {
  const label = labelOf(key).hardened()
  return raw(key) === undefined && !label.waiting ? (t.inputs.spoil('undefined', [key], label)?.label ?? label) : label
}

export function toKey(key: unknown): Key {
  const value = raw(key)
  return typeof value === 'number' || typeof value === 'symbol' ? value : String(value)
}

export function noObject(t: Tracker, verb: string, key: Key, value: unknown, name: string | undefined): Error {
  const error = t.typeError(
    `Cannot ${verb} "${String(key)}", because ${name ?? 'the value before it'} is ${raw(value)}`,
  )
  if (labelOf(value).unsure) t.noteThrow(error, labelOf(value).asControl())
  return error
}

function stored(t: Tracker, shadow: Shadow | undefined, object: object, key: Key): unknown {
  const members = object as Record<Key, unknown>
  // Outputs and observed objects hold no getters.
  const isData = shadow !== undefined && (shadow.tree !== undefined || shadow.origin !== undefined)
  const value = isData ? members[key] : t.take(t.enter(() => members[key]))
  return shadow === undefined ? value : recall(t, shadow, object, key, value)
}

function isCopied({ copyOf }: Shadow, key: Key, member: unknown): boolean {
  return labelOf(member).influences.some(
    ({ source }) => copyOf && source.parent === copyOf && source.path.at(-1) === key,
  )
}

/** The labels on the prototypes that a read of `key` goes through. */
function inheritedLabel(t: Tracker, object: object, key: Key): Label {
  let label = Label.NONE
  for (const holder of prototypeChain(object)) {
    if (types.isProxy(holder)) break
    const shadow = holder === object ? undefined : t.shadows.get(holder)
    if (shadow !== undefined) label = label.join(shadow.shape).join(labelOf(shadow.slots?.get(slotKey(key))))
    if (Object.hasOwn(holder, key)) break
  }
  return label.hardened()
}

function observedMember(t: Tracker, origin: Source, object: object, key: string | number, value: unknown): unknown {
  if (value instanceof Tracked) return value
  if (!(key in object)) return new Missing(origin.child(pathKey(object, key)))
  const own = Object.hasOwn(object, key) && !(key === 'length' && Array.isArray(object))
  const source = t.shadowOf(value)?.origin ?? (own ? origin.child(pathKey(object, key)) : origin)
  return new Tracked(value, source.label())
}

function getThrough(t: Tracker, object: Tracked, key: Key, name: string | undefined): unknown {
  if (object instanceof Missing)
    return key !== 'length' && typeof key !== 'symbol' ? object.child(key) : derived(object)
  if (object instanceof Handle) {
    const { value, writeLabel } = object
    if (value !== undefined) return marked(read(t, value as object, key), writeLabel.join(object.heldLabel))
    if (key === 'length' || typeof key === 'symbol') return marked(undefined, object.label)
    return new Handle(t, object, key, writeLabel)
  }
  const { value, label } = object
  // The real value might be one that cannot be read through.
  if (label.unsure && !label.partial) t.risk(t.settle(object).label)
  if (isUnknown(object as unknown) || (value == null && label.waiting)) return derived(object)
  if (value === undefined || value === null) throw noObject(t, 'read', key, object, name)
  const member = read(t, value, key)
  if (member === undefined && label.secret && typeof value === 'string') {
    // It is a fact about where the text is kept, and tells nothing of the text.
    for (const { source } of label.influences) {
      const own = source.owner.memberOfText?.(value, String(key))
      if (own !== undefined) return marked(own, label.asControl())
    }
  }
  return marked(member, label.partial && !(member instanceof Handle) ? label : referenceLabel(t, object))
}

function getByTrackedKey(t: Tracker, object: unknown, key: unknown, name: string | undefined): unknown {
  const label = keyLabelOf(key)
  const container = raw(object)
  const shadow = t.shadowOf(container)
  if (label.unsure) {
    // The result could be any member that the key fits.
    const like = labelOf(object).unsure ? undefined : membersLike(t, shadow?.host, key)
    if (like === undefined) addCandidates(t, t.uncovered(label), [object])
    else t.doubts.addCandidate(t.uncovered(label), like)
  }
  if (shadow?.host?.keysDecide) {
    t.guess(label)
    if (raw(key) == null && !label.waiting) throw t.typeError(`A key of ${name ?? 'this object'} is ${raw(key)}`)
    if (!isUnknown(key)) {
      const member = read(t, container as object, toKey(key), labelOf(key))
      return marked(member, label.unsure ? label.asControl().join(labelOf(object)) : labelOf(object))
    }
  }
  if (isUnknown(key)) {
    return container == null ? opaque(label.join(labelOf(object))) : derived(key, labelOf(object))
  }
  const member = get(t, object, toKey(key), name)
  // A built-in method is no member that the container's candidacy would cover.
  if (typeof raw(member) === 'function') addCandidates(t, t.uncovered(label), [member])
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

function pathKey(container: object, key: Key): string | number {
  if (Array.isArray(container)) return /^\d+$/.test(String(key)) ? Number(key) : String(key)
  return container instanceof Handle && typeof key === 'number' ? key : String(key)
}
