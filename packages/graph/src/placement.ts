import type { FunctionRequest } from '@crossweave/proto'
import { compositeScope } from '@crossweave/resource'
import { groupOf, type Identity } from './identity.ts'
import type { Inventory } from './inventory.ts'
import type { ProtectOptions } from './options.ts'
import { API_VERSION, LEGACY_API_VERSION, type Placement } from './usage.ts'

const LEGACY: Placement = { apiVersion: LEGACY_API_VERSION, kind: 'Usage' }
const CLUSTER: Placement = { apiVersion: API_VERSION, kind: 'ClusterUsage' }

/** Where the Usage for a pair goes or, as text, why Crossplane can resolve none. */
export function place(by: Identity, of: Identity, xrNamespace: string | undefined, v2: boolean): Placement | string {
  if (xrNamespace) {
    if (by.namespace && by.namespace !== xrNamespace) return "the dependent is outside the XR's namespace"
    return { apiVersion: API_VERSION, kind: 'Usage', namespace: xrNamespace }
  }
  // Crossplane looks for `by` in the Usage's namespace, and ignores that namespace for a cluster-scoped kind.
  const namespace = by.namespace ?? of.namespace
  if (!namespace) return v2 ? CLUSTER : LEGACY
  if (!v2) return 'a Crossplane v1 Usage cannot name a namespaced resource (on Crossplane v2, set usageVersion: v2)'
  return { apiVersion: API_VERSION, kind: 'Usage', namespace }
}

/** Whether new Usages are of Crossplane v2's kinds. */
export function usesV2(
  request: FunctionRequest,
  inventory: Inventory,
  options: Pick<ProtectOptions, 'crossplaneV1' | 'usageVersion'>,
): boolean {
  const version = options.crossplaneV1 ? 'v1' : options.usageVersion
  return version ? version === 'v2' : provesV2(request, inventory)
}

/** A request names no version of its host, and a kind that the host lacks fails the reconcile, so this needs proof. */
function provesV2(request: FunctionRequest, inventory: Inventory): boolean {
  const xr = request.observed.composite?.resource
  if (xr && compositeScope(xr) !== 'Legacy') return true
  if (request.capabilities.length > 0) return true
  for (const { apiVersion } of inventory.usages.values()) if (apiVersion === API_VERSION) return true
  // Namespaced managed resources, whose groups have `.m.` in them, came with v2.
  for (const { apiVersion } of inventory.live.values()) if (groupOf(apiVersion).includes('.m.')) return true
  return false
}
