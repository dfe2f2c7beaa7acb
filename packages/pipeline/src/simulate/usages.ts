import { isUsage } from '@crossweave/graph'
import { getField, type KubeObject, keyOf, type ObjectKey } from '@crossweave/resource'
import { identityOf } from '../host/store.ts'
import { textAt } from '../json.ts'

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
    const { kind, name } = by ?? keyOf(usage)
    users.get(identities.get(identityOf(of)) ?? '')?.add((by && keyAt(by)) ?? `${kind} "${name}"`)
  }

  const waves: string[][] = []
  for (;;) {
    const wave = [...users].filter(([, usedBy]) => usedBy.size === 0).map(([key]) => key)
    if (wave.length === 0) break
    waves.push(wave.sort())
    for (const key of wave) users.delete(key)
    for (const usedBy of users.values()) for (const user of usedBy) if (wave.includes(user)) usedBy.delete(user)
  }
  const blocked: Blocked[] = [...users].map(([key, usedBy]) => ({ key, usedBy: [...usedBy].sort() }))
  return { waves, blocked }
}
