import { type Condition, type JsonObject, RESERVED_CONDITION_TYPES, Status, Target } from '@crossweave/proto'
import { FIXED_TIME, getField, type KubeObject } from '@crossweave/resource'
import { objectAt, objectsAt, without } from '../json.ts'

export { FIXED_TIME }

export type StatusCondition = { type: string; status: string; reason?: string; message?: string }

const UNDETERMINED = {
  status: 'Unknown',
  reason: 'FatalError',
  message: 'A fatal error occurred before the status of this condition could be determined.',
}

export function conditionsOf(object: JsonObject): StatusCondition[] {
  return objectsAt(object, 'status.conditions') as StatusCondition[]
}

/** A copy of the object in which each condition replaces the one of its type, or else is added. */
export function withConditions<T extends JsonObject>(object: T, conditions: readonly StatusCondition[]): T {
  const byType = new Map([...conditionsOf(object), ...conditions].map((condition) => [condition.type, condition]))
  const stamped = [...byType.values()].map((condition) => ({ ...condition, lastTransitionTime: FIXED_TIME }))
  return { ...object, status: { ...objectAt(object, 'status'), conditions: stamped } }
}

/** The XR with the conditions that its functions returned. Crossplane drops those of the types it keeps for itself. */
export function withFunctionConditions(xr: KubeObject, returned: readonly Condition[], legacy: boolean): KubeObject {
  const allowed = returned.filter(({ type }) => !RESERVED_CONDITION_TYPES.includes(type))
  const updated = withConditions(xr, allowed.map(toStatusCondition))
  const forClaim = allowed.filter(({ target }) => target === Target.COMPOSITE_AND_CLAIM).map(({ type }) => type)
  if (!legacy || forClaim.length === 0) return updated
  const known = getField(xr, 'status.claimConditionTypes')
  const claimConditionTypes = [...new Set([...(Array.isArray(known) ? known : []), ...forClaim])]
  return { ...updated, status: { ...objectAt(updated, 'status'), claimConditionTypes } }
}

/** The XR after a failed reconcile: not Synced, and unsure of every condition that no step got to return. */
export function withFailure(xr: KubeObject, error: Error, returned: readonly Condition[], legacy: boolean): KubeObject {
  const unsure = conditionsOf(xr)
    .filter(({ type }) => !RESERVED_CONDITION_TYPES.includes(type))
    .map(({ type }) => ({ type, ...UNDETERMINED }))
  const synced = syncedCondition(`cannot compose resources: ${error.message}`)
  return withFunctionConditions(withConditions(xr, [...unsure, synced]), returned, legacy)
}

/** A condition of Crossplane's own, which says what generation of the XR it is about. */
export function hostCondition(xr: KubeObject, condition: StatusCondition): StatusCondition {
  return { ...condition, ...(xr.metadata.generation && { observedGeneration: xr.metadata.generation }) }
}

export function syncedCondition(error: string | undefined): StatusCondition {
  if (error === undefined) return { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' }
  return { type: 'Synced', status: 'False', reason: 'ReconcileError', message: error }
}

export function readyCondition(unready: readonly string[], override: boolean | undefined): StatusCondition {
  if (override ?? unready.length === 0) return { type: 'Ready', status: 'True', reason: 'Available' }
  const creating = { type: 'Ready', status: 'False', reason: 'Creating' }
  if (override === false) return creating
  const names = unready.length > 3 ? [...unready.slice(0, 3), `${unready.length - 3} more`] : unready
  const listed = names.length < 3 ? names.join(', ') : `${names.slice(0, -1).join(', ')}, and ${names.at(-1)}`
  return { ...creating, message: `Unready resources: ${listed}` }
}

export function withoutTime(condition: StatusCondition): StatusCondition {
  return without(condition, 'lastTransitionTime', 'observedGeneration') as StatusCondition
}

function toStatusCondition({ type, status, reason, message }: Condition): StatusCondition {
  const text = status === Status.TRUE ? 'True' : status === Status.FALSE ? 'False' : 'Unknown'
  return { type, status: text, reason, ...(message && { message }) }
}
