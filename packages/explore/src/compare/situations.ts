import { isUsage } from '@crossweave/graph'
import { isManaged } from '@crossweave/pipeline'
import { describeEvent, EVERY, type Event } from '../histories/events.ts'
import { holdsRealValue, isRealValue } from './differences.ts'
import type { Difference } from './model.ts'
import { isSkipping } from './outcomes.ts'
import type { Side, State } from './side.ts'

/** What may happen to a settled XR before the two are compared. With `omit`, a Ready resource reports only its id. */
export type Situation = Event | { type: 'omit'; resource: string }

export function describeSituation(situation: Situation): string {
  if (situation.type !== 'omit') return describeEvent(situation)
  return `${situation.resource} is Ready without its optional status fields`
}

/** The states short of "all is well" that the resources of a settled XR could be in. */
export function setbacksOf({ run }: Side): Situation[] {
  const reporting = run.live().filter(({ object, isNested }) => object.status && !isUsage(object) && !isNested)
  const read = new Set(
    run.madeUp.filter(({ field }) => /^status\.atProvider\.(?!id$)/.test(field)).map(({ key }) => key),
  )
  const all = reporting.flatMap(({ path: resource, object }): Situation[] => [
    { type: 'flap', resource },
    ...(isManaged(object) && read.has(resource) ? [{ type: 'omit' as const, resource }] : []),
  ])
  return all.length > 0 ? [...all, { type: 'fail', resource: EVERY }, { type: 'restore' }] : []
}

/** Whether a difference in a setback is one of substance, and not one side being more careful than the other. */
export function mattersIn(setback: Situation, difference: Difference, states: [State, State]): boolean {
  if (setback.type === 'restore') return isLostByNew(difference, ...states)
  const { part, before, after } = difference
  const isWaiting = states.some((state) => state.isWaiting)
  // Nothing says which fields are optional, so only two fallbacks that disagree count.
  if (setback.type === 'omit') return !isWaiting && /^(field|status)$/.test(part) && [before, after].every(isRealValue)
  if (part === 'outcome' && before !== undefined) return false
  if (part === 'resource' && after === undefined) return true
  return !isWaiting || (part === 'readiness' && after === true)
}

/** With no status at all, the two may well differ for a while. What counts is to lose what the old one keeps. */
function isLostByNew({ part, before, after }: Difference, old: State, next: State): boolean {
  if (part === 'resource') return after === undefined
  const isLeftAlone = next.isWaiting || [old, next].some(isSkipping) || (next.isPatching && after === undefined)
  return part === 'field' && holdsRealValue(before) && !isLeftAlone
}
