import { isUsage } from '@crossweave/graph'
import { getField, type KubeObject, keyOf, type ObjectKey } from '@crossweave/resource'
import { identityOf } from '../host/store.ts'
import { textAt } from '../json.ts'

export const DELETION_ATTEMPT = 'usage.crossplane.io/deletion-attempt-with-policy'

const END_FIELDS = [['apiVersion'], ['kind'], ['resourceRef', 'name'], ['resourceRef', 'namespace']]

/** The object that one end of a Usage names. Its namespace is the Usage's own, unless `of` gives one, even an empty one. */
export function endOf(usage: KubeObject, end: 'of' | 'by'): ObjectKey | undefined {
  const [apiVersion, kind, name, written] = END_FIELDS.map((field) => textAt(usage, ['spec', end, ...field]))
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
