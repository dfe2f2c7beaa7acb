import { type GoMap, type GoValue, isMap } from '@crossweave/go-text/patches'
import type { JsonObject, JsonValue } from '@crossweave/proto'

export { type GoMap, type GoValue, isMap, typeOf } from '@crossweave/go-text/patches'

/** A copy as Kubernetes decodes JSON, in which every whole number that fits is an int64. */
export function withIntegers(value: GoMap): GoMap
export function withIntegers(value: GoValue): GoValue
export function withIntegers(value: GoValue): GoValue {
  return mapNumbers(value, (number) => {
    if (typeof number === 'bigint') return number
    if (!Number.isFinite(number)) throw new Error(`${number} cannot be written as JSON`)
    // Through its shortest digits, as Go writes it.
    return Number.isInteger(number) && Math.abs(number) < 2 ** 63 ? BigInt(String(number)) : number
  })
}

/** A copy as a protobuf Struct holds it, in which every number is a float64. */
export function toJson(value: GoMap): JsonObject
export function toJson(value: GoValue): JsonValue
export function toJson(value: GoValue): JsonValue {
  return mapNumbers(value, Number) as JsonValue
}

/** Go orders text by its UTF-8 bytes. */
export function compareText(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b))
}

function mapNumbers(value: GoValue, change: (number: number | bigint) => number | bigint): GoValue {
  if (Array.isArray(value)) return value.map((item) => mapNumbers(item, change))
  if (isMap(value))
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, mapNumbers(each, change)]))
  return typeof value === 'number' || typeof value === 'bigint' ? change(value) : value
}
