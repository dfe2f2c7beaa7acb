import { atoi, fitsInt64 } from '../encoding/numbers.ts'
import { fail, refuse } from '../error.ts'
import { formatValue } from '../fmt/format-value.ts'
import { spend } from '../limits.ts'
import { func } from '../template/functions.ts'
import { int64, Slice, type Value } from '../values.ts'
import { toFloat, toInteger } from './cast.ts'
import * as decimal from './decimal.ts'

const max = integers((a, b) => (a - b > 0 ? a : b))

export const MATH = {
  int: func(['any'], toInteger),
  int64: func(['any'], (value) => int64(toInteger(value))),
  float64: func(['any'], toFloat),
  atoi: func(['string'], atoi),
  toDecimal: func(['any'], (value) => {
    const [, sign, digits] = /^([+-]?)([0-7]+)$/.exec(formatValue(value)) ?? []
    const number = BigInt(`0o${digits ?? 0}`) * (sign === '-' ? -1n : 1n)
    return int64(fitsInt64(number) ? number : 0n)
  }),

  add1: func(['any'], (value) => int64(toInteger(value) + 1n)),
  add: func(['...any'], (...values) => int64(values.map(toInteger).reduce((a, b) => a + b, 0n))),
  sub: func(['any', 'any'], (a, b) => int64(toInteger(a) - toInteger(b))),
  mul: integers((a, b) => BigInt.asIntN(64, a * b)),
  div: func(['any', 'any'], (a, b) => int64(toInteger(a) / divisor(b))),
  mod: func(['any', 'any'], (a, b) => int64(toInteger(a) % divisor(b))),
  max,
  biggest: max,
  min: integers((a, b) => (a - b < 0 ? a : b)),

  add1f: func(['any'], (value) => fold([value, 1], decimal.add)),
  addf: func(['...any'], (...values) => fold([0, ...values], decimal.add)),
  subf: func(['any', '...any'], (...values) => fold(values, decimal.subtract)),
  mulf: func(['any', '...any'], (...values) => fold(values, decimal.multiply)),
  divf: func(['any', '...any'], (...values) => fold(values, decimal.divide)),
  maxf: extreme(Math.max, Infinity),
  minf: extreme(Math.min, -Infinity),
  floor: func(['any'], (value) => Math.floor(toFloat(value))),
  ceil: func(['any'], (value) => Math.ceil(toFloat(value))),
  round: func(['any', 'int', '...float64'], round),

  until: func(['int'], (count) => new Slice(steps(0, count, count < 0 ? -1 : 1), 'int')),
  untilStep: func(['int', 'int', 'int'], (start, stop, step) => new Slice(steps(start, stop, step), 'int')),
  seq: func(['...int'], (...args) => {
    if (args.length === 0 || args.length > 3) return ''
    const [start = 1, end = 1] = [args.length > 1 ? args[0] : 1, args.at(-1)]
    const direction = end < start ? -1 : 1
    return steps(start, end + direction, args.length === 3 ? (args[1] ?? 0) : direction).join(' ')
  }),
}

function integers(combine: (a: bigint, b: bigint) => bigint) {
  return func(['any', '...any'], (...values) => int64(values.map(toInteger).reduce(combine)))
}

function divisor(value: Value): bigint {
  return toInteger(value) || fail('integer divide by zero')
}

function fold(values: Value[], combine: (a: decimal.Decimal, b: decimal.Decimal) => decimal.Decimal): number {
  return decimal.fromDecimal(values.map(toFloat).map(decimal.toDecimal).reduce(combine))
}

/** In Go, infinity wins even over NaN. */
function extreme(choose: (a: number, b: number) => number, winner: number) {
  return func(['any', '...any'], (...values) =>
    values.map(toFloat).reduce((a, b) => (a === winner || b === winner ? winner : choose(a, b))),
  )
}

function round(value: Value, places: number, ...[threshold = 0.5]: number[]): number {
  // Up to here a power of ten is exact, whichever way it is computed.
  if (Math.abs(places) > 22) refuse('rounding to more than 22 places')
  const power = Number(`1e${Math.abs(places)}`)
  const factor = places < 0 ? 1 / power : power
  const shifted = factor * toFloat(value)
  return (shifted % 1 >= threshold ? Math.ceil(shifted) : Math.floor(shifted)) / factor
}

function steps(start: number, stop: number, step: number): bigint[] {
  const length = step === 0 ? 0 : Math.max(0, Math.ceil((stop - start) / step))
  spend(length * 4)
  if (![start, stop, step].every(Number.isSafeInteger)) refuse('counting beyond 2^53')
  return Array.from({ length }, (_, at) => BigInt(start + at * step))
}
