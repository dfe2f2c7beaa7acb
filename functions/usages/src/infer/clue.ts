import type { Evidence } from '@crossweave/graph'
import { LazyList, LazyStruct, type LazyValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import type { Candidate } from './catalog.ts'

/** A composed resource that is both desired and observed. */
export interface Dependent {
  key: string
  kind: string
  observed: LazyStruct
  desired: LazyStruct
}

/** What the evidence makes of the resources that a field might mean. */
export interface Verdict {
  candidates: readonly Candidate[]
  /** There is one candidate, and enough to show that it is meant. Otherwise the field is ambiguous. */
  sure: boolean
  /** Those that were ruled out, too. */
  considered?: readonly Candidate[]
}

/** A field that points at something. */
export interface Clue extends Verdict {
  evidence: Evidence
  to: FieldPath
  from: string
  /** It rests on a name that a person chose, which both resources may have been given. */
  weak?: boolean
}

export const verdictOn = (candidates: readonly Candidate[]): Verdict => ({ candidates, sure: candidates.length === 1 })

/** The encoded bytes, a character each. Searching them for ASCII text is many times faster than walking them. */
export function asText({ bytes }: { bytes: Uint8Array }): string {
  return Buffer.prototype.toString.call(bytes, 'latin1')
}

/** The name of the field at `path`, or of the list that holds it. */
export const fieldName = (path: FieldPath): string => path.findLast((step) => typeof step === 'string') ?? ''

/** A value in one of these describes a resource, and the provider does not need it. */
const DESCRIPTIVE = new Set(['tags', 'tagsAll', 'labels', 'annotations', 'matchLabels', 'description'])

/** Visits each text outside descriptions and references. `path` is reused from call to call. */
export function eachString(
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

/** A text, or the texts of a list. */
export function stringsIn(value: LazyValue | undefined): string[] {
  return (value instanceof LazyList ? [...value] : [value]).flatMap((item) => (typeof item === 'string' && item) || [])
}
