import { type GoMap, type GoValue, isMap } from './go/value.ts'

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d([.,]\d+)?(Z|[+-]\d\d:\d\d)$/

/** The status of a condition, as Go's SDK reads it: one malformed condition hides them all, and gives ''. */
export function conditionStatus({ status }: GoMap, type: string): string {
  if (status !== null && !isMap(status)) return ''
  const conditions = status?.conditions ?? []
  if (!Array.isArray(conditions) || !conditions.every(isWellFormed)) return ''
  const found = conditions.find((each) => isMap(each) && each.type === type) as GoMap | undefined
  return found ? String(found.status ?? '') : 'Unknown'
}

function isWellFormed(condition: GoValue): boolean {
  if (!isMap(condition)) return condition === null
  const { type, status, reason, message, lastTransitionTime: time, observedGeneration: generation } = condition
  return (
    [type, status, reason, message].every((field) => typeof (field ?? '') === 'string') &&
    (time === undefined || time === null || (typeof time === 'string' && TIME.test(time))) &&
    (typeof generation === 'bigint' || Number.isInteger(generation ?? 0))
  )
}
