import type { FieldPath } from '@crossweave/resource'
import { groupOf, isManaged, isSameProvider } from './api-groups.ts'
import { type Candidate, type Catalog, indexBy, isSilent, keyOf } from './catalog.ts'
import { asText, type Clue, type Dependent, eachString, fieldName } from './clue.ts'
import { Fit, fitOf, nounOf } from './kind-fit.ts'
import { typeOfNameField } from './kubernetes-fields.ts'
import { type Mention, mentionsIn } from './mentions.ts'
import { isElsewhere, mayMeanOwnService, placeOf } from './name-doubts.ts'
import { oncePerKey } from './once.ts'
import { externalNameOf, Hold, holdOn, identifiersOf, isGivenName } from './ownership.ts'
import { best, fieldId, isNarrowerKind, type Rated, rate } from './suitability.ts'
import { isWrapper } from './wrappers.ts'

/** An ARN, a resource path or a URL. Two resources do not get one of these by chance. */
const LOCATOR = /^(arn:|\/subscriptions\/|projects\/|https:\/\/)/
/** As good as a locator if the provider made it, as for a service account. A person's is given to many resources. */
const ADDRESS = /^[^@\s]{1,64}@[^@\s]+$/
/** Azure does not keep to one case in its ids. */
const AZURE_ID = /^\/subscriptions\//
/** A prefix and a serial, as in `sg-0abc123`, or a long hexadecimal part. People make such names too. */
const SERIAL = /^[a-z]+-(?=[a-z]{0,31}\d)[0-9a-z]+$|(^|-)(?=[a-f]{0,31}\d)[0-9a-f]{8,}(-|$)/
/** An id as AWS makes them. It counts even if the composition wrote it, as it does to import a resource. */
const PREFIXED_ID = /^[a-z-]+-0[0-9a-f]{16}$/
const NUMBER = /^\d+$/
const ID_FIELD = /(^(id|arn)|I[dD]|Arn|ARN|Identifier|Link)s?$/
const NOT_CONTENT = new Set(['apiVersion', 'kind', 'metadata', 'status'])

/** Follows the ids and ARNs that earlier steps wrote into a resource. */
export function identifierFollower(catalog: Catalog): (dependent: Dependent) => Clue[] {
  let index: Map<string, Candidate[]> | undefined
  let spellings: Map<string, string> | undefined
  let silent: Map<string, Candidate[]> | undefined
  const ownersByValue = new Map<string, readonly Candidate[]>()
  const cluesOf = oncePerKey<readonly Candidate[], Clue | undefined>()
  const purposes = new Map<string, boolean>()

  /** Most fields are ruled out here, before any resource's status is read. */
  function mayHoldName(field: string): boolean {
    let may = purposes.get(field)
    if (may === undefined) {
      const noun = nounOf([field])
      may = ID_FIELD.test(field) || catalog.kinds.some((kind) => fitOf(noun, kind).level >= Fit.GOOD)
      purposes.set(field, may)
    }
    return may
  }

  function ownersOf(value: string): readonly Candidate[] {
    index ??= indexBy(catalog.all, ({ object }) => identifiersOf(object).keys())
    const reporting = index.get(value)
    if (!reporting) return []
    let owners = ownersByValue.get(value)
    if (!owners) {
      owners = reporting.filter((candidate) => holdOn(candidate, value) === Hold.IDENTITY)
      // One that has lost its status may have reported the same, and its loss must not settle the matter.
      silent ??= indexBy(catalog.all.filter(isSilent), (candidate) => [twinKey(candidate)])
      owners = [...new Set([...owners, ...owners.flatMap((owner) => silent?.get(twinKey(owner)) ?? [])])]
      ownersByValue.set(value, owners)
    }
    return owners
  }

  /** As its owner writes it. */
  function spellingOf(value: string): string {
    if (!AZURE_ID.test(value) || ownersOf(value).length > 0) return value
    spellings ??= new Map([...(index?.keys() ?? [])].map((id) => [id.toLowerCase(), id]))
    return spellings.get(value.toLowerCase()) ?? value
  }

  return (dependent) => {
    const clues: Clue[] = []
    const follow = ({ id, isDoubtful }: Mention, path: FieldPath): boolean => {
      if (!mayHoldName(fieldName(path)) && ![LOCATOR, ADDRESS, SERIAL].some((form) => form.test(id))) return false
      const value = spellingOf(id)
      const owners = ownersOf(value)
      if (owners.length === 0) return false
      const alike = `${fieldId(dependent.observed, path)}\0${placeOf(dependent.observed)}`
      const clue = cluesOf(owners, alike, () => clueAt(dependent, path, value, owners))
      // A resource's own name is in its spec, too.
      if (clue && !clue.candidates.some((owner) => keyOf(owner) === dependent.key))
        clues.push(isDoubtful ? { ...clue, sure: false } : clue)
      return clue !== undefined
    }
    for (const [name, content] of dependent.desired.entries()) {
      if (NOT_CONTENT.has(name)) continue
      eachString(content, [name], (value, path) => {
        if (follow({ id: value }, path)) return
        for (const readings of mentionsIn(value, fieldName(path))) readings.some((reading) => follow(reading, path))
      })
    }
    return clues
  }
}

function clueAt(dependent: Dependent, path: FieldPath, value: string, owners: readonly Candidate[]): Clue | undefined {
  const meant = meantBy(dependent, path, value, owners)
  const [first] = meant
  if (!first) return undefined
  const { observed } = dependent
  const from = identifiersOf(first.candidate.object).get(value) ?? ''
  const weak = !LOCATOR.test(value) && !wasAssigned(first.candidate, value)
  const isDoubtful =
    weak && !PREFIXED_ID.test(value) && (mayMeanOwnService(observed, path, first) || isElsewhere(observed, first))
  const candidates = meant.map(({ candidate }) => candidate)
  const sure = candidates.length === 1 && !isDoubtful
  return { evidence: 'identifier', to: [...path], from, candidates, sure, considered: owners, weak }
}

const twinKey = (candidate: Candidate): string =>
  `${candidate.group}/${candidate.kind}/${externalNameOf(candidate.object) ?? keyOf(candidate) ?? candidate.name}`

/** A BucketPolicy that reports the id of a Bucket is a part of it, even if its spec does not show that. */
function originals(owners: readonly Rated[]): readonly Rated[] {
  const kinds = [...new Map(owners.map(({ candidate: owner }) => [`${owner.group}/${owner.kind}`, owner])).values()]
  return owners.filter(
    ({ candidate: { group, kind } }) =>
      !kinds.some((o) => o.group === group && o.kind !== kind && kind.startsWith(o.kind)),
  )
}

/** Which of the resources that go by a value the field means. */
function meantBy(dependent: Dependent, path: FieldPath, value: string, owners: readonly Candidate[]): readonly Rated[] {
  const { kind, observed } = dependent
  const field = fieldName(path)
  const isForeign = !isManaged(observed) || isWrapper(kind, observed)
  const rated = owners.map((owner) => rate(observed, path, owner))

  const plausible = rated.filter(({ candidate: owner, level, words, isKin }) => {
    if (LOCATOR.test(value)) return true
    if (NUMBER.test(value)) return level >= Fit.GOOD && !isAccountNumber(value, owner)
    if (PREFIXED_ID.test(value) && value !== owner.name) return true
    if (wasAssigned(owner, value) && (SERIAL.test(value) || ADDRESS.test(value) || ID_FIELD.test(field))) return true
    // A name such as "main" may be anywhere by chance, so it counts only in a field that is named for the kind.
    if (level < Fit.GOOD || (!isKin && words < nounOf([owner.kind]).length && level < Fit.EXACT)) return false
    // The `userName` of a User is its own.
    if (!isKin && path.length === 3 && fitOf(nounOf(path), kind).level === Fit.EXACT) return false
    return isForeign ? !typeOfNameField(field) : isSameProvider(groupOf(observed), owner.group)
  })
  const top = best(plausible, (one) => [Number(!isElsewhere(observed, one) || LOCATOR.test(value)), ...one.rank])
  const rivals = plausible.filter((rated) => top.some((winner) => isNarrowerKind(rated, winner)))
  return originals([...top, ...rivals])
}

/** Whether the provider chose the id: it is not the resource's name, and the composition did not write it. */
function wasAssigned(candidate: Candidate, id: string): boolean {
  const spec = candidate.object.structAt('spec')
  return !isGivenName(candidate, id) && !(spec && asText(spec).includes(id))
}

/** A setting of a whole account has the account's number for an id. What truly has that id also has a path to it. */
export function isAccountNumber(value: string, { object }: Candidate): boolean {
  return /^\d{12}$/.test(value) && ![...identifiersOf(object).keys()].some((id) => id.endsWith(`/${value}`))
}
