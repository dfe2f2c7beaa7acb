import { Pattern } from '@crossweave/go-text'
import { formatFloat64, parseBoolean, parseFloat64, parseInteger, parseQuantity, truncate } from '../go/numbers.ts'
import { type GoValue, typeOf } from '../go/value.ts'
import { need } from '../input.ts'
import { Refusal } from '../refusal.ts'
import type { Dialect, Transform } from './input.ts'
import { transformString } from './strings.ts'
import { MATH_FIELDS, validateTransform } from './validate-transform.ts'

type Settings<Type extends keyof Transform> = NonNullable<Transform[Type]>

/** By the input's type, the wanted type and the format. */
const CONVERSIONS: Record<string, (input: never) => GoValue> = {
  'string int64 none': parseInteger,
  'string bool none': parseBoolean,
  'string float64 none': parseFloat64,
  'string float64 quantity': parseQuantity,
  'string object json': (input: string) => parseJson(input, 'object'),
  'string array json': (input: string) => parseJson(input, 'array'),
  'int64 string none': String,
  'int64 bool none': (input: bigint) => input === 1n,
  'int64 float64 none': Number,
  'bool string none': String,
  'bool int64 none': BigInt,
  'bool float64 none': Number,
  'float64 string none': formatFloat64,
  'float64 int64 none': truncate,
  'float64 bool none': (input: number) => input === 1,
}

export function transform(given: Transform, input: GoValue, dialect: Dialect): GoValue {
  // The function has not looked at the transforms of a Combine patch yet.
  if (dialect === 'function') validateTransform(given, dialect, [])
  if (given.type === 'math') return calculate(need(given.math, ['math']), input)
  if (given.type === 'map') return lookUp(need(given.map, ['map']), input)
  if (given.type === 'match') return match(need(given.match, ['match']), input)
  if (given.type === 'string') return transformString(need(given.string, ['string']), input, dialect)
  return convert(need(given.convert, ['convert']), input)
}

function calculate(math: Settings<'math'>, input: GoValue): GoValue {
  if (typeof input !== 'number' && typeof input !== 'bigint') throw wrongType('math', 'a number', input)
  const operand = BigInt(math[MATH_FIELDS[math.type as keyof typeof MATH_FIELDS]] ?? 0)
  if (math.type === 'Multiply') {
    return typeof input === 'number' ? input * Number(operand) : BigInt.asIntN(64, input * operand)
  }
  const whole = typeof input === 'number' ? truncate(input) : input
  return (math.type === 'ClampMin' ? whole < operand : whole > operand) ? operand : input
}

function lookUp(pairs: Settings<'map'>, input: GoValue): GoValue {
  if (typeof input !== 'string') throw wrongType('map', 'text', input)
  if (!Object.hasOwn(pairs, input)) throw new Error(`key ${input} is not found in map`)
  if (pairs[input] === null) throw new Error(`the map's value for key ${input} is null`)
  return pairs[input] as GoValue
}

function match({ patterns, fallbackTo, fallbackValue = null }: Settings<'match'>, input: GoValue): GoValue {
  for (const [index, { type, literal, regexp, result = null }] of (patterns ?? []).entries()) {
    need(type || undefined, ['match', 'patterns', index, 'type'])
    if (typeof input !== 'string') throw wrongType('match', 'text', input)
    if (type === 'literal' ? input === literal : new Pattern(regexp ?? '').test(input)) return result
  }
  if (fallbackTo !== 'Input') return fallbackValue
  if (fallbackValue !== null) throw new Error('cannot set both a fallback value and the fallback to input flag')
  return input
}

function convert({ toType, format }: Settings<'convert'>, input: GoValue): GoValue {
  if (typeof input === 'object') throw wrongType('convert', 'text, a number or a bool', input)
  const [from, to] = [typeOf(input), toType === 'int' ? 'int64' : toType]
  if (from === to) return input
  const conversion = CONVERSIONS[`${from} ${to} ${format ?? 'none'}`]
  if (!conversion) throw new Error(`conversion from ${from} to ${to} is not supported with format ${format ?? 'none'}`)
  return conversion(input as never)
}

function parseJson(text: string, type: 'object' | 'array'): GoValue {
  // Go makes a nil map or slice of it, which later transforms take for an empty one.
  if (text.trim() === 'null') throw new Refusal('converting the JSON text null')
  try {
    const value = JSON.parse(text)
    if (typeOf(value) === type) return value
  } catch {
    // JavaScript's own message quotes the text, which may be a secret.
  }
  throw new Error(`the text is not a JSON ${type}`)
}

function wrongType(name: string, wanted: string, input: GoValue): Error {
  return new Error(`a ${name} transform takes ${wanted}, but got a value of type ${typeOf(input)}`)
}
