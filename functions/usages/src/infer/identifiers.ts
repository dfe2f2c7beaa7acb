import type { FieldPath } from '@crossweave/resource'
import { groupOf, isManaged, isSameProvider } from './api-groups.ts'
import { type Candidate, type Catalog, indexBy, isSilent, keyOf } from './catalog.ts'
import { asText, type Clue, type Dependent, eachString, fieldName, verdictOn } from './clue.ts'
import { Fit, fitOf, nounOf } from './kind-fit.ts'
import { typeOfNameField } from './kubernetes-fields.ts'
import { oncePerKey } from './once.ts'
import { externalNameOf, Hold, holdOn, identifiersOf, isGivenName } from './ownership.ts'
import { best, fieldId, isNarrowerKind, rate } from './suitability.ts'
import { isWrapper } from './wrappers.ts'

/** An ARN, a resource path, a URL or an address. Two resources do not get one of these by chance. */
const LOCATOR = /^(arn:|\/subscriptions\/|projects\/|https:\/\/)|^[^@\s]{1,64}@[^@\s]+$/
/** A prefix and a serial, as in `sg-0abc123`, or a long hexadecimal part. People make such names too. */
const SERIAL = /^[a-z]+-(?=[a-z]{0,31}\d)[0-9a-z]+$|(^|-)(?=[a-f]{0,31}\d)[0-9a-f]{8,}(-|$)/
/** An id as AWS makes them. It counts even if the composition wrote it, as it does to import a resource. */
const PREFIXED_ID = /^[a-z-]+-0[0-9a-f]{16}$/
const NUMBER = /^\d+$/
const ID_FIELD = /(^(id|arn)|I[dD]|Arn|ARN|Identifier|Link)s?$/
const ARN_IN_TEXT = /arn:[^\s"'\\,]+/g
const NOT_CONTENT = new Set(['apiVersion', 'kind', 'metadata', 'status'])

/** Follows the ids and ARNs that earlier steps wrote into a resource. */
export function identifierFollower(catalog: Catalog): (dependent: Dependent) => Clue[] {
  let index: Map<string, Candidate[]> | undefined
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

  return (dependent) => {
    const clues: Clue[] = []
    const follow = (value: string, path: FieldPath): boolean => {
      if (!mayHoldName(fieldName(path)) && !LOCATOR.test(value) && !SERIAL.test(value)) return false
      const owners = ownersOf(value)
      if (owners.length === 0) return false
      const clue = cluesOf(owners, fieldId(dependent.observed, path), () => clueAt(dependent, path, value, owners))
      // A resource's own name is in its spec, too.
      if (clue && !clue.candidates.some((owner) => keyOf(owner) === dependent.key)) clues.push(clue)
      return true
    }
    for (const [name, content] of dependent.desired.entries()) {
      if (NOT_CONTENT.has(name)) continue
      eachString(content, [name], (value, path) => {
        if (follow(value, path) || !value.includes('arn:')) return
        // A policy document names ARNs, often with a wildcard after them.
        for (const [arn] of value.matchAll(ARN_IN_TEXT)) follow(arn.replace(/[/:]\*$/, ''), path)
      })
    }
    return clues
  }
}

function clueAt(dependent: Dependent, path: FieldPath, value: string, owners: readonly Candidate[]): Clue | undefined {
  const candidates = meantBy(dependent, path, value, owners)
  const [first] = candidates
  if (!first) return undefined
  const from = identifiersOf(first.object).get(value) ?? ''
  const weak = !LOCATOR.test(value) && !wasAssigned(first, value)
  return { evidence: 'identifier', to: [...path], from, ...verdictOn(candidates), considered: owners, weak }
}

const twinKey = (candidate: Candidate): string =>
  `${candidate.group}/${candidate.kind}/${externalNameOf(candidate.object) ?? keyOf(candidate) ?? candidate.name}`

/** A BucketPolicy that reports the id of a Bucket is a part of it, even if its spec does not show that. */
function originals(owners: readonly Candidate[]): readonly Candidate[] {
  const kinds = [...new Map(owners.map((owner) => [`${owner.group}/${owner.kind}`, owner])).values()]
  return owners.filter(
    ({ group, kind }) => !kinds.some((o) => o.group === group && o.kind !== kind && kind.startsWith(o.kind)),
  )
}

/** Which of the resources that go by a value the field means. */
function meantBy(
  dependent: Dependent,
  path: FieldPath,
  value: string,
  owners: readonly Candidate[],
): readonly Candidate[] {
  const { kind, observed } = dependent
  const field = fieldName(path)
  const isForeign = !isManaged(observed) || isWrapper(kind, observed)
  const rated = owners.map((owner) => rate(observed, path, owner))

  const plausible = rated.filter(({ candidate: owner, level, words, isKin }) => {
    if (LOCATOR.test(value)) return true
    if (NUMBER.test(value)) return level >= Fit.GOOD && !isAccountNumber(value, owner)
    if (PREFIXED_ID.test(value) && value !== owner.name) return true
    if (wasAssigned(owner, value) && (SERIAL.test(value) || ID_FIELD.test(field))) return true
    // A name such as "main" may be anywhere by chance, so it counts only in a field that is named for the kind.
    if (level < Fit.GOOD || (!isKin && words < nounOf([owner.kind]).length && level < Fit.EXACT)) return false
    return isForeign ? !typeOfNameField(field) : isSameProvider(groupOf(observed), owner.group)
  })
  const top = best(plausible, ({ rank }) => rank)
  const rivals = plausible.filter((rated) => top.some((winner) => isNarrowerKind(rated, winner)))
  return originals([...top, ...rivals].map(({ candidate }) => candidate))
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
