import { firstFew } from '@crossweave/resource'
import { sortFields } from './merge-graphs.ts'
import type { Edge, EdgeField } from './model.ts'

// The wording in this file is stored in clusters, as each Usage's `spec.reason`. A change rewrites every such Usage,
// and `readReason` must still understand the old text.

/** Crossplane copies the reason into an annotation, and annotations have a size limit. */
const MAX_REASON_LINES = 200

const INFERRED = 'Inferred from '

const EVIDENCE = {
  reference: 'a reference',
  selector: 'a resolved selector',
  providerConfig: 'a provider config reference',
  secret: 'a Secret reference',
  connectionSecret: 'a connection Secret reference',
  identifier: 'an identifier',
}

/** What in a resource shows that it uses another. */
export type Evidence = keyof typeof EVIDENCE

/** Why there is an edge, when it is not that a script read a field or declared a dependency. */
export type Reason =
  /** A script composed the dependent inside a test of `field`. Without one, it tested that the source exists. */
  | { kind: 'condition'; field?: string }
  /** A rule of the usages step puts the pattern `later` after the pattern `earlier`. */
  | { kind: 'rule'; later: string; earlier: string }
  | { kind: 'inferred'; evidence: Evidence }

/** The members of an edge that give its reason: `{ by, of, fields, ...because(reason) }`. */
export function because(reason: Reason): Pick<Edge, 'found' | 'inferred'> {
  switch (reason.kind) {
    case 'condition':
      return { found: `Composed on a condition: ${reason.field || 'it exists'}` }
    case 'rule':
      return { found: `Declared by a rule: ${reason.later} comes after ${reason.earlier}` }
    case 'inferred':
      return { found: `${INFERRED}${EVIDENCE[reason.evidence]}`, inferred: true }
  }
}

/** The `spec.reason` of a Usage. */
export function writeReason({ fields, found }: { fields: readonly EdgeField[]; found: string | undefined }): string {
  const [first] = fields
  if (first && fields.length === 1 && !found) return lineOf(first)
  const lines = sortFields(fields).map(lineOf)
  if (found) lines.unshift(found)
  return firstFew(lines, MAX_REASON_LINES).join('\n') || 'Declared as a dependency'
}

/**
 * What `writeReason`, or function-pythonic, wrote. Once an edge has gone, this text is all that is left of it.
 * Anyone may have edited it, so what is not understood is skipped.
 */
export function readReason(text = ''): { inferred: boolean; fields: EdgeField[] } {
  const fields = text.split('\n').flatMap((line) => {
    const [to, from] = line.split(' = ')
    return to && from ? [{ to, from }] : []
  })
  return { inferred: text.startsWith(INFERRED), fields }
}

/** The evidence that a reason gives, if its edge was inferred. */
export function evidenceIn(text: string): Evidence | undefined {
  if (!text.startsWith(INFERRED)) return undefined
  return (Object.keys(EVIDENCE) as Evidence[]).find((evidence) => text.startsWith(EVIDENCE[evidence], INFERRED.length))
}

const lineOf = ({ to, from }: EdgeField): string => `${to} = ${from}`
