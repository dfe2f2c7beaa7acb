import { type FunctionResponse, Severity } from '@crossweave/proto'
import { indexBy } from './catalog.ts'

/** A field that may mean a resource that is left unprotected. It has keys and paths, and no values. */
export interface Ambiguity {
  by: string
  field: string
  /** Sorted. A single one is not enough to go on. */
  candidates: string[]
}

/** The message becomes an event, which is stored whole. */
const MAX_LENGTH = 32_768

/** Dependents with the same field and candidates share a line, so that hundreds of them fit. */
export function warnOfAmbiguity(response: FunctionResponse, ambiguities: readonly Ambiguity[]): void {
  if (ambiguities.length === 0) return
  const lines = [...indexBy(ambiguities, (ambiguity) => [describe(ambiguity)])].map(
    ([text, alike]) => `${[...new Set(alike.map(({ by }) => by))].join(', ')} ${text}`,
  )
  const all = lines.join('; ')
  const shown = all.length > MAX_LENGTH ? `${all.slice(0, MAX_LENGTH)}… (${ambiguities.length} fields in all)` : all
  response.results.push({
    severity: Severity.WARNING,
    reason: 'AmbiguousDependency',
    message: `No Usage was made where a field is ambiguous: ${shown}. Name the right resource in a rule, or exclude the dependent.`,
  })
}

function describe({ field, candidates }: Ambiguity): string {
  return `${field} may mean ${candidates.join(' or ')}${candidates.length === 1 ? ' or something else of that name' : ''}`
}
