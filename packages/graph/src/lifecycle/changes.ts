import { type FunctionRequest, type FunctionResponse, Status, Target } from '@crossweave/proto'
import { compare, findCondition, firstFew } from '@crossweave/resource'
import type { Change } from '../model.ts'
import type { Kept } from './marks.ts'

export const CHANGES_CONDITION = 'ChangesApplied'

/** The gravest first. */
const REASONS: Change['reason'][] = ['Protected', 'Replacing', 'Moving', 'DeletionRefused', 'Moved']

/** Whether the cluster is not yet as the script says. */
export const isOutstanding = ({ reason }: Change): boolean => reason !== 'Moved' && reason !== 'DeletionRefused'

/** This step's changes, and those of earlier steps that still hold. */
export function mergeChanges(
  earlier: readonly Change[],
  own: readonly Change[],
  kept: ReadonlyMap<string, Kept>,
): Change[] {
  const told = new Set(own.map(({ resource }) => resource))
  // An earlier step takes what a later one composes for dropped.
  const standing = earlier.filter(
    ({ resource, reason }) => reason.startsWith('Mov') || (kept.has(resource) && !told.has(resource)),
  )
  const distinct = new Map([...standing, ...own].map((change) => [change.message, change]))
  return [...distinct.values()].sort(
    (a, b) => REASONS.indexOf(a.reason) - REASONS.indexOf(b.reason) || compare(a.message, b.message),
  )
}

/** Sets the condition. It stays on an XR until it is overwritten, and an earlier step may have set it just now. */
export function reportChanges(
  request: FunctionRequest,
  response: FunctionResponse,
  changes: readonly Change[],
  wasSet: boolean,
): void {
  const xr = request.observed.composite?.resource
  const [first] = changes
  if (!xr || (first === undefined && !wasSet && !findCondition(xr, CHANGES_CONDITION))) return
  response.conditions.push({
    type: CHANGES_CONDITION,
    status: first && isOutstanding(first) ? Status.FALSE : Status.TRUE,
    reason: first?.reason ?? 'Applied',
    message:
      first &&
      firstFew(
        changes.map(({ message }) => message),
        5,
      ).join('. '),
    target: Target.COMPOSITE_AND_CLAIM,
  })
}
