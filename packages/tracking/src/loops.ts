import { awaited, yielding } from './async.ts'
import { keysLabel, plain, shapeLabel } from './contents.ts'
import { branch } from './control.ts'
import type { Region } from './flow.ts'
import { itemsOf, iterableOf } from './iterate.ts'
import { Label } from './label.ts'
import { REASONS } from './reasons.ts'
import { isUnknown, labelOf, marked, raw } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/**
 * The test that a loop makes before each round, and after the last: whether there is another item.
 *
 * Keys that a partial object has now will stay, so their rounds are certain. Only a round for a key that is yet to come
 * is surveyed, unless that round could end the loop.
 */
export class Rounds {
  #seen = Label.NONE

  constructor(
    private readonly t: Tracker,
    private readonly region: Region,
    private readonly canEndEarly: boolean,
  ) {}

  /** `shape` is what decides which items there are. */
  test(shape: Label, isEmpty = false): void {
    if (shape === this.#seen && !shape.partial) return
    const { t, region } = this
    this.#seen = shape
    const label = this.canEndEarly || shape.waiting ? shape.hardened() : shape.softened()
    t.guess(label)
    // What a round writes gets its edge from the flow.
    branch(t, label, label.unsure || isEmpty ? region : undefined)
    if (shape.partial && !label.waiting) region?.(shape.only('partial'))
  }
}

/** The items of a `for…of`. */
export function iterate(t: Tracker, iterable: unknown, region?: Region, canEndEarly = false, name?: string) {
  const source = iterableOf(t, iterable)
  const shape = () => (isUnknown(source) ? t.settle(source).label : shapeLabel(t, source))
  return tested(t, new Rounds(t, region, canEndEarly), shape, itemsOf(t, source, name))
}

/** The keys of a `for…in`. */
export function iterateKeys(t: Tracker, object: unknown, region?: Region, canEndEarly = false): Iterable<unknown> {
  const container = plain(t, object)
  t.hint(container, 'map')
  const shape = () => (isUnknown(container) ? t.settle(container).label : keysLabel(t, container))
  function* keys() {
    const label = shape().softened()
    if (!isUnknown(container)) for (const key in raw(container) as object) yield marked(key, label)
  }
  return tested(t, new Rounds(t, region, canEndEarly), shape, keys())
}

/** The items of a `for await`. */
export function iterateAsync(t: Tracker, iterable: unknown, region?: Region, _canEndEarly?: boolean, name?: string) {
  const source = raw(iterable) as Partial<AsyncIterable<unknown>> | undefined
  const isAsync = source?.[Symbol.asyncIterator] !== undefined && !isUnknown(iterable)
  const items = isAsync ? iterable : iterableOf(t, iterable)
  new Rounds(t, region, true).test(isUnknown(items) ? t.settle(items).label : shapeLabel(t, items), true)
  t.tasks.start()
  return isAsync
    ? followAsync(t, source as AsyncIterable<unknown>, labelOf(iterable))
    : awaitEach(t, itemsOf(t, items, name))
}

/** The operand of `yield*`. */
export function delegate(t: Tracker, iterable: unknown): unknown {
  const source = raw(iterable)
  const freeze = (label: Label) => t.doubts.freeze(label, REASONS.iterator)
  const isOwn = t.shadowOf(source)?.iterates === undefined
  if (!isUnknown(iterable) && isOwn && ('next' in Object(source) || Symbol.asyncIterator in Object(source))) {
    // Another generator hands its values over by itself.
    freeze(labelOf(iterable))
    return source
  }
  const items = iterate(t, iterable, freeze, true)
  return (function* () {
    for (const item of items) yield yielding(t, item)
  })()
}

function* tested(t: Tracker, rounds: Rounds, shape: () => Label, items: Iterable<unknown>): Iterable<unknown> {
  let label = shape()
  let isEmpty = true
  for (const item of items) {
    isEmpty = false
    rounds.test(label)
    yield item
    // The round may have put a mark on what the loop runs over.
    if (t.hasMarks) label = shape()
  }
  rounds.test(t.hasMarks ? shape() : label, isEmpty)
}

async function* awaitEach(t: Tracker, items: Iterable<unknown>): AsyncIterable<unknown> {
  for (const item of items) yield awaited(t, item, await raw(item))
}

async function* followAsync(t: Tracker, iterable: AsyncIterable<unknown>, label: Label): AsyncIterable<unknown> {
  for await (const item of iterable) yield marked(t.claim(item), label)
}
