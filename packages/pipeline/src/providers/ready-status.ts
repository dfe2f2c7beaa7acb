import { type JsonObject, LazyStruct } from '@crossweave/proto'
import { apiGroup, getField, isReady, type KubeObject } from '@crossweave/resource'
import { FIXED_TIME, withConditions } from '../host/conditions.ts'
import { merge, objectAt, textAt } from '../json.ts'

const isTrue = (...types: string[]) => ({ conditions: types.map((type) => ({ type, status: 'True' })) })
const counts = (count: number, ...fields: string[]) => Object.fromEntries(fields.map((field) => [field, count]))
const address = { loadBalancer: { ingress: [{ hostname: 'lb.example.com', ip: '192.0.2.10' }] } }

function workload(object: KubeObject, ...more: string[]): JsonObject {
  const replicas = Number(getField(object, 'spec.replicas') ?? 1)
  const observedGeneration = object.metadata.generation ?? 1
  return { observedGeneration, ...counts(replicas, 'replicas', 'readyReplicas', 'availableReplicas', ...more) }
}

/** What Kubernetes' own controllers report once all is well, by `group/Kind`. */
const BUILT_IN: Record<string, (object: KubeObject) => JsonObject> = {
  '/PersistentVolumeClaim': () => ({ phase: 'Bound' }),
  '/Pod': (pod) =>
    (textAt(pod, 'spec.restartPolicy') ?? 'Always') === 'Always'
      ? { phase: 'Running', ...isTrue('Ready') }
      : { phase: 'Succeeded' },
  '/Service': (service) => (textAt(service, 'spec.type') === 'LoadBalancer' ? address : { loadBalancer: {} }),
  'apiextensions.k8s.io/CustomResourceDefinition': () => isTrue('NamesAccepted', 'Established'),
  'apps/DaemonSet': ({ metadata }) => ({
    observedGeneration: metadata.generation ?? 1,
    ...counts(1, 'desiredNumberScheduled', 'numberReady', 'updatedNumberScheduled', 'numberAvailable'),
  }),
  'apps/Deployment': (object) => ({ ...workload(object, 'updatedReplicas'), ...isTrue('Available', 'Progressing') }),
  'apps/ReplicaSet': (object) => workload(object),
  'apps/StatefulSet': (object) => workload(object, 'currentReplicas', 'updatedReplicas'),
  'autoscaling/HorizontalPodAutoscaler': () => isTrue('AbleToScale', 'ScalingActive'),
  'batch/CronJob': () => ({ lastScheduleTime: FIXED_TIME, lastSuccessfulTime: FIXED_TIME }),
  'batch/Job': () => ({ succeeded: 1, ...isTrue('Complete') }),
  'networking.k8s.io/Ingress': () => address,
}

/** The object as its controller leaves it once it is ready. */
export function withReadyStatus(object: KubeObject): KubeObject {
  const builtIn = builtInStatus(object)
  return builtIn
    ? { ...object, status: merge(objectAt(object, 'status'), builtIn(object)) }
    : withReadyCondition(object)
}

/** Ready and Synced, for a kind that reports its readiness that way. */
export function withReadyCondition(object: KubeObject): KubeObject {
  if (builtInStatus(object) || isReadyByExisting(object)) return object
  return withConditions(object, [
    { type: 'Ready', status: 'True', reason: 'Available' },
    { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' },
  ])
}

/** The object as a provider leaves it after an error. */
export function withError(object: KubeObject, message: string): KubeObject {
  return withConditions(object, [
    { type: 'Ready', status: 'False', reason: 'Unavailable' },
    { type: 'Synced', status: 'False', reason: 'ReconcileError', message },
  ])
}

/** Whether a provider stands behind the object. */
export function isManaged(object: KubeObject): boolean {
  return getField(object, 'spec.forProvider') !== undefined
}

function builtInStatus({ apiVersion, kind }: KubeObject) {
  return BUILT_IN[`${apiGroup(apiVersion)}/${kind}`]
}

/** ConfigMaps, ProviderConfigs and the like, which have no controller to wait for. */
function isReadyByExisting({ apiVersion, kind, spec }: KubeObject): boolean {
  return isReady(LazyStruct.from({ apiVersion, kind, spec }))
}
