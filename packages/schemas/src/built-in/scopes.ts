import { apiGroup } from '@crossweave/resource'
import type { KindName } from '../schema.ts'

/** The built-in kinds that have no namespace, by group. `*` stands for all of a group. */
const CLUSTER_SCOPED: Record<string, string[]> = {
  '': ['ComponentStatus', 'Namespace', 'Node', 'PersistentVolume'],
  'admissionregistration.k8s.io': ['*'],
  'apiextensions.k8s.io': ['*'],
  'apiregistration.k8s.io': ['*'],
  'authentication.k8s.io': ['SelfSubjectReview', 'TokenReview'],
  'authorization.k8s.io': ['SelfSubjectAccessReview', 'SelfSubjectRulesReview', 'SubjectAccessReview'],
  'certificates.k8s.io': ['CertificateSigningRequest', 'ClusterTrustBundle'],
  'flowcontrol.apiserver.k8s.io': ['*'],
  'networking.k8s.io': ['IngressClass', 'IPAddress', 'ServiceCIDR'],
  'node.k8s.io': ['*'],
  'rbac.authorization.k8s.io': ['ClusterRole', 'ClusterRoleBinding'],
  'resource.k8s.io': ['DeviceClass', 'ResourceSlice'],
  'scheduling.k8s.io': ['PriorityClass'],
  'storage.k8s.io': ['CSIDriver', 'CSINode', 'StorageClass', 'VolumeAttachment', 'VolumeAttributesClass'],
  // Crossplane's own, which are there wherever a Composition is.
  'apiextensions.crossplane.io': ['*'],
  'ops.crossplane.io': ['*'],
  'pkg.crossplane.io': ['*'],
  'protection.crossplane.io': ['ClusterUsage'],
}

/** Whether a kind is one of those of Kubernetes or Crossplane that have no namespace. */
export function isClusterScoped({ apiVersion, kind }: KindName): boolean {
  const group = apiGroup(apiVersion)
  return Object.hasOwn(CLUSTER_SCOPED, group) && ['*', kind].some((name) => CLUSTER_SCOPED[group]?.includes(name))
}
