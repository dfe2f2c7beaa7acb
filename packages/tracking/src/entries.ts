import { types } from 'node:util'
import { Label } from './label.ts'
import { listOf } from './slots.ts'
import { marked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

// Maps and Sets hold plain keys, so that lookups work as ever. The labels are in their shadows.

export type Collection = Map<unknown, unknown> | Set<unknown>

/** What the iterator of this `kind` gives, each with its label. */
export function* collectionItems(t: Tracker, collection: Collection, kind: string): Iterable<unknown> {
  for (const entry of entriesOf(t, collection))
    yield kind === 'entries' ? listOf(t, entry) : entry[kind === 'keys' ? 0 : 1]
}

export function* entriesOf(t: Tracker, collection: Collection): Iterable<[unknown, unknown]> {
  for (const [name, value] of collection.entries()) {
    const shadow = t.shadows.get(collection)
    const doubt = shadow?.shape.unsure ? shadow.shape.softened() : Label.NONE
    const key = marked(name, doubt.join(shadow?.keys?.get(name) ?? Label.NONE))
    yield [key, types.isMap(collection) ? marked(valueAt(t, collection, name, value), doubt) : key]
  }
}

export function valueAt(t: Tracker, collection: Collection, name: unknown, value: unknown): unknown {
  const slot = t.shadows.get(collection)?.slots?.get(name)
  return slot !== undefined && Object.is(slot.value, value) ? slot : value
}
