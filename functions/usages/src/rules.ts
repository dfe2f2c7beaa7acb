import type { Edge, Target } from '@crossweave/graph'
import { because } from '@crossweave/graph'
import type { Settings } from './settings.ts'

/** Two broad patterns in a row give a Usage for every pair. Far fewer than this already fill a 4 MiB response. */
const MAX_EDGES = 20_000

/** Each resource uses those of the pattern before it, or of the nearest earlier one that matches anything. */
export function edgesFromRules(
  { sequences }: Settings,
  keys: readonly string[],
  named: (key: string) => string,
): Edge[] {
  const edges: Edge[] = []
  for (const [index, sequence] of sequences.entries()) {
    const stages = sequence
      .map(({ source, test }) => ({ source, keys: keys.filter((key) => test(named(key))) }))
      .filter((stage) => stage.keys.length > 0)
    for (const [i, stage] of stages.entries()) {
      const before = stages[i - 1]
      if (!before) continue
      if (edges.length + stage.keys.length * before.keys.length > MAX_EDGES) {
        throw new Error(
          `rules[${index}] pairs ${stage.keys.length} resources matching "${stage.source}" with ${before.keys.length} ` +
            `matching "${before.source}", which takes the rules past their limit of ${MAX_EDGES} Usages`,
        )
      }
      const reason = because({ kind: 'rule', later: stage.source, earlier: before.source })
      // What both patterns match belongs to the earlier stage, so `[vpc, .*]` makes no cycle.
      const earlier = new Set(stages.slice(0, i).flatMap(({ keys }) => keys))
      for (const by of stage.keys) {
        if (!earlier.has(by))
          for (const resource of before.keys) edges.push({ by, of: { resource }, fields: [], ...reason })
      }
    }
  }
  return edges
}

export const nameOf = (of: Target): string => ('resource' in of ? of.resource : `${of.kind}/${of.name}`)

export function isExcluded({ exclude }: Settings, by: string, of: Target): boolean {
  return exclude.some((pair) => (pair.by?.test(by) ?? true) && (pair.of?.test(nameOf(of)) ?? true))
}
