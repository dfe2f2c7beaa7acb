import type { JsonValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { isObject, mapFields } from '../json.ts'

export const MASK = '(secret)'

/** Whether to hide a value. It is asked of lists and maps first, and then of what is in them. */
export type Judge = (path: FieldPath, value: JsonValue) => boolean

export function hide(json: JsonValue, path: FieldPath, hides: Judge): JsonValue {
  if (hides(path, json)) return MASK
  if (Array.isArray(json)) return json.map((item, index) => hide(item, [...path, index], hides))
  if (!isObject(json)) return json
  return mapFields(json, (field, key) => hide(field, [...path, key], hides))
}

/** `isSecret` gets a path that ends with the key. Several secret keys of one map are numbered. */
export function hideKeys(json: JsonValue, path: FieldPath, isSecret: (path: FieldPath) => boolean): JsonValue {
  if (Array.isArray(json)) return json.map((item, index) => hideKeys(item, [...path, index], isSecret))
  if (!isObject(json)) return json
  let count = 0
  const nextMask = () => (++count === 1 ? MASK : `${MASK} ${count}`)
  const entries = Object.entries(json).map(([key, field]) => {
    const at = [...path, key]
    return [isSecret(at) ? nextMask() : key, hideKeys(field, at, isSecret)]
  })
  return Object.fromEntries(entries)
}

export function hideWords(message: string, isSecret: (word: string) => boolean): string {
  return message.replace(/\S+/g, (word) => (isSecret(word) ? MASK : word))
}
