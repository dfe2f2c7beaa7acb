import type { Expression, Statement } from './syntax.ts'

export type Node = Expression | Statement

/** Calls `visit` with every expression and statement in a tree, outermost first. It goes no deeper where that gives false. */
export function walk(tree: unknown, visit: (node: Node) => unknown): void {
  if (typeof tree !== 'object' || tree === null) return
  if (isNode(tree) && visit(tree) === false) return
  for (const key in tree) if (key !== 'type') walk(tree[key as keyof typeof tree], visit)
}

/** A copy of a tree in which each node that `replace` gives another for is that one. It does not look into those. */
export function rewrite<T>(tree: T, replace: (node: Node) => Node | undefined): T {
  if (typeof tree !== 'object' || tree === null) return tree
  if (Array.isArray(tree)) return tree.map((each) => rewrite(each, replace)) as T
  const replaced = isNode(tree) && replace(tree)
  if (replaced) return replaced as T
  const copy = { ...tree }
  for (const key in copy) if (key !== 'type') copy[key] = rewrite(copy[key], replace)
  return copy
}

export function mentions(tree: unknown, name: string): boolean {
  return contains(tree, (node) => node.kind === 'name' && node.name === name)
}

export function contains(tree: unknown, test: (node: Node) => boolean): boolean {
  let found = false
  walk(tree, (node) => {
    found ||= test(node)
    return !found
  })
  return found
}

function isNode(value: object): value is Node {
  return 'kind' in value && value.kind !== 'property'
}
