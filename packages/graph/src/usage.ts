import type { LazyStruct, WritableObject } from '@crossweave/proto'
import { groupOf, type Identity } from './identity.ts'

export const LEGACY_API_VERSION = 'apiextensions.crossplane.io/v1beta1'
export const API_VERSION = 'protection.crossplane.io/v1beta1'

/** Which of a pipeline's protecting steps looks after a Usage. The first leaves it out. */
export const STEP_ANNOTATION = 'crossweave.fn.crossplane.io/protecting-step'

/** The kind of a Usage, and the namespace it lives in. */
export interface Placement {
  apiVersion: string
  kind: string
  namespace?: string
}

export interface Usage extends Placement {
  by: Identity
  of: Identity
  reason?: string
  replayDeletion: boolean
}

/** Whether a type is one of Crossplane's three kinds of Usage. */
export function isUsage({ apiVersion, kind }: { apiVersion?: string; kind?: string }): boolean {
  if (kind !== 'Usage' && kind !== 'ClusterUsage') return false
  const group = groupOf(apiVersion ?? '')
  return group === 'protection.crossplane.io' || group === 'apiextensions.crossplane.io'
}

/** Nothing for a Usage that lacks an end, or has only a selector for it. */
export function readUsage(object: LazyStruct, { apiVersion, kind, namespace }: Placement): Usage | undefined {
  const spec = object.structAt('spec')
  const by = readEnd(spec?.structAt('by'), namespace)
  const of = readEnd(spec?.structAt('of'), namespace)
  if (!spec || !by || !of) return undefined
  const replayDeletion = spec.get('replayDeletion') === true
  return { apiVersion, kind, namespace, by, of, reason: spec.stringAt('reason'), replayDeletion }
}

function readEnd(end: LazyStruct | undefined, usageNamespace: string | undefined): Identity | undefined {
  const apiVersion = end?.stringAt('apiVersion')
  const kind = end?.stringAt('kind')
  const ref = end?.structAt('resourceRef')
  const name = ref?.stringAt('name')
  if (!apiVersion || !kind || !name) return undefined
  return { apiVersion, kind, namespace: (ref?.stringAt('namespace') ?? usageNamespace) || undefined, name }
}

function writeEnd({ apiVersion, kind, name }: Identity, namespace?: string): WritableObject {
  return { apiVersion, kind, resourceRef: { name, namespace } }
}

/** A namespaced XR gives its namespace to all it composes, so there the Usage names none. */
export function writeUsage(usage: Usage, xrNamespace: string | undefined, step: number): WritableObject {
  const namespace = xrNamespace ? undefined : usage.namespace
  // Left out, the namespace means the Usage's own. Only an empty one protects a cluster-scoped object.
  const ofNamespace = usage.of.namespace === usage.namespace ? undefined : (usage.of.namespace ?? '')
  const annotations = step > 1 ? { [STEP_ANNOTATION]: String(step) } : undefined
  return {
    apiVersion: usage.apiVersion,
    kind: usage.kind,
    metadata: namespace || annotations ? { annotations, namespace } : undefined,
    spec: {
      by: writeEnd(usage.by),
      of: writeEnd(usage.of, ofNamespace),
      reason: usage.reason,
      replayDeletion: usage.replayDeletion,
    },
  }
}

/** The key function-pythonic gives a Usage, or with `qualified` the one that also has the API group. */
export function usageKey(byKey: string, of: Identity, namespace: string | undefined, qualified = false): string {
  const kind = qualified ? `${of.kind}.${groupOf(of.apiVersion) || 'core'}` : of.kind
  return namespace ? `${byKey}_${kind}_${namespace}_${of.name}` : `${byKey}_${kind}_${of.name}`
}

/** The dependent's key, if `usageKey` could have made `key`. That form is what tells our Usages from the user's. */
export function dependentKey(key: string, of: Identity): string | undefined {
  if (!key.endsWith(`_${of.name}`)) return undefined
  let head = key.slice(0, -of.name.length - 1)
  // The kind is the last part, or the one before a namespace.
  for (let parts = 0; parts < 2; parts++) {
    const cut = head.lastIndexOf('_')
    if (cut < 1) return undefined
    const part = head.slice(cut + 1)
    head = head.slice(0, cut)
    if (part === of.kind || part.startsWith(`${of.kind}.`)) return head
  }
  return undefined
}
