import { fail, refuse } from '../error.ts'
import { formatValue } from '../fmt/format-value.ts'
import { printf } from '../fmt/printf.ts'
import { bounded } from '../limits.ts'
import { asInteger, GoMap, isTrue, Scalar, Slice, sizeOf, typeName, type Value } from '../values.ts'
import { equal, greater, less } from './compare.ts'
import { escapeHtml, escapeJs, escapeQuery } from './escape.ts'
import { type Functions, func, type TemplateFunction } from './functions.ts'

export const BUILTINS: Functions = new Map(
  Object.entries({
    // The interpreter stops at the argument that decides these two, so only the last is left to return.
    and: func(['any', '...any'], (...args) => args.at(-1)),
    or: func(['any', '...any'], (...args) => args.at(-1)),
    not: func(['any'], (value) => !isTrue(value)),
    eq: func(['any', 'any', '...any'], (first, ...others) => others.some((other) => equal(first, other))),
    ne: func(['any', 'any'], (a, b) => !equal(a, b)),
    lt: func(['any', 'any'], less),
    le: func(['any', 'any'], (a, b) => !greater(a, b)),
    gt: func(['any', 'any'], greater),
    ge: func(['any', 'any'], (a, b) => !less(a, b)),
    len: func(['any'], (value) => BigInt(sizeOf(value) ?? textOf(value).length)),
    index: func(['any', '...any'], index),
    slice: { ...func(['any', '...any'], slice), most: 3 },
    print: func(['...any'], print),
    println: func(['...any'], (...args) => `${args.map((value) => formatValue(value)).join(' ')}\n`),
    printf: func(['any', '...any'], (format, ...args) => printf(asString(format), args)),
    html: escaping(escapeHtml),
    js: escaping(escapeJs),
    urlquery: escaping(escapeQuery),
    // No value in data can be called.
    call: func(['any', '...any'], (callee) => fail(`non-function of type ${typeName(callee)}`)),
  }),
)

function index(item: Value, ...keys: Value[]): Value {
  if (item === undefined) fail('index of untyped nil')
  return keys.reduce<Value>((container, key) => {
    if (container instanceof GoMap) return container.get(asString(key)) ?? container.zero
    if (container instanceof Slice) return container.items[asIndex(key, container.items.length - 1)]
    if (container === undefined) fail('index of nil pointer')
    const text = container instanceof Scalar ? container.value : container
    if (typeof text !== 'string') fail(`can't index item of type ${typeName(container)}`)
    return new Scalar('uint8', BigInt(text.charCodeAt(asIndex(key, text.length - 1))))
  }, item)
}

function slice(item: Value, ...bounds: Value[]): Value {
  const length = item instanceof Slice ? item.items.length : asString(item).length
  // Go looks at how much memory lies behind the list, and not at its length.
  if (item instanceof Slice && bounds.slice(1).some((bound) => (asInteger(bound) ?? 0) > length)) {
    refuse('slicing past the end of a list')
  }
  const [start = 0, end = length] = bounds.map((bound) => asIndex(bound, length))
  if (start > end) fail(`invalid slice index: ${start} > ${end}`)
  if (!(item instanceof Slice)) return asString(item).slice(start, end)
  return item.isNil ? item : item.part(start, end)
}

/** A space goes between two values when neither is a string. */
function print(...args: Value[]): string {
  return args.reduce<string>((text, value, at) => {
    const spaced = at > 0 && !isText(value) && !isText(args[at - 1])
    return bounded(text + (spaced ? ' ' : '') + formatValue(value))
  }, '')
}

function escaping(escapeText: (bytes: string) => string): TemplateFunction {
  return func(['...any'], (...args) => escapeText(print(...args.map((value) => value ?? '<no value>'))))
}

function isText(value: Value): boolean {
  return typeof (value instanceof Scalar ? value.value : value) === 'string'
}

function textOf(value: Value): string {
  return value instanceof Scalar && typeof value.value === 'string' ? value.value : asString(value)
}

function asString(value: Value): string {
  return typeof value === 'string' ? value : fail(`expected string; got ${typeName(value)}`)
}

function asIndex(value: Value, last: number): number {
  const position = asInteger(value) ?? fail(`cannot index with type ${typeName(value)}`)
  if (position < 0 || position > last) fail(`index out of range: ${position}`)
  return Number(position)
}
