import { isSameQuantity, readQuantity } from '@crossweave/go-text/quantity'
import type { JsonObject, JsonValue, LazyStruct } from '@crossweave/proto'
import { getField, isObject } from '@crossweave/resource'

/** A live object in the shape that it was written in: the API server keeps a Secret's `stringData` in `data`. */
export function asWritten(live: LazyStruct): JsonObject {
  const json = live.toJSON()
  if (json.kind !== 'Secret' || !isObject(json.data)) return json
  const texts = Object.entries(json.data).map(([key, encoded]) => [
    key,
    Buffer.from(String(encoded), 'base64').toString(),
  ])
  return { stringData: Object.fromEntries(texts), ...json }
}

/** Whether `stored` is what a cluster may have made of `written`: it adds defaults, and drops or rewrites what means the same. */
export function isStoredAs(written: JsonValue | undefined, stored: JsonValue | undefined): boolean {
  if (written === undefined || written === null || written === stored) return true
  if (Array.isArray(written)) {
    const list = stored ?? []
    return (
      Array.isArray(list) &&
      list.length === written.length &&
      written.every((item, index) => isStoredAs(item, list[index]))
    )
  }
  if (isObject(written))
    return Object.entries(written).every(([key, member]) => isStoredAs(member, getField(stored, [key])))
  if (stored === undefined || stored === null) return !written
  // Without a unit, "1.10" and "1.1" are two versions.
  return [written, stored].some((value) => readQuantity(String(value))?.hasUnit) && isSameQuantity(written, stored)
}
