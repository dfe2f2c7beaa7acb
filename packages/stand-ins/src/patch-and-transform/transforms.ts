import { convert, truncate } from '@crossweave/go-text/patches'
import { patternFor } from '../go/pattern.ts'
import { type GoValue, typeOf } from '../go/value.ts'
import { need } from '../input.ts'
import { refusing } from '../refusal.ts'
import type { Dialect, Transform } from './input.ts'
import { transformString } from './strings.ts'
import { MATH_FIELDS, validateTransform } from './validate-transform.ts'

type Settings<Type extends keyof Transform> = NonNullable<Transform[Type]>

export function transform(given: Transform, input: GoValue, dialect: Dialect): GoValue {
  // The function has not looked at the transforms of a Combine patch yet.
  if (dialect === 'function') validateTransform(given, dialect, [])
  if (given.type === 'math') return calculate(need(given.math, ['math']), input)
  if (given.type === 'map') return lookUp(need(given.map, ['map']), input)
  if (given.type === 'match') return match(need(given.match, ['match']), input)
  if (given.type === 'string') return transformString(need(given.string, ['string']), input, dialect)
  const { toType, format } = need(given.convert, ['convert'])
  return refusing(() => convert(input, toType ?? '', format ?? undefined))
}

function calculate(math: Settings<'math'>, input: GoValue): GoValue {
  if (typeof input !== 'number' && typeof input !== 'bigint') throw wrongType('math', 'a number', input)
  const operand = BigInt(math[MATH_FIELDS[math.type as keyof typeof MATH_FIELDS]] ?? 0)
  if (math.type === 'Multiply') {
    return typeof input === 'number' ? input * Number(operand) : BigInt.asIntN(64, input * operand)
  }
  const whole = typeof input === 'number' ? refusing(() => truncate(input)) : input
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
    if (type === 'literal' ? input === literal : patternFor(regexp ?? '', input).test(input)) return result
  }
  if (fallbackTo !== 'Input') return fallbackValue
  if (fallbackValue !== null) throw new Error('cannot set both a fallback value and the fallback to input flag')
  return input
}

function wrongType(name: string, wanted: string, input: GoValue): Error {
  return new Error(`a ${name} transform takes ${wanted}, but got a value of type ${typeOf(input)}`)
}
