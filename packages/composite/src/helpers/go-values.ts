// Between a script's data and the values of Go's templates.
import { types } from 'node:util'
import type { Value } from '@crossweave/go-text/calls'
import { callNative, labelOf, marked, models, Null, raw } from '@crossweave/tracking'
import { decodeText, encodeText } from './encodings.ts'
import go from './load-go-calls.cts'

const NANOS_IN_A_MILLISECOND = 1_000_000n

/** A whole number is an `int64`, as in a request, unless all are floats, as after `fromJson`. */
export function toGo(value: unknown, whole: 'int64' | 'float64' = 'int64'): Value {
  if (value === undefined || value === null || value === Null) return undefined
  if (typeof value === 'string') return encodeText(value).toString('latin1')
  if (typeof value === 'boolean') return value
  if (typeof value === 'number') {
    const isWhole = whole === 'int64' && Number.isInteger(value) && Math.abs(value) < 2 ** 63
    return isWhole ? go().int64(BigInt(String(value))) : value
  }
  if (types.isDate(value)) return new (go().Time)(go().utc(BigInt(value.getTime()) * NANOS_IN_A_MILLISECOND))
  if (Array.isArray(value)) return new (go().Slice)(Array.from(value, (item) => toGo(item, whole)))
  return new (go().GoMap)(Object.entries(value).map(([key, item]) => [toGo(key) as string, toGo(item, whole)]))
}

export function fromGo(value: Value): unknown {
  if (typeof value === 'string') return decodeText(Buffer.from(value, 'latin1'))
  if (typeof value === 'bigint') return Number(value)
  if (typeof value !== 'object') return value
  const { GoMap, Scalar, Slice, Time } = go()
  if (value instanceof Scalar) return fromGo(value.value)
  if (value instanceof Time) return new Date(Number(value.instant.nanos / NANOS_IN_A_MILLISECOND))
  if (value instanceof Slice) return value.items.map((item) => fromGo(item) ?? null)
  if (!(value instanceof GoMap)) return fromGo(value.text)
  return Object.fromEntries(value.sorted().map(([key, item]) => [fromGo(key), fromGo(item) ?? null]))
}

/**
 * In a script, the helper's result is made of the script's own Object and Array. Below `depth` it holds what the script
 * gave, which stays the same object, so that a change to it shows.
 */
export function givingData<Helper extends (...args: never[]) => unknown>(helper: Helper, depth = Infinity): Helper {
  models.set(helper, (t, _self, args) => {
    const result = callNative(t, helper, undefined, args)
    const value = raw(result)
    const lists = (list: unknown, levels: number): unknown =>
      levels > 0 ? t.realm.list((list as unknown[]).map((item) => lists(item, levels - 1))) : list
    const isData = typeof value === 'object' && value !== null && value !== Null && !types.isDate(value)
    if (!isData || labelOf(result).waiting) return result
    return marked(depth === Infinity ? t.realm.import(value) : lists(value, depth), labelOf(result))
  })
  return helper
}
