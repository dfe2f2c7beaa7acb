import type * as ES from 'estree'
import { origin } from '../positions.ts'
import { startOf } from '../syntax.ts'
import { chain, keyOf, member } from './chains.ts'
import type { Emitter } from './emitter.ts'
import { expression, namedExpression, operate, shortCircuit } from './expressions.ts'
import { destructure } from './patterns.ts'

/** Something that can be assigned. `prepare` evaluates its parts once, for both reading and writing. */
interface Target {
  prepare: string
  read(): string
  write(value: string): string
}

export function assignment(e: Emitter, node: ES.AssignmentExpression): string {
  const { left, operator, right } = node
  const value = () => namedExpression(e, right, left.type === 'Identifier' ? left.name : undefined)
  if (operator === '=') return assignTo(e, left, value(), right)
  const { prepare, read, write } = targetOf(e, left, true)
  const plain = operator.slice(0, -1)
  if (/^(&&|\|\||\?\?)$/.test(plain)) return `(${prepare}${shortCircuit(e, node, plain, read(), () => write(value()))})`
  return `(${prepare}${write(operate(e, node, plain, read(), expression(e, right)))})`
}

export function update(e: Emitter, node: ES.UpdateExpression): string {
  const { prepare, read, write } = targetOf(e, node.argument, true)
  if (node.prefix) return `(${prepare}${write(operate(e, node, node.operator, read()))})`
  const before = e.temp()
  const after = write(operate(e, node, node.operator, before))
  return `(${prepare}${before}=${operate(e, node, 'numeric', read())},${after},${before})`
}

/** Assigns `value` to a variable, a member or a pattern. */
export function assignTo(e: Emitter, target: ES.Node, value: string, source?: ES.Node): string {
  if (target.type === 'Identifier' || target.type === 'MemberExpression') return targetOf(e, target, false).write(value)
  const whole = e.temp()
  const steps = destructure(e, target, whole, source).map((step) =>
    step.target ? assignTo(e, step.target, step.value) : step.value,
  )
  return `(${whole}=${value},${[...steps, whole].join()})`
}

function targetOf(e: Emitter, node: ES.Node, alsoRead: boolean): Target {
  if (node.type === 'Identifier') return variableTarget(e, node)
  if (node.type !== 'MemberExpression') return e.refuse(node, 'Invalid assignment target')
  const { property } = node
  let prepare = ''
  const once = (code: string): string => {
    if (!alsoRead) return code
    const temp = e.temp()
    prepare += `${temp}=${code},`
    return temp
  }
  const object = node.object.type === 'Super' ? 'super' : once(chain(e, node.object, 'reach'))
  const key = property.type === 'PrivateIdentifier' ? undefined : once(keyOf(e, node))
  const write = (value: string): string => {
    // Native code cannot see a private member, so it holds tracked values as a variable does.
    if (property.type === 'PrivateIdentifier')
      return `(${e.raw(object)}.#${property.name}=${e.op(node, 'assign', value)})`
    if (object === 'super') return `(super[${e.raw(key as string)}]=${e.op(node, 'release', value)})`
    const assignment = e.syntax.parentOf(node) as ES.Node
    const isUsed =
      assignment.type === 'AssignmentExpression' && e.syntax.parentOf(assignment)?.type !== 'ExpressionStatement'
    return e.op(property, isUsed ? 'setAndGet' : 'set', object, key, value, e.describe(node.object))
  }
  return { prepare, read: () => member(e, node, object, 'get', key), write }
}

function variableTarget(e: Emitter, node: ES.Identifier): Target {
  const variable = e.syntax.variableOf(node)
  if (variable !== undefined && e.imports.has(variable))
    e.refuse(node, `Cannot assign to ${node.name}, because it is an import`)
  const stored = (value: string) =>
    variable === undefined ? e.op(node, 'release', value, 'true') : e.op(node, 'assign', value)
  return {
    prepare: '',
    read: () => expression(e, node),
    write: (value) => `(${origin(startOf(node))}${node.name}=${stored(value)})`,
  }
}
