import { crossweave, folderWith } from '../../packages/cli/test/support/cli.ts'
import type { ApiServer } from '../support/api-server.ts'
import { eventually } from '../support/eventually.ts'
import { type Kube, openCrd } from '../support/kube.ts'

const RBAC = 'rbac.authorization.k8s.io'

export const type = (kind: string, group = 'example.org') => ({ apiVersion: `${group}/v1`, kind })
export const THING = type('Thing', 'cloud.example.org')
export const condition = (type, status, reason?, message?) => ({ type, status, reason, message })
export const READY = [condition('Synced', 'True', 'ReconcileSuccess'), condition('Ready', 'True', 'Available')]

export async function define(kube: Kube, kind, scope, ...categories: string[]) {
  const crd = openCrd(kind, scope)
  Object.assign(crd.spec.names, { categories })
  await kube.define(crd)
}

/** The commands run as a user who may only read, so a write would fail them. */
export async function letUserRead({ kube }: ApiServer, rules: object[]) {
  await kube.apply({ apiVersion: `${RBAC}/v1`, kind: 'ClusterRole', metadata: { name: 'read' }, rules })
  await kube.apply({
    apiVersion: `${RBAC}/v1`,
    kind: 'ClusterRoleBinding',
    metadata: { name: 'read' },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'read' },
    subjects: [{ apiGroup: RBAC, kind: 'User', name: 'user' }],
  })
  await eventually(() => kube.send('GET', '/openapi/v3/apis/cloud.example.org/v1'))
}

export function runAsUser(server: ApiServer, line: string, files = {}) {
  return crossweave(`${line} --kube-context user`, { cwd: folderWith(files), env: { KUBECONFIG: server.kubeconfig } })
}

/**
 * Writes an XR and its `resources`, by key, as Crossplane and providers would have. A resource may have `resources`
 * too. Gives the XR as it was stored.
 */
export async function plant(kube: Kube, { resources, status, ...object }, manager = 'e2e') {
  const { name, namespace, labels } = object.metadata
  const children = Object.entries(resources ?? {}).map(([key, child]) => ({
    ...child,
    metadata: {
      name: `${name}-${key}`,
      namespace,
      labels: { 'crossplane.io/composite': labels?.['crossplane.io/composite'] ?? name },
      ...child.metadata,
      annotations: { 'crossplane.io/composition-resource-name': key, ...child.metadata?.annotations },
    },
  }))
  const live = await kube.apply(object, manager)
  if (resources) {
    const resourceRefs = children.map(({ apiVersion, kind, metadata }) => ({ apiVersion, kind, name: metadata.name }))
    await kube.patch(live, { spec: namespace ? { crossplane: { resourceRefs } } : { resourceRefs } })
  }
  if (status) {
    const { name: plural } = await kube.resourceOf(object)
    const path = `/apis/${object.apiVersion}${namespace ? `/namespaces/${namespace}` : ''}/${plural}/${name}/status`
    const writer = resources ? 'apiextensions.crossplane.io/composite' : 'provider'
    const body = { apiVersion: object.apiVersion, kind: object.kind, status }
    await kube.send('PATCH', `${path}?fieldManager=${writer}`, body, 'application/apply-patch+yaml')
  }
  const ownerReferences = [
    { apiVersion: object.apiVersion, kind: object.kind, name, uid: live.metadata.uid, controller: true },
  ]
  for (const child of children) {
    await plant(
      kube,
      { ...child, metadata: { ...child.metadata, ownerReferences } },
      'apiextensions.crossplane.io/composed/1f',
    )
  }
  return live
}
