import type { JsonObject } from '@crossweave/proto'
import { hasLabels, type KubeObject, type ObjectKey } from '@crossweave/resource'
import { conditionsOf, type StatusCondition } from '../host/conditions.ts'
import { machineryField } from '../host/machinery.ts'
import { isPaused } from '../host/paused.ts'
import { objectAt, textAt } from '../json.ts'

/** Why an edit of its Composition does not reach an XR. */
export interface Exemption {
  reason: 'deleting' | 'pinned' | 'paused'
  message: string
}

/** As Crossplane decides it. A pinned XR still gets changes to its own spec, and the others get none. */
export function exemptionOf(xr: KubeObject, composition: JsonObject): Exemption | undefined {
  if (xr.metadata.deletionTimestamp) return { reason: 'deleting', message: 'it is being deleted' }
  const policy = machineryField(xr, 'compositionUpdatePolicy')
  const revision = textAt(machineryField(xr, 'compositionRevisionRef'), 'name')
  if (policy === 'Manual' && revision) return { reason: 'pinned', message: `it is pinned to the revision ${revision}` }
  // A revision has the labels of its Composition, and one with that Composition's name.
  const selector = objectAt(machineryField(xr, 'compositionRevisionSelector'), 'matchLabels') as Record<string, string>
  const name = textAt(composition, 'metadata.name') ?? ''
  const labels = { ...objectAt(composition, 'metadata.labels'), 'crossplane.io/composition-name': name }
  if (policy === 'Automatic' && !hasLabels({ metadata: { labels } }, selector)) {
    const wanted = Object.entries(selector).map((label) => label.join('='))
    return { reason: 'pinned', message: `it takes only revisions labelled ${wanted.join(', ')}` }
  }
  return isPaused(xr) ? { reason: 'paused', message: 'it is paused' } : undefined
}

export function conditionOf(object: JsonObject, type: string): StatusCondition | undefined {
  return conditionsOf(object).find((condition) => condition.type === type)
}

/** As kubectl takes it: `namespace/name`, or the name alone. */
export function nameOf({ namespace, name }: Partial<Pick<ObjectKey, 'namespace' | 'name'>>): string {
  return [namespace, name].filter(Boolean).join('/')
}

export function describeObject(key: Omit<ObjectKey, 'apiVersion'>): string {
  return `${key.kind} ${nameOf(key)}`
}
