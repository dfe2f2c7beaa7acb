import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, getField } from '@crossweave/resource'
import { isObject } from './json.ts'

/** One field that differs. `before` is absent when it is added, and `after` when it is removed. */
export interface FieldChange {
  path: FieldPath
  before?: JsonValue
  after?: JsonValue
}

/** The fields in which two values differ. Maps are compared key by key, and lists of one length item by item. */
export function fieldChanges(
  before: JsonValue | undefined,
  after: JsonValue | undefined,
  path: FieldPath = [],
): FieldChange[] {
  if (isSameJson(before, after)) return []
  const segments = segmentsToCompare(before, after)
  if (segments.length === 0) {
    return [{ path, ...(before !== undefined && { before }), ...(after !== undefined && { after }) }]
  }
  return segments.flatMap((at) => fieldChanges(getField(before, [at]), getField(after, [at]), [...path, at]))
}

/** Whether a field is an annotation that, as a rule, a provider or kubectl wrote. */
export function isProviderAnnotation({ path }: FieldChange): boolean {
  return (
    path[1] === 'annotations' && /^(crossplane\.io\/external-|upjet\.crossplane\.io\/|kubectl\.)/.test(String(path[2]))
  )
}

/** Several times as fast as `isDeepStrictEqual`, which must allow for any value. */
function isSameJson(first: JsonValue | undefined, second: JsonValue | undefined): boolean {
  if (Array.isArray(first)) {
    return (
      Array.isArray(second) &&
      first.length === second.length &&
      first.every((item, index) => isSameJson(item, second[index]))
    )
  }
  if (!isObject(first) || !isObject(second)) return first === second
  const keys = Object.keys(first)
  return (
    keys.length === Object.keys(second).length &&
    keys.every((key) => Object.hasOwn(second, key) && isSameJson(first[key], second[key]))
  )
}

function segmentsToCompare(before: JsonValue | undefined, after: JsonValue | undefined): FieldPath {
  if (Array.isArray(before) && Array.isArray(after)) return before.length === after.length ? [...before.keys()] : []
  const [first, second] = [before, after].map((value) => (value === undefined ? {} : value))
  return isObject(first) && isObject(second) ? [...new Set([...Object.keys(first), ...Object.keys(second)])].sort() : []
}
