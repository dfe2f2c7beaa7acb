import { groupOf, isManaged, isSameProvider } from './api-groups.ts'
import { type Candidate, isSilent, keyOf } from './catalog.ts'
import type { Verdict } from './clue.ts'
import type { Reference } from './find-references.ts'
import { Fit } from './kind-fit.ts'
import { mayMeanOwnService } from './name-doubts.ts'
import { Hold, isGivenName } from './ownership.ts'
import { chooseDespitePoorFit } from './poor-fit.ts'
import { type Answer, ask, hasLabels, NOTHING, type Question, strongestHold } from './question.ts'
import { isRuledOut, sharesValue, unclaimed } from './rule-out.ts'
import type { Site } from './sites.ts'
import { best, isNarrowerKind, type Rated, rate } from './suitability.ts'

/**
 * A reference that carries no kind may mean any object of its name, or one outside the XR. The value that the provider
 * resolved it to decides where it can. Where that is missing, or is only a name again, the field's name must decide.
 */
export function chooseTarget(site: Site, reference: Reference, considered: readonly Candidate[]): Verdict {
  const question = ask(site, reference, considered.length)
  const namesakes = considered
    .filter((candidate) => !question.staysInXr || keyOf(candidate) !== undefined)
    .map((candidate) => rate(site.object, reference.path, candidate))
    .filter((rated) => (question.selector && hasLabels(question, rated)) || !sharesValue(question, rated))
  const [left, sure] = byValue(question, namesakes) ?? byName(question, namesakes)
  const goBetweens = left.length > 0 ? namesakes.filter((rated) => mayPassOn(question, rated, left)) : []
  const candidates = [...new Set([...left, ...goBetweens])].map(({ candidate }) => candidate)
  return { candidates, sure: sure && candidates.length === 1, considered }
}

/** Nothing if no namesake has an id or attribute, other than its name, that the provider could have copied. */
function byValue(question: Question, namesakes: readonly Rated[]): Answer | undefined {
  const telling = question.values.filter((value) => !namesakes.some(({ candidate }) => isGivenName(candidate, value)))
  const holders = namesakes.flatMap((rated) => {
    const hold = strongestHold(rated.candidate, telling)
    return hold >= Hold.ATTRIBUTE ? [{ rated, hold }] : []
  })
  if (holders.length === 0) return undefined
  // Labels may have changed since the selector was resolved, so they only narrow.
  const labelled = holders.filter(({ rated }) => hasLabels(question, rated))
  const winners = best(labelled.length > 0 ? labelled : holders, ({ rated, hold }) => {
    // Many resources have one attribute, such as a region, so only a field that fits can choose among them.
    const counts = hold === Hold.IDENTITY || rated.level >= Fit.HEAD
    return [hold, ...rated.rank.map((n) => (counts ? n : 0))]
  })
  // Strangers may each have been given the value, as a Certificate and an APIMapping are given one domain.
  const mayBeChance = winners.every(
    ({ rated, hold }) =>
      hold === Hold.ATTRIBUTE && rated.level === Fit.NONE && !rated.isKin && sharesValue(question, rated),
  )
  return [winners.map(({ rated }) => rated), question.staysInXr || !mayBeChance]
}

/** A field called `pool` that holds an id may have taken it from the `poolId` of a PoolDomain, and not from the Pool. */
function mayPassOn(question: Question, rated: Rated, owners: readonly Rated[]): boolean {
  if (rated.level !== Fit.FAINT || !hasLabels(question, rated)) return false
  // The dependent's own group may have a kind that stands for another group's, as a WorkspaceOnboarding does.
  const isNearer = rated.isKin && owners.every(({ isKin, words }) => !isKin && words < rated.words)
  if (isNearer && strongestHold(rated.candidate, question.values) > Hold.NONE) return true
  const copy = rated.candidate.object.stringAt('spec', 'forProvider', question.reference.field.replace(/Ref$/, 'Id'))
  return copy !== undefined && question.values.includes(copy)
}

function byName(question: Question, namesakes: readonly Rated[]): Answer {
  const { object } = question.site
  const possible = namesakes.filter(
    (rated) =>
      (!isManaged(object) || isSameProvider(groupOf(object), rated.candidate.group)) &&
      (question.values.length === 0 || mayHaveGivenValue(question, rated)) &&
      !isRuledOut(question, rated),
  )
  const likeliest = best(possible, ({ rank }) => rank)
  const winners = unclaimed(question, likeliest)
  const [first] = winners
  if (!first) return NOTHING
  if (first.level < Fit.GOOD) return chooseDespitePoorFit(question, possible, winners)
  // Until a provider has resolved it, a group is too little to choose between a BackupPolicyDisk and a ManagedDisk.
  const isOpen = question.values.length === 0 && isManaged(object) && first.level === Fit.GOOD
  const isAsGood = ({ level, words, isKin }: Rated) =>
    level === Fit.GOOD && words === first.words && isKin !== first.isKin
  const rivals = possible.filter((rated) => isNarrowerKind(rated, first) || (isOpen && isAsGood(rated)))
  const isDoubtful = !question.selector && mayMeanOwnService(object, question.reference.path, first)
  return [[...winners, ...rivals], !isDoubtful]
}

function mayHaveGivenValue(question: Question, rated: Rated): boolean {
  const { candidate, level, isKin } = rated
  const { site, values, staysInXr } = question
  // Names are unique within a kind, so the very kind that the field names is meant, whatever it reports.
  if (level === Fit.EXACT && isKin) return true
  if (!hasLabels(question, rated)) return false
  if (staysInXr || strongestHold(candidate, values) > Hold.NONE) return true
  // Not to report the value says nothing against one that reports no such thing.
  const lacksArn =
    values.some((value) => value.startsWith('arn:')) && !candidate.object.at('status', 'atProvider', 'arn')
  return level >= Fit.GOOD && (lacksArn || isSilent(candidate) || !isManaged(site.object))
}
