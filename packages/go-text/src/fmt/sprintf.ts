import { fromBytes, toBytes } from '../bytes.ts'
import { fromJson, type Json } from '../from-json.ts'
import { printf } from './printf.ts'

/** Go's `fmt.Sprintf` over JSON, in which a `bigint` is an `int64` and a `number` a `float64`. */
export function sprintf(format: string, ...values: (Json | undefined)[]): string {
  const args = values.map((value) => fromJson(value, 'float64'))
  return fromBytes(printf(toBytes(format), args))
}
