import { findCondition, reportsReadiness, statusAmong } from '@crossweave/resource'
import { type Label, Missing, Tracked } from '@crossweave/tracking'
import type { Observed } from './observed.ts'

export const CONDITION_FIELDS = ['status', 'reason', 'message', 'lastTransitionTime'] as const

/** The conditions that are expected to become True. */
const FLAPPING = ['Ready', 'Synced']

/**
 * The label of the answer that an object is not ready. That is a fact for now, unless the object is live and has not
 * said so, as after a restore.
 */
export function unreadyLabel({ resource, readiness }: Observed): Label {
  const isSilent = resource !== undefined && !reportsReadiness(resource.resource)
  return isSilent ? readiness.label('waiting', true) : readiness.label('flapping')
}

export function observedCondition(observed: Observed, type: string, field: (typeof CONDITION_FIELDS)[number]): Tracked {
  const { resource, readiness } = observed
  const condition = resource && findCondition(resource.resource, type)
  if (condition === undefined) {
    if (type !== 'Ready' || field !== 'status') return new Missing(readiness)
    // No Ready condition is an answer: it is not True.
    return new Tracked(undefined, resource && readiness.isSettled ? readiness.label() : unreadyLabel(observed))
  }
  const value = field === 'status' ? statusOf(condition.status) : (condition[field] ?? '')
  return new Tracked(
    value,
    readiness.label(FLAPPING.includes(type) && condition.status !== 'True' ? 'flapping' : 'known'),
  )
}

/** Whether the list of an object's conditions is expected to change. */
export function isFlapping({ resource, readiness }: Observed): boolean {
  const conditions = resource?.resource.at('status', 'conditions')
  const isTrue = (type: string) => (statusAmong(conditions, type) ?? 'True') === 'True'
  return resource !== undefined && !(readiness.isSettled && FLAPPING.every(isTrue))
}

export function statusOf(status: string | undefined): boolean | undefined {
  return status === 'True' ? true : status === 'False' ? false : undefined
}
