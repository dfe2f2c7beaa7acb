import { isManaged } from './api-groups.ts'
import { Fit, isPartOrWhole, isVague, nounOf, wordsOf } from './kind-fit.ts'
import { isGivenName } from './ownership.ts'
import { type Answer, NOTHING, type Question } from './question.ts'
import { referencesTo, sharesValue } from './rule-out.ts'
import type { Rated } from './suitability.ts'

/** The field's name fits no candidate well, so it takes more than a name to be sure. `winners` fit it best. */
export function chooseDespitePoorFit(
  question: Question,
  possible: readonly Rated[],
  winners: readonly Rated[],
): Answer {
  const { site, reference, values, selector, staysInXr } = question
  const noun = nounOf(reference.path)
  const related = possible.filter((rated) => rated.level > Fit.NONE || hasSetting(rated, noun))
  if (related.length === 0) return amongUnrelated(question, possible)

  const left = winners.every(({ level, words }) => level === Fit.HEAD && words > 1) ? winners : related
  if (values.length === 0 && isManaged(site.object)) return [left, false]
  // `resourceGroupName` does not mean a SecurityGroup, although both are groups.
  const isOtherKind = ({ level, words }: Rated) =>
    level === Fit.HEAD && words === 1 && noun.length > 1 && namesKind(question)
  const isBacked = (rated: Rated) => rated.isKin || selector !== undefined || hasSetting(rated, noun)
  return [
    left,
    staysInXr || left.every((rated) => isBacked(rated) && !isOtherKind(rated) && !mayBeRelative(question, rated)),
  ]
}

/**
 * `linkedServiceName` means a LinkedServiceWeb, but `topicArn` does not mean a TopicPolicy. Names cannot tell these
 * apart, so such a kind is doubted wherever there is a sign that another object has its name.
 */
function mayBeRelative(question: Question, rated: Rated): boolean {
  const { reference, isCommonName } = question
  const { candidate, level } = rated
  if (level !== Fit.FAINT || !(isCommonName || referencesTo(candidate, reference.name).length > 0)) return false
  return isPartOrWhole(nounOf(reference.path), candidate.kind) || sharesValue(question, rated)
}

function amongUnrelated(question: Question, possible: readonly Rated[]): Answer {
  const { site, reference, values, selector, staysInXr } = question
  const vague = isVague(nounOf(reference.path))
  const hasKin = possible.some(({ isKin }) => isKin)
  // Nothing resolves a nested XR's reference, so there will be no more to go on.
  if (!isManaged(site.object)) return [possible, vague || hasKin]
  if (values.length === 0) return namesKind(question) ? NOTHING : [possible, vague && hasKin]

  // The candidate has the value from an object of another name, so that object is not the one named here.
  const passesOn = ({ candidate }: Rated) =>
    !values.some((value) => isGivenName(candidate, value)) && referencesTo(candidate, reference.name).length === 0
  if (staysInXr || vague || (selector && possible.every(passesOn))) return [possible, true]
  return namesKind(question) && !hasKin ? NOTHING : [possible, false]
}

/** A field such as `vpcIdRef` speaks of a kind. If that fits no candidate, its target is elsewhere. */
const namesKind = ({ site, reference }: Question): boolean =>
  /(Id|Arn|Name)s?Refs?$/.test(reference.field) && !isVague(nounOf(reference.path)) && isManaged(site.object)

/** A kind that serves several ends says which in a constant: `peeringRanges` are Addresses with `purpose: VPC_PEERING`. */
function hasSetting({ candidate }: Rated, noun: readonly string[]): boolean {
  const settings = candidate.object.structAt('spec', 'forProvider')?.entries() ?? []
  const isNamed = (value: string) => /^[A-Z_]+$/.test(value) && wordsOf(value).some((word) => noun.includes(word))
  return settings.some(([, value]) => typeof value === 'string' && isNamed(value))
}
