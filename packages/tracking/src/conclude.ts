import { types } from 'node:util'
import { CandidatePath } from './doubts.ts'
import { Label } from './label.ts'
import { reachableFrom } from './marks.ts'
import { REASONS } from './reasons.ts'
import { hasHarmlessGetters, isBuiltInPrototype } from './survey/listed.ts'
import type { Tracker } from './tracker.ts'

/** Adds the freezes that can be told only once the script has ended. */
export function conclude(t: Tracker): void {
  t.tasks.conclude(t.doubts)
  freezeOnCode(t)
}

/**
 * Reading an uncertain value, or calling a built-in method on it, is taken to have no effects. That is so only if no
 * candidate brings code of its own.
 */
function freezeOnCode(t: Tracker): void {
  let harmless = new Set<object>()
  for (const candidates of t.doubts.candidates.values()) {
    for (const [candidate, { label, where }] of candidates) {
      if (candidate instanceof Label || candidate instanceof CandidatePath) continue
      if (!reachableFrom(t, [candidate], harmless).some((object) => hasCode(t, object))) continue
      t.doubts.freeze(label, REASONS.choosesCode, where.spot, where)
      // It now holds objects that lead to code, which another source may have as candidates too.
      harmless = new Set()
      break
    }
  }
}

function hasCode(t: Tracker, object: object): boolean {
  const shadow = t.shadows.get(object)
  if (shadow?.host !== undefined || shadow?.iterates !== undefined) return false
  if (typeof object === 'function' || types.isProxy(object) || !isBuiltInPrototype(Object.getPrototypeOf(object)))
    return true
  if (Array.isArray(object) || ArrayBuffer.isView(object) || hasHarmlessGetters(object)) return false
  return Object.keys(object).some((key) => !('value' in (Reflect.getOwnPropertyDescriptor(object, key) ?? {})))
}
