import { type Condition, type Result, Severity, Status, Target } from '@crossweave/proto'
import { Failure } from './failure.ts'
import { renderMessage } from './message.ts'
import type { CreateEvent, Groups, SetCondition } from './model.ts'

export function toCondition({ target, condition = {} }: SetCondition, groups: Groups): Condition {
  const { type = '', status, reason = '', message } = condition
  return {
    type,
    status: toStatus(status),
    reason,
    target: toTarget(target),
    ...(message !== undefined && { message: renderMessage(message, groups) }),
  }
}

export function toResult({ target, event = {} }: CreateEvent, groups: Groups): Result {
  const { type = 'Normal', reason, message = '' } = event
  if (type !== 'Normal' && type !== 'Warning')
    throw new Failure(`invalid type ${type}, must be one of [Normal, Warning]`)
  return {
    severity: type === 'Warning' ? Severity.WARNING : Severity.NORMAL,
    message: renderMessage(message, groups),
    target: toTarget(target),
    ...(reason !== undefined && { reason }),
  }
}

function toStatus(status: string | undefined): Status {
  if (status === 'True') return Status.TRUE
  return status === 'False' ? Status.FALSE : Status.UNKNOWN
}

function toTarget(target: string | undefined): Target {
  return target === 'CompositeAndClaim' ? Target.COMPOSITE_AND_CLAIM : Target.COMPOSITE
}
