import { type KubeObject, keyOf, type ObjectKey } from '@crossweave/resource'
import { conditionsOf, withConditions } from '../host/conditions.ts'
import type { Store } from '../host/store.ts'
import { without } from '../json.ts'

/** Writes an XR or a claim. The stored object keeps the version of its API, and the namespace, that its author gave it. */
export function save(store: Store, object: KubeObject, at: ObjectKey = keyOf(object)): Promise<KubeObject> {
  const current = store.peek(at)
  if (!current) return store.create(object)
  const { namespace } = current.metadata
  const metadata = { ...without(object.metadata, 'resourceVersion', 'uid'), ...(namespace && { namespace }) }
  return store.update({ ...object, apiVersion: current.apiVersion, metadata })
}

/** Crossplane writes a nested XR's spec first, so its conditions are about the generation that this makes. Gives the XR as it then is. */
export async function saveNested(store: Store, xr: KubeObject, at: ObjectKey): Promise<KubeObject> {
  let stored = await save(store, xr, at)
  const { generation = 1 } = stored.metadata
  const current = conditionsOf(stored)
    .filter((each) => 'observedGeneration' in each && each.observedGeneration !== generation)
    .map((each) => ({ ...each, observedGeneration: generation }))
  if (current.length > 0) stored = await save(store, withConditions(stored, current), at)
  return { ...stored, apiVersion: xr.apiVersion, metadata: { ...xr.metadata, generation } }
}
