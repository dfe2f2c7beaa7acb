import { toBytes } from './bytes.ts'
import { nested } from './limits.ts'
import { GoMap, int64, Slice, type Value } from './values.ts'

export type Json =
  null | boolean | number | bigint | string | readonly Json[] | { readonly [key: string]: Json | undefined }

/**
 * JSON as Go holds it. `encoding/json` makes every number a `float64`, while Kubernetes' decoder makes a whole one an
 * `int64`. A `bigint` is an `int64` either way.
 */
export function fromJson(json: Json | undefined, whole: 'float64' | 'int64'): Value {
  if (json === null || json === undefined) return undefined
  if (typeof json === 'string') return toBytes(json)
  if (typeof json === 'bigint') return int64(json)
  if (typeof json === 'number' && whole === 'int64' && Number.isInteger(json) && Math.abs(json) < 2 ** 63) {
    // The number reaches Go as its shortest digits, which above 2^53 are not its exact value.
    return int64(BigInt(String(json)))
  }
  if (typeof json !== 'object') return json
  return nested(() => {
    if (Array.isArray(json)) return new Slice(json.map((item) => fromJson(item, whole)))
    const map = new GoMap()
    for (const [key, item] of Object.entries(json)) if (item !== undefined) map.set(toBytes(key), fromJson(item, whole))
    return map
  })
}
