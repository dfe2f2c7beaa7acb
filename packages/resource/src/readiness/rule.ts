import { LazyStruct } from '@crossweave/proto'
import { conditionStatus } from '../conditions.ts'

export type Check = (object: LazyStruct) => boolean

/** How the objects of one kind show that they are ready. */
export interface Rule {
  isReady: Check
  /**
   * Whether a controller has written the status, other than by a condition. That there is one proves nothing: the API
   * server gives a new or restored object a blank one, such as `{phase: Pending}`.
   */
  isReported: Check
  /** Where the kind keeps its conditions, if not in `status.conditions`. */
  conditions?(object: LazyStruct): LazyStruct[]
}

/** Rules by API group, and then by kind. */
export type Rules = Record<string, Record<string, Rule>>

export const always: Check = () => true
export const never: Check = () => false
export const hasStatus: Check = (object) => Boolean(object.structAt('status')?.keys().length)

/** A kind that has no status, and so none to lose. */
export const NO_STATUS: Rule = { isReady: always, isReported: always }

/** A kind that works once it exists, and whose status is only for information. */
export const EXISTS: Rule = { isReady: always, isReported: hasStatus }

export function byConditions(isReady: Check): Rule {
  return { isReady, isReported: never }
}

export function whenTrue(...types: string[]): Rule {
  return byConditions((object) => types.every((type) => isTrue(object, type)))
}

export function each(rule: Rule, ...kinds: string[]): Record<string, Rule> {
  return Object.fromEntries(kinds.map((kind) => [kind, rule]))
}

export function isTrue(object: LazyStruct, type: string): boolean {
  return conditionStatus(object, type) === 'True'
}

export function isFalse(object: LazyStruct, type: string): boolean {
  return conditionStatus(object, type) === 'False'
}

export function structsAt(object: LazyStruct, ...path: string[]): LazyStruct[] {
  return [...(object.listAt(...path) ?? [])].filter((item) => item instanceof LazyStruct)
}

/** Whether a report that names the generation it is about names another than the object's. */
export function isOutdated(object: LazyStruct, report: LazyStruct | undefined): boolean {
  const seen = report?.get('observedGeneration')
  if (typeof seen !== 'number') return false
  const generation = object.at('metadata', 'generation')
  return typeof generation === 'number' && seen !== generation
}
