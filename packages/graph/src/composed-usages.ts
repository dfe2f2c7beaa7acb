import { LazyStruct } from '@crossweave/proto'
import type { Arc } from './break-cycles.ts'
import type { Identity } from './identity.ts'
import type { Protection } from './protection.ts'
import { isUsage, readUsage } from './usage.ts'

/** A Usage that the user or an earlier step composed. It is never changed. */
export interface ComposedUsage extends Arc {
  key: string
  of: Identity
}

export function findComposedUsages({ response, inventory, isWanted }: Protection): ComposedUsage[] {
  const found: ComposedUsage[] = []
  for (const [key, { resource }] of response.desired.resources) {
    if (!resource || inventory.live.has(key) || !isWanted(key)) continue
    const field = (name: string) => String(resource instanceof LazyStruct ? resource.get(name) : resource[name])
    const type = { apiVersion: field('apiVersion'), kind: field('kind') }
    if (!isUsage(type)) continue
    // Only the observed Usage says what its selectors resolved to.
    for (const object of [inventory.desired(key), inventory.observed(key)]) {
      const namespace = inventory.xrNamespace ?? (object?.stringAt('metadata', 'namespace') || undefined)
      const usage = object && readUsage(object, { ...type, namespace })
      if (!usage) continue
      found.push({ key, of: usage.of, byKey: inventory.keyOfDependent(usage.by), ofKey: inventory.keyOf(usage.of) })
      break
    }
  }
  return found
}
