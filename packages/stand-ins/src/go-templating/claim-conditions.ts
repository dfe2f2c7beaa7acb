import { fromBytes, fromJson } from '@crossweave/go-text'
import { type Condition, type JsonValue, Status, Target } from '@crossweave/proto'
import { getField } from '@crossweave/resource'
import { readConditions } from './condition.ts'

/** The function's own list, which lacks Responsive. */
const RESERVED = ['Ready', 'Synced', 'Healthy', 'UpToDate']
const STATUSES = new Map(Object.entries({ True: Status.TRUE, False: Status.FALSE }))

export function claimConditions(list: JsonValue): Condition[] {
  const conditions = readConditions(fromJson(list, 'int64'))
  if (!conditions) throw new Error('conditions must be a list of conditions, with "True" and "False" in quotes')
  return conditions.map(({ plain: { type, status, reason, message } }, at) => {
    const target = getField(list, [at, 'target']) ?? ''
    if (typeof target !== 'string') throw new Error(`conditions[${at}].target must be text`)
    if (RESERVED.includes(type)) throw new Error(`cannot set the condition ${type}, which is reserved for Crossplane`)
    return {
      type: fromBytes(type),
      status: STATUSES.get(status) ?? Status.UNKNOWN,
      reason: fromBytes(reason),
      message: fromBytes(message) || undefined,
      target: target === 'CompositeAndClaim' ? Target.COMPOSITE_AND_CLAIM : Target.COMPOSITE,
    }
  })
}
