import { types } from 'node:util'
import { defineData, Null, ownProperty } from './data.ts'
import { CandidatePath } from './doubts.ts'
import { Framed } from './framed.ts'
import { Label } from './label.ts'
import { REASONS } from './reasons.ts'
import { type Host, slotKey } from './shadow.ts'
import { remember } from './slots.ts'
import { isBuiltInPrototype } from './survey/listed.ts'
import { Handle, isObject, labelOf, marked, Reportable, raw, type Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

// How a write that may or may not happen leaves its label on what it would change. None of this runs the script's code.

/** For an assignment to, or deletion of, one member. */
export function doubtMember(t: Tracker, object: object, key: string | symbol, label: Label): void {
  const shadow = t.shadows.get(object)
  const property = Reflect.getOwnPropertyDescriptor(object, key)
  if (property === undefined && shadow?.tree !== undefined) {
    doubtPath(t, object, [String(key)], label)
    return
  }
  if (property !== undefined && !property.writable) return
  if (label.unsure) t.noteMark()
  const slot = shadow?.slots?.get(slotKey(key))
  const stored: unknown = property === undefined ? Reflect.get(object, key) : property.value
  const current = slot !== undefined && Object.is(slot.value, stored) ? slot : stored
  let value = marked(current, label) as Tracked
  if (property === undefined) {
    const own = t.ownShadow(object)
    own.membership = own.membership.join(label)
    own.slots ??= new Map()
    own.slots.set(key, value)
    return
  }
  // A report says what holds for now, so a default that is only perhaps overridden applies.
  if (shadow?.tree?.reports && (current instanceof Reportable || !labelOf(current).waiting)) {
    value = new Reportable(value.value, value.label)
  }
  if (value.label.waiting) defineData(object, key, value)
  // An observed object is not searched for labels unless it has slots.
  if (shadow?.origin !== undefined) shadow.slots ??= new Map()
  remember(t, shadow, object, key, value)
}

/** For a deletion. If the member is written again, it comes last among the keys. */
export function doubtMembership(t: Tracker, object: object, label: Label): void {
  const shadow = t.ownShadow(object)
  shadow.membership = shadow.membership.join(label)
}

/** For a write to, or anywhere below, an unwritten path of an output. */
export function doubtPath(t: Tracker, container: object, path: readonly string[], label: Label): void {
  // A field that is left out for good ties its resource to nothing. But a report's stored copy may still have it.
  if (label.unsure) t.noteMark()
  else if (!t.shadows.get(container)?.tree?.reports) return
  const shadow = t.ownShadow(container)
  const isSame = (other: readonly string[]) =>
    other.length === path.length && other.every((key, at) => key === path[at])
  const earlier = shadow.skipped?.find((skip) => isSame(skip.path))
  const others = shadow.skipped?.filter((skip) => skip !== earlier) ?? []
  shadow.skipped = [...others, { path, label: label.join(earlier?.label ?? Label.NONE) }]
}

/** For a change to any of an object's members, or to its internal state. */
export function doubtWhole(t: Tracker, object: object, label: Label): void {
  t.reshape(object, label)
  if (hasInternalState(object)) t.ownShadow(object).sealed = true
}

/** For keys that a partial object may gain and that go into `object`: they would override the members that it has. */
export function doubtOverrides(
  t: Tracker,
  object: object,
  label: Label,
  isFinal: (key: string) => boolean = () => false,
): void {
  const partial = label.partial ? label.only('partial') : Label.NONE
  if (partial === Label.NONE || Array.isArray(object) || hasInternalState(object) || t.shadows.get(object)?.host) return
  for (const key of Object.keys(object)) {
    // Only text can stay partial by itself. In a container, that would mean that it may gain members.
    const isText = typeof raw(Reflect.getOwnPropertyDescriptor(object, key)?.value) === 'string'
    if (!isFinal(key)) doubtMember(t, object, key, isText ? partial : partial.hardened())
  }
}

/** For a change to anything that can be reached from `roots`. `inHosts` is the label that API objects get. */
export function doubtDeeply(t: Tracker, roots: Iterable<object>, label: Label, inHosts = label): void {
  for (const object of reachableFrom(t, roots)) {
    const shadow = t.shadows.get(object)
    if (shadow?.host !== undefined) doubtHost(t, shadow.host, inHosts)
    else if (typeof object !== 'function') doubtWhole(t, object, label)
  }
}

/** For a write through a value that `picked` makes uncertain. It may go to any of the value's candidates, if it has some. */
export function doubtCandidates(t: Tracker, picked: Label, label = picked): boolean {
  const candidates = picked.unsure ? t.doubts.candidatesOf(picked) : undefined
  if (!candidates?.size) return false
  t.guess(label)
  const seen = new Set<object>()
  const objects: object[] = []
  for (const candidate of candidates) {
    if (candidate instanceof CandidatePath) {
      candidate.doubt(label)
      continue
    }
    objects.push(candidate)
    // A candidate may hold uncertain members, which have candidates of their own.
    for (const object of reachableFrom(t, [candidate], seen)) {
      for (const other of t.doubts.candidatesOf(membersLabel(t, object))) candidates.add(other)
    }
  }
  doubtDeeply(t, objects, label)
  return true
}

/** Notes that a value with this label could be one of `values`, or something inside them. */
export function addCandidates(t: Tracker, label: Label, values: readonly unknown[]): void {
  if (!label.unsure) return
  for (const value of values) {
    const object = raw(value)
    if (isObject(object)) t.doubts.addCandidate(label, object)
    if (labelOf(value).unsure) t.doubts.addCandidate(label, labelOf(value))
    if (value instanceof Handle && object === undefined) t.doubts.addCandidate(label, pathOf(t, value))
  }
}

/** What an uncertain key could find in an API object, if the key's ends tell and the object takes any key. */
export function membersLike(t: Tracker, host: Host | undefined, key: unknown): CandidatePath | undefined {
  if (!(key instanceof Framed) || !host?.keysDecide || host.doubtNewKeys === undefined) return undefined
  return new CandidatePath((label) => {
    for (const name of host.keys?.() ?? []) if (key.pattern.matches(name)) host.doubtWrite?.(name, label)
    host.doubtNewKeys?.(key.pattern, label)
    t.guess(label)
  })
}

/** For a write to a path of an output, be that written or not. A partial label is for the container there. */
export function doubtAt(t: Tracker, root: object, path: readonly (string | number)[], label: Label): void {
  const [key, ...rest] = path.map(String)
  const member = key !== undefined && Object.hasOwn(root, key) ? raw(Reflect.get(root, key)) : undefined
  if (key === undefined) t.reshape(root, label)
  else if (isObject(member) && (rest.length > 0 || label.partial)) doubtAt(t, member, rest, label)
  else if (Object.hasOwn(root, key)) doubtMember(t, root, key, label)
  else doubtPath(t, root, [key, ...rest], label)
}

/** For a write that replaces a member of an output or, with no key, any of them. */
export function doubtOutput(t: Tracker, root: object, key: string | undefined, label: Label): void {
  if (key !== undefined) doubtMember(t, root, key, label)
  else if (label.unsure) doubtWhole(t, root, label)
}

/** `roots` and all that they hold, but for built-ins. Runs no getter and no proxy trap. */
export function reachableFrom(t: Tracker, roots: Iterable<object>, seen = new Set<object>()): object[] {
  const found: object[] = []
  const visit = (member: unknown): void => {
    const value = raw(member)
    if (!isObject(value) || value === Null || seen.has(value)) return
    seen.add(value)
    if (typeof value === 'function' || !t.realm.intrinsics.has(value)) found.push(value)
  }
  for (const root of roots) visit(root)
  for (const object of found) {
    const shadow = t.shadows.get(object)
    if (shadow?.iterates !== undefined) visit(shadow.iterates)
    shadow?.leadsTo?.().forEach(visit)
    // What a read-only API object gives, such as a required object's fields, can be changed like any data.
    if (shadow?.host !== undefined && isReadOnly(shadow.host)) visit(shadow.host.contents())
    if (typeof object === 'function' || types.isProxy(object) || ArrayBuffer.isView(object)) continue
    if (types.isMap(object)) Map.prototype.forEach.call(object, (value, key) => [key, value].forEach(visit))
    if (types.isSet(object)) Set.prototype.forEach.call(object, visit)
    // Node's own objects keep their insides under symbols.
    const isNodes = hasInternalState(object) && isBuiltInPrototype(Object.getPrototypeOf(object))
    for (const key of isNodes ? Object.getOwnPropertyNames(object) : Reflect.ownKeys(object))
      visit(ownProperty(object, key)?.value)
  }
  return found
}

export function hasInternalState(object: object): boolean {
  const prototype = Object.getPrototypeOf(object)
  const isPlain = prototype === null || Object.getPrototypeOf(prototype) === null
  return !isPlain && !Array.isArray(object) && !types.isMap(object) && !types.isSet(object)
}

/** What makes the members of an object uncertain, those that it lacks included. Outputs hold copies, and so no others. */
function membersLabel(t: Tracker, object: object): Label {
  const shadow = t.shadows.get(object)
  if (shadow?.tree !== undefined || shadow?.host !== undefined || types.isProxy(object) || ArrayBuffer.isView(object))
    return Label.NONE
  const stored = Object.getOwnPropertyNames(object).map((key) => ownProperty(object, key)?.value)
  const labels = [...stored, ...(shadow?.slots?.values() ?? [])].map(labelOf)
  return [...labels, shadow?.shape ?? Label.NONE, shadow?.membership ?? Label.NONE].reduce((all, one) =>
    all.join(one.doubts()),
  )
}

function pathOf(t: Tracker, handle: Handle): CandidatePath {
  return new CandidatePath((label) => {
    const path: string[] = []
    let place: unknown = handle
    for (; place instanceof Handle && place.value === undefined; place = place.parent) path.unshift(String(place.key))
    if (path.length > 0) doubtPath(t, raw(place) as object, path, label)
    else doubtDeeply(t, [raw(place) as object], label)
  })
}

function doubtHost(t: Tracker, host: Host, label: Label): void {
  if (isReadOnly(host)) return
  const isDescribed = (host.set === undefined || host.doubtWrite) && (host.call === undefined || host.doubtCall)
  if (!isDescribed || host.keysDecide) {
    t.doubts.freeze(label, REASONS.anyKey)
    return
  }
  host.doubtWrite?.(undefined, label)
  if (!label.partial) host.doubtCall?.(label)
}

function isReadOnly(host: Host): boolean {
  return host.set === undefined && host.call === undefined && host.delete === undefined && !host.keysDecide
}
