import { compare } from '@crossweave/resource'
import type { Edge, EdgeField, Graph, Target } from './model.ts'

/**
 * The graph of two steps as one. `later.held` is the whole truth about what is still held, since a later step may
 * compose or remove what an earlier one held; the rest is a union. Merging the same graph again changes nothing.
 */
export function mergeGraphs(earlier: Graph, later: Graph): Graph {
  const merged: Graph = { edges: mergeEdges([...earlier.edges, ...later.edges]) }
  if (later.held?.length) merged.held = later.held
  const changes = later.changes ?? earlier.changes
  if (changes?.length) merged.changes = changes
  for (const field of ['waits', 'postponed', 'draft', 'frozen', 'unsteady', 'carried', 'unprotected'] as const) {
    const items = distinct([...(earlier[field] ?? []), ...(later[field] ?? [])])
    if (items.length > 0) Object.assign(merged, { [field]: items })
  }
  return merged
}

/** Each pair of paths once, sorted. */
export function sortFields(fields: readonly EdgeField[]): EdgeField[] {
  return fields
    .toSorted((a, b) => compare(a.to, b.to) || compare(a.from, b.from))
    .filter((field, i, all) => field.to !== all[i - 1]?.to || field.from !== all[i - 1]?.from)
}

function mergeEdges(edges: readonly Edge[]): Edge[] {
  const pairs = new Map<string, Edge>()
  for (const edge of edges) {
    const pair = `${edge.by}\0${targetId(edge.of)}`
    const known = pairs.get(pair)
    const merged = known ? { ...known, fields: sortFields([...known.fields, ...edge.fields]) } : edge
    if (!edge.tested) delete merged.tested
    pairs.set(pair, merged)
  }
  return [...pairs.values()]
}

const targetId = (of: Target) =>
  'resource' in of ? of.resource : `${of.apiVersion}\0${of.kind}\0${of.namespace ?? ''}\0${of.name}`

function distinct<T>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item, sortKeys), item])).values()]
}

// A graph that came back through the context has its keys in another order than one just built.
const sortKeys = (_key: string, value: unknown) =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compare(a, b)))
    : value
