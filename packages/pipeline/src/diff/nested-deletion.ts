import { isUsage } from '@crossweave/graph'
import { type KubeObject, keyOf } from '@crossweave/resource'
import { kubeObjectOf } from '../files/expect.ts'
import { keyWithin } from '../host/association.ts'
import { isBoundTo } from '../host/claim.ts'
import { isXr } from '../host/machinery.ts'
import { Keys } from '../keys.ts'
import type { Sources } from '../live/sources.ts'
import { describeObject } from '../live/standing.ts'
import { type Diff, emptyDiff } from './model.ts'
import { warning } from './warnings.ts'

/** A nested XR takes all that it composes along, unless any of that is protected. */
export async function deletionOf(xr: KubeObject, sources: Sources): Promise<Diff> {
  const diff = emptyDiff()
  const observed = await sources.observedOf(xr)
  if (!observed) diff.notes.push(`all that ${describeObject(keyOf(xr))} composes goes with it, and was not given`)
  const resources = new Map(
    (observed ?? []).map(kubeObjectOf).flatMap((object) => {
      const under = keyWithin(xr, object)
      // The XR of a claim has the claim's key.
      return under && !isBoundTo(object, xr) ? [[under, object] as const] : []
    }),
  )
  const keys = new Keys(resources)
  for (const [key, object] of keys.named(resources)) {
    diff.deleted.push({ key, kind: object.kind, name: object.metadata.name, usage: isUsage(object), when: 'later' })
    if (isXr(object)) diff.children[key] = await deletionOf(object, sources)
  }
  const kept = keys.names([...resources.keys()].filter((under) => keys.marksOf(under).protect === true))
  if (kept.length > 0) {
    diff.events.push(
      warning(
        'Protected',
        `its deletion is refused, and its parent's reconciles fail, until ${kept.join(', ')} is released`,
      ),
    )
  }
  return diff
}
