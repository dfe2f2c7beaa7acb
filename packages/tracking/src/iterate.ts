import { types } from 'node:util'
import { awaited, yielding } from './async.ts'
import { plain, shapeLabel } from './contents.ts'
import { enterLoop, type Marks, steer, test } from './control.ts'
import { Label } from './label.ts'
import { listOf } from './literals.ts'
import { collectionItems } from './models/collections.ts'
import { get, read } from './read.ts'
import { derived, Handle, isUnknown, labelOf, marked, raw } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/** The items of a `for…of`. */
export function iterate(t: Tracker, iterable: unknown, marks?: Marks, name?: string): Iterable<unknown> {
  const items = iterableOf(t, iterable)
  enterLoop(t, items, marks)
  return itemsOf(t, items, name, marks)
}

function* enumerate(t: Tracker, object: unknown): Iterable<unknown> {
  const container = plain(t, object)
  if (isUnknown(container)) return
  const label = shapeLabel(t, container)
  for (const key in raw(container) as object) yield marked(key, label)
}

/** The keys of a `for…in`. */
export function iterateKeys(t: Tracker, object: unknown, marks?: Marks): Iterable<unknown> {
  const container = plain(t, object)
  t.hint(container, 'map')
  enterLoop(t, container, marks)
  return enumerate(t, container)
}

/** The items of a `for await`. */
export function iterateAsync(t: Tracker, iterable: unknown, marks?: Marks, name?: string): AsyncIterable<unknown> {
  const source = raw(iterable) as Partial<AsyncIterable<unknown>> | undefined
  if (source?.[Symbol.asyncIterator] === undefined || isUnknown(iterable))
    return awaitEach(t, iterate(t, iterable, marks, name))
  enterLoop(t, iterable, marks)
  return followAsync(t, source as AsyncIterable<unknown>, labelOf(iterable))
}

/** The operand of `yield*`. Another generator hands its values over by itself. */
export function delegate(t: Tracker, iterable: unknown): unknown {
  const source = raw(iterable)
  if (!isUnknown(iterable) && (types.isGeneratorObject(source) || Symbol.asyncIterator in Object(source))) return source
  const items = iterate(t, iterable)
  return (function* () {
    for (const item of items) yield yielding(t, item)
  })()
}

/** Resolves an API object to what a loop over it runs over. */
export function iterableOf(t: Tracker, iterable: unknown): unknown {
  const items = t.shadowOf(raw(iterable))?.host?.items?.()
  const result = items === undefined ? plain(t, iterable) : marked(items, labelOf(iterable))
  t.hint(result, 'list')
  return result
}

/** The items of an iterable, each with its provenance. An unknown one has none. */
export function itemsOf(t: Tracker, iterable: unknown, name?: string, marks?: Marks): Iterable<unknown> {
  const source = raw(iterable)
  if (isUnknown(iterable) || (source == null && (iterable instanceof Handle || labelOf(iterable).waiting))) return []
  if (typeof (source as Partial<Iterable<unknown>> | undefined)?.[Symbol.iterator] !== 'function') {
    throw t.typeError(`${name ?? 'The value'} is not iterable${source == null ? `, because it is ${source}` : ''}`)
  }
  const shadow = t.shadowOf(source)
  const label = shadow?.origin === undefined ? labelOf(iterable) : labelOf(iterable).without(shadow.origin.label())
  if (Array.isArray(source) || types.isArgumentsObject(source)) {
    const list = source as unknown[]
    return shadow === undefined && label === Label.NONE ? list : arrayItems(t, list, label)
  }
  const items = shadow === undefined ? undefined : collectionItems(t, source as object)
  return follow(t, items ?? (source as Iterable<unknown>), shadow?.sealed ? label.join(shadow.shape) : label, marks)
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
  if (count > 0 || rest) {
    for (const item of itemsOf(t, source, name)) {
      ;(items.length < count ? items : others).push(item)
      if (!rest && items.length === count) break
    }
  }
  const shape = shapeLabel(t, source)
  const shadow = t.shadowOf(raw(source))
  // Past the end of such a list an item is unknown, and not undefined.
  const observed = shadow?.origin !== undefined || shadow?.intercept !== undefined
  while (items.length < count) items.push(observed ? get(t, source, items.length) : marked(undefined, shape))
  return rest ? [...items, listOf(t, others, shape)] : items
}

function* arrayItems(t: Tracker, array: unknown[], label: Label): Iterable<unknown> {
  for (let index = 0; index < array.length; index++) yield marked(read(t, array, index), label)
}

/** Steps through an iterator that may be a compiled generator, whose yields leave their provenance in a register. */
function follow(t: Tracker, iterable: Iterable<unknown>, label: Label, marks: Marks): Iterable<unknown> {
  const iterator = iterable[Symbol.iterator]()
  const steps: Iterator<unknown> = {
    next() {
      const control = t.control
      t.returned = undefined
      const step = iterator.next()
      // A generator that stopped inside a branch makes the loop's body a part of that branch.
      const inner = t.control
      t.control = control
      if (inner !== control) steer(t, inner, marks)
      if (test(t, step.done, marks) || labelOf(step.done).waiting) return { done: true, value: undefined }
      return { done: false, value: marked(t.take(step.value), label) }
    },
    return: (value) => iterator.return?.(value) ?? { done: true, value },
  }
  return { [Symbol.iterator]: () => steps }
}

async function* awaitEach(t: Tracker, items: Iterable<unknown>): AsyncIterable<unknown> {
  for (const item of items) yield awaited(t, item, await raw(item))
}

async function* followAsync(t: Tracker, iterable: AsyncIterable<unknown>, label: Label): AsyncIterable<unknown> {
  for await (const item of iterable) {
    const { yielded } = t
    yield marked(yielded !== undefined && Object.is(yielded.value, item) ? yielded : item, label)
  }
}
