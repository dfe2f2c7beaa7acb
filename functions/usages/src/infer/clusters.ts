import type { LazyStruct } from '@crossweave/proto'
import { groupOf } from './api-groups.ts'
import type { Catalog } from './catalog.ts'
import { oncePer } from './once.ts'

/** The Kubernetes cluster that an object is in, as far as the request shows. */
export interface Cluster {
  /** The provider config that leads there. A Release and an Object whose configs have one name go to one cluster. */
  config?: string
  /** The Secret that holds its kubeconfig. */
  kubeconfig?: string
  /** Absent if there is no telling. */
  isControlPlane?: boolean
}

export const CONTROL_PLANE: Cluster = { isControlPlane: true }

/** What people call the config of the cluster that Crossplane runs in. It counts only if the config cannot be read. */
const LOCAL_NAME = /^(default|local|in-?cluster)$/

/** Where an Object or a Release writes. Remembered, as a fleet has one manifest's name once for each of its clusters. */
export const clusterOf = (catalog: Catalog, wrapper: LazyStruct): Cluster => clustersIn(catalog)(wrapper)

const clustersIn = oncePer((catalog: Catalog) => oncePer((wrapper: LazyStruct) => findCluster(catalog, wrapper)))

function findCluster(catalog: Catalog, wrapper: LazyStruct): Cluster {
  const ref = wrapper.structAt('spec', 'providerConfigRef')
  const name = ref?.stringAt('name') ?? 'default'
  const group = groupOf(wrapper)
  const isNamespaced = group.includes('.m.')
  const kind = ref?.stringAt('kind') ?? (isNamespaced ? 'ClusterProviderConfig' : 'ProviderConfig')
  const own = wrapper.stringAt('metadata', 'namespace') ?? catalog.xrNamespace
  const namespace = isNamespaced && kind === 'ProviderConfig' ? own : undefined
  const config = `${namespace ?? ''}/${name}`

  const credentials = catalog
    .named(name)
    .find((c) => c.group === group && c.kind === kind && (!namespace || c.namespace === namespace))
    ?.object.structAt('spec', 'credentials')
  if (!credentials) return { config, isControlPlane: LOCAL_NAME.test(name) || undefined }
  const secret = credentials.structAt('secretRef')
  const kubeconfig = secret && ['namespace', 'name', 'key'].map((field) => secret.stringAt(field)).join('/')
  return { config, kubeconfig, isControlPlane: credentials.stringAt('source') === 'InjectedIdentity' }
}

/** Undefined if there is no telling. */
export function isSameCluster(a: Cluster, b: Cluster): boolean | undefined {
  if (a === CONTROL_PLANE) return b.isControlPlane
  if (b === CONTROL_PLANE) return a.isControlPlane
  if (a.kubeconfig && b.kubeconfig) return a.kubeconfig === b.kubeconfig
  return a.config === b.config || (a.isControlPlane === true && b.isControlPlane === true)
}
