import type { LazyStruct } from '@crossweave/proto'

export type CompositeScope = 'Namespaced' | 'Cluster' | 'Legacy'

/** The scope of an XR's XRD, told from the XR: only a modern XR keeps its machinery under `spec.crossplane`. */
export function compositeScope(xr: LazyStruct): CompositeScope {
  if (xr.stringAt('metadata', 'namespace')) return 'Namespaced'
  return xr.structAt('spec', 'crossplane') ? 'Cluster' : 'Legacy'
}
