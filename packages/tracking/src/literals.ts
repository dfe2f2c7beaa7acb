import { keysLabel, plain, referenceLabel, shapeLabel } from './contents.ts'
import { defineData, Null } from './data.ts'
import { Label } from './label.ts'
import { addCandidates, doubtOverrides } from './marks.ts'
import { keyLabelOf, listed, newKeyLabel, toKey } from './read.ts'
import { REASONS } from './reasons.ts'
import type { Key } from './shadow.ts'
import { Gap, remember } from './slots.ts'
import { derived, isObject, isUnknown, labelOf, marked, Omitted, opaque, raw, storable, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** Finishes an argument list with a spread in it. An unknown number of arguments stays as one unknown argument. */
export function argumentList(t: Tracker, args: unknown[]): unknown[] {
  const given: unknown[] = []
  let gap: Gap | undefined
  for (const arg of args) {
    if (arg instanceof Gap && !arg.label.waiting) {
      t.doubts.freeze(arg.label, REASONS.spread)
      continue
    }
    // After a gap, there is no telling which parameter gets it.
    if (gap !== undefined) addCandidates(t, gap.label, [arg])
    given.push(arg instanceof Gap || gap === undefined ? arg : marked(arg, gap.label.asControl()))
    if (arg instanceof Gap) gap ??= arg
  }
  return given
}

/**
 * Finishes an object literal. `spreads` are the operands of its spreads, `keys` its computed keys, and
 * `finals` the keys that it spells out after the last spread.
 */
export function object(
  t: Tracker,
  literal: object,
  hasAccessors?: boolean,
  spreads?: unknown[],
  keys?: unknown[],
  finals?: string[],
): object {
  const isSimple = !hasAccessors && spreads === undefined && keys === undefined
  for (const key of isSimple ? Object.keys(literal) : Reflect.ownKeys(literal)) {
    const member = hasAccessors
      ? Reflect.getOwnPropertyDescriptor(literal, key)?.value
      : (literal as Record<Key, unknown>)[key]
    if (typeof member !== 'object') continue
    const isOmitted = raw(member) === null && !isSpreadNull(t, spreads, key)
    adopt(t, literal, key, isOmitted ? new Omitted(labelOf(member)) : member)
  }
  if (!isSimple) shapeLiteral(t, literal, spreads, keys, finals)
  return literal
}

function shapeLiteral(t: Tracker, literal: object, spreads?: unknown[], keys?: unknown[], finals?: string[]): void {
  const sources = spreads?.map((source) => plain(t, source)) ?? []
  sources.forEach((source, index) => {
    const isFinal = (key: string) =>
      finals?.includes(key) || sources.slice(index).some((later) => Object.hasOwn(Object(raw(later)), key))
    doubtOverrides(t, literal, shapeLabel(t, source), (key) => isFinal(key) === true)
    copyShape(t, source, literal)
  })
  for (const key of keys ?? []) t.reshape(literal, newKeyLabel(t, key))
}

/** An object of these members, which may be tracked. */
export function objectOf(t: Tracker, entries: Iterable<readonly [Key, unknown]>): object {
  const result = t.realm.object()
  for (const [key, member] of entries) {
    defineData(result, key, member)
    adopt(t, result, key, member)
  }
  return result
}

/** Notes that `copy` has its members from `original`, which may be observed and still growing. */
export function copyShape(t: Tracker, original: unknown, copy: object): void {
  const value = raw(original)
  const shape = keysLabel(t, original)
  t.reshape(copy, shape)
  if (!isObject(value)) return
  const input = t.inputs.originalOf(value)
  if (input !== undefined) t.inputs.add(copy, input)
  const shadow = t.shadows.get(value)
  const source = shadow?.origin ?? shadow?.copyOf
  if (source !== undefined && !source.isSettled && !Array.isArray(value)) t.ownShadow(copy).copyOf = source
}

/** A member whose name is unknown goes under a symbol. It is never seen, as the object is unknown as a whole. */
export function computedKey(t: Tracker, key: unknown, isInClass = false): unknown {
  if (isInClass) t.doubts.freeze(labelOf(key), REASONS.choosesCode)
  return isUnknown(key) ? Symbol('unknown key') : raw(key)
}

/** `...source` in an object literal: the same members, with their labels. */
export function spreadMembers(t: Tracker, source: unknown): unknown {
  const container = plain(t, source)
  t.hint(container, 'map')
  if (isUnknown(container)) return undefined
  const value = raw(container)
  if (!isObject(value)) return value
  const members = {}
  for (const [key, member] of trackedMembers(t, container)) defineData(members, key, member)
  for (const key of Object.getOwnPropertySymbols(value)) {
    if (Object.prototype.propertyIsEnumerable.call(value, key)) defineData(members, key, listed(t, value, key))
  }
  return members
}

/** The own enumerable members of a container that is not unknown, with their labels. */
export function trackedMembers(t: Tracker, container: unknown): [string, unknown][] {
  const value = Object(raw(container)) as object
  const label = referenceLabel(t, container)
  return Object.keys(value).map((key) => [key, marked(listed(t, value, key), label)])
}

/** A member that is copied into an output by itself, where a plain `null` would leave the field out. */
export function asData(member: unknown): unknown {
  return raw(member) === null && !(member instanceof Omitted) ? marked(Null, labelOf(member)) : member
}

/** `{ a, ...rest }` in a pattern. */
export function restMembers(t: Tracker, source: unknown, taken: unknown[]): unknown {
  const container = plain(t, source)
  if (isUnknown(container)) return derived(container)
  const keys = taken.reduce<Label>((all, key) => all.join(keyLabelOf(key)), Label.NONE)
  addCandidates(t, keys, [container])
  if (taken.some(isUnknown)) return opaque(keys.join(labelOf(container)))
  const members = Object(spreadMembers(t, container)) as Record<Key, unknown>
  const names = taken.map((key) => (typeof raw(key) === 'symbol' ? raw(key) : String(toKey(key))))
  const others = Reflect.ownKeys(members).filter(
    (key) => !names.includes(key) && Object.prototype.propertyIsEnumerable.call(members, key),
  )
  const rest = objectOf(
    t,
    others.map((key) => [key, members[key]]),
  )
  copyShape(t, container, rest)
  t.reshape(rest, keys)
  return rest
}

/** The initial value of a class's field. */
export function field(t: Tracker, instance: object, key: string | undefined, value: unknown): unknown {
  if (key === undefined) t.reshape(instance, labelOf(value))
  else remember(t, t.shadows.get(instance), instance, key, value)
  return storable(value)
}

function adopt(t: Tracker, object: object, key: Key, member: unknown): void {
  if (!(member instanceof Tracked)) return
  defineData(object, key, storable(member))
  remember(t, undefined, object, key, member)
}

function isSpreadNull(t: Tracker, spreads: unknown[] | undefined, key: Key): boolean {
  const memberOf = (source: unknown) => Reflect.getOwnPropertyDescriptor(Object(raw(plain(t, source))), key)?.value
  return spreads?.some((source) => raw(memberOf(source)) === null) === true
}
