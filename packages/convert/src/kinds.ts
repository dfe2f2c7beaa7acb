import { lazy } from '@crossweave/proto'
import { hasReadinessRule } from '@crossweave/resource'

/** Whether `autoReady` can call an object of this kind ready by anything but its Ready condition. */
export function hasOwnReadiness(apiVersion: string, kind: string): boolean {
  if (kind === 'Usage' || kind === 'ClusterUsage') return false
  return kind === 'ProviderConfig' || kind === 'ClusterProviderConfig' || hasReadinessRule(lazy({ apiVersion, kind }))
}
