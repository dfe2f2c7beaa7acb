// Kubernetes compares and joins sets and lists with keys whatever their order, if they are on the left of the operator.
// The library lets no operator be replaced, so a rule that may meet such a list calls functions in their place.
import { type ASTNode, type Environment, serialize } from '@marcbachmann/cel-js'
import type { Schema } from '../schema.ts'

const keysOfLists = new WeakMap<unknown[], readonly string[]>()

/** Marks a list as a set, or as one with these keys. */
export function unordered(list: unknown[], keys: readonly string[]): unknown[] {
  keysOfLists.set(list, keys)
  return list
}

export function hasUnordered({ uniqueBy, items, rest, properties }: Schema): boolean {
  return uniqueBy !== undefined || [items, rest, ...(properties?.values() ?? [])].some((is) => is && hasUnordered(is))
}

/** The text of a rule with calls for its `==`, `!=` and `+`. */
export function withUnorderedOperators(ast: ASTNode): string {
  const rewrite = (node: unknown): unknown => {
    if (Array.isArray(node)) return node.map(rewrite)
    const { op, args } = (node ?? {}) as { op?: string; args?: unknown }
    if (op === undefined || op === 'value') return node
    const name = OPERATORS.get(op)
    return name ? { op: 'call', args: [name, rewrite(args)] } : { op, args: rewrite(args) }
  }
  return serialize(rewrite(ast) as ASTNode)
}

const OPERATORS = new Map([
  ['==', 'k8s_equal'],
  ['!=', 'k8s_differ'],
  ['+', 'k8s_plus'],
])

export function addUnorderedOperators(environment: Environment): void {
  // An environment takes nothing more once it has parsed, so these wait until they are called.
  const own = (operator: string, self: unknown, oldSelf: unknown): unknown =>
    environment.evaluate(`self ${operator} oldSelf`, { self, oldSelf })

  function isEqual(a: unknown, b: unknown): boolean {
    if (a instanceof Map && b instanceof Map)
      return a.size === b.size && [...a].every(([key, value]) => b.has(key) && isEqual(value, b.get(key)))
    if (!Array.isArray(a) || !Array.isArray(b)) return a === b || own('==', a, b) === true
    if (a.length !== b.length) return false
    return b.every((item, at) => (keysOfLists.has(a) ? a.some((each) => isEqual(each, item)) : isEqual(a[at], item)))
  }

  function plus(a: unknown, b: unknown): unknown {
    const keys = Array.isArray(a) && keysOfLists.get(a)
    if (!keys || !Array.isArray(b)) return own('+', a, b)
    const idOf = (item: unknown) => (keys.length > 0 && item instanceof Map ? keys.map((key) => item.get(key)) : item)
    const joined = [...a]
    for (const item of b) {
      const at = joined.findIndex((each) => isEqual(idOf(each), idOf(item)))
      joined[at < 0 ? joined.length : at] = item
    }
    return unordered(joined, keys)
  }

  environment
    .registerFunction('k8s_equal(dyn, dyn): bool', isEqual)
    .registerFunction('k8s_differ(dyn, dyn): bool', (a: unknown, b: unknown) => !isEqual(a, b))
    .registerFunction('k8s_plus(dyn, dyn): dyn', plus)
}
