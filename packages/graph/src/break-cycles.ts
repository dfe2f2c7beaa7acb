import { append } from './collections.ts'
import { components, route, type Uses } from './order.ts'

export interface Arc {
  byKey: string | undefined
  ofKey: string | undefined
}

/**
 * Finds the arcs to leave out so that no cycle remains. Tiers come in order of trust: an arc is left out if it lies on
 * a cycle with arcs of its own tier, those kept from earlier ones, and the `fixed` ones.
 */
export function breakCycles(fixed: readonly Arc[], tiers: readonly (readonly Arc[])[]): Map<Arc, readonly string[]> {
  const leftOut = new Map<Arc, readonly string[]>()
  if (cyclicArcs(fixed.concat(...tiers)).size === 0) return leftOut

  let kept = fixed
  for (const tier of tiers) {
    const cyclic = cyclicArcs([...kept, ...tier])
    for (const arc of tier) {
      const cycle = cyclic.get(arc)
      if (cycle) leftOut.set(arc, cycle)
    }
    kept = [...kept, ...tier.filter((arc) => !leftOut.has(arc))]
  }
  return leftOut
}

/** Each arc that lies on a cycle, with one cycle of its component to show. */
function cyclicArcs(arcs: readonly Arc[]): Map<Arc, readonly string[]> {
  const uses: Uses = new Map()
  // What nothing uses is on no cycle, and most resources are such.
  const used = new Set(arcs.map(({ ofKey }) => ofKey))
  for (const { byKey, ofKey } of arcs) {
    if (byKey !== undefined && ofKey !== undefined && used.has(byKey)) append(uses, byKey, ofKey)
  }

  const cycles = new Map<string | undefined, string[]>()
  for (const members of components(uses)) {
    const cycle = route(members, uses)
    if (cycle.length > 0) for (const key of members) cycles.set(key, cycle)
  }
  const cyclic = new Map<Arc, readonly string[]>()
  if (cycles.size === 0) return cyclic
  for (const arc of arcs) {
    const cycle = cycles.get(arc.byKey)
    if (cycle && cycle === cycles.get(arc.ofKey)) cyclic.set(arc, cycle)
  }
  return cyclic
}
