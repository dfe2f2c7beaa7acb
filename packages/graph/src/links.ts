import { summarize } from './collections.ts'
import { describe, type Identity, idOf } from './identity.ts'
import type { Inventory } from './inventory.ts'
import { sortFields } from './merge-graphs.ts'
import type { EdgeField } from './model.ts'
import type { ProtectOptions } from './options.ts'

/** Crossplane copies the reason into an annotation, and annotations have a size limit. */
const MAX_REASON_LINES = 200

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
export function linkEdges({ edges, only }: ProtectOptions, inventory: Inventory): Link[] {
  const links = new Map<string, Link>()
  for (const { by: byKey, of: target, fields, found, inferred = false } of edges) {
    if (only && !only(byKey, target)) continue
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

export function reasonOf({ fields, found }: Link): string {
  const [first] = fields
  if (first && fields.length === 1 && !found) return lineOf(first)
  const lines = sortFields(fields).map(lineOf)
  if (found) lines.unshift(found)
  return summarize(lines, '\n', MAX_REASON_LINES) || 'Declared as a dependency'
}

const lineOf = ({ to, from }: EdgeField): string => `${to} = ${from}`

/** The fields that `reasonOf`, or function-pythonic, wrote. */
export function fieldsOf(reason: string | undefined): EdgeField[] {
  return (reason ?? '').split('\n').flatMap((line) => {
    const [to, from] = line.split(' = ')
    return to && from ? [{ to, from }] : []
  })
}

export const describeLink = ({ byKey, ofKey, of }: Link): string => `${byKey} uses ${ofKey ?? (of && describe(of))}`
