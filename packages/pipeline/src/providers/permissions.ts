import { isUpdatableByDefault } from '@crossweave/graph'
import { LazyStruct } from '@crossweave/proto'
import { ApiError, apiGroup, type KubeObject, type Reader } from '@crossweave/resource'
import { isObject } from '../json.ts'

const CROSSPLANE_ROLES = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'ClusterRole',
  matchLabels: { 'rbac.crossplane.io/aggregate-to-crossplane': 'true' },
}

/** Whether Crossplane may update an object: by default, as the XR composes its kind, or through a ClusterRole. */
export async function mayUpdate(object: KubeObject, composed: Iterable<KubeObject>, reader: Reader): Promise<boolean> {
  const group = apiGroup(object.apiVersion)
  for (const { apiVersion, kind } of composed) if (kind === object.kind && apiGroup(apiVersion) === group) return true
  if (isUpdatableByDefault(object, LazyStruct.from(object))) return true

  // With no API server to ask, the plural is guessed.
  const singular = object.kind.toLowerCase()
  const plurals = [singular, `${singular}s`, `${singular}es`, singular.replace(/y$/, 'ies')]
  const allows = (list: unknown, names: string[]) =>
    Array.isArray(list) && list.some((name) => name === '*' || names.includes(name))
  return (await crossplaneRoles(reader))
    .flatMap(({ rules }) => (Array.isArray(rules) ? rules.filter(isObject) : []))
    .filter(({ resourceNames }) => !Array.isArray(resourceNames) || resourceNames.includes(object.metadata.name ?? ''))
    .some(
      (rule) => allows(rule.apiGroups, [group]) && allows(rule.resources, plurals) && allows(rule.verbs, ['update']),
    )
}

async function crossplaneRoles(reader: Reader): Promise<KubeObject[]> {
  try {
    return await reader.list(CROSSPLANE_ROLES)
  } catch (error) {
    // Whoever simulates against a cluster need not be allowed to read its roles.
    if (error instanceof ApiError && error.code === 403) return []
    throw error
  }
}
