import { fitsInt64, parseFloat64, parseInteger } from '../encoding/numbers.ts'
import { formatValue } from '../fmt/format-value.ts'
import { asBytes, Scalar, Slice, type Value } from '../values.ts'

/** Of the named types, only these count as numbers. */
const NUMERIC = new Set(['int64', 'uint8', 'uint64', 'time.Month', 'time.Weekday'])

/** Sprig's conversion: what is not a number is 0. Text is read as Go source is, so "010" is 8. */
export function toInteger(value: Value): bigint {
  if (typeof value === 'string') {
    const parsed = parseInteger(value.replace(/\.0+$/, ''))
    return parsed !== undefined && fitsInt64(parsed) ? parsed : 0n
  }
  // Out of range, the result is up to the processor. This is amd64's.
  if (typeof value === 'number') return Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : -(2n ** 63n)
  if (value instanceof Scalar) return NUMERIC.has(value.type) ? BigInt.asIntN(64, BigInt(value.value)) : 0n
  return typeof value === 'bigint' || typeof value === 'boolean' ? BigInt(value) : 0n
}

export function toFloat(value: Value): number {
  if (typeof value === 'string') return parseFloat64(value) ?? 0
  if (value instanceof Scalar) return NUMERIC.has(value.type) ? Number(value.value) : 0
  return typeof value === 'object' ? 0 : Number(value ?? 0)
}

export function toText(value: Value): string {
  return asBytes(value) ?? formatValue(value)
}

/** The text of each item that is not nil. What is not a list counts as a list of one. */
export function toTexts(value: Value): string[] {
  return (value instanceof Slice ? value.items : [value]).filter((item) => item !== undefined).map(toText)
}

export function stringSlice(texts: string[]): Slice {
  return new Slice(texts, 'string')
}
