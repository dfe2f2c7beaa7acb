import type { LazyStruct } from '@crossweave/proto'
import { groupOf, isManaged, isSameProvider } from './api-groups.ts'
import { type Candidate, isSilent, keyOf } from './catalog.ts'
import { stringsIn, type Verdict } from './clue.ts'
import { filledBy, parentOf, type Reference, selectorOf } from './find-references.ts'
import { Fit, isVague, nounOf, wordsOf } from './kind-fit.ts'
import { Hold, holdOn } from './ownership.ts'
import { isRuledOut, referencesTo, sharesValue, unclaimed } from './rule-out.ts'
import type { Site } from './sites.ts'
import { best, isNarrowerKind, type Rated, rate } from './suitability.ts'

type Choice = [left: readonly Rated[], sure: boolean]

const NOTHING: Choice = [[], false]

/**
 * A reference that carries no kind may mean any object of its name, or one outside the XR. The value that the provider
 * resolved it to decides where it can. Where that is missing, or is only the name again, the field's name must decide.
 */
export function chooseTarget(site: Site, reference: Reference, considered: readonly Candidate[]): Verdict {
  const { object } = site
  const values = resolvedValues(object, reference)
  const selector = selectorOf(object, reference)
  const namesakes = considered
    .filter((candidate) => !staysInXr(selector) || keyOf(candidate) !== undefined)
    .map((candidate) => rate(object, reference.path, candidate))
    .filter((rated) => (selector && hasLabels(rated, selector)) || !sharesValue(site, reference, rated))
  const [left, sure] =
    byValue(reference, namesakes, values, selector) ?? byName(site, reference, namesakes, values, selector)
  return { candidates: left.map(({ candidate }) => candidate), sure: sure && left.length === 1, considered }
}

/** Nothing if no namesake has an id or attribute, other than its name, that the provider could have copied. */
function byValue(
  reference: Reference,
  namesakes: readonly Rated[],
  values: readonly string[],
  selector: LazyStruct | undefined,
): Choice | undefined {
  const telling = values.filter((value) => value !== reference.name)
  const holdOf = ({ candidate }: Rated) => strongestHold(candidate, telling)
  const holders = namesakes.filter((rated) => holdOf(rated) >= Hold.ATTRIBUTE)
  if (holders.length === 0) return undefined
  // Labels may have changed since the selector was resolved, so they only narrow.
  const labelled = holders.filter((rated) => hasLabels(rated, selector))
  // Many resources have one attribute, such as a region, so only a field that fits can choose among them.
  const rankOf = (rated: Rated) => [
    holdOf(rated),
    ...rated.rank.map((n) => (holdOf(rated) === Hold.IDENTITY || rated.level >= Fit.HEAD ? n : 0)),
  ]
  const winners = best(labelled.length > 0 ? labelled : holders, rankOf)
  const goBetweens = namesakes.filter((rated) => hasLabels(rated, selector) && mayPassOn(rated, reference, telling))
  return [[...new Set([...winners, ...goBetweens])], true]
}

/** A field called `pool` that holds an id may have taken it from the `poolId` of a PoolDomain, and not from the Pool. */
function mayPassOn({ candidate, level }: Rated, { field }: Reference, values: readonly string[]): boolean {
  const copy = candidate.object.stringAt('spec', 'forProvider', field.replace(/Ref$/, 'Id'))
  return level === Fit.FAINT && copy !== undefined && values.includes(copy)
}

function byName(
  site: Site,
  reference: Reference,
  namesakes: readonly Rated[],
  values: readonly string[],
  selector: LazyStruct | undefined,
): Choice {
  const managed = isManaged(site.object)
  const group = groupOf(site.object)
  const isResolved = values.length > 0
  const hasValue = ({ candidate }: Rated) => strongestHold(candidate, values) > Hold.NONE
  const isLocal = staysInXr(selector)

  function mayBeResolvedTo(rated: Rated): boolean {
    // Names are unique within a kind, so the very kind that the field names is meant, whatever it reports.
    if (rated.level === Fit.EXACT && rated.isKin) return true
    if (!hasLabels(rated, selector)) return false
    return isLocal || hasValue(rated) || (rated.level >= Fit.GOOD && (!managed || mayHide(rated.candidate, values)))
  }
  const possible = namesakes.filter(
    (rated) =>
      (!managed || isSameProvider(group, rated.candidate.group)) &&
      (!isResolved || mayBeResolvedTo(rated)) &&
      !isRuledOut(site, reference, rated),
  )
  const winners = unclaimed(
    site,
    reference,
    best(possible, ({ rank }) => rank),
  )
  const [first] = winners
  if (!first) return NOTHING
  if (first.level >= Fit.GOOD) return [[...winners, ...possible.filter((rated) => isNarrowerKind(rated, first))], true]

  return byCircumstance(site, reference, { possible, winners, first }, values, selector)
}

/** The field's name fits no kind well, so it takes more than a name to be sure. */
function byCircumstance(
  { object }: Site,
  reference: Reference,
  { possible, winners, first }: { possible: readonly Rated[]; winners: readonly Rated[]; first: Rated },
  values: readonly string[],
  selector: LazyStruct | undefined,
): Choice {
  const managed = isManaged(object)
  const isResolved = values.length > 0
  const noun = nounOf(reference.path)
  // A field such as `vpcId` speaks of a kind. If that fits none of these, its target is elsewhere.
  const namesKind = managed && !isVague(noun) && /(Id|Arn|Name)s?Refs?$/.test(reference.field)
  const isLocal = isResolved && staysInXr(selector)
  const related = possible.filter((rated) => rated.level > Fit.NONE || hasSetting(rated, noun))

  if (related.length === 0) {
    if (isLocal) return [possible, true]
    if (!managed) return [possible, isVague(noun) || first.isKin]
    if (!isResolved) return namesKind ? NOTHING : [possible, isVague(noun) && first.isKin]
    // A value that is more than the name came through the candidate, which had it from an object of another name.
    if (
      isVague(noun) ||
      (selector && referencesTo(first.candidate, reference.name).length === 0 && !values.includes(reference.name))
    )
      return [possible, true]
    return namesKind && !first.isKin ? NOTHING : [possible, false]
  }
  // `resourceGroupName` does not mean a SecurityGroup, although both are groups.
  const isOtherKind = ({ level, words }: Rated) => namesKind && level === Fit.HEAD && words === 1 && noun.length > 1
  const isBacked = (rated: Rated) => !isOtherKind(rated) && (rated.isKin || !!selector || rated.level === Fit.NONE)
  const left = first.level === Fit.HEAD && first.words > 1 ? winners : related
  return [left, isLocal || ((isResolved || !managed) && left.every(isBacked))]
}

/** Whether a candidate that does not report a value may have it all the same. */
function mayHide(candidate: Candidate, values: readonly string[]): boolean {
  const lacksArn = !candidate.object.stringAt('status', 'atProvider', 'arn')
  return isSilent(candidate) || (lacksArn && values.some((value) => value.startsWith('arn:')))
}

/** Such a selector finds only what the same XR composes. */
const staysInXr = (selector: LazyStruct | undefined): boolean => selector?.get('matchControllerRef') === true

/** A kind that serves several ends says which in a constant: `peeringRanges` are Addresses with `purpose: VPC_PEERING`. */
function hasSetting({ candidate }: Rated, noun: readonly string[]): boolean {
  const settings = candidate.object.structAt('spec', 'forProvider')?.entries() ?? []
  const isNamed = (value: string) => /^[A-Z_]+$/.test(value) && wordsOf(value).some((word) => noun.includes(word))
  return settings.some(([, value]) => typeof value === 'string' && isNamed(value))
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

function strongestHold(candidate: Candidate, values: readonly string[]): number {
  // A provider may put something in front of an id, as in `integrations/a1b2c3`.
  const isPrefixed = (value: string) => {
    const end = value.slice(Math.max(value.lastIndexOf('/'), value.lastIndexOf(':')) + 1)
    return end !== candidate.name && holdOn(candidate, end) === Hold.IDENTITY
  }
  const holdOf = (value: string) => holdOn(candidate, value) || (isPrefixed(value) ? Hold.ATTRIBUTE : Hold.NONE)
  return values.reduce<number>((hold, value) => Math.max(hold, holdOf(value)), Hold.NONE)
}

function hasLabels({ candidate: { object } }: Rated, selector: LazyStruct | undefined): boolean {
  const labels = selector?.structAt('matchLabels')?.entries() ?? []
  return labels.every(([label, value]) => object.at('metadata', 'labels', label) === value)
}
