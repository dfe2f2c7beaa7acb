import type { LazyStruct } from '@crossweave/proto'
import { EXTERNAL_NAME_ANNOTATION, type FieldPath, formatFieldPath } from '@crossweave/resource'
import type { Candidate } from './catalog.ts'
import { eachString, fieldName } from './clue.ts'
import { Fit, fitOf, nounOf } from './kind-fit.ts'
import { oncePer } from './once.ts'

const REPORTED = ['id', 'arn', 'selfLink', 'email'].map((field) => [field, `status.atProvider.${field}`] as const)
const EXTERNAL_NAME = ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION]
const EXTERNAL_NAME_TEXT = formatFieldPath(EXTERNAL_NAME)

/** How a resource comes to have a value. */
export const Hold = {
  NONE: 0,
  /** It was given the value, as a BucketPolicy is given the id of its Bucket, which it then reports as its own. */
  BORROWED: 1,
  /** The value is some attribute of it. */
  ATTRIBUTE: 2,
  /** The value identifies it. */
  IDENTITY: 3,
} as const

export const externalNameOf = (object: LazyStruct): string | undefined => object.stringAt(...EXTERNAL_NAME)

/** Whether the composition gave the resource this name, in the cluster or outside it. Others may have it too. */
export const isGivenName = (candidate: Candidate, value: string): boolean =>
  value === candidate.name || value === givenExternalName(candidate)

const givenExternalName = oncePer(({ desired }: Candidate) => desired && externalNameOf(desired))

/** Each identifier that a resource reports, with the path to it. */
export function identifiersOf(object: LazyStruct): Map<string, string> {
  const identifiers = new Map<string, string>()
  const add = (value: string | undefined, path: string) => {
    if (value && !identifiers.has(value)) identifiers.set(value, path)
  }
  const atProvider = object.structAt('status', 'atProvider')
  for (const [field, path] of REPORTED) add(atProvider?.stringAt(field), path)
  add(externalNameOf(object), EXTERNAL_NAME_TEXT)
  return identifiers
}

const holdingsOf = oncePer(listHoldings)

export const holdOn = (candidate: Candidate, value: string): number => holdingsOf(candidate).get(value) ?? Hold.NONE

function listHoldings(candidate: Candidate): Map<string, number> {
  const { object } = candidate
  const held = new Map<string, number>()
  eachString(object.at('status', 'atProvider'), [], (value) => held.set(value, Hold.ATTRIBUTE))
  const identifiers = identifiersOf(object)
  for (const value of identifiers.keys()) held.set(value, Hold.IDENTITY)

  const ownNames: string[] = []
  eachString(object.get('spec'), ['spec'], (value, path) => {
    // Nobody chooses an ARN, so a field called `arn` has another resource's.
    if (isOwnName(candidate, path) && !value.startsWith('arn:')) ownNames.push(value)
    else if (!identifiers.has(value)) held.set(value, isResolved(object, path) ? Hold.BORROWED : Hold.ATTRIBUTE)
    // Many resources have the name of what they are in, as a Subnet "shop" of the VirtualNetwork "shop" does.
    else if (!isGivenName(candidate, value) || extendsKind(candidate, path)) held.set(value, Hold.BORROWED)
  })
  for (const value of ownNames) held.set(value, Hold.IDENTITY)
  return held
}

/** `name` or `identifier`, or `bucket` in a Bucket. */
function isOwnName({ kind, group, object }: Candidate, path: FieldPath): boolean {
  if (path.length > 3 || isResolved(object, path)) return false
  const noun = nounOf(path)
  return noun.length === 0 || fitOf(noun, kind, group).level >= Fit.GOOD
}

/** `bucket` in a BucketPolicy. */
const extendsKind = ({ kind }: Candidate, path: FieldPath): boolean => fitOf(nounOf(path), kind).level === Fit.FAINT

/** Whether a provider filled the field from a reference. */
function isResolved(object: LazyStruct, path: FieldPath): boolean {
  const field = fieldName(path)
  const parent = object.structAt(...path.slice(0, path.lastIndexOf(field)))
  return [`${field}Ref`, `${field}Refs`, `${field.replace(/s$/, '')}Refs`].some((ref) => parent?.has(ref))
}
