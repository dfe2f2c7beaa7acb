import { plain } from '../contents.ts'
import { MAX_DEPTH } from '../copy.ts'
import { defineData, Null } from '../data.ts'
import { copyShape, trackedMembers } from '../literals.ts'
import { callNative, constructNative } from '../native.ts'
import { remember } from '../slots.ts'
import { isObject, isUnknown, labelOf, marked, raw, storable } from '../tracked.ts'
import type { Tracker } from '../tracker.ts'
import { constructors, models, type Native } from './registry.ts'

/** Globals that Node adds to the language. */
export function modelNode(): void {
  models.set(structuredClone, (t, _self, [value], native) => clone(t, value, native, new Map(), 0))
  constructors.set(URL, (t, _self, args, native) => {
    const result = constructNative(t, native, args)
    const url = raw(result)
    // A URL and its searchParams are two views of one state.
    if (url instanceof URL) t.shadows.set(url.searchParams, t.ownShadow(url))
    return result
  })
}

function clone(t: Tracker, input: unknown, native: Native, seen: Map<object, object>, depth: number): unknown {
  const value = plain(t, input)
  const original = raw(value)
  if (isUnknown(value) || !isObject(original) || original === Null) return value
  const isData = Array.isArray(original) || Object.prototype.toString.call(original) === '[object Object]'
  if (!isData || depth > MAX_DEPTH) return callNative(t, native, undefined, [value])
  let copy = seen.get(original)
  if (copy === undefined) {
    copy = Array.isArray(original) ? Object.assign(t.realm.array(), { length: original.length }) : t.realm.object()
    seen.set(original, copy)
    for (const [key, member] of trackedMembers(t, original)) {
      const cloned = clone(t, member, native, seen, depth + 1)
      defineData(copy, key, storable(cloned))
      remember(t, undefined, copy, key, cloned)
    }
    copyShape(t, original, copy)
  }
  return marked(copy, labelOf(value))
}
