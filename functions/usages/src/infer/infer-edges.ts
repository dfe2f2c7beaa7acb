import { because, type Edge, type Identity } from '@crossweave/graph'
import type { FunctionRequest } from '@crossweave/proto'
import { formatFieldPath } from '@crossweave/resource'
import { isExcluded, nameOf } from '../rules.ts'
import type { Settings } from '../settings.ts'
import type { Ambiguity } from './ambiguity.ts'
import { type Candidate, Catalog, indexBy, isUsageObject, keyOf, protectedAs } from './catalog.ts'
import type { Clue } from './clue.ts'
import { identifierFollower } from './identifiers.ts'
import { referenceFollower } from './references.ts'
import { isSettledBy, type Remembered, rememberEdges, scriptedDependents } from './remembered.ts'

export { isUsageObject }

export interface Inferred {
  edges: Edge[]
  ambiguous: Ambiguity[]
}

/** Finds the edges that `declared` lacks, from what is written in the resources. */
export function inferEdges(
  request: FunctionRequest,
  identities: ReadonlyMap<string, Identity>,
  settings: Settings,
  declared: readonly Edge[],
  draft: boolean,
): Inferred {
  const catalog = new Catalog(request, identities)
  const declaredBy = indexBy(declared, ({ by }) => [by])
  const drafted = new Set(draft ? scriptedDependents(request, catalog) : [])
  const isScripted = (key: string) => declaredBy.get(key)?.some(isFromScript) || drafted.has(key)
  const cluesBy = findClues(request, catalog, settings, isScripted)
  const rememberedBy = rememberEdges(request, catalog, settings, cluesBy)
  const isEcho = echoFinder(cluesBy, declaredBy, rememberedBy)
  const inferred: Inferred = { edges: [], ambiguous: [] }

  for (const by of [...new Set([...cluesBy.keys(), ...rememberedBy.keys()])].sort()) {
    const remembered = rememberedBy.get(by) ?? []
    const clues = (cluesBy.get(by) ?? []).filter((clue) => !isEcho(by, clue) && !isSettledBy(remembered, clue))
    const edges = new Map<Candidate, Edge>()
    for (const clue of clues) if (clue.sure) addClue(edges, by, clue)
    for (const { of, edge } of remembered) edges.set(of, edge)

    const ownDeclared = declaredBy.get(by) ?? []
    const declaredNames = new Set(ownDeclared.map(({ of }) => nameOf(of)))
    for (const edge of edges.values()) if (!declaredNames.has(nameOf(edge.of))) inferred.edges.push(edge)

    const isOpen = (c: Candidate) =>
      !edges.has(protectedAs(c)) && !declaredNames.has(nameOf(c.target)) && !isExcluded(settings, by, c.target)
    for (const clue of clues) {
      if (clue.sure || !clue.candidates.some(isOpen)) continue
      const field = formatFieldPath(clue.to)
      const candidates = clue.candidates.map(({ target }) => nameOf(target)).sort()
      const isAnswered = ownDeclared.some((edge) => candidates.includes(nameOf(edge.of)) && speaksFor(edge, field))
      if (!isAnswered) inferred.ambiguous.push({ by, field, candidates })
    }
  }
  return inferred
}

/** By key, for the resources that have any. They are visited as they lie in the request, which spares the CPU's cache. */
function findClues(
  request: FunctionRequest,
  catalog: Catalog,
  { infer }: Settings,
  isScripted: (key: string) => boolean,
): Map<string, Clue[]> {
  const followReferences = referenceFollower(catalog, infer)
  const followIdentifiers = identifierFollower(catalog)
  const cluesBy = new Map<string, Clue[]>()
  for (const [key, { resource: observed }] of request.observed.resources) {
    const desired = request.desired.resources.get(key)?.resource
    const kind = catalog.observedKind(key)
    if (!desired || (kind.endsWith('Usage') && isUsageObject(desired))) continue
    const dependent = { key, kind, desired, observed }
    const clues = infer.references || infer.providerConfigs || infer.secrets ? followReferences(dependent) : []
    // A script knows where each of its values came from, so comparing values could only add mistakes.
    if (infer.identifiers && !isScripted(key)) clues.push(...followIdentifiers(dependent))
    if (clues.length > 0) cluesBy.set(key, clues)
  }
  return cluesBy
}

const isFromScript = ({ found }: Edge) => !found

/**
 * A Certificate has the name of a Domain in its `domainName`, and the Domain refers to the Certificate. Taking the first
 * for a use would make a cycle, and cost the second its Usage.
 */
function echoFinder(
  cluesBy: Map<string, Clue[]>,
  declaredBy: Map<string, Edge[]>,
  rememberedBy: Map<string, Remembered[]>,
) {
  const uses = (by: string, of: string) =>
    cluesBy.get(by)?.some(({ sure, weak, candidates }) => sure && !weak && candidates.some((c) => keyOf(c) === of)) ||
    declaredBy.get(by)?.some((edge) => nameOf(edge.of) === of) ||
    rememberedBy.get(by)?.some(({ edge }) => nameOf(edge.of) === of)
  return (by: string, { weak, candidates }: Clue) => weak && candidates.every((c) => uses(nameOf(c.target), by))
}

/** A rule or `addDependency` says which resource is meant. A read into some other field does not. */
const speaksFor = ({ fields }: Edge, field: string): boolean =>
  fields.length === 0 || fields.some(({ to }) => field.startsWith(to))

/** The first way in which a pair was found gives its reason. */
function addClue(edges: Map<Candidate, Edge>, by: string, { evidence, to, from, candidates: [found] }: Clue): void {
  if (!found) return
  const candidate = protectedAs(found)
  const reason = because({ kind: 'inferred', evidence })
  const edge = edges.get(candidate) ?? { by, of: candidate.target, fields: [], ...reason }
  edges.set(candidate, edge)
  const field = { to: formatFieldPath(to), from }
  if (edge.found === reason.found && !edge.fields.some((other) => other.to === field.to)) edge.fields.push(field)
}
