import type { JsonValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { isObject } from '../json.ts'

type Leaf = string | number | boolean | null

/** A set of field paths, in which a path stands for all that is below it too. */
export class PathSet {
  #isMember = false
  readonly #children = new Map<string, PathSet>()

  static of(paths: Iterable<FieldPath>): PathSet {
    const set = new PathSet()
    for (const path of paths) set.add(path)
    return set
  }

  add(path: FieldPath): void {
    let node: PathSet = this
    for (const segment of path.map(String)) {
      const child = node.#children.get(segment) ?? new PathSet()
      node.#children.set(segment, child)
      node = child
    }
    node.#isMember = true
  }

  /** The shortest member that is `path` or lies above it. */
  above(path: FieldPath): FieldPath | undefined {
    let node: PathSet | undefined = this
    for (let depth = 0; node && depth <= path.length; depth++) {
      if (node.#isMember) return path.slice(0, depth)
      node = node.#children.get(String(path[depth]))
    }
    return undefined
  }

  covers(path: FieldPath): boolean {
    return this.above(path) !== undefined
  }

  /** Whether a member lies at, above or below `path`. */
  overlaps(path: FieldPath): boolean {
    const below = this.below(path)
    return below.#isMember || below.#children.size > 0
  }

  /** The set as seen from `path`: its members are relative to that. */
  below(path: FieldPath): PathSet {
    let node: PathSet = this
    for (const segment of path) if (!node.#isMember) node = node.#children.get(String(segment)) ?? new PathSet()
    return node
  }
}

/** Every value in `json` that is neither a list nor a map, with its path. */
export function leavesOf(json: JsonValue | undefined, path: FieldPath = []): [FieldPath, Leaf][] {
  const leaves: [FieldPath, Leaf][] = []
  const visit = (value: JsonValue | undefined, at: FieldPath) => {
    if (Array.isArray(value)) for (const [index, item] of value.entries()) visit(item, [...at, index])
    else if (isObject(value)) for (const key of Object.keys(value)) visit(value[key], [...at, key])
    else if (value !== undefined) leaves.push([at, value])
  }
  visit(json, path)
  return leaves
}
