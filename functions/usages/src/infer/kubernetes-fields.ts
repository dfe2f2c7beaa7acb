import type { FieldPath } from '@crossweave/resource'

/** What a reference says of its target's type. */
export interface TargetType {
  kind: string
  /** Absent if it does not say. */
  group?: string
}

const core = (kind: string): TargetType => ({ kind, group: '' })
const SECRET = core('Secret')
export const NAMESPACE = core('Namespace')
const STORAGE_CLASS: TargetType = { kind: 'StorageClass', group: 'storage.k8s.io' }
const GATEWAY_API = 'gateway.networking.k8s.io'
export const DEFINITION: TargetType = { kind: 'CustomResourceDefinition', group: 'apiextensions.k8s.io' }

/** Fields of Kubernetes' own kinds whose text is the name of an object. Operators' kinds and charts copy them. */
const BY_NAME = new Map<string, TargetType>([
  ['secretName', SECRET],
  ['existingSecret', SECRET],
  ['imagePullSecrets', SECRET],
  ['configMapName', core('ConfigMap')],
  ['serviceAccountName', core('ServiceAccount')],
  ['claimName', core('PersistentVolumeClaim')],
  ['existingClaim', core('PersistentVolumeClaim')],
  ['volumeName', core('PersistentVolume')],
  ['storageClassName', STORAGE_CLASS],
  ['storageClass', STORAGE_CLASS],
  ['priorityClassName', { kind: 'PriorityClass', group: 'scheduling.k8s.io' }],
  ['runtimeClassName', { kind: 'RuntimeClass', group: 'node.k8s.io' }],
  ['ingressClassName', { kind: 'IngressClass', group: 'networking.k8s.io' }],
  ['gatewayClassName', { kind: 'GatewayClass', group: GATEWAY_API }],
])

/** Those that hold an object with a `name`, and do not end in `Ref`. */
const BY_OBJECT = new Map<string, TargetType>([
  ['secret', SECRET],
  ['imagePullSecrets', SECRET],
  ['configMap', core('ConfigMap')],
  ['serviceAccount', core('ServiceAccount')],
])

/** The Gateway API's defaults, which a manifest lacks until an API server has seen it. */
const BY_DEFAULT = new Map<string, TargetType>([
  ['parentRefs', { kind: 'Gateway', group: GATEWAY_API }],
  ['backendRefs', core('Service')],
  ['certificateRefs', SECRET],
])

/** A text that has none of these has none of the fields of this file, but for those that end in `Ref`. */
export const KUBERNETES_MARKER = 'ecret|configMap|serviceAccount|laim|volumeName|ClassName|storageClass|ackend|subjects'

/** Whether a field is one of a provider's parameters, where Kubernetes' names for fields may mean something else. */
export const isParameter = (path: FieldPath): boolean => path[1] === 'forProvider' || path[1] === 'initProvider'

export const typeOfNameField = (field: string): TargetType | undefined => BY_NAME.get(field)

/** The type that a field implies for the object that it holds. */
export function typeOfObjectField(field: string, path: FieldPath): TargetType | undefined {
  if (/secret(Key)?Refs?$/i.test(field)) return SECRET
  if (/configMap(Key)?Refs?$/i.test(field)) return core('ConfigMap')
  if (field === 'service' && /^(defaultB|b)ackend$/.test(String(path.at(-2)))) return core('Service')
  return BY_OBJECT.get(field) ?? (isParameter(path) ? undefined : BY_DEFAULT.get(field))
}
