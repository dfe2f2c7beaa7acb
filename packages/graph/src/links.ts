import { describe, type Identity, idOf } from './identity.ts'
import type { EdgeField } from './model.ts'
import type { Protection } from './protection.ts'

/** All the edges between one pair, with both ends looked up. */
export interface Link {
  byKey: string
  /** Absent for a required resource. */
  ofKey: string | undefined
  /** Each end, if it exists. */
  by: Identity | undefined
  of: Identity | undefined
  fields: readonly EdgeField[]
  found: string | undefined
  inferred: boolean
}

/** Sorted, so that nothing depends on the order of the edges. */
export function linkEdges({ options, inventory, protects }: Protection): Link[] {
  const links = new Map<string, Link>()
  for (const { by: byKey, of: target, fields, found, inferred = false } of options.edges) {
    if (!protects(byKey, target)) continue
    let ofKey: string | undefined
    let of: Identity | undefined
    if ('resource' in target) {
      ofKey = target.resource
    } else {
      of = { ...target, namespace: target.namespace || undefined }
      if (inventory.isAboveXr(of)) continue
      // A lookup may find what the XR itself composed, even the dependent.
      ofKey = inventory.keyOf(of)
      if (ofKey === byKey) continue
    }
    if (ofKey !== undefined) of = inventory.live.get(ofKey)

    const pair = ofKey === undefined && of ? `${byKey}\0\0${idOf(of)}` : `${byKey}\0${ofKey}`
    const known = links.get(pair)
    if (!known) links.set(pair, { byKey, ofKey, by: inventory.live.get(byKey), of, fields, found, inferred })
    else if (known.found === found) known.fields = [...known.fields, ...fields]
  }
  return [...links.keys()].sort().map((pair) => links.get(pair) as Link)
}

export const describeLink = ({ byKey, ofKey, of }: Link): string => `${byKey} uses ${ofKey ?? (of && describe(of))}`
