import type { KubeObject } from '@crossweave/resource'
import type { StatusCondition } from './conditions.ts'

export const PAUSED_ANNOTATION = 'crossplane.io/paused'

export const PAUSED: Required<StatusCondition> = {
  type: 'Synced',
  status: 'False',
  reason: 'ReconcilePaused',
  message: `Crossplane does not reconcile it while it has the annotation ${PAUSED_ANNOTATION}`,
}

export function isPaused({ metadata }: KubeObject): boolean {
  return metadata.annotations?.[PAUSED_ANNOTATION] === 'true'
}
