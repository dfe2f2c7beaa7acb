import { types } from 'node:util'
import { contentsLabel, partialLabel, plain } from './contents.ts'
import { defineData, Null } from './data.ts'
import { Label } from './label.ts'
import { callNative } from './native.ts'
import type { Key, Shadow, Tree } from './shadow.ts'
import { remember } from './slots.ts'
import { Handle, isObject, isUnknown, labelOf, marked, Omitted, Reportable, raw, storable, Tracked } from './tracked.ts'
import type { NativeCall, Tracker } from './tracker.ts'

/** Far above any Kubernetes object, and a quick end to a value that contains itself. */
export const MAX_DEPTH = 200

/** Copies a value into an output as JSON data, with its labels. Only a `null` inside data is kept. */
export function copyInto(t: Tracker, tree: Tree, value: unknown, key: Key): unknown {
  if (typeof value === 'string' || typeof value === 'boolean') return value
  try {
    return copyValue(t, tree, value, 0)
  } catch (error) {
    if (!(error instanceof NotData)) throw error
    const path = [key, ...error.path.reverse()].slice(0, 12).map(String).join('.')
    throw t.typeError(`Cannot use the value of ${path}: ${error.message}`)
  }
}

class NotData extends Error {
  readonly path: Key[] = []
}

function copyValue(t: Tracker, tree: Tree, value: unknown, depth: number): unknown {
  if (isUnknown(value)) return value
  const inner = raw(value)
  let label = labelOf(value)
  let copy: unknown
  if (inner === Null || inner === null) {
    copy = inner === Null || (depth > 0 && !(value instanceof Omitted)) ? null : undefined
  } else if (isObject(inner)) {
    const shadow = t.shadows.get(inner)
    if (shadow !== undefined) label = label.join(shadow.shape).join(shadow.origin?.label() ?? Label.NONE)
    if (shadow?.origin !== undefined && !Array.isArray(inner)) label = label.join(partialLabel(shadow, inner))
    copy = copyObject(t, tree, inner, shadow, depth)
    if (isUnknown(copy)) return copy.with(label)
    label = label.join(labelOf(copy))
    copy = raw(copy)
    if (label.partial && isObject(copy)) {
      // It is the container that may gain members. Those that it has, and a reference to it, are certain.
      t.noteMark()
      t.ownShadow(copy).shape = label.only('partial')
      label = label.softened()
    }
  } else {
    // A guess can lead to NaN or the like where the real value would not.
    copy = label.waiting || label.blank ? inner : copyScalar(inner)
  }
  if (label === Label.NONE) return copy
  return label.waiting && tree.reports && t.isOwnGuess(label) ? new Reportable(copy, label) : new Tracked(copy, label)
}

function copyScalar(value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new NotData(`${value} is not a number in JSON`)
  if (typeof value === 'symbol') throw new NotData('a symbol is not data')
  if (typeof value !== 'bigint') return value
  if (!Number.isSafeInteger(Number(value))) throw new NotData('the protocol cannot carry an integer above 2^53')
  return Number(value)
}

function copyObject(t: Tracker, tree: Tree, object: object, shadow: Shadow | undefined, depth: number): unknown {
  if (depth > MAX_DEPTH) throw new NotData(`it is nested more than ${MAX_DEPTH} deep, or contains itself`)
  const json = asJson(t, object, shadow)
  if (json !== object) return copyValue(t, tree, json, depth + 1)

  const isList = Array.isArray(object)
  const getters = { isForeign: false, given: Label.NONE }
  const copy = shallowCopy(t, object, getters)
  t.shadows.set(copy, shadow?.implicit ? tree.implied : tree.written)
  if (shadow?.skipped !== undefined) t.ownShadow(copy).skipped = shadow.skipped
  const slots = shadow?.slots
  if (isList) {
    for (let index = 0; index < object.length; index++) {
      copyMember(t, tree, copy, index, copy[index], slots?.get(String(index)), depth)
    }
  } else {
    for (const key of Object.keys(copy)) copyMember(t, tree, copy, key, copy[key], slots?.get(key), depth)
    if (slots !== undefined) copySkipped(t, object, slots, copy)
  }
  return marked(copy, getters.given)
}

function shallowCopy(t: Tracker, object: object, getters: NativeCall): Record<Key, unknown> {
  const copy = t.enter(
    () => (Array.isArray(object) ? t.realm.list(object) : t.realm.clone(object)),
    Label.NONE,
    getters,
  )
  return copy as Record<Key, unknown>
}

/** Replaces a member of a shallow copy by a copy of its own. */
function copyMember(
  t: Tracker,
  tree: Tree,
  copy: Record<Key, unknown>,
  key: string | number,
  stored: unknown,
  slot: Tracked | undefined,
  depth: number,
): void {
  const isCurrent =
    slot !== undefined && (slot instanceof Handle ? stored === undefined : Object.is(slot.value, stored))
  if (typeof stored === 'string' && !isCurrent) return
  let member: unknown
  try {
    member = copyValue(t, tree, isCurrent ? slot : stored, depth + 1)
  } catch (error) {
    if (error instanceof NotData) error.path.push(key)
    throw error
  }
  const value = storable(member)
  if (value === undefined && typeof key === 'string') delete copy[key]
  else if (value !== stored) copy[key] = value
  if (member instanceof Tracked) remember(t, undefined, copy, key, member)
}

/** A skipped branch may have left its mark on a member that does not exist. */
function copySkipped(t: Tracker, object: object, slots: Map<unknown, Tracked>, copy: object): void {
  for (const [key, slot] of slots) {
    if (typeof key !== 'string' || slot.value !== undefined || key in object) continue
    if (slot.label.waiting) defineData(copy, key, new Tracked(undefined, slot.label))
    remember(t, undefined, copy, key, marked(undefined, slot.label))
  }
}

/** What stands for an object in JSON. */
function asJson(t: Tracker, object: object, shadow: Shadow | undefined): unknown {
  if (shadow?.host !== undefined) {
    if (shadow.host.notData !== undefined) throw new NotData(shadow.host.notData)
    return plain(t, object)
  }
  if (typeof object === 'function') throw new NotData('a function is not data. Did you mean to call it?')
  if (Array.isArray(object)) return object
  const { toJSON } = object as { toJSON?: unknown }
  if (toJSON === undefined && Object.getPrototypeOf(object) === t.realm.objectPrototype) return object
  if (types.isUint8Array(object)) return Buffer.from(object).toString('base64')
  if (typeof toJSON === 'function') return callNative(t, toJSON, object, [])
  if (types.isPromise(object)) throw new NotData('it is a promise. Did you forget await?')
  if (types.isSet(object)) return marked([...object], contentsLabel(t, object))
  if (types.isMap(object)) return marked(Object.fromEntries(object as Map<string, unknown>), contentsLabel(t, object))
  return types.isBoxedPrimitive(object) ? object.valueOf() : object
}
