import { LazyStruct } from '@crossweave/proto'
import {
  always,
  byConditions,
  type Check,
  EXISTS,
  each,
  hasStatus,
  isFalse,
  isTrue,
  NO_STATUS,
  never,
  type Rule,
  type Rules,
  structsAt,
  whenTrue,
} from './rule.ts'
import { DAEMON_SET, DEPLOYMENT, DISRUPTION_BUDGET, REPLICA_SET, STATEFUL_SET } from './workloads.ts'

/** `autoscaling/v1` has no field for conditions, so the API server shows them here. */
export const AUTOSCALER_CONDITIONS_ANNOTATION = 'autoscaling.alpha.kubernetes.io/conditions'

const phaseOf = (object: LazyStruct) => object.stringAt('status', 'phase')
const isPastPending: Check = (object) => (phaseOf(object) ?? 'Pending') !== 'Pending'
const hasAddress: Check = (object) =>
  structsAt(object, 'status', 'loadBalancer', 'ingress').some(
    (point) => point.stringAt('ip') || point.stringAt('hostname'),
  )

/** A kind that says nothing until it is ready, unless by a condition. */
const once = (isReady: Check): Rule => ({ isReady, isReported: isReady })

function inPhase(...phases: string[]): Rule {
  return { isReady: (object) => phases.includes(phaseOf(object) ?? ''), isReported: isPastPending }
}

function isPodReady(pod: LazyStruct): boolean {
  if (phaseOf(pod) === 'Succeeded') return true
  // A pod that is meant to finish is ready only when it has.
  const keepsRunning = (pod.stringAt('spec', 'restartPolicy') ?? 'Always') === 'Always'
  return phaseOf(pod) === 'Running' && keepsRunning && isTrue(pod, 'Ready')
}

function isScaling(autoscaler: LazyStruct): boolean {
  const conditions = new Map(autoscalerConditions(autoscaler).map((entry) => [entry.stringAt('type'), entry]))
  if (conditions.get('AbleToScale')?.stringAt('status') === 'False') return false
  const active = conditions.get('ScalingActive') ?? conditions.get('ScalingLimited')
  // It rests while its target is scaled to zero.
  return active?.stringAt('status') === 'True' || active?.stringAt('reason') === 'ScalingDisabled'
}

function autoscalerConditions(autoscaler: LazyStruct): LazyStruct[] {
  const annotated = autoscaler.stringAt('metadata', 'annotations', AUTOSCALER_CONDITIONS_ANNOTATION)
  if (annotated === undefined || !hasStatus(autoscaler)) return structsAt(autoscaler, 'status', 'conditions')
  try {
    return structsAt(LazyStruct.from({ conditions: JSON.parse(annotated) }), 'conditions')
  } catch {
    return []
  }
}

/** Every kind that an API server stores. */
export const KUBERNETES: Rules = {
  '': {
    ...each(NO_STATUS, 'ComponentStatus', 'ConfigMap', 'Endpoints', 'Event', 'LimitRange', 'PodTemplate'),
    ...each(NO_STATUS, 'Secret', 'ServiceAccount'),
    // The API server itself makes a Namespace active, so a restore loses nothing.
    Namespace: { isReady: (object) => phaseOf(object) !== 'Terminating', isReported: always },
    Node: whenTrue('Ready'),
    PersistentVolume: inPhase('Available', 'Bound'),
    PersistentVolumeClaim: inPhase('Bound'),
    Pod: { isReady: isPodReady, isReported: isPastPending },
    ReplicationController: REPLICA_SET,
    ResourceQuota: EXISTS,
    Service: once((object) => object.stringAt('spec', 'type') !== 'LoadBalancer' || hasAddress(object)),
  },
  'admissionregistration.k8s.io': {
    ...each(NO_STATUS, 'MutatingAdmissionPolicy', 'MutatingAdmissionPolicyBinding', 'MutatingWebhookConfiguration'),
    ...each(NO_STATUS, 'ValidatingAdmissionPolicyBinding', 'ValidatingWebhookConfiguration'),
    ValidatingAdmissionPolicy: EXISTS,
  },
  'apiextensions.k8s.io': {
    CustomResourceDefinition: byConditions((crd) => isTrue(crd, 'Established') && !isFalse(crd, 'NamesAccepted')),
  },
  'apiregistration.k8s.io': { APIService: whenTrue('Available') },
  apps: {
    ControllerRevision: NO_STATUS,
    DaemonSet: DAEMON_SET,
    Deployment: DEPLOYMENT,
    ReplicaSet: REPLICA_SET,
    StatefulSet: STATEFUL_SET,
  },
  autoscaling: { HorizontalPodAutoscaler: { isReady: isScaling, isReported: never, conditions: autoscalerConditions } },
  batch: {
    CronJob: EXISTS,
    Job: {
      isReady: (job) => isTrue(job, 'Complete') && !isTrue(job, 'Failed') && !isTrue(job, 'Suspended'),
      isReported: hasStatus,
    },
  },
  'certificates.k8s.io': {
    CertificateSigningRequest: once((object) => Boolean(object.stringAt('status', 'certificate'))),
    ClusterTrustBundle: NO_STATUS,
    PodCertificateRequest: whenTrue('Issued'),
  },
  'coordination.k8s.io': each(NO_STATUS, 'Lease', 'LeaseCandidate'),
  'discovery.k8s.io': { EndpointSlice: NO_STATUS },
  'events.k8s.io': { Event: NO_STATUS },
  'flowcontrol.apiserver.k8s.io': each(EXISTS, 'FlowSchema', 'PriorityLevelConfiguration'),
  'internal.apiserver.k8s.io': { StorageVersion: EXISTS },
  'networking.k8s.io': {
    ...each(NO_STATUS, 'IngressClass', 'IPAddress', 'NetworkPolicy'),
    Ingress: once(hasAddress),
    ServiceCIDR: whenTrue('Ready'),
  },
  'node.k8s.io': { RuntimeClass: NO_STATUS },
  policy: { PodDisruptionBudget: DISRUPTION_BUDGET },
  'rbac.authorization.k8s.io': each(NO_STATUS, 'ClusterRole', 'ClusterRoleBinding', 'Role', 'RoleBinding'),
  'resource.k8s.io': {
    ...each(NO_STATUS, 'DeviceClass', 'ResourceClaimTemplate', 'ResourceSlice'),
    // A claim is allocated only once a pod uses it.
    ...each(EXISTS, 'DeviceTaintRule', 'ResourceClaim'),
  },
  'scheduling.k8s.io': { PriorityClass: NO_STATUS },
  'storage.k8s.io': {
    ...each(NO_STATUS, 'CSIDriver', 'CSINode', 'CSIStorageCapacity', 'StorageClass', 'VolumeAttributesClass'),
    VolumeAttachment: once((object) => object.at('status', 'attached') === true),
  },
  'storagemigration.k8s.io': { StorageVersionMigration: whenTrue('Succeeded') },
}
