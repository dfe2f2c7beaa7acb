import { because, type Edge, type Evidence, evidenceIn, readReason } from '@crossweave/graph'
import type { FunctionRequest, LazyStruct } from '@crossweave/proto'
import { apiGroup, formatFieldPath, isReady } from '@crossweave/resource'
import type { Settings } from '../settings.ts'
import { type Candidate, type Catalog, indexBy, isSilent, isUsageObject, keyOf, protectedAs } from './catalog.ts'
import type { Clue } from './clue.ts'
import { oncePer } from './once.ts'
import { isBeingResolved, isUnchanged } from './unchanged.ts'

const SWITCHES: Record<Evidence, keyof Settings['infer']> = {
  reference: 'references',
  selector: 'references',
  providerConfig: 'providerConfigs',
  secret: 'secrets',
  connectionSecret: 'secrets',
  identifier: 'identifiers',
}

/** An inferred edge, as its live Usage records it. */
export interface Remembered {
  of: Candidate
  edge: Edge
}

/**
 * By dependent, the inferred edges whose Usages stand as they are, because their evidence may have gone without the
 * dependency ending: what is used has lost its status, a namesake has appeared, or the rules have become stricter.
 */
export function rememberEdges(
  request: FunctionRequest,
  catalog: Catalog,
  { infer }: Settings,
  cluesBy: ReadonlyMap<string, readonly Clue[]>,
): Map<string, Remembered[]> {
  if (!catalog.kinds.some((kind) => kind.endsWith('Usage'))) return new Map()
  const doubted = new Set(
    [...cluesBy.values()].flat().flatMap(({ sure, candidates }) => (sure ? [] : candidates.map(protectedAs))),
  )
  const remembered: Remembered[] = []
  for (const [key, { resource: usage }] of request.observed.resources) {
    if (!catalog.observedKind(key).endsWith('Usage') || request.desired.resources.has(key)) continue
    const reason = usage.stringAt('spec', 'reason') ?? ''
    const evidence = evidenceIn(reason)
    if (!evidence || !infer[SWITCHES[evidence]]) continue
    const of = endOf(catalog, usage, 'of')
    // What is dropped may be dropped for being broken, and is not waited for.
    if (!of || (keyOf(of) !== undefined && !of.desired)) continue
    if (evidence !== 'identifier' && evidence !== 'selector' && !doubted.has(of) && !hasLostStatus(of)) continue
    const dependent = endOf(catalog, usage, 'by')
    const by = dependent && keyOf(dependent)
    if (!by || !dependent.desired || !key.startsWith(`${by}_`) || !isUsageObject(usage)) continue

    const { fields } = readReason(reason)
    const memory = { of, edge: { by, of: of.target, fields, ...because({ kind: 'inferred', evidence }) } }
    const isInDoubt = (clue: Clue) => !clue.sure && clue.candidates.map(protectedAs).includes(of) && lists(memory, clue)
    const stands =
      hasLostStatus(of) ||
      cluesBy.get(by)?.some(isInDoubt) ||
      (evidence === 'selector' && isBeingResolved(memory.edge, dependent)) ||
      (evidence === 'identifier' && isUnchanged(memory.edge, dependent.desired, of, cluesBy))
    if (stands) remembered.push(memory)
  }
  return indexBy(remembered, ({ edge }) => [edge.by])
}

/** The dependents whose live Usages list a script's reads. A draft may skip those reads, and then reports no edge. */
export function scriptedDependents(request: FunctionRequest, catalog: Catalog): string[] {
  return [...request.observed.resources].flatMap(([key, { resource: usage }]) => {
    if (!catalog.observedKind(key).endsWith('Usage')) return []
    const { inferred, fields } = readReason(usage.stringAt('spec', 'reason'))
    const dependent = !inferred && fields.length > 0 ? endOf(catalog, usage, 'by') : undefined
    return (dependent && keyOf(dependent)) ?? []
  })
}

/** Whether the field was found to mean one of the same candidates, while that one still had its status. */
export function isSettledBy(remembered: readonly Remembered[], clue: Clue): boolean {
  const { candidates, considered = candidates } = clue
  return remembered.some((memory) => hasLostStatus(memory.of) && considered.includes(memory.of) && lists(memory, clue))
}

const lists = ({ edge }: Remembered, clue: Clue): boolean =>
  edge.fields.some(({ to }) => to === formatFieldPath(clue.to))

/** Some managed kinds report nothing but conditions, so a ready one lacks nothing. */
const hasLostStatus = oncePer((candidate: Candidate) => isSilent(candidate) && !isReady(candidate.object))

function endOf(catalog: Catalog, usage: LazyStruct, end: 'by' | 'of'): Candidate | undefined {
  const type = usage.structAt('spec', end)
  const ref = type?.structAt('resourceRef')
  const [kind, group] = [type?.stringAt('kind'), apiGroup(type?.stringAt('apiVersion') ?? '')]
  const namespace = ref?.stringAt('namespace') ?? usage.stringAt('metadata', 'namespace') ?? catalog.xrNamespace
  return catalog
    .named(ref?.stringAt('name') ?? '')
    .find((c) => !c.wrapper && c.kind === kind && c.group === group && (!c.namespace || c.namespace === namespace))
}
