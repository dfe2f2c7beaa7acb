import type { JsonObject, JsonValue } from '@crossweave/proto'
import { getField, isWithin, objectAt } from '@crossweave/resource'
import { addIfNew } from '../seen.ts'
import type { Plan } from './plan.ts'
import { type Change, childSlot, idOf, slotsBelow } from './slots.ts'

/**
 * Valid XRs that are simpler than this one, the boldest first. Each has fewer values, or more that are ordinary, so
 * going from one to the next comes to an end.
 */
export function* smallerXrs(xr: JsonObject, { subject, least }: Plan): Iterable<JsonObject> {
  const { builder, root } = subject
  const removals: Change[] = []
  const others: Change[] = []
  const resets: Change[] = []
  for (const slot of slotsBelow(root, xr)) {
    const { path } = slot
    const value = getField(xr, path)
    if (value === undefined) continue
    if (slot.isOptional) removals.push({ path, value: undefined })
    if (Array.isArray(value)) others.push(...shorter(value).map((list) => ({ path, value: list })))
    if (typeof value === 'object') continue
    const nth = path.findLast((step) => typeof step === 'number') ?? 0
    const usual = getField(least, path) ?? builder.least(slot, nth)
    if (idOf(usual) !== idOf(value)) resets.push({ path, value: usual })
  }
  // Crossplane's own fields come from the example, and have no slots.
  const { properties, rest } = childSlot(root, 'spec').schema
  const inherited = rest ? [] : Object.keys(objectAt(xr, 'spec')).filter((name) => !properties?.has(name))
  removals.push(...inherited.map((name) => ({ path: ['spec', name], value: undefined })))
  const byDepth = removals.sort((a, b) => a.path.length - b.path.length)
  const seen = new Set([idOf(xr)])
  for (const changes of [...groups(byDepth), ...others.map((change) => [change]), ...groups(resets)]) {
    const outermost = changes.filter((one) => !changes.some((other) => other !== one && isWithin(one.path, other.path)))
    const smaller = builder.apply(root, xr, outermost)
    if (addIfNew(seen, idOf(smaller)) && subject.violations(smaller).length === 0) yield smaller
  }
}

/** All, then halves, then quarters, down to each alone. */
function* groups<T>(all: readonly T[]): Iterable<T[]> {
  for (let size = all.length; size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let start = 0; start < all.length; start += size) yield all.slice(start, start + size)
  }
}

function shorter(list: JsonValue[]): JsonValue[][] {
  const half = list.length > 2 ? [list.slice(0, Math.ceil(list.length / 2))] : []
  return [...half, ...list.map((_, index) => list.toSpliced(list.length - 1 - index, 1))]
}
