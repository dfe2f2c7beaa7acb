import { type JsonObject, type JsonValue, LazyStruct } from '@crossweave/proto'
import { getField, hasReadinessRule, type KubeObject } from '@crossweave/resource'
import { conditionsOf, withConditions } from '../host/conditions.ts'
import { copyOf } from '../host/store.ts'
import { isObject, objectAt, without } from '../json.ts'
import { pathOf } from './inventor.ts'
import { meansWell, wordsOf } from './plausible.ts'
import { isManaged } from './ready-status.ts'

/** A state short of "up and well" that a real controller can leave a resource in, for any length of time. */
export interface Setback {
  state:
    | 'silent' // No status: the controller has not seen it yet, or not since a restore.
    | 'creating' // Conditions, and nothing else.
    | 'refused' // The provider cannot create it.
    | 'unready' // It has its fields, and is not Ready.
    | 'hollow' // It is Ready, and the Kubernetes object that it stands for has no status yet.
    | 'unsynced' // It is up, and the provider cannot update it.
    | 'no-connection' // Its connection Secret is gone.
  /** With `unready`: a field, or `connection.<key>`, that has not been reported yet. */
  lacking?: string
}

/** What a field such as `state` says while its resource is not Ready. */
export const PENDING_STATE = 'Transitioning'

const SYNCED = { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' }
const UNSYNCED = { type: 'Synced', status: 'False', reason: 'ReconcileError', message: 'the cloud API gave an error' }
const CREATING = { type: 'Ready', status: 'False', reason: 'Creating' }
const UNAVAILABLE = { type: 'Ready', status: 'False', reason: 'Unavailable' }

/** The API server itself gives these kinds a status. */
const FIRST_STATUS: Record<string, JsonObject> = {
  Ingress: { loadBalancer: {} },
  Namespace: { phase: 'Active' },
  PersistentVolume: { phase: 'Pending' },
  PersistentVolumeClaim: { phase: 'Pending' },
  Pod: { phase: 'Pending' },
  Service: { loadBalancer: {} },
}
const WORKLOADS = ['Deployment', 'StatefulSet', 'ReplicaSet']

/** Whether the resource has no identity in the cloud to report, and so no field. */
export function reportsNothing(setback: Setback | undefined): boolean {
  return setback?.state === 'silent' || setback?.state === 'creating' || setback?.state === 'refused'
}

/** A copy of an object as its controller leaves it in a setback. */
export function withSetback(object: KubeObject, { state, lacking }: Setback): KubeObject {
  if (state === 'no-connection') return object
  if (hasReadinessRule(LazyStruct.from({ apiVersion: object.apiVersion, kind: object.kind }))) {
    return withKindSetback(object, state)
  }
  const blank = without(object, 'status') as KubeObject
  if (state === 'silent') return blank
  // A kind that is ready by existing has no controller to fall behind.
  if (conditionsOf(object).length === 0) return object
  if (state === 'unsynced') return withConditions(object, [UNSYNCED])
  if (state === 'hollow') {
    const hollow = copyOf(object)
    remove(hollow, 'status.atProvider.manifest.status')
    return hollow
  }
  if (state !== 'unready') {
    const empty = isManaged(object) ? { ...blank, status: { atProvider: {} } } : blank
    const unresolved = conditionsOf(object).find(({ type, status }) => type === 'Synced' && status === 'False')
    return withConditions(empty, [CREATING, unresolved ?? (state === 'refused' ? UNSYNCED : SYNCED)])
  }
  const fields = without(objectAt(object, 'status'), 'conditions')
  const status = { ...(asUnwell(fields, '') as JsonObject), conditions: conditionsOf(object).map(asUnmet) }
  const unready = copyOf(withConditions({ ...object, status }, [lacking ? CREATING : UNAVAILABLE]))
  if (lacking) remove(unready, lacking)
  return unready
}

/** The connection details that a resource publishes in a setback. */
export function detailsIn(details: ReadonlyMap<string, string>, setback: Setback | undefined): Map<string, string> {
  if (reportsNothing(setback) || setback?.state === 'no-connection') return new Map()
  return new Map([...details].filter(([name]) => `connection.${name}` !== setback?.lacking))
}

function withKindSetback(object: KubeObject, state: Setback['state']): KubeObject {
  if (!object.status || state === 'unsynced' || state === 'hollow') return object
  if (state !== 'unready') return { ...object, status: FIRST_STATUS[object.kind] ?? {} }
  if (!WORKLOADS.includes(object.kind)) return object
  const status = without(objectAt(object, 'status'), 'readyReplicas', 'availableReplicas')
  const available = conditionsOf(object).filter(({ type }) => type === 'Available')
  const lost = available.map((each) => ({ ...each, status: 'False', reason: 'MinimumReplicasUnavailable' }))
  return lost.length > 0 ? withConditions({ ...object, status }, lost) : { ...object, status }
}

function asUnmet<T extends { type: string }>(condition: T): T {
  return condition.type === 'Synced' ? condition : { ...condition, status: 'False' }
}

/** A resource that is not Ready does not say in another field that it is. */
function asUnwell(value: JsonValue, name: string): JsonValue {
  if (Array.isArray(value)) return value.map((item) => asUnwell(item, name))
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, asUnwell(each, key)]))
  const words = wordsOf(name)
  if (typeof value !== 'string') {
    if (!/\b(ready|available|healthy|succeeded)\b/.test(words)) return value
    return typeof value === 'number' ? 0 : false
  }
  return meansWell(value) || /\b(state|status|phase|health)$/.test(words) ? PENDING_STATE : value
}

/** An item takes its list with it, as a list has no holes. */
function remove(object: KubeObject, field: string): void {
  const [whole = []] = pathOf(field)
  const index = whole.findIndex((segment) => typeof segment === 'number')
  const path = index < 0 ? whole : whole.slice(0, index)
  const parent = path[0] === 'status' ? getField(object, path.slice(0, -1)) : undefined
  if (isObject(parent)) delete parent[String(path.at(-1))]
}
