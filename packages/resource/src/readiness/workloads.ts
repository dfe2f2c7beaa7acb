import type { LazyStruct } from '@crossweave/proto'
import { findCondition } from '../conditions.ts'
import { type Check, hasStatus, isTrue, type Rule } from './rule.ts'

export const DAEMON_SET = observing((object) => {
  const wanted = count(object, 'desiredNumberScheduled')
  // Zero of everything is also what a new DaemonSet reports.
  if (wanted === 0 && count(object, 'observedGeneration') === 0) return false
  return allCount(object, wanted, 'numberReady', 'updatedNumberScheduled', 'numberAvailable')
})

export const DEPLOYMENT = observing((object) => {
  if (findCondition(object, 'Progressing')?.reason === 'ProgressDeadlineExceeded') return false
  return hasReplicas(object, 'updatedReplicas', 'availableReplicas') && isTrue(object, 'Available')
})

export const REPLICA_SET = observing(
  (object) => hasReplicas(object, 'availableReplicas') && !isTrue(object, 'ReplicaFailure'),
)

export const STATEFUL_SET = observing((object) => {
  if (!hasReplicas(object, 'readyReplicas')) return false
  // These two strategies leave pods at an old revision on purpose.
  if (object.stringAt('spec', 'updateStrategy', 'type') === 'OnDelete') return true
  const partition = object.at('spec', 'updateStrategy', 'rollingUpdate', 'partition')
  if (typeof partition === 'number') return count(object, 'updatedReplicas') >= replicas(object) - partition
  const isRolledOut = object.stringAt('status', 'currentRevision') === object.stringAt('status', 'updateRevision')
  return isRolledOut && hasReplicas(object, 'currentReplicas')
})

export const DISRUPTION_BUDGET: Rule = { isReady: wasSeen, isReported: isReportedOnGeneration }

/** A kind whose controller always writes `status.observedGeneration`. */
function observing(isUp: Check): Rule {
  return { isReady: (object) => isReportedOnGeneration(object) && isUp(object), isReported: isReportedOnGeneration }
}

function isReportedOnGeneration(object: LazyStruct): boolean {
  return hasStatus(object) && wasSeen(object)
}

/** An object that was written for a test may have no generation to see. */
function wasSeen(object: LazyStruct): boolean {
  return count(object, 'observedGeneration') > 0 || object.at('metadata', 'generation') === undefined
}

/** Whether each of these counts is as the spec asks, with no pod left over. */
function hasReplicas(object: LazyStruct, ...fields: string[]): boolean {
  const wanted = replicas(object)
  return count(object, 'replicas') <= wanted && allCount(object, wanted, ...fields)
}

function allCount(object: LazyStruct, wanted: number, ...fields: string[]): boolean {
  return fields.every((field) => count(object, field) === wanted)
}

/** Kubernetes leaves a count of zero out of a status. */
function count(object: LazyStruct, field: string): number {
  return Number(object.at('status', field) ?? 0)
}

function replicas(object: LazyStruct): number {
  return Number(object.at('spec', 'replicas') ?? 1)
}
