import type { Evidence } from '@crossweave/graph'
import type { LazyStruct } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import type { Candidate } from './catalog.ts'

/** A composed resource that is both desired and observed. */
export interface Dependent {
  key: string
  observed: LazyStruct
  desired: LazyStruct
}

/** A field that points at something. With several candidates it is ambiguous. */
export interface Clue {
  evidence: Evidence
  to: FieldPath
  from: string
  candidates: readonly Candidate[]
}

/** The encoded bytes, a character each. Searching them for ASCII text is many times faster than walking them. */
export function asText({ bytes }: { bytes: Uint8Array }): string {
  return Buffer.prototype.toString.call(bytes, 'latin1')
}

/** The name of the field at `path`, or of the list that holds it. */
export const fieldName = (path: FieldPath): string => path.findLast((step) => typeof step === 'string') ?? ''

/** Whether a field is named after a kind, as `kmsKeyId` is after Key and `role` after IAMRole. */
export function isNamedAfter(field: string, kind: string): boolean {
  const lastWord = kind.match(/[A-Z][a-z0-9]+$/)?.[0] ?? kind
  return field.toLowerCase().includes(lastWord.toLowerCase())
}
