import { compare } from '@crossweave/resource'
import { append } from './collections.ts'
import type { Edge } from './model.ts'

/** For each key, the keys that it uses. */
export type Uses = Map<string, string[]>

type Pair = Pick<Edge, 'by' | 'of'>

/**
 * One cycle for each group of resources that all depend on one another: the shortest route from the group's first key
 * back to it, without repeating that key. `[['a', 'b']]` means that a uses b and b uses a.
 */
export function findCycles(edges: readonly Pair[]): string[][] {
  const uses = usesOf(edges)
  return components(uses)
    .map((members) => route(members, uses))
    .filter((cycle) => cycle.length > 0)
    .sort((a, b) => compare(a[0] ?? '', b[0] ?? ''))
}

/**
 * `keys` in order of creation: each comes one wave after the last of those it uses. Reverse it for deletion.
 * The members of a cycle share a wave, and edges to anything outside `keys` are ignored.
 */
export function waves(keys: Iterable<string>, edges: readonly Pair[]): string[][] {
  const uses: Uses = new Map([...keys].map((key) => [key, []]))
  for (const { by, of } of edges) if ('resource' in of && uses.has(of.resource)) uses.get(by)?.push(of.resource)

  const depths = new Map<string, number>()
  const result: string[][] = []
  for (const members of components(uses)) {
    let depth = 0
    for (const key of members) {
      for (const used of uses.get(key) ?? []) depth = Math.max(depth, (depths.get(used) ?? -1) + 1)
    }
    const wave = result[depth] ?? []
    result[depth] = wave
    for (const key of members) {
      depths.set(key, depth)
      wave.push(key)
    }
  }
  return result.map((wave) => wave.sort())
}

/**
 * Strongly connected components, each after all that it uses (Tarjan's algorithm).
 * It keeps its own stack, as a chain may be longer than the call stack is deep.
 */
export function components(uses: Uses): string[][] {
  type Visit = { key: string; targets: string[]; next: number; index: number; low: number; open: boolean }
  const visits = new Map<string, Visit>()
  const path: Visit[] = []
  const open: Visit[] = []
  const result: string[][] = []
  const enter = (key: string) => {
    const visit = { key, targets: uses.get(key) ?? [], next: 0, index: visits.size, low: visits.size, open: true }
    visits.set(key, visit)
    path.push(visit)
    open.push(visit)
  }

  for (const root of uses.keys()) {
    if (!visits.has(root)) enter(root)
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const target = visit.targets[visit.next++]
      if (target !== undefined) {
        const seen = visits.get(target)
        if (!seen) enter(target)
        else if (seen.open) visit.low = Math.min(visit.low, seen.index)
        continue
      }
      path.pop()
      const parent = path.at(-1)
      if (parent) parent.low = Math.min(parent.low, visit.low)
      if (visit.low !== visit.index) continue
      const members = open.splice(open.lastIndexOf(visit))
      for (const member of members) member.open = false
      result.push(members.map((member) => member.key))
    }
  }
  return result
}

function usesOf(edges: readonly Pair[]): Uses {
  const uses: Uses = new Map()
  for (const { by, of } of edges) if ('resource' in of) append(uses, by, of.resource)
  return uses
}

/** Breadth first, in sorted order, so that the route is short and always the same. Empty when there is no cycle. */
export function route(members: readonly string[], uses: Uses, start = members.toSorted()[0] ?? ''): string[] {
  if (members.length === 1) return uses.get(start)?.includes(start) ? [start] : []
  const unvisited = new Set(members)
  const cameFrom = new Map<string, string | undefined>([[start, undefined]])
  unvisited.delete(start)
  for (const key of cameFrom.keys()) {
    const targets = uses.get(key) ?? []
    if (key !== start && targets.includes(start)) {
      const cycle: string[] = []
      for (let at: string | undefined = key; at !== undefined; at = cameFrom.get(at)) cycle.push(at)
      return cycle.reverse()
    }
    for (const target of targets.toSorted()) if (unvisited.delete(target)) cameFrom.set(target, key)
  }
  return []
}
