import { Label } from './label.ts'
import { type Key, type Shadow, slotKey } from './shadow.ts'
import { isTracked, Standing, storable, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** Notes the label of a member that has just been stored. */
export function remember(t: Tracker, shadow: Shadow | undefined, object: object, key: Key, value: unknown): void {
  if (value instanceof Tracked && (value.label.unsure || value.label.secret)) t.noteMark()
  if (value instanceof Tracked && !value.label.waiting) {
    const own = t.ownShadow(object)
    own.slots ??= new Map()
    own.slots.set(slotKey(key), value)
  } else {
    shadow?.slots?.delete(slotKey(key))
  }
}

/** Stands, in a list that is being built, for what decided how many items a spread gave. */
export class Gap extends Tracked {
  constructor(label: Label) {
    // Text, so that a partial label stays partial.
    super(label.waiting ? undefined : '', label, label.waiting ? Standing.Opaque : Standing.Known)
  }
}

/** Finishes a list that still holds tracked values. */
export function array(t: Tracker, items: unknown[]): unknown[] {
  for (let index = 0; index < items.length; index++) {
    const item = items[index]
    if (!isTracked(item)) continue
    if (item instanceof Gap) {
      t.reshape(items, item.label)
      items.splice(index--, 1)
    } else {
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
