import type { Graph, Read } from '../model.ts'

export interface Renaming {
  /** For a key that is written to. */
  written(key: string): string
  /** For a key that is read from. While a replacement is made, that is another object. */
  read(key: string): string
}

/** The graph with other keys. */
export function renameGraph(graph: Graph, { written, read }: Renaming): Graph {
  const source = <T extends Pick<Read, 'of'>>(item: T): T =>
    'resource' in item.of ? { ...item, of: { resource: read(item.of.resource) } } : item
  const pathOf = ([root, key, ...rest]: (string | number)[]) =>
    (root === 'resources' || root === 'ready') && key !== undefined ? [root, written(String(key)), ...rest] : undefined
  const renamed: Graph = {
    ...graph,
    edges: graph.edges.map((edge) => ({ ...source(edge), by: written(edge.by) })),
    held: graph.held?.map((held) => ({ ...held, resource: written(held.resource) })),
    waits: graph.waits?.map((wait) => ({ ...source(wait), ...(wait.by !== undefined && { by: written(wait.by) }) })),
    postponed: graph.postponed?.map(read),
    draft: graph.draft?.map(source),
    frozen: graph.frozen?.map((freeze) => ({ ...freeze, reads: freeze.reads.map(source) })),
    unsteady: graph.unsteady?.map(source),
    carried: graph.carried?.map(({ path, reads }) => ({ path: pathOf(path) ?? path, reads: reads.map(source) })),
    unprotected: graph.unprotected?.map(written),
  }
  return Object.fromEntries(Object.entries(renamed).filter(([, list]) => list !== undefined)) as Graph
}
