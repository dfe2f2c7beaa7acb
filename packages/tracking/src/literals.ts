import { plain, shapeLabel } from './contents.ts'
import { itemsOf, iterableOf } from './iterate.ts'
import { Label } from './label.ts'
import { membersOf, toKey } from './read.ts'
import { defineData } from './realm.ts'
import type { Key } from './shadow.ts'
import { Doubt, derived, isObject, isUnknown, labelOf, marked, opaque, raw, storable, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'
import { remember } from './write.ts'

/** Stands, in a list that is being built, for what decided how many items a spread gave. */
export class Gap extends Tracked {}

// The key of a member whose name is unknown. It is never seen, as the object is unknown as a whole.
const UNKNOWN_KEY = Symbol('unknown key')

/** Finishes an array literal, which still holds tracked values. */
export function array(t: Tracker, items: unknown[]): unknown[] {
  for (let index = 0; index < items.length; index++) {
    const item = items[index]
    if (item instanceof Gap) {
      t.reshape(items, item.label)
      items.splice(index--, 1)
    } else if (item instanceof Tracked) {
      items[index] = storable(item)
      remember(t, undefined, items, index, item)
    }
  }
  return items
}

export function listOf(t: Tracker, items: Iterable<unknown>, shape = Label.NONE): unknown[] {
  const list = array(t, t.realm.list(items))
  t.reshape(list, shape)
  return list
}

/** `...iterable` in a list. */
export function spread(t: Tracker, iterable: unknown, name?: string): Iterable<unknown> {
  const source = iterableOf(t, iterable)
  const control = t.control
  const items = [...itemsOf(t, source, name)]
  const shape = shapeLabel(t, source).join(t.control === control ? Label.NONE : t.control)
  t.control = control
  if (shape !== Label.NONE) items.push(new Gap(undefined, shape, shape.waiting ? Doubt.Opaque : Doubt.None))
  return items
}

/** Finishes an argument list with a spread in it. An unknown number of arguments stays as one unknown argument. */
export function argumentList(_t: Tracker, args: unknown[], callee?: unknown): unknown[] {
  const given = args.filter((arg) => !(arg instanceof Gap) || arg.label.waiting)
  const gap = given.find((arg) => arg instanceof Gap)
  if (gap === undefined) return given
  const expected = typeof callee === 'function' ? callee.length : 0
  while (given.length < expected) given.push(gap)
  return given
}

/** Finishes an object literal. `shapers` are its spread operands and computed keys. */
export function object(t: Tracker, literal: object, hasAccessors?: boolean, shapers?: unknown[]): object {
  for (const key of shapers === undefined && !hasAccessors ? Object.keys(literal) : Reflect.ownKeys(literal)) {
    const value = hasAccessors
      ? Reflect.getOwnPropertyDescriptor(literal, key)?.value
      : (literal as Record<Key, unknown>)[key]
    if (value instanceof Tracked) {
      defineData(literal, key, storable(value))
      remember(t, undefined, literal, key, value)
    }
  }
  if (shapers !== undefined) for (const shaper of shapers) copyShape(t, plain(t, shaper), literal)
  return literal
}

/** Notes that `copy` has its members from `original`, which may be observed and still growing. */
export function copyShape(t: Tracker, original: unknown, copy: object): void {
  t.reshape(copy, shapeLabel(t, original))
  const shadow = t.shadowOf(raw(original))
  const source = shadow?.origin ?? shadow?.copyOf
  if (source !== undefined && !source.owner.isSettled(source.path)) t.ownShadow(copy).copyOf = source
}

export function computedKey(_t: Tracker, key: unknown): unknown {
  return isUnknown(key) ? UNKNOWN_KEY : raw(key)
}

/** `...source` in an object literal: the same members, with their provenance. */
export function spreadMembers(t: Tracker, source: unknown): unknown {
  const container = plain(t, source)
  t.hint(container, 'map')
  if (isUnknown(container)) return undefined
  const value = raw(container)
  if (!isObject(value) || (t.shadows.get(value) === undefined && container === value)) return value
  const members = {}
  for (const [key, member] of trackedMembers(t, container)) defineData(members, key, member)
  for (const key of Object.getOwnPropertySymbols(value)) {
    if (Object.prototype.propertyIsEnumerable.call(value, key)) defineData(members, key, Reflect.get(value, key))
  }
  return members
}

/** The members of a container that is not unknown, with their provenance. */
export function trackedMembers(t: Tracker, container: unknown): [string, unknown][] {
  const value = Object(raw(container)) as object
  const shadow = t.shadows.get(value)
  const label = shadow?.origin === undefined ? labelOf(container) : labelOf(container).without(shadow.origin.label())
  const members = membersOf(t, value)
  return label === Label.NONE ? members : members.map(([key, member]) => [key, marked(member, label)])
}

/** `{ a, ...rest }` in a pattern. */
export function restMembers(t: Tracker, source: unknown, taken: unknown[]): unknown {
  const container = plain(t, source)
  if (isUnknown(container)) return derived(container)
  const unknownKey = taken.find(isUnknown)
  if (unknownKey !== undefined) return opaque(unknownKey.label.join(labelOf(container)))
  const rest = t.realm.object()
  const members = Object(spreadMembers(t, container)) as Record<Key, unknown>
  const names = taken.map((key) => (typeof raw(key) === 'symbol' ? raw(key) : String(toKey(key))))
  for (const key of Reflect.ownKeys(members)) {
    if (!names.includes(key) && Object.prototype.propertyIsEnumerable.call(members, key))
      defineData(rest, key, members[key])
  }
  return object(t, rest, false, [container, ...taken])
}

/** The initial value of a class's field. */
export function field(t: Tracker, instance: object, key: string | undefined, value: unknown): unknown {
  if (key === undefined) t.reshape(instance, labelOf(value))
  else remember(t, t.shadows.get(instance), instance, key, value)
  return storable(value)
}
