import { isUsage } from '@crossweave/graph'
import { formatFieldPath, type KubeObject } from '@crossweave/resource'
import { fieldChanges } from '../changes.ts'
import { authored } from '../host/naming.ts'
import { asStored } from '../host/store.ts'
import { without } from '../json.ts'
import type { Engine } from './engine.ts'

/** Something that Crossplane would do to `resource` while `wiped` has no status. */
export interface Loss {
  wiped: string
  resource: string
  effect: 'deleted' | 'changed'
  /** The paths that would change. */
  fields?: string[]
}

export async function checkStatusLoss(engine: Engine): Promise<Loss[]> {
  const baseline = (await engine.compose()).desired
  const observed = await engine.observe()
  if (observed.size === 0) throw new Error('no resource exists yet, so there is no status to wipe: run to Ready first')

  const losses: Loss[] = []
  for (const [wiped, { resource: source }] of observed) {
    if (isUsage(source)) continue
    const blank = { resource: without(source, 'status') as KubeObject, connectionDetails: new Map() }
    const { desired, fatal } = await engine.reconcile(new Map(observed).set(wiped, blank))
    // Crossplane applies and deletes nothing after a fatal result.
    if (fatal) continue
    for (const [resource, before] of baseline) {
      if (!observed.has(resource)) continue
      const after = desired.get(resource)
      const changes = after ? fieldChanges(authored(asStored(before)), authored(asStored(after))) : []
      if (!after) losses.push({ wiped, resource, effect: 'deleted' })
      if (changes.length === 0) continue
      losses.push({ wiped, resource, effect: 'changed', fields: changes.map(({ path }) => formatFieldPath(path)) })
    }
  }
  return losses
}
