import { LazyList, LazyStruct, type LazyValue } from '@crossweave/proto'
import { EXTERNAL_NAME_ANNOTATION, type FieldPath, formatFieldPath } from '@crossweave/resource'
import { type Candidate, type Catalog, indexBy, keyOf } from './catalog.ts'
import { asText, type Clue, type Dependent, fieldName, isNamedAfter } from './clue.ts'

const REPORTED = ['id', 'arn', 'selfLink'].map((field) => [field, `status.atProvider.${field}`] as const)
const EXTERNAL_NAME = ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION]
const EXTERNAL_NAME_TEXT = formatFieldPath(EXTERNAL_NAME)

/** An ARN, a resource path or URL, or something with a long hexadecimal part. Nobody types one of these by chance. */
const MACHINE_MADE = /^(arn:|\/subscriptions\/|projects\/|https:\/\/)|(^|-)(?=[a-f]{0,31}\d)[0-9a-f]{8,}(-|$)/
/** A prefix and a serial, as in `sg-0abc123`. People name things so too, so it counts only if nobody gave it. */
const SHORT_ID = /^[a-z]+-(?=[a-z]{0,31}\d)[0-9a-z]+$/
const ID_FIELD = /(^(id|arn)|I[dD]|Arn|ARN|Identifier|Link)s?$/
const ARN_IN_TEXT = /arn:[^\s"'\\,]+/g
/** An id in one of these describes a resource, and the provider does not need it. */
const DESCRIPTIVE = new Set(['tags', 'labels', 'annotations', 'matchLabels', 'description'])
const NOT_CONTENT = new Set(['apiVersion', 'kind', 'metadata', 'status'])

/** Each identifier that a resource reports, with the path to it. */
export function identifiersOf(object: LazyStruct): Map<string, string> {
  const identifiers = new Map<string, string>()
  const add = (value: string | undefined, path: string) => {
    if (value && !identifiers.has(value)) identifiers.set(value, path)
  }
  const atProvider = object.structAt('status', 'atProvider')
  for (const [field, path] of REPORTED) add(atProvider?.stringAt(field), path)
  add(object.stringAt(...EXTERNAL_NAME), EXTERNAL_NAME_TEXT)
  return identifiers
}

/** Follows the ids and ARNs that earlier steps wrote into a resource. */
export function identifierFollower(catalog: Catalog): (dependent: Dependent) => Clue[] {
  let index: Map<string, Candidate[]> | undefined
  const resolved = new Map<string, { owners: readonly Candidate[]; from: string }>()
  const purposes = new Map<string, { forIds: boolean; kinds: string[] }>()

  function purposeOf(field: string) {
    let purpose = purposes.get(field)
    if (!purpose) {
      purpose = { forIds: ID_FIELD.test(field), kinds: catalog.kinds.filter((kind) => isNamedAfter(field, kind)) }
      purposes.set(field, purpose)
    }
    return purpose
  }

  function ownersOf(value: string) {
    index ??= indexBy(catalog.all, ({ object }) => identifiersOf(object).keys())
    const reporting = index.get(value)
    if (!reporting) return undefined
    let known = resolved.get(value)
    if (!known) {
      // A BucketPolicy reports the id of its Bucket as its own. It was given that id, where the Bucket was not.
      const originals = reporting.length > 1 ? reporting.filter((owner) => !wasGiven(owner, value)) : reporting
      const owners = originals.length > 0 ? originals : reporting
      known = { owners, from: (owners[0] && identifiersOf(owners[0].object).get(value)) ?? '' }
      resolved.set(value, known)
    }
    return known
  }

  return ({ key, desired }) => {
    const clues: Clue[] = []
    const follow = (value: string, path: FieldPath): boolean => {
      // An id such as "main" may be in any field by chance, so it counts only in one that is named for the purpose.
      const field = fieldName(path)
      const { forIds, kinds } = purposeOf(field)
      const distinctive = forIds || MACHINE_MADE.test(value)
      const short = !distinctive && SHORT_ID.test(value)
      const known = distinctive || short || kinds.length > 0 ? ownersOf(value) : undefined
      if (!known) return false
      const { owners, from } = known
      if (owners.some((owner) => keyOf(owner) === key)) return true
      if (distinctive || owners.some((owner) => kinds.includes(owner.kind) || (short && wasAssigned(owner, value)))) {
        clues.push({ evidence: 'identifier', to: [...path], from, candidates: owners })
      }
      return true
    }
    for (const [name, content] of desired.entries()) {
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

/** Whether the provider chose the id: it is not the resource's name, and is nowhere in its spec. */
function wasAssigned({ name, object }: Candidate, id: string): boolean {
  const spec = object.structAt('spec')
  return name !== id && object.stringAt('status', 'atProvider', 'id') === id && !(spec && asText(spec).includes(id))
}

/** Whether the value is in a field of the resource's spec other than its own name. */
function wasGiven({ object }: Candidate, identifier: string): boolean {
  let given = false
  eachString(object.get('spec'), ['spec'], (value, path) => {
    given ||= value === identifier && fieldName(path) !== 'name'
  })
  return given
}

/** `path` is reused from call to call. */
function eachString(
  value: LazyValue | undefined,
  path: (string | number)[],
  visit: (value: string, path: FieldPath) => void,
): void {
  if (typeof value === 'string') visit(value, path)
  const members = value instanceof LazyStruct ? value.entries() : value instanceof LazyList ? [...value].entries() : []
  for (const [step, member] of members) {
    if (typeof step === 'string' && (DESCRIPTIVE.has(step) || /Refs?$/.test(step))) continue
    path.push(step)
    eachString(member, path, visit)
    path.pop()
  }
}
