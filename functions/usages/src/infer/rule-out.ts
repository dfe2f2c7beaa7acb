import { type Candidate, indexBy } from './catalog.ts'
import { stringsIn } from './clue.ts'
import { filledBy, findReferences, parentOf, type Reference } from './find-references.ts'
import { Fit, fitOf, isVague, nounOf } from './kind-fit.ts'
import { oncePer } from './once.ts'
import type { Question } from './question.ts'
import { best, type Rated } from './suitability.ts'

/** Whether the references that the two resources have show that this one does not mean the candidate. */
export function isRuledOut(question: Question, rated: Rated): boolean {
  if (isSibling(question, rated) || isTaken(question, rated)) return true
  // Two references that both wait may be a true cycle, which is worth its warning.
  const mayWait = question.values.length === 0 && isVague(nounOf(question.reference.path))
  return rated.level < Fit.EXACT && !mayWait && usesDependent(question, rated)
}

/** What is itself in the resource group "shop" is not that group. */
function isSibling({ reference }: Question, { candidate, level }: Rated): boolean {
  const noun = nounOf(reference.path)
  const isAlike = ({ path }: Reference) =>
    level < Fit.GOOD ? nounOf(path).at(-1) === noun.at(-1) : nounOf(path).join() === noun.join()
  return noun.length > 0 && referencesTo(candidate, reference.name).some(isAlike)
}

/** The candidate was given the same value in the same field, as two resources in one VPC are. */
export function sharesValue({ reference, values }: Question, { candidate: { object }, level }: Rated): boolean {
  if (level >= Fit.GOOD || nounOf(reference.path).length === 0) return false
  const isResolved = parentOf(object, reference)?.has(reference.field)
  return !isResolved && stringsIn(filledBy(object, reference)).some((value) => values.includes(value))
}

/** Neither of two resources that referred to each other could be created first. */
function usesDependent({ site: { object } }: Question, { candidate }: Rated): boolean {
  const kind = object.stringAt('kind') ?? ''
  const back = referencesTo(candidate, object.stringAt('metadata', 'name') ?? '')
  return back.some(({ path }) => fitOf(nounOf(path), kind).level === Fit.EXACT)
}

/** Another field gives the same name, and is named for the candidate's kind where this one is not. */
function isTaken(question: Question, { candidate: { kind, group }, level, words }: Rated): boolean {
  if (level >= Fit.GOOD) return false
  const fits = othersOfItsName(question).map(({ path }) => fitOf(nounOf(path), kind, group))
  return fits.some((fit) => fit.level >= Fit.GOOD && fit.words > words)
}

/** Of candidates that a field fits equally, those that no other field singles out. */
export function unclaimed(question: Question, tied: readonly Rated[]): readonly Rated[] {
  if (tied.length < 2) return tied
  const claimed = othersOfItsName(question).flatMap(({ path }) => {
    const fits = tied.map((rated) => ({ rated, ...fitOf(nounOf(path), rated.candidate.kind) }))
    const [first, second] = best(fits, ({ words }) => [words])
    return first && !second && first.level >= Fit.HEAD ? [first.rated] : []
  })
  const left = tied.filter((rated) => !claimed.includes(rated))
  return left.length > 0 ? left : tied
}

const othersOfItsName = ({ site, reference }: Question): Reference[] =>
  site.references.filter(({ name, type, field }) => name === reference.name && !type && field !== reference.field)

const referencesByName = oncePer(({ object }: Candidate) => {
  const untyped = findReferences(object, { providerConfigs: false }).filter(({ type }) => !type)
  return indexBy(untyped, ({ name }) => [name])
})

/** The candidate's own references that give a name and no kind. */
export const referencesTo = (candidate: Candidate, name: string): readonly Reference[] =>
  referencesByName(candidate).get(name) ?? []
