// Reads of composed resources, and values that differ from one pass to the next.
import { path, THIS } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { walk } from '../../code/walk.ts'
import { isWithin, pathOf, some } from './shapes.ts'

const RESOURCES = path(THIS, 'resources')
const VOLATILE = /^Sprig\.(?:rand|uuidv4|now|ago|shuffle|genPrivateKey|encryptAES|bcrypt|htpasswd)/

/** The variables that hold what is random, or the time. */
const VOLATILE_NAMES = new WeakSet<Expression>()

export function resourceAt(key: Expression): Expression {
  return path(RESOURCES, key)
}

export interface Read {
  expression: Expression
  /** `this.resources.KEY` */
  resource: Expression
  /** What follows that, such as `.status.atProvider.id`. */
  field: string
}

export function asRead(expression: Expression): Read | undefined {
  let resource = expression
  while (resource.kind === 'member' && pathOf(resource.object) !== 'this.resources') resource = resource.object
  if (resource.kind !== 'member') return undefined
  return { expression, resource, field: (pathOf(expression) ?? '').slice(pathOf(resource)?.length) }
}

/** The reads that hold back whatever this is written to, as no test stands before them. */
export function directReads(tree: unknown): Read[] {
  const reads: Read[] = []
  walk(tree, (node) => {
    if (['conditional', 'arrow', 'if', 'for', 'count', 'block'].includes(node.kind)) return false
    if (node.kind === 'binary' && !'+-*/%'.includes(node.operator)) return false
    if (node.kind === 'call' && ['known', 'Boolean'].includes(pathOf(node.callee) ?? '')) return false
    if (node.kind === 'unary' && node.operator === '!') return false
    const read = node.kind === 'member' && asRead(node)
    if (read) reads.push(read)
    return !read
  })
  return reads
}

export function readsLiveState(tree: unknown): boolean {
  return some(tree, (node) => {
    const read = node.kind === 'member' ? (pathOf(node) ?? '') : ''
    return (
      ['this.resources', 'this.requireds', 'this.request.observed', 'this.observed.status'].some((root) =>
        isWithin(read, root),
      ) ||
      (node.kind === 'name' && (node.type?.observed || LIVE_NAMES.has(node)))
    )
  })
}

const LIVE_NAMES = new WeakSet<Expression>()

/** Lets a variable stand for its value in `readsLiveState` and `isVolatile`. */
export function inherit(variable: Expression, value: Expression): void {
  if (isVolatile(value)) VOLATILE_NAMES.add(variable)
  if (readsLiveState(value)) LIVE_NAMES.add(variable)
}

export function isVolatile(tree: unknown): boolean {
  return volatileParts(tree).length > 0
}

/** The calls and variables that differ on every pass. What is only the fallback for a live value does not. */
export function volatileParts(tree: unknown): Expression[] {
  const parts: Expression[] = []
  walk(tree, (node) => {
    const first = node.kind === 'conditional' ? node.test : node.kind === 'binary' ? node.left : undefined
    if (first && !(node.kind === 'binary' && !'??||'.includes(node.operator)) && readsLiveState(first)) return false
    const isCall = node.kind === 'call' && VOLATILE.test(pathOf(node.callee) ?? '')
    if (isCall || (node.kind === 'name' && VOLATILE_NAMES.has(node))) parts.push(node as Expression)
    return true
  })
  return parts
}
