import { isDeepStrictEqual } from 'node:util'
import { Optional } from '@marcbachmann/cel-js'
import { fail, type Library } from './library.ts'

type Item = bigint | number | string | boolean | Date

const MAX_RANGE = 1_000_000

/** Lists, sets, and `has` of any field. */
export function addLists(library: Library): void {
  library.add({
    'list.isSorted(): bool': (list: Item[]) =>
      list.every((item, index) => index === 0 || !(item < (list[index - 1] as Item))),
    'list.sum(): dyn': sum,
    'list.min(): dyn': (list: Item[]) => ordered(list)[0] ?? fail('it takes the least of an empty list'),
    'list.max(): dyn': (list: Item[]) => ordered(list).at(-1) ?? fail('it takes the greatest of an empty list'),
    'list.indexOf(dyn): int': (list: unknown[], item) => BigInt(list.findIndex((each) => isEqual(each, item))),
    'list.lastIndexOf(dyn): int': (list: unknown[], item) => BigInt(list.findLastIndex((each) => isEqual(each, item))),
    'list.distinct(): list': (list: unknown[]) => list.filter((item, index) => !includes(list.slice(0, index), item)),
    'list.flatten(): list': (list: unknown[]) => list.flat(),
    'list.reverse(): list': (list: unknown[]) => list.toReversed(),
    'list.sort(): list': ordered,
    'list.slice(int, int): list': (list: unknown[], start, end) =>
      start < 0 || start > end || end > list.length
        ? fail('it reads past the end of a list')
        : list.slice(Number(start), Number(end)),
    'list.first(): optional<dyn>': (list: unknown[]) => (list.length > 0 ? Optional.of(list[0]) : Optional.none()),
    'list.last(): optional<dyn>': (list: unknown[]) => (list.length > 0 ? Optional.of(list.at(-1)) : Optional.none()),
    'lists/range(int): list<int>': (count) =>
      count > MAX_RANGE
        ? fail('it costs too much')
        : Array.from({ length: Number(count) }, (_, index) => BigInt(index)),
    'sets/contains(list, list): bool': contains,
    'sets/equivalent(list, list): bool': (a, b) => contains(a, b) && contains(b, a),
    'sets/intersects(list, list): bool': (a: unknown[], b) => a.some((item) => includes(b, item)),
    'has(ast): bool': presenceTest,
  })
}

interface Node {
  op: string
  args: [operand: Node, field: string]
}

/** The library's own `has` takes only a chain of fields, and not `has(self.items[0].name)`. */
function presenceTest({ args: [selection] }: { args: [Node] }) {
  if (selection.op !== '.' && selection.op !== '.?') throw new Error('has() needs a field')
  const [operand, field] = selection.args
  return {
    async: false,
    typeCheck(
      checker: { check(node: Node, scope: unknown): void; getType(name: string): unknown },
      _: unknown,
      scope: unknown,
    ) {
      checker.check(operand, scope)
      return checker.getType('bool')
    },
    evaluate(evaluator: { run(node: Node, scope: unknown): unknown }, _: unknown, scope: unknown) {
      const value = evaluator.run(operand, scope)
      if (value instanceof Optional && !value.hasValue()) return false
      const parent: unknown = value instanceof Optional ? value.value() : value
      if (parent instanceof Map) return parent.has(field)
      if (parent?.constructor === Object) return Object.hasOwn(parent, field)
      throw new Error('has() needs an object')
    },
  }
}

function isEqual(a: unknown, b: unknown): boolean {
  const isNumber = (value: unknown) => typeof value === 'bigint' || typeof value === 'number'
  return isNumber(a) && isNumber(b) ? Number(a) === Number(b) : isDeepStrictEqual(asMap(a), asMap(b))
}

/** The library makes a plain object of a map that a rule writes out. */
function asMap(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asMap)
  const entries = value instanceof Map ? [...value] : value?.constructor === Object ? Object.entries(value) : undefined
  return entries ? new Map(entries.map(([key, each]) => [key, asMap(each)])) : value
}

function includes(list: unknown[], item: unknown): boolean {
  return list.some((each) => isEqual(each, item))
}

function contains(list: unknown[], items: unknown[]): boolean {
  return items.every((item) => includes(list, item))
}

function ordered(list: Item[]): Item[] {
  return list.toSorted((a, b) => (a < b ? -1 : Number(a > b)))
}

function sum(list: unknown[]): bigint | number {
  if (list.every((item) => typeof item === 'bigint')) return list.reduce((total, item) => total + item, 0n)
  if (list.every((item) => typeof item === 'number')) return list.reduce((total, item) => total + item, 0)
  throw new Error('only numbers are summed')
}
