import {
  displayKeys,
  type Graph,
  groupInstances,
  type Instance,
  MARK_PREFIX,
  type Marks,
  mergeGraphs,
  OWN_PREFIX,
  readInstance,
  renameGraph,
} from '@crossweave/graph'
import { type JsonObject, LazyStruct } from '@crossweave/proto'
import { type FieldPath, metadataOf } from '@crossweave/resource'
import { sortedByKey } from './json.ts'

const RECORDS = [`${OWN_PREFIX}rotation`, `${OWN_PREFIX}awaits-usages`]

type Objects = Iterable<readonly [string, JsonObject]>

/** What people call a set of objects. Crossplane has each under the key that it was created with, `under`, for ever. */
export class Keys {
  readonly #instances: Map<string, Instance>
  readonly #names: Map<string, string>

  /** Of two objects under one key, the later counts. */
  constructor(...sets: Objects[]) {
    const objects = [...new Map(sets.flatMap((set) => [...set]))].map(
      ([under, object]) => [under, annotationsOf(object)] as const,
    )
    this.#instances = new Map(objects.map(([under, object]) => [under, readInstance(under, object)]))
    this.#names = displayKeys(objects)
  }

  /** The script's key for the object in service, and one such as `db~2` for any other. */
  nameOf(under: string): string {
    return this.#names.get(under) ?? under
  }

  /** The script's key, whichever of its objects this is. A held resource has no object to tell. */
  keyOf(under: string): string {
    return this.#instances.get(under)?.key ?? withoutSerial(under)
  }

  marksOf(under: string): Marks {
    return this.#instances.get(under)?.marks ?? {}
  }

  isGuard(under: string): boolean {
    return this.marksOf(under).guard === true
  }

  /** The objects of each of the script's keys. The first is in service. */
  groups(): Map<string, Instance[]> {
    return groupInstances([...this.#instances.values()].filter(({ marks }) => !marks.guard))
  }

  /** By name, sorted, and without guards. */
  named<T>(entries: Iterable<readonly [string, T]>): Map<string, T> {
    const shown = [...entries].filter(([under]) => !this.isGuard(under))
    return sortedByKey(shown.map(([under, value]) => [this.nameOf(under), value]))
  }

  /** Without guards. */
  names(unders: Iterable<string>): string[] {
    return [...unders].filter((under) => !this.isGuard(under)).map((under) => this.nameOf(under))
  }

  /** The graph with the script's keys. */
  graph(graph: Graph): Graph {
    const keyOf = (under: string) => this.keyOf(under)
    const renamed = renameGraph(graph, { written: keyOf, read: keyOf })
    const changes = graph.changes?.map((change) => ({ ...change, resource: keyOf(change.resource) }))
    // The old and the new object of a key may each have an edge to one source.
    const pairs = new Set(renamed.edges.map(({ by, of }) => JSON.stringify([by, of])))
    const { edges } = pairs.size < renamed.edges.length ? mergeGraphs({ edges: [] }, renamed) : renamed
    return { ...renamed, edges, ...(changes && { changes }) }
  }
}

/** The script's key in a name such as `db~2`. */
export function withoutSerial(name: string): string {
  return name.replace(/~\d+$/, '')
}

/** Whether this is the key of the Secret that `this.generate` keeps a value in. */
export function isGenerated(key: string): boolean {
  return key.startsWith('generated~')
}

/** Whether a field is one of the annotations in which the functions keep their own records. */
export function isBookkeeping({ path: [root, map, name] }: { path: FieldPath }): boolean {
  if (root !== 'metadata' || map !== 'annotations') return false
  return String(name).startsWith(MARK_PREFIX) || RECORDS.includes(String(name))
}

/** All that marks are read from, so that the rest need not be encoded. */
function annotationsOf(object: JsonObject): LazyStruct {
  const marks = Object.entries(metadataOf(object).annotations ?? {}).filter(([name]) => name.startsWith(MARK_PREFIX))
  return marks.length > 0 ? LazyStruct.from({ metadata: { annotations: Object.fromEntries(marks) } }) : UNMARKED
}

const UNMARKED = LazyStruct.from({})
