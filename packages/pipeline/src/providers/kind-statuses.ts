import type { JsonObject, JsonValue } from '@crossweave/proto'
import { apiGroup, getField, type KubeObject } from '@crossweave/resource'
import { FIXED_TIME } from '../host/conditions.ts'
import { objectAt, objectsAt, textAt, without } from '../json.ts'

type Status = (object: KubeObject) => JsonObject

const ADDRESS = { loadBalancer: { ingress: [{ hostname: 'lb.example.com', ip: '192.0.2.10' }] } }
const GATEWAY_CONTROLLER = 'example.com/gateway-controller'

const MADE_UP = ['loadBalancer.ingress', 'addresses', 'certificate', 'lastScheduleTime', 'lastSuccessfulTime']

const isTrue = (...types: string[]) => ({ conditions: types.map((type) => ({ type, status: 'True' })) })
const counts = (count: number, ...fields: string[]) => Object.fromEntries(fields.map((field) => [field, count]))
const seen: Status = ({ metadata }) => ({ observedGeneration: metadata.generation ?? 1 })
const each = (status: Status, ...kinds: string[]) => Object.fromEntries(kinds.map((kind) => [kind, status]))

function workload(object: KubeObject, ...more: string[]): JsonObject {
  const replicas = Number(getField(object, 'spec.replicas') ?? 1)
  return { ...seen(object), ...counts(replicas, 'replicas', 'readyReplicas', 'availableReplicas', ...more) }
}

const replicaSet: Status = (object) => workload(object, 'fullyLabeledReplicas')

const deployment: Status = (object) => ({
  ...workload(object, 'updatedReplicas'),
  conditions: [
    { type: 'Available', status: 'True', reason: 'MinimumReplicasAvailable' },
    { type: 'Progressing', status: 'True', reason: 'NewReplicaSetAvailable' },
  ],
})

const daemonSet: Status = (object) => ({
  ...seen(object),
  ...counts(1, 'desiredNumberScheduled', 'currentNumberScheduled', 'updatedNumberScheduled'),
  ...counts(1, 'numberReady', 'numberAvailable'),
})

const pod: Status = (object) =>
  (textAt(object, 'spec.restartPolicy') ?? 'Always') === 'Always'
    ? { phase: 'Running', ...isTrue('Ready') }
    : { phase: 'Succeeded' }

const autoscaler: Status = (object) => ({
  ...counts(Number(getField(object, 'spec.minReplicas') ?? 1), 'currentReplicas', 'desiredReplicas'),
  ...isTrue('AbleToScale', 'ScalingActive'),
})

const managedDefinition: Status = (object) =>
  textAt(object, 'spec.state') === 'Inactive'
    ? { conditions: [{ type: 'Established', status: 'False' }] }
    : isTrue('Established')

const gateway: Status = () => ({
  addresses: [{ type: 'IPAddress', value: '192.0.2.10' }],
  ...isTrue('Accepted', 'Programmed'),
})

const acceptedBy = (field: string, reference: JsonValue) => ({
  [field]: reference,
  controllerName: GATEWAY_CONTROLLER,
  ...isTrue('Accepted', 'ResolvedRefs'),
})

/** No controller reports on a route that has no parent. */
const route: Status = (object) => {
  const defaults = getField(object, 'spec.useDefaultGateways') === 'All' ? [{ name: 'gateway' }] : []
  return { parents: [...objectsAt(object, 'spec.parentRefs'), ...defaults].map((ref) => acceptedBy('parentRef', ref)) }
}

const policy: Status = () => ({ ancestors: [acceptedBy('ancestorRef', { name: 'gateway' })] })

/** What the controllers report once all is well, by group and kind. A kind that needs no status for that is left out. */
const KUBERNETES: Record<string, Record<string, Status>> = {
  '': {
    Namespace: () => ({ phase: 'Active' }),
    Node: () => isTrue('Ready'),
    PersistentVolume: (object) => ({ phase: getField(object, 'spec.claimRef') ? 'Bound' : 'Available' }),
    PersistentVolumeClaim: () => ({ phase: 'Bound' }),
    Pod: pod,
    ReplicationController: replicaSet,
    ResourceQuota: (object) => ({ hard: objectAt(object, 'spec.hard') }),
    Service: (object) => (textAt(object, 'spec.type') === 'LoadBalancer' ? ADDRESS : { loadBalancer: {} }),
  },
  'admissionregistration.k8s.io': { ValidatingAdmissionPolicy: seen },
  'apiextensions.k8s.io': { CustomResourceDefinition: () => isTrue('NamesAccepted', 'Established') },
  'apiregistration.k8s.io': { APIService: () => isTrue('Available') },
  apps: {
    DaemonSet: daemonSet,
    Deployment: deployment,
    ReplicaSet: replicaSet,
    StatefulSet: (object) => workload(object, 'currentReplicas', 'updatedReplicas'),
  },
  autoscaling: { HorizontalPodAutoscaler: autoscaler },
  batch: {
    CronJob: () => ({ lastScheduleTime: FIXED_TIME, lastSuccessfulTime: FIXED_TIME }),
    Job: () => ({ succeeded: 1, ...isTrue('Complete') }),
  },
  'certificates.k8s.io': {
    CertificateSigningRequest: () => ({ certificate: btoa('certificate'), ...isTrue('Approved') }),
    PodCertificateRequest: () => isTrue('Issued'),
  },
  'networking.k8s.io': { Ingress: () => ADDRESS, ServiceCIDR: () => isTrue('Ready') },
  policy: { PodDisruptionBudget: seen },
  'storage.k8s.io': { VolumeAttachment: () => ({ attached: true }) },
  'storagemigration.k8s.io': { StorageVersionMigration: () => isTrue('Succeeded') },
}

/** These kinds say that they are ready by conditions alone. */
const EXTENSIONS: Record<string, Record<string, Status>> = {
  'apiextensions.crossplane.io': {
    CompositeResourceDefinition: (xrd) =>
      isTrue('Established', ...(getField(xrd, 'spec.claimNames') ? ['Offered'] : [])),
    ManagedResourceActivationPolicy: () => isTrue('Healthy'),
    ManagedResourceDefinition: managedDefinition,
    Usage: () => isTrue('Ready'),
  },
  'gateway.networking.k8s.io': {
    ...each(route, 'GRPCRoute', 'HTTPRoute', 'TCPRoute', 'TLSRoute', 'UDPRoute'),
    ...each(policy, 'BackendLBPolicy', 'BackendTLSPolicy'),
    Gateway: gateway,
    GatewayClass: () => isTrue('Accepted'),
    ListenerSet: () => isTrue('Accepted', 'Programmed'),
  },
  'gateway.networking.x-k8s.io': {
    XBackend: () => ({ parents: [acceptedBy('parentRef', { name: 'gateway' })] }),
    XBackendTrafficPolicy: policy,
    XListenerSet: () => isTrue('Accepted', 'Programmed'),
    XMesh: () => isTrue('Accepted'),
  },
  'ops.crossplane.io': {
    CronOperation: () => isTrue('Scheduling'),
    Operation: () => isTrue('Succeeded'),
    WatchOperation: () => isTrue('Watching'),
  },
  'pkg.crossplane.io': {
    ...each(() => isTrue('Installed', 'Healthy'), 'Configuration', 'Function', 'Provider'),
    ...each(() => isTrue('RevisionHealthy', 'RuntimeHealthy'), 'FunctionRevision', 'ProviderRevision'),
    ConfigurationRevision: () => isTrue('RevisionHealthy'),
  },
  'protection.crossplane.io': each(() => isTrue('Ready'), 'ClusterUsage', 'Usage'),
}

/** The status of a ready object of a kind that has a readiness rule, if it needs one. */
export function kindStatus(object: KubeObject): JsonObject | undefined {
  const group = apiGroup(object.apiVersion)
  return (KUBERNETES[group] ?? EXTENSIONS[group])?.[object.kind]?.(object)
}

/** The fields of that status that do not follow from the object's being ready. */
export function madeUpStatus(object: KubeObject): [field: string, value: JsonValue][] {
  const status = kindStatus(object)
  const fields = status ? MADE_UP.map((field) => [`status.${field}`, getField(status, field)] as const) : []
  return fields.flatMap(([field, value]) => (value === undefined ? [] : [[field, value]]))
}

/** The part of that status which a supplied one may leave out, and still be ready. */
export function kindConditions(object: KubeObject): JsonObject {
  const status = apiGroup(object.apiVersion) in EXTENSIONS ? kindStatus(object) : undefined
  return without(status ?? {}, 'addresses')
}
