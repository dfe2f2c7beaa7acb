// function-auto-ready's own rules. They differ from those of @crossweave/resource, which scripts go by.
import type { JsonObject } from '@crossweave/proto'
import { getField } from '@crossweave/resource'

type Check = (object: JsonObject) => boolean

const exists: Check = () => true
const hasLoadBalancer: Check = (object) => listAt(object, 'status.loadBalancer.ingress').length > 0
const AUTOSCALER_FAILURES = ['FailedGetScale', 'FailedUpdateScale', 'FailedGetResourceMetric', 'InvalidSelector']

const CHECKS: Record<string, Check> = {
  'v1 ConfigMap': exists,
  'v1 Namespace': exists,
  'v1 Secret': exists,
  'v1 ServiceAccount': exists,
  'v1 PersistentVolumeClaim': (claim) => getField(claim, 'status.phase') === 'Bound',
  // A running Pod counts by its Ready condition, as any kind does.
  'v1 Pod': (pod) => getField(pod, 'status.phase') === 'Succeeded',
  'v1 Service': (service) => getField(service, 'spec.type') !== 'LoadBalancer' || hasLoadBalancer(service),
  'networking.k8s.io/v1 Ingress': hasLoadBalancer,
  'apps/v1 Deployment': (deployment) =>
    allAre(replicasOf(deployment), deployment, ['updatedReplicas', 'availableReplicas']) &&
    trueConditions(deployment).includes('Available'),
  'apps/v1 StatefulSet': (set) =>
    allAre(replicasOf(set), set, ['readyReplicas', 'currentReplicas']) &&
    typeof getField(set, 'status.currentRevision') === 'string' &&
    getField(set, 'status.currentRevision') === getField(set, 'status.updateRevision'),
  'apps/v1 DaemonSet': (set) => {
    const wanted = numberAt(set, 'status.desiredNumberScheduled')
    return wanted !== undefined && allAre(wanted, set, ['numberReady', 'updatedNumberScheduled', 'numberAvailable'])
  },
  'apps/v1 ReplicaSet': (set) =>
    (numberAt(set, 'status.observedGeneration') ?? 0) >= (numberAt(set, 'metadata.generation') ?? 0) &&
    !trueConditions(set).includes('ReplicaFailure') &&
    (numberAt(set, 'status.availableReplicas') ?? 0) >= replicasOf(set),
  'batch/v1 Job': (job) => succeedsFirst(job, ['Complete'], ['Failed', 'Suspended']),
  'batch/v1 CronJob': (job) => {
    const timeAt = (field: string) => Date.parse(String(getField(job, ['status', field])))
    const [scheduled, succeeded] = [timeAt('lastScheduleTime'), timeAt('lastSuccessfulTime')]
    const isRunning = !Number.isNaN(scheduled) && listAt(job, 'status.active').length > 0
    return getField(job, 'spec.suspend') === true || isRunning || succeeded >= scheduled
  },
  'autoscaling/v2 HorizontalPodAutoscaler': (autoscaler) =>
    succeedsFirst(autoscaler, ['ScalingActive', 'ScalingLimited'], AUTOSCALER_FAILURES),
}

/** Whether an object of a built-in kind is up. */
export function isHealthy(object: JsonObject): boolean {
  return CHECKS[`${object.apiVersion} ${object.kind}`]?.(object) ?? false
}

/** The first True condition that is of either sort decides. */
function succeedsFirst(object: JsonObject, successes: string[], failures: string[]): boolean {
  const first = trueConditions(object).find((type) => successes.includes(type) || failures.includes(type))
  return successes.includes(first ?? '')
}

function trueConditions(object: JsonObject): string[] {
  const conditions = listAt(object, 'status.conditions').filter((each) => getField(each, 'status') === 'True')
  return conditions.map((each) => String(getField(each, 'type')))
}

function allAre(wanted: number, object: JsonObject, fields: string[]): boolean {
  return fields.every((field) => numberAt(object, `status.${field}`) === wanted)
}

function replicasOf(object: JsonObject): number {
  return numberAt(object, 'spec.replicas') ?? 1
}

function numberAt(object: JsonObject, path: string): number | undefined {
  const value = getField(object, path)
  return typeof value === 'number' ? Math.trunc(value) : undefined
}

function listAt(object: JsonObject, path: string) {
  const value = getField(object, path)
  return Array.isArray(value) ? value : []
}
