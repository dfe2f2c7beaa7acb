import { TemplateError } from './error.ts'
import { escapeHtml, escapeJs, escapeQuery } from './escape.ts'
import { formatValue } from './format-value.ts'
import { bounded } from './limits.ts'
import { printf } from './printf.ts'
import { asInteger, Byte, isMap, isTrue, typeName, type Value } from './values.ts'

type Builtin = readonly [least: number, most: number, run: (...args: Value[]) => Value]

const BUILTINS = new Map<string, Builtin>([
  // The interpreter stops at the argument that decides these two, so only the last is left to return.
  ['and', [1, Infinity, (...args) => args.at(-1)]],
  ['or', [1, Infinity, (...args) => args.at(-1)]],
  ['not', [1, 1, (value) => !isTrue(value)]],
  ['eq', [2, Infinity, (first, ...others) => others.some((other) => equal(first, other))]],
  ['ne', [2, 2, (a, b) => !equal(a, b)]],
  ['lt', [2, 2, less]],
  ['le', [2, 2, (a, b) => !less(b, a)]],
  ['gt', [2, 2, (a, b) => less(b, a)]],
  ['ge', [2, 2, (a, b) => !less(a, b)]],
  ['len', [1, 1, length]],
  ['index', [1, Infinity, index]],
  ['slice', [1, 3, slice]],
  ['print', [0, Infinity, print]],
  ['println', [0, Infinity, (...args) => `${args.map((value) => formatValue(value)).join(' ')}\n`]],
  ['printf', [1, Infinity, (format, ...args) => printf(asString(format), args)]],
  ['html', escaping(escapeHtml)],
  ['js', escaping(escapeJs)],
  ['urlquery', escaping(escapeQuery)],
  // No value in a map of strings can be called.
  ['call', [1, Infinity, (callee) => fail(`non-function of type ${typeName(callee)}`)]],
])

export function isBuiltin(name: string): boolean {
  return BUILTINS.has(name)
}

export function callBuiltin(name: string, args: Value[]): Value {
  const [least, most, run] = BUILTINS.get(name) ?? fail(`function "${name}" not defined`)
  if (args.length < least || args.length > most) fail(`wrong number of args for ${name}: got ${args.length}`)
  try {
    return run(...args)
  } catch (error) {
    throw error instanceof TemplateError ? new TemplateError(`error calling ${name}: ${error.message}`) : error
  }
}

function equal(a: Value, b: Value): boolean {
  if (a === undefined || b === undefined) return a === b
  const [left, right] = comparable(a, b)
  return left === right
}

function less(a: Value, b: Value): boolean {
  const [left, right] = comparable(a, b)
  if (typeof left === 'boolean') fail('invalid type for comparison: bool')
  return left < right
}

function comparable(a: Value, b: Value) {
  const [left, right] = [scalar(a), scalar(b)]
  if (typeof left !== typeof right) fail(`incompatible types for comparison: ${typeName(a)} and ${typeName(b)}`)
  return [left, right] as const
}

function scalar(value: Value) {
  if (value === undefined || isMap(value)) fail(`invalid type for comparison: ${typeName(value)}`)
  return value instanceof Byte ? value.value : value
}

function length(value: Value): bigint {
  return BigInt(isMap(value) ? value.size : asString(value).length)
}

function index(item: Value, ...keys: Value[]): Value {
  if (item === undefined) fail('index of untyped nil')
  return keys.reduce<Value>((container, key) => {
    if (isMap(container)) return container.get(asString(key)) ?? ''
    if (typeof container !== 'string') fail(`can't index item of type ${typeName(container)}`)
    return new Byte(BigInt(container.charCodeAt(asIndex(key, container.length - 1))))
  }, item)
}

function slice(item: Value, ...bounds: Value[]): string {
  const text = asString(item)
  const [start = 0, end = text.length] = bounds.map((bound) => asIndex(bound, text.length))
  if (start > end) fail(`invalid slice index: ${start} > ${end}`)
  return text.slice(start, end)
}

/** A space goes between two values when neither is a string. */
function print(...args: Value[]): string {
  return args.reduce<string>((text, value, at) => {
    const spaced = at > 0 && typeof value !== 'string' && typeof args[at - 1] !== 'string'
    return bounded(text + (spaced ? ' ' : '') + formatValue(value))
  }, '')
}

function escaping(escapeText: (bytes: string) => string): Builtin {
  return [0, Infinity, (...args) => escapeText(print(...args.map((value) => value ?? '<no value>')))]
}

function asString(value: Value): string {
  return typeof value === 'string' ? value : fail(`expected string; got ${typeName(value)}`)
}

function asIndex(value: Value, last: number): number {
  const position = asInteger(value) ?? fail(`cannot index with type ${typeName(value)}`)
  if (position < 0 || position > last) fail(`index out of range: ${position}`)
  return Number(position)
}

function fail(problem: string): never {
  throw new TemplateError(problem)
}
