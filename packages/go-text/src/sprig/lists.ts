import { fail, refuse } from '../error.ts'
import { spend } from '../limits.ts'
import { func } from '../template/functions.ts'
import { ANY, isTrue, Slice, type Value } from '../values.ts'
import { toInteger } from './cast.ts'
import { withMust } from './must.ts'
import { deepEqual, kindOf } from './reflection.ts'

const list = func(['...any'], (...items) => new Slice(items))
const append = func(['any', 'any'], (list, item) => new Slice([...itemsOf(list), item]))

export const LISTS = {
  list,
  tuple: list,
  concat: func(['...any'], (...lists) => {
    const items = lists.flatMap(itemsOf)
    return items.length > 0 ? new Slice(items) : Slice.nil()
  }),
  ...withMust({
    append,
    push: append,
    prepend: func(['any', 'any'], (list, item) => new Slice([item, ...itemsOf(list)])),
    first: func(['any'], (list) => itemsOf(list)[0]),
    last: func(['any'], (list) => itemsOf(list).at(-1)),
    rest: func(['any'], (list) => (itemsOf(list).length > 0 ? new Slice(itemsOf(list).slice(1)) : Slice.nil())),
    initial: func(['any'], (list) => (itemsOf(list).length > 0 ? new Slice(itemsOf(list).slice(0, -1)) : Slice.nil())),
    reverse: func(['any'], (list) => new Slice(itemsOf(list).toReversed())),
    compact: func(['any'], (list) => new Slice(itemsOf(list).filter(isTrue))),
    uniq: func(['any'], unique),
    without: func(
      ['any', '...any'],
      (list, ...omitted) => new Slice(itemsOf(list).filter((item) => !has(omitted, item))),
    ),
    has: func(['any', 'any'], (item, list) => list !== undefined && has(itemsOf(list), item)),
    slice: func(['any', '...any'], slice),
    chunk: func(['int', 'any'], chunk),
  }),
}

function itemsOf(list: Value): Value[] {
  return list instanceof Slice ? list.items : fail(`expected a list; got ${list === undefined ? 'nil' : kindOf(list)}`)
}

function has(items: Value[], wanted: Value): boolean {
  return items.some((item) => deepEqual(wanted, item))
}

function unique(list: Value): Slice {
  const texts = new Set<string>()
  const others: Value[] = []
  const isNew = (item: Value) =>
    typeof item === 'string' ? texts.size < texts.add(item).size : !has(others, item) && others.push(item) > 0
  return new Slice(itemsOf(list).filter(isNew))
}

function slice(list: Value, ...bounds: Value[]): Value {
  const items = itemsOf(list)
  if (items.length === 0) return undefined
  const [start = 0, end = items.length] = bounds.map((bound) => Number(toInteger(bound)))
  if (start < 0 || start > end) fail('slice index out of bounds')
  // Go fails, or pads the list, by how much memory happens to lie behind it.
  if (end > items.length) refuse('slicing past the end of a list')
  return (list as Slice).part(start, end)
}

function chunk(size: number, list: Value): Slice {
  const items = itemsOf(list)
  if (size < 1) refuse('a chunk size below 1')
  spend(items.length)
  const length = Math.ceil(items.length / size)
  const chunks = Array.from({ length }, (_, at) => new Slice(items.slice(at * size, (at + 1) * size)))
  return new Slice(chunks, `[]${ANY}`)
}
