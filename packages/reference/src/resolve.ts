import type { JsonObject } from '@crossweave/proto'
import { apiGroup, compare, hasLabels, haveSameController, metadataOf } from '@crossweave/resource'
import { externalName } from './extractors.ts'
import { type AnyRequest, planFor, referenceLookup, selectorLookup } from './lookups.ts'
import {
  type Lookup,
  type MultiResolution,
  type MultiResolutionRequest,
  type Policy,
  type Reference,
  type Resolution,
  ResolutionError,
  type ResolutionRequest,
  type Selector,
} from './model.ts'

interface Match {
  value: string
  reference: Reference
  source: JsonObject
}

/**
 * Resolves one reference or selector among objects already fetched. The candidates must include what `lookupsFor`
 * asks for, and may include anything else. A selector takes its first match by namespace and name.
 */
export function resolve(request: ResolutionRequest, candidates: readonly JsonObject[]): Resolution {
  const plan = planFor(request)
  if (plan.by === 'nothing') {
    const { currentValue: value, reference } = request
    return { ...(value && { value }), ...(reference && { reference }) }
  }
  const [match] =
    plan.by === 'selector' ? selected(request, plan.selector, candidates) : named(request, plan.references, candidates)
  if (!match) return {}
  if (match.value) return match
  refuseEmpty(request, match, plan.by === 'selector' ? plan.selector.policy : match.reference.policy)
  return { reference: match.reference, source: match.source }
}

/**
 * Resolves a list of references, in their order, or a selector, whose matches are sorted by value with one for each.
 * As in Crossplane, an optional reference to a missing object empties the whole result.
 */
export function resolveMultiple(request: MultiResolutionRequest, candidates: readonly JsonObject[]): MultiResolution {
  const plan = planFor(request)
  if (plan.by === 'nothing')
    return { values: [...(request.currentValues ?? [])], references: plan.references, sources: [] }

  let matches: Match[]
  if (plan.by === 'selector') {
    const byValue = new Map(selected(request, plan.selector, candidates).map((match) => [match.value, match]))
    matches = [...byValue.values()].sort((a, b) => compare(a.value, b.value))
  } else {
    matches = named(request, plan.references, candidates)
  }
  // Only the first empty value counts, as in Crossplane.
  const empty = matches.find(({ value }) => !value)
  if (empty) refuseEmpty(request, empty, plan.by === 'selector' ? plan.selector.policy : empty.reference.policy)
  return {
    values: matches.map(({ value }) => value),
    references: matches.map(({ reference }) => reference),
    sources: matches.map(({ source }) => source),
  }
}

function named(request: AnyRequest, references: Reference[], candidates: readonly JsonObject[]): Match[] {
  const matches: Match[] = []
  for (const reference of references) {
    const lookup = referenceLookup(request, reference)
    const source = candidates.find((candidate) => answers(candidate, lookup))
    if (!source) {
      if (isOptional(reference.policy)) return []
      throw new ResolutionError('NotFound', `referenced ${describe(lookup)} was not found`)
    }
    matches.push({ value: extract(request, source), reference, source })
  }
  return matches
}

function selected(request: AnyRequest, selector: Selector, candidates: readonly JsonObject[]): Match[] {
  const lookup = selectorLookup(request, selector)
  const sources = candidates
    .filter((candidate) => answers(candidate, lookup))
    .filter((candidate) => !selector.matchControllerRef || haveSameController(request.from, candidate))
    .sort((a, b) => compare(listOrder(a), listOrder(b)))
  if (sources.length === 0 && !isOptional(selector.policy)) {
    const controlled = selector.matchControllerRef ? ' and the same controller' : ''
    throw new ResolutionError('NoMatch', `no ${describe(lookup)}${controlled} matched the selector`)
  }
  return sources.map((source) => {
    const { name = '', namespace } = metadataOf(source)
    return { value: extract(request, source), reference: { name, ...(namespace && { namespace }) }, source }
  })
}

function answers(candidate: JsonObject, lookup: Lookup): boolean {
  if (candidate.kind !== lookup.kind || apiGroup(String(candidate.apiVersion)) !== apiGroup(lookup.apiVersion))
    return false
  const { name, namespace } = metadataOf(candidate)
  // A cluster-scoped object answers whatever namespace is asked for, as it does through a Kubernetes client.
  const inScope = !namespace || namespace === lookup.namespace
  if (lookup.name !== undefined) return name === lookup.name && inScope
  return (inScope || !lookup.namespace) && hasLabels(candidate, lookup.matchLabels)
}

function refuseEmpty({ to }: AnyRequest, { source }: Match, policy: Policy | undefined): void {
  if (isOptional(policy)) return
  const { name = '', namespace } = metadataOf(source)
  const target = describe({ ...to, name, namespace })
  throw new ResolutionError('EmptyValue', `the referenced field of ${target} is empty: it may not be ready yet`)
}

function extract(request: AnyRequest, source: JsonObject): string {
  return (request.extract ?? externalName)(source) ?? ''
}

function isOptional(policy: Policy | undefined): boolean {
  return policy?.resolution === 'Optional'
}

function describe({ kind, namespace, name, matchLabels }: Lookup): string {
  if (name !== undefined) return `${kind} ${JSON.stringify(namespace ? `${namespace}/${name}` : name)}`
  const labels = Object.entries(matchLabels).map(([key, value]) => `${key}=${value}`)
  return `${kind}${namespace ? ` in ${namespace}` : ''} with ${labels.length > 0 ? `labels ${labels.sort().join(',')}` : 'any labels'}`
}

function listOrder(object: JsonObject): string {
  const { namespace = '', name } = metadataOf(object)
  return `${namespace}/${name}`
}
