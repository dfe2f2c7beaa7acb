import { ignoreNotFound, type KubeObject, keyOf, type ObjectKey } from '@crossweave/resource'
import { belongsTo, referencesOf } from '../live/composed.ts'
import { describeObject } from '../live/standing.ts'
import type { Stage } from './stage.ts'

/**
 * What the XR says that it composes, and the observed resources lack. The change may delete any of it unseen. Only a
 * cluster can tell that such an object is gone already.
 */
export async function missingFrom(stage: Stage): Promise<string[]> {
  const { xr } = stage.scene
  const { observed = [], cluster } = stage.inputs
  const saved = observed
    .map(({ value }) => value as KubeObject)
    .filter(({ kind, metadata }) => kind === xr.kind && metadata?.name === xr.metadata.name)
    .filter((object) => keyOf(object).namespace === keyOf(xr).namespace)
  const isGiven = (key: ObjectKey) => stage.has(key) || stage.has({ ...key, namespace: undefined })
  const missing = new Set<string>()
  for (const key of [xr, ...saved].flatMap(referencesOf).filter((each) => !isGiven(each))) {
    const found = cluster && (await ignoreNotFound(cluster.get(key)))
    if (!cluster || (found && belongsTo(found, xr))) missing.add(describeObject(key))
  }
  return [...missing]
}
