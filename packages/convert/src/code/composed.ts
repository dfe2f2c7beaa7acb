import type { Expression } from './syntax.ts'
import type { Node } from './walk.ts'

/** The arguments for `apiVersion` and `kind`, if a node is a call that composes a resource. */
export function composedKindOf(node: Node): [Expression | undefined, Expression | undefined] | undefined {
  if (node.kind !== 'call' || node.callee.kind !== 'member') return undefined
  if (isOwnMember(node.callee, 'resource')) return [node.args[1], node.args[2]]
  return isOwnMember(node.callee.object, 'resources') ? [node.args[0], node.args[1]] : undefined
}

/** Whether a node is `this.KEY`. */
export function isOwnMember(node: Node, key: string): boolean {
  return node.kind === 'member' && node.key === key && node.object.kind === 'name' && node.object.name === 'this'
}
