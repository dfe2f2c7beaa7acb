import { types } from 'node:util'
import { plain, referenceLabel, shapeLabel } from './contents.ts'
import { collectionItems } from './entries.ts'
import { Label } from './label.ts'
import { addCandidates } from './marks.ts'
import { get, listed } from './read.ts'
import { REASONS } from './reasons.ts'
import { Gap, listOf } from './slots.ts'
import { isBuiltInPrototype } from './survey/listed.ts'
import { derived, Handle, isUnknown, labelOf, marked, raw } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** Resolves an API object to what a loop over it runs over. */
export function iterableOf(t: Tracker, iterable: unknown): unknown {
  const items = t.shadowOf(raw(iterable))?.host?.items?.()
  const result = items === undefined ? plain(t, iterable) : marked(items, labelOf(iterable))
  t.hint(result, 'list')
  return result
}

/** The items of an iterable, each with its label. An unknown one has none. */
export function itemsOf(t: Tracker, iterable: unknown, name?: string): Iterable<unknown> {
  const source = raw(iterable)
  if (isUnknown(iterable) || (source == null && iterable instanceof Handle)) return []
  if (typeof (source as Partial<Iterable<unknown>> | undefined)?.[Symbol.iterator] !== 'function') {
    if (labelOf(iterable).waiting) return []
    throw t.typeError(`${name ?? 'The value'} is not iterable${source == null ? `, because it is ${source}` : ''}`)
  }
  const label = referenceLabel(t, iterable)
  if (Array.isArray(source) || types.isArgumentsObject(source)) return arrayItems(t, source as unknown[], label)
  const isCollection = (types.isMap(source) || types.isSet(source)) && isBuiltInPrototype(Object.getPrototypeOf(source))
  if (isCollection) return labelled(collectionItems(t, source, types.isMap(source) ? 'entries' : 'values'), label)
  const shadow = t.shadowOf(source)
  const isWhole = shadow?.sealed || shadow?.iterates !== undefined
  return follow(t, source as Iterable<unknown>, isWhole ? label.join(shapeLabel(t, source).softened()) : label)
}

/** `...iterable` in a list. */
export function spread(t: Tracker, iterable: unknown, name?: string): Iterable<unknown> {
  const source = iterableOf(t, iterable)
  const items = [...itemsOf(t, source, name)]
  const shape = shapeLabel(t, source)
  if (shape !== Label.NONE) items.push(new Gap(shape))
  return items
}

/** The first `count` items for an array pattern, followed by a list of the others when `rest`. */
export function unpack(t: Tracker, iterable: unknown, count: number, rest: boolean, name?: string): unknown[] {
  const source = iterableOf(t, iterable)
  const items: unknown[] = []
  if (isUnknown(source)) {
    for (let index = 0; index < count; index++) items.push(get(t, source, index))
    return rest ? [...items, derived(source)] : items
  }
  const others: unknown[] = []
  const shape = shapeLabel(t, source)
  // An item that is yet to come may take any position.
  const position = shape.partial ? shape.asControl() : Label.NONE
  addCandidates(t, position, [source])
  if (count > 0 || rest) {
    for (const item of itemsOf(t, source, name)) {
      ;(items.length < count ? items : others).push(marked(item, position))
      if (!rest && items.length === count) break
    }
  }
  const shadow = t.shadowOf(raw(source))
  // Past the end of such a list an item is unknown, and not undefined.
  const observed = shadow?.origin !== undefined || shadow?.intercept !== undefined
  while (items.length < count) items.push(observed ? get(t, source, items.length) : marked(undefined, shape))
  return rest ? [...items, listOf(t, others, shape)] : items
}

function* arrayItems(t: Tracker, array: unknown[], label: Label): Iterable<unknown> {
  for (let index = 0; index < array.length; index++) yield marked(listed(t, array, index), label)
}

function* labelled(items: Iterable<unknown>, label: Label): Iterable<unknown> {
  for (const item of items) yield marked(item, label)
}

/** Steps through an iterator, which may be the script's own. */
function follow(t: Tracker, iterable: Iterable<unknown>, label: Label): Iterable<unknown> {
  const given = t.take(t.enter(() => iterable[Symbol.iterator]()))
  const iterator = raw(given) as Iterator<unknown>
  const steps: Iterator<unknown> = {
    next() {
      const { doubts } = t
      const before = doubts.latest
      const result = t.enter(() => iterator.next())
      // A guess that decides what a generator yields has frozen the pass. It also decides how many items there are.
      if (doubts.latest !== before && doubts.freezes.length > 0)
        t.reshape(iterable, doubts.latest?.label.asControl() ?? Label.NONE)
      // A generator gives the label of its value, and any other iterator that of the whole step.
      const isGenerator = types.isGeneratorObject(iterator)
      const yielded = isGenerator ? t.take(result.value) : undefined
      const step = isGenerator ? result : marked(t.take(result), labelOf(given))
      const done = get(t, step, 'done')
      t.doubts.freeze(t.uncovered(labelOf(done)), REASONS.iterator)
      if (raw(done) || labelOf(done).waiting) return { done: true, value: undefined }
      return { done: false, value: marked(isGenerator ? yielded : get(t, step, 'value'), label) }
    },
    return: (value) =>
      (raw(t.enter(() => iterator.return?.(value))) ?? { done: true, value }) as IteratorResult<unknown>,
  }
  return { [Symbol.iterator]: () => steps }
}
