import type { LazyStruct } from '@crossweave/proto'
import { conditionStatus, statusIn } from './conditions.ts'
import { apiGroup } from './object.ts'

type Check = (object: LazyStruct) => boolean

const HEAD = ['kind', 'status']

/**
 * Whether a live object is ready for use: by its `Ready` condition, or by what its kind has in place of one.
 * An object of any other kind that has no `Ready` condition yet is not ready.
 */
export function isReady(observed: LazyStruct): boolean {
  const head = observed.pick(HEAD)
  const kind = typeof head[0] === 'string' ? head[0] : ''
  const check = builtInCheck(observed, kind)
  if (check) return check(observed)

  const status = statusIn(head[1], 'Ready')
  if (status !== undefined) return status === 'True'
  // Some clouds have managed resources with such names, such as the IdentityProviderConfig of EKS.
  return kind.endsWith('ProviderConfig') && observed.at('spec', 'forProvider') === undefined
}

/** Whether a live object has said if it is ready. One that has lost its status, as in a restore, has not. */
export function reportsReadiness(observed: LazyStruct): boolean {
  if (builtInCheck(observed) === undefined) return conditionStatus(observed, 'Ready') !== undefined
  return Boolean(observed.structAt('status')?.keys().length)
}

/** Whether an object's kind is known to be whole without a status. */
export function hasNoStatus(observed: LazyStruct): boolean {
  return builtInCheck(observed) === exists
}

function builtInCheck(observed: LazyStruct, kind = observed.stringAt('kind') ?? ''): Check | undefined {
  const builtIn = CHECKS.get(kind)
  return builtIn && builtIn.group === apiGroup(observed.stringAt('apiVersion') ?? '') ? builtIn.check : undefined
}

const exists: Check = () => true
const isTrue = (object: LazyStruct, type: string) => conditionStatus(object, type) === 'True'
const hasAddress: Check = (object) => (object.listAt('status', 'loadBalancer', 'ingress')?.length ?? 0) > 0

/** Kubernetes leaves a count of zero out of a status. */
function count(object: LazyStruct, field: string): number {
  return Number(object.at('status', field) ?? 0)
}

function replicas(object: LazyStruct): number {
  return Number(object.at('spec', 'replicas') ?? 1)
}

function allCount(object: LazyStruct, wanted: number, ...fields: string[]): boolean {
  return fields.every((field) => count(object, field) === wanted)
}

function cronJob(object: LazyStruct): boolean {
  if (object.at('spec', 'suspend') === true) return true
  const scheduled = object.stringAt('status', 'lastScheduleTime')
  if (!scheduled) return false
  if (object.listAt('status', 'active')?.length) return true
  return (object.stringAt('status', 'lastSuccessfulTime') ?? '') >= scheduled
}

function daemonSet(object: LazyStruct): boolean {
  const wanted = count(object, 'desiredNumberScheduled')
  // A new DaemonSet reports zero of everything before its controller has seen it.
  if (wanted === 0 && count(object, 'observedGeneration') === 0) return false
  return allCount(object, wanted, 'numberReady', 'updatedNumberScheduled', 'numberAvailable')
}

function deployment(object: LazyStruct): boolean {
  return allCount(object, replicas(object), 'updatedReplicas', 'availableReplicas') && isTrue(object, 'Available')
}

function autoscaler(object: LazyStruct): boolean {
  const failures = ['FailedGetScale', 'FailedUpdateScale', 'FailedGetResourceMetric', 'InvalidSelector']
  if (failures.some((type) => isTrue(object, type))) return false
  return isTrue(object, 'ScalingActive') || isTrue(object, 'ScalingLimited')
}

function job(object: LazyStruct): boolean {
  return isTrue(object, 'Complete') && !isTrue(object, 'Failed') && !isTrue(object, 'Suspended')
}

function pod(object: LazyStruct): boolean {
  const phase = object.stringAt('status', 'phase')
  if (phase === 'Succeeded') return true
  // A pod that is meant to finish is ready only when it has.
  const keepsRunning = (object.stringAt('spec', 'restartPolicy') ?? 'Always') === 'Always'
  return phase === 'Running' && keepsRunning && isTrue(object, 'Ready')
}

function replicaSet(object: LazyStruct): boolean {
  if (count(object, 'observedGeneration') < Number(object.at('metadata', 'generation') ?? 0)) return false
  return !isTrue(object, 'ReplicaFailure') && count(object, 'availableReplicas') >= replicas(object)
}

function statefulSet(object: LazyStruct): boolean {
  const rolledOut = object.stringAt('status', 'currentRevision') === object.stringAt('status', 'updateRevision')
  return rolledOut && allCount(object, replicas(object), 'readyReplicas', 'currentReplicas')
}

const CHECKS_BY_GROUP: Record<string, Record<string, Check>> = {
  '': {
    ConfigMap: exists,
    LimitRange: exists,
    Namespace: exists,
    PersistentVolumeClaim: (object) => object.stringAt('status', 'phase') === 'Bound',
    Pod: pod,
    ResourceQuota: exists,
    Secret: exists,
    Service: (object) => object.stringAt('spec', 'type') !== 'LoadBalancer' || hasAddress(object),
    ServiceAccount: exists,
  },
  'apiextensions.crossplane.io': { EnvironmentConfig: exists },
  'apiextensions.k8s.io': { CustomResourceDefinition: (object) => isTrue(object, 'Established') },
  apps: { DaemonSet: daemonSet, Deployment: deployment, ReplicaSet: replicaSet, StatefulSet: statefulSet },
  autoscaling: { HorizontalPodAutoscaler: autoscaler },
  batch: { CronJob: cronJob, Job: job },
  'networking.k8s.io': { Ingress: hasAddress, IngressClass: exists, NetworkPolicy: exists },
  policy: { PodDisruptionBudget: exists },
  'rbac.authorization.k8s.io': { ClusterRole: exists, ClusterRoleBinding: exists, Role: exists, RoleBinding: exists },
  'scheduling.k8s.io': { PriorityClass: exists },
  'storage.k8s.io': { StorageClass: exists },
}

// Keyed by kind, so that for a managed resource the apiVersion is never decoded.
const CHECKS = new Map(
  Object.entries(CHECKS_BY_GROUP).flatMap(([group, kinds]) =>
    Object.entries(kinds).map(([kind, check]) => [kind, { group, check }] as const),
  ),
)
