import type { KubeObject } from '@crossweave/resource'
import { isPaused, PAUSED_ANNOTATION } from '../host/paused.ts'
import { conditionOf } from '../live/standing.ts'
import type { Cause } from './model.ts'
import type { Node, Survey } from './survey.ts'

/** Upjet providers report a failed creation, update or deletion in the second. */
const FAILURE_CONDITIONS = ['Synced', 'LastAsyncOperation']

/** Blames what stops an object's own controller, whether that is to bring it up or to take it down. Tells if anything does. */
export async function blameFault(survey: Survey, node: Node, more: Partial<Cause>): Promise<boolean> {
  const object = node.object as KubeObject
  if (isPaused(object)) {
    survey.blame(node, 'paused', 'is paused', { advice: `Remove its annotation ${PAUSED_ANNOTATION}.`, ...more })
    return true
  }
  const failure = FAILURE_CONDITIONS.map((type) => conditionOf(object, type)).find((each) => each?.status === 'False')
  if (!failure) return false
  const message = failure.message || failure.reason
  if (failure.reason === 'ReconcilePaused') {
    survey.blame(node, 'paused', 'is not being reconciled', { message, ...more })
  } else if (node.role === 'claim') {
    survey.blame(node, 'pipeline', 'cannot be synced with its XR', { message, ...more })
  } else if (node.role !== 'composite') {
    const isReference = /^cannot resolve references/.test(message ?? '')
    if (isReference) survey.blame(node, 'reference', 'refers to something that is not there yet', { message, ...more })
    else survey.blame(node, 'provider', 'gets an error from its provider', { message, ...more })
  } else if (/^Unsynced resources: |check events$/.test(message ?? '')) {
    const refusal = [message, await survey.warningsOn(object)].filter(Boolean).join('\n')
    survey.blame(node, 'invalid', 'composes something that the API server refuses', { message: refusal, ...more })
  } else {
    const isPipeline = /pipeline step/i.test(message ?? '')
    survey.blame(node, 'pipeline', isPipeline ? 'has a pipeline that fails' : 'cannot be reconciled', {
      message,
      ...more,
    })
  }
  return true
}

export function blameUnreadable(survey: Survey, node: Node, more: Partial<Cause> = {}): void {
  survey.blame(node, 'unreadable', 'cannot be read, so the cause may be there', { message: node.note, ...more })
  node.note = undefined
}
