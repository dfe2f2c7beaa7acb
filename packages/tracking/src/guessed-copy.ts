import { defineData } from './data.ts'
import { hasInternalState } from './marks.ts'
import { isObject, isUnknown, raw } from './tracked.ts'
import type { Tracker } from './tracker.ts'

const MAX_DEPTH = 50

/**
 * A copy of plain data with each guessed value in its place, or nothing if some value is unknown. Text made from it is
 * still a guess, and serves a resource that the guess itself waits for.
 */
export function withGuesses(t: Tracker, object: object, depth = 0): object | undefined {
  const isData =
    Array.isArray(object) || (!hasInternalState(object) && Object.prototype.toString.call(object) === '[object Object]')
  if (!isData || depth > MAX_DEPTH || t.shadows.get(object)?.host !== undefined) return undefined
  const copy = Array.isArray(object) ? t.realm.array() : t.realm.object()
  for (const [key, property] of Object.entries(Object.getOwnPropertyDescriptors(object))) {
    if (!property.enumerable) continue
    if (!('value' in property) || isUnknown(property.value)) return undefined
    const value = raw(property.value)
    const member = isObject(value) ? withGuesses(t, value, depth + 1) : value
    if (isObject(value) && member === undefined) return undefined
    defineData(copy, key, member)
  }
  return copy
}
