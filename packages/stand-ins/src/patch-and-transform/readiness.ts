import { conditionStatus } from '../conditions.ts'
import { within } from '../errors.ts'
import { findValue, getTyped } from '../go/paved.ts'
import type { GoMap } from '../go/value.ts'
import { need } from '../input.ts'
import type { ReadinessCheck, Template } from './input.ts'

/** Whether a live resource passes all its checks. With none, its Ready condition decides. */
export function isReady(live: GoMap, { readinessChecks }: Template): boolean {
  if (!readinessChecks?.length) return conditionStatus(live, 'Ready') === 'True'
  return readinessChecks.every((check, index) =>
    within(`cannot run readiness check at index ${index}`, () => passes(live, check)),
  )
}

function passes(live: GoMap, { type, fieldPath, matchString, matchInteger, matchCondition }: ReadinessCheck): boolean {
  if (type === 'None') return true
  if (type === 'MatchCondition') {
    const wanted = need(matchCondition, ['matchCondition'])
    return conditionStatus(live, wanted.type ?? '') === wanted.status
  }
  const path = fieldPath ?? ''
  if (findValue(live, path) === undefined) return false
  if (type === 'NonEmpty') return true
  if (type === 'MatchString') return getTyped(live, path, 'string') === matchString
  // The function gets every number as a float64, so there this check always fails.
  if (type === 'MatchInteger') return getTyped(live, path, 'int64') === BigInt(matchInteger ?? 0)
  return getTyped(live, path, 'bool') === (type === 'MatchTrue')
}
