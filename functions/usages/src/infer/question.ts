import type { LazyStruct } from '@crossweave/proto'
import type { Candidate } from './catalog.ts'
import { stringsIn } from './clue.ts'
import { filledBy, parentOf, type Reference, selectorOf } from './find-references.ts'
import { nounOf } from './kind-fit.ts'
import { Hold, holdOn, isGivenName } from './ownership.ts'
import type { Site } from './sites.ts'
import type { Rated } from './suitability.ts'

/** A reference that carries no kind, with what stands beside it. */
export interface Question {
  site: Site
  reference: Reference
  /** What the provider resolved it to. For a list, what it resolved all of them to. */
  values: readonly string[]
  selector: LazyStruct | undefined
  /** Its selector finds only what the same XR composes. */
  staysInXr: boolean
  /** Several resources of the XR have the name, so one outside it may well have it too. */
  isCommonName: boolean
}

/** The candidates that are left. If it is not `sure`, even a single one is only reported. */
export type Answer = [left: readonly Rated[], sure: boolean]

export const NOTHING: Answer = [[], false]

export function ask(site: Site, reference: Reference, namesakes: number): Question {
  const selector = selectorOf(site.object, reference)
  const values = resolvedValues(site.object, reference)
  const staysInXr = selector?.get('matchControllerRef') === true
  const isCommonName = namesakes > 1 || site.object.stringAt('metadata', 'name') === reference.name
  return { site, reference, values, selector, staysInXr, isCommonName }
}

/** A few references are not named for the field that they fill, as `subnetRefs` for `subnetIds`. */
function resolvedValues(object: LazyStruct, reference: Reference): string[] {
  const value = filledBy(object, reference)
  if (value !== undefined) return stringsIn(value)
  const parent = parentOf(object, reference)
  const noun = nounOf([reference.field]).join(' ')
  if (!parent || !noun) return []
  return parent.entries().flatMap(([field, value]) => {
    const isFilledElsewhere = parent.has(`${field}Ref`) || parent.has(`${field}Refs`)
    return !isFilledElsewhere && ` ${nounOf([field]).join(' ')}`.endsWith(` ${noun}`) ? stringsIn(value) : []
  })
}

export function strongestHold(candidate: Candidate, values: readonly string[]): number {
  // A provider may put something in front of an id, as in `integrations/a1b2c3`.
  const isPrefixed = (value: string) => {
    const end = value.slice(Math.max(value.lastIndexOf('/'), value.lastIndexOf(':')) + 1)
    return !isGivenName(candidate, end) && holdOn(candidate, end) === Hold.IDENTITY
  }
  const holdOf = (value: string) => holdOn(candidate, value) || (isPrefixed(value) ? Hold.ATTRIBUTE : Hold.NONE)
  return values.reduce<number>((hold, value) => Math.max(hold, holdOf(value)), Hold.NONE)
}

export function hasLabels({ selector }: Question, { candidate: { object } }: Rated): boolean {
  const labels = selector?.structAt('matchLabels')?.entries() ?? []
  return labels.every(([label, value]) => object.at('metadata', 'labels', label) === value)
}
