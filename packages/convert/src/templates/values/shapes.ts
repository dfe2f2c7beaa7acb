// Recognises the expressions that other parts of the conversion have made.
import { call, helper, typeOf } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { ANY, type Type } from '../../code/types.ts'
import { walk } from '../../code/walk.ts'

export function sprig(name: string, args: readonly Expression[], type: Type = ANY): Expression {
  return call(helper('Sprig', name), args, type)
}

/** The arguments, if this is a call of the helper, such as `Sprig.toYaml`. */
export function argumentsOf(value: Expression, callee: string): readonly Expression[] | undefined {
  return value.kind === 'call' && pathOf(value.callee) === callee ? value.args : undefined
}

/** A variable and the fields that are read of it, as text that tells one such read from another. */
export function pathOf(value: Expression): string | undefined {
  if (value.kind === 'name') return value.name
  if (value.kind === 'as') return pathOf(value.value)
  if (value.kind !== 'member') return undefined
  const parent = pathOf(value.object)
  const key = typeof value.key === 'object' ? keyOf(value.key) : step(value.key)
  return parent && key && parent + key
}

export function step(key: string | number): string {
  return /^[\w-]+$/.test(String(key)) ? `.${key}` : `[${JSON.stringify(key)}]`
}

function keyOf(key: Expression): string {
  return `[${pathOf(key) ?? JSON.stringify(key, (name, value) => (name === 'type' ? undefined : value))}]`
}

/** Whether `path` is `parent`, or a field of it at any depth. */
export function isWithin(path: string, parent: string): boolean {
  return path.startsWith(parent) && /^(?:$|[.[])/.test(path.slice(parent.length, parent.length + 1))
}

/** The text of a literal, or of a constant that holds one. */
export function textOf(value: Expression): string | undefined {
  const text = value.kind === 'literal' ? value.value : value.kind === 'name' ? CONSTANTS.get(typeOf(value)) : undefined
  return typeof text === 'string' ? text : undefined
}

const CONSTANTS = new WeakMap<Type, string>()

/** The type of a constant that holds this text. */
export function constantType(type: Type, text: string): Type {
  const own = { ...type }
  CONSTANTS.set(own, text)
  return own
}

export function numberOf(value: Expression | undefined): number | undefined {
  return value?.kind === 'literal' && typeof value.value === 'number' ? value.value : undefined
}

export function isEmptyLiteral(value: Expression): boolean {
  if (value.kind === 'literal') return !value.value
  return (value.kind === 'array' && !value.items.length) || (value.kind === 'object' && !value.members.length)
}

/** `x`, if this is `x ?? {}`, `x || ''` or the like. */
export function beforeEmptyFallback(value: Expression): Expression | undefined {
  const isChoice = value.kind === 'binary' && (value.operator === '??' || value.operator === '||')
  return isChoice && isEmptyLiteral(value.right) ? value.left : undefined
}

/** A read with no `?.`, which can be assigned to. */
export function unguarded(value: Expression): Expression {
  return value.kind === 'member' ? { ...value, object: unguarded(value.object), optional: false } : value
}

export function some(tree: unknown, test: (node: Expression) => unknown): boolean {
  let found = false
  walk(tree, (node) => {
    found ||= Boolean(test(node as Expression))
    return !found
  })
  return found
}

/** The variables that statements assign to, or whose contents they change. */
export function changedBy(tree: unknown): Set<string> {
  const changed = new Set<string>()
  walk(tree, (node) => {
    const target =
      node.kind === 'assign'
        ? node.target
        : node.kind === 'unary' && node.operator === 'delete'
          ? node.operand
          : node.kind === 'call'
            ? argumentsOf(node, 'Object.assign')?.[0]
            : undefined
    if (!target) return
    // Any variable may be another name for the map that is changed.
    changed.add(node.kind === 'assign' && target.kind === 'name' ? target.name : ANY_MAP)
  })
  return changed
}

const ANY_MAP = '*'

export function dependsOn(tree: unknown, changed: ReadonlySet<string>): boolean {
  if (changed.size === 0) return false
  return some(tree, (node) => node.kind === 'name' && !node.from && (changed.has(node.name) || changed.has(ANY_MAP)))
}
