import { goesInForeground, isComposite, isUsage } from '@crossweave/graph'
import { LazyStruct } from '@crossweave/proto'
import { getField, type KubeObject, keyOf, type ObjectKey } from '@crossweave/resource'
import { identityOf } from '../host/store.ts'
import { textAt } from '../json.ts'

export const DELETION_ATTEMPT = 'usage.crossplane.io/deletion-attempt-with-policy'

/** A composed resource that cannot be deleted, and the Usages that refuse it. */
export interface Blocked {
  key: string
  /** The key of each resource that uses it, or the kind and name of one that the XR does not compose. */
  usedBy: string[]
}

/** The object that one end of a Usage names. Its namespace is the Usage's own, unless `of` gives one, even an empty one. */
export function endOf(usage: KubeObject, end: 'of' | 'by'): ObjectKey | undefined {
  const [apiVersion, kind, name, written] = ['apiVersion', 'kind', 'resourceRef.name', 'resourceRef.namespace'].map(
    (field) => textAt(usage, `spec.${end}.${field}`),
  )
  const namespace = (end === 'of' ? written : undefined) ?? usage.metadata.namespace
  return apiVersion && kind && name ? { apiVersion, kind, name, ...(namespace && { namespace }) } : undefined
}

/** The Usages for which Crossplane's webhook refuses to delete an object. It matches the namespace exactly. */
export function usagesOf(object: KubeObject, all: readonly KubeObject[]): KubeObject[] {
  const identity = identityOf(keyOf(object))
  return all.filter((usage) => {
    const of = isUsage(usage) && endOf(usage, 'of')
    return of && identityOf(of) === identity
  })
}

/** Whether Crossplane deletes the used object when this Usage goes. */
export function replays(usage: KubeObject, used: KubeObject): boolean {
  return getField(usage, 'spec.replayDeletion') === true && !!used.metadata.annotations?.[DELETION_ATTEMPT]
}

/** Stands where a key would, for an object that the XR does not compose. */
export const describeOther = ({ kind, name }: ObjectKey): string => `${kind} "${name}"`

/**
 * The order in which an XR's resources go once it is deleted. Kubernetes tries to delete them all at once, the webhook
 * refuses those in use, and a Usage lasts until the resource that uses is gone. Usages themselves are not listed.
 */
export function deletionOrder(composed: ReadonlyMap<string, KubeObject>, all: readonly KubeObject[]) {
  const identities = new Map([...composed].map(([key, object]) => [identityOf(keyOf(object)), key]))
  const keyAt = (end: ObjectKey) =>
    identities.get(identityOf(end)) ?? identities.get(identityOf({ ...end, namespace: undefined }))

  const users = new Map([...composed].filter(([, object]) => !isUsage(object)).map(([key]) => [key, new Set<string>()]))
  for (const usage of all.filter(isUsage)) {
    const [of, by] = [endOf(usage, 'of'), endOf(usage, 'by')]
    const isComposed = identities.has(identityOf(keyOf(usage)))
    // One that the XR composes and that names no user goes with the XR, at once.
    if (!of || (isComposed && !getField(usage, 'spec.by'))) continue
    users.get(identities.get(identityOf(of)) ?? '')?.add((by && keyAt(by)) ?? describeOther(by ?? keyOf(usage)))
  }

  const takeUnused = () => {
    const unused = [...users].filter(([, usedBy]) => usedBy.size === 0).map(([key]) => key)
    for (const key of unused) users.delete(key)
    return unused
  }
  const endUsagesBy = (gone: string[]) => {
    for (const usedBy of users.values()) for (const user of usedBy) if (gone.includes(user)) usedBy.delete(user)
  }
  const waves: string[][] = []
  for (let wave = takeUnused(); wave.length > 0; wave = takeUnused()) {
    for (let added = [...wave]; added.length > 0; wave.push(...added)) {
      endUsagesBy(added.filter((key) => leavesResourcesBehind(composed.get(key))))
      added = takeUnused()
    }
    waves.push(wave.sort())
    endUsagesBy(wave)
  }
  const replayed = replayedOthers(all, (object) => identities.has(identityOf(keyOf(object))))
  if (replayed.length > 0) waves.push(replayed)
  const blocked: Blocked[] = [...users].map(([key, usedBy]) => ({ key, usedBy: [...usedBy].sort() }))
  return { waves, blocked }
}

/** In the background a nested XR goes at once, so what it uses is deleted alongside its own resources. */
function leavesResourcesBehind(object: KubeObject | undefined): boolean {
  const struct = LazyStruct.from(object ?? {})
  return isComposite(struct) && !goesInForeground(struct)
}

/** What the XR does not compose, and is deleted all the same when the XR's Usages go. */
function replayedOthers(all: readonly KubeObject[], isComposed: (object: KubeObject) => boolean): string[] {
  return all
    .filter((object) => !isComposed(object) && object.metadata.annotations?.[DELETION_ATTEMPT])
    .filter((object) => {
      const usages = usagesOf(object, all)
      return usages.every(isComposed) && usages.some((usage) => replays(usage, object))
    })
    .map((object) => describeOther(keyOf(object)))
    .sort()
}
