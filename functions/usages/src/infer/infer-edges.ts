import { because, type Edge, isUsage } from '@crossweave/graph'
import type { FunctionRequest } from '@crossweave/proto'
import { formatFieldPath } from '@crossweave/resource'
import { isExcluded, nameOf } from '../rules.ts'
import type { Settings } from '../settings.ts'
import { type Candidate, Catalog, indexBy } from './catalog.ts'
import type { Clue, Dependent } from './clue.ts'
import { identifierFollower } from './identifiers.ts'
import { referenceFollower } from './references.ts'

export interface Inferred {
  edges: Edge[]
  /** One line for each field that fits several resources. It has keys and paths, and no values. */
  ambiguous: string[]
}

/** Finds the edges that `declared` lacks, from what is written in the resources. */
export function inferEdges(request: FunctionRequest, settings: Settings, declared: readonly Edge[]): Inferred {
  const declaredBy = indexBy(declared, ({ by }) => [by])
  const inferred: Inferred = { edges: [], ambiguous: [] }
  const cluesBy = findClues(request, settings, declaredBy)

  for (const by of [...cluesBy.keys()].sort()) {
    const declaredNames = new Set(declaredBy.get(by)?.map(({ of }) => nameOf(of)))
    const edges = new Map<Candidate, Edge>()
    const unclear: Clue[] = []
    for (const clue of cluesBy.get(by) ?? []) {
      const [only] = clue.candidates
      if (clue.candidates.length > 1) unclear.push(clue)
      else if (only && !declaredNames.has(nameOf(only.target))) addClue(edges, by, only, clue)
    }
    inferred.edges.push(...edges.values())

    for (const { to, candidates } of unclear) {
      if (candidates.some((c) => edges.has(c) || declaredNames.has(nameOf(c.target)))) continue
      const open = candidates.filter(({ target }) => !isExcluded(settings, by, target))
      if (open.length === 0) continue
      const names = candidates.map(({ target }) => nameOf(target)).sort()
      const shown = names.length > 3 ? `${names.slice(0, 3).join(', ')} or another` : names.join(' or ')
      inferred.ambiguous.push(`${by} ${formatFieldPath(to)} may mean ${shown}`)
    }
  }
  return inferred
}

/** By key, for the resources that have any. They are visited as they lie in the request, which spares the CPU's cache. */
function findClues(
  request: FunctionRequest,
  { infer }: Settings,
  declaredBy: Map<string, Edge[]>,
): Map<string, Clue[]> {
  const catalog = new Catalog(request)
  const followReferences = referenceFollower(catalog, infer)
  const followIdentifiers = identifierFollower(catalog)
  const cluesBy = new Map<string, Clue[]>()
  for (const [key, { resource: observed }] of request.observed.resources) {
    const desired = request.desired.resources.get(key)?.resource
    if (!desired || isUsageObject(desired)) continue
    const dependent = { key, desired, observed }
    const clues = infer.references || infer.providerConfigs || infer.secrets ? followReferences(dependent) : []
    // A script knows where each of its values came from, so comparing values could only add mistakes.
    if (infer.identifiers && !declaredBy.get(key)?.some(isFromScript)) clues.push(...followIdentifiers(dependent))
    if (clues.length > 0) cluesBy.set(key, clues)
  }
  return cluesBy
}

const isFromScript = ({ found }: Edge) => !found

/** The first way in which a pair was found gives its reason, so that the reason holds still when a status is lost. */
function addClue(edges: Map<Candidate, Edge>, by: string, candidate: Candidate, { evidence, to, from }: Clue): void {
  const reason = because({ kind: 'inferred', evidence })
  const edge = edges.get(candidate) ?? { by, of: candidate.target, fields: [], ...reason }
  edges.set(candidate, edge)
  const field = { to: formatFieldPath(to), from }
  if (edge.found === reason.found && !edge.fields.some((other) => other.to === field.to)) edge.fields.push(field)
}

export function isUsageObject(object: Dependent['desired']): boolean {
  const kind = object.stringAt('kind')
  return kind?.endsWith('Usage') === true && isUsage({ apiVersion: object.stringAt('apiVersion'), kind })
}
