import type * as ES from 'estree'
import { origin } from '../positions.ts'
import { isFunction, startOf } from '../syntax.ts'
import { assignment, update } from './assignments.ts'
import { argumentsOf, chain, taggedTemplate } from './chains.ts'
import { classOf } from './classes.ts'
import { type Emitter, quote } from './emitter.ts'
import { functionOf } from './functions.ts'
import { arrayLiteral, objectLiteral } from './literals.ts'
import { region } from './regions.ts'

const UNARY = { '-': 'negate', '+': 'plus', '~': 'invert' }

/** Code for an expression, safe to use as an argument. Its value may be tracked. */
export function expression(e: Emitter, node: ES.Node): string {
  switch (node.type) {
    case 'Identifier': {
      const variable = e.syntax.variableOf(node)
      return `${origin(startOf(node))}${(variable && e.imports.get(variable)) ?? node.name}`
    }
    case 'Literal':
      if (node.raw === 'null' && !isCompared(e, node)) return `${e.prefix}o.NULL`
      return typeof node.value === 'string' ? quote(node.value) : (node.raw as string).replaceAll('\0', '\\x00')
    case 'ThisExpression':
      return `${origin(startOf(node))}this`
    case 'TemplateLiteral':
      return node.expressions.reduce(
        (head, part, index) => e.op(part, 'text', head, expression(e, part), cooked(node, index + 1)),
        cooked(node, 0),
      )
    case 'TaggedTemplateExpression':
      return taggedTemplate(e, node)
    case 'ArrayExpression':
      return arrayLiteral(e, node)
    case 'ObjectExpression':
      return objectLiteral(e, node)
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return `(${functionOf(e, node)})`
    case 'ClassExpression':
      return `(${classOf(e, node)})`
    case 'MemberExpression':
    case 'CallExpression':
      return chain(e, node)
    case 'ChainExpression':
      return chain(e, node.expression)
    case 'NewExpression':
      return e.op(node, 'construct', expression(e, node.callee), argumentsOf(e, node), e.describe(node.callee))
    case 'UnaryExpression':
      return unary(e, node)
    case 'BinaryExpression':
      return binary(e, node)
    case 'LogicalExpression':
      return shortCircuit(e, node, node.operator, expression(e, node.left), () => expression(e, node.right))
    case 'ConditionalExpression': {
      const test = e.op(node, 'test', expression(e, node.test), region(e, node))
      return e.op(node, 'merge', e.flow, `${test}?${expression(e, node.consequent)}:${expression(e, node.alternate)}`)
    }
    case 'AssignmentExpression':
      return assignment(e, node)
    case 'UpdateExpression':
      return update(e, node)
    case 'SequenceExpression':
      return `(${node.expressions.map((part) => expression(e, part)).join()})`
    case 'AwaitExpression':
      return awaitOf(e, node, expression(e, node.argument))
    case 'YieldExpression':
      return yieldOf(e, node)
    case 'ImportExpression':
      return `${origin(startOf(node))}${e.prefix}m.importLater(${expression(e, node.source)})`
    case 'MetaProperty':
      return node.meta.name === 'new' ? 'new.target' : `${e.prefix}m.meta`
    default:
      return e.refuse(node, `${node.type} is not supported`)
  }
}

/** As `expression`, but an anonymous function or class gets `name`, as it would on assignment. */
export function namedExpression(e: Emitter, node: ES.Node, name: string | undefined): string {
  const code = expression(e, node)
  return name !== undefined && isDefinition(node) ? `({[${quote(name)}]:${code}})[${quote(name)}]` : code
}

export function isDefinition(node: ES.Node): boolean {
  return isFunction(node) || node.type === 'ClassExpression'
}

/** `left operator right`, where `=` stands for a default value. */
export function shortCircuit(e: Emitter, node: ES.Node, operator: string, left: string, right: () => string): string {
  const value = e.temp()
  const proceeds = e.op(node, 'proceeds', quote(operator), `${value}=${left}`, region(e, node))
  return e.op(node, 'merge', e.flow, `${proceeds}?${right()}:${e.op(node, 'kept', value)}`)
}

export function operate(e: Emitter, node: ES.Node, operator: string, left: string, right?: string): string {
  return e.op(node, 'compute', quote(operator), left, right)
}

/** Elsewhere a `null` of the script's own is told from one in data, as only the former leaves a field out. */
function isCompared(e: Emitter, node: ES.Node): boolean {
  const parent = e.syntax.parentOf(node)
  return parent?.type === 'BinaryExpression' || parent?.type === 'SwitchCase' || parent?.type === 'SwitchStatement'
}

/** As an argument of an operation. */
export function isCall(node: ES.Node | null | undefined): string | undefined {
  return node?.type === 'CallExpression' ? 'true' : undefined
}

function cooked(node: ES.TemplateLiteral, index: number): string {
  return quote(node.quasis[index]?.value.cooked ?? '')
}

function unary(e: Emitter, node: ES.UnaryExpression): string {
  const { argument, operator } = node
  if (operator === 'delete') {
    const target = argument.type === 'ChainExpression' ? argument.expression : argument
    if (target.type === 'MemberExpression') return chain(e, target, 'delete')
    return target.type === 'Identifier' ? `(delete ${target.name})` : `(${expression(e, target)},true)`
  }
  const value = expression(e, argument)
  if (operator === 'void') return `(void ${value})`
  if (operator === '!') return e.op(node, 'not', value)
  if (operator === 'typeof') {
    const isGlobal = argument.type === 'Identifier' && e.syntax.variableOf(argument) === undefined
    return isGlobal ? `(typeof ${value})` : e.op(node, 'typeOf', value)
  }
  return argument.type === 'Literal' && argument.value !== null
    ? `(${operator}${value})`
    : operate(e, node, UNARY[operator], value)
}

function binary(e: Emitter, node: ES.BinaryExpression): string {
  const { left, operator, right } = node
  if (left.type === 'PrivateIdentifier') return `(#${left.name} in ${e.raw(expression(e, right))})`
  const operands = [expression(e, left), expression(e, right)] as const
  if (operator === 'in') return e.op(node, 'has', ...operands)
  if (operator === 'instanceof') return e.op(node, 'instanceOf', ...operands)
  return /^[=!]=/.test(operator)
    ? e.op(node, 'equals', quote(operator), ...operands)
    : operate(e, node, operator, ...operands)
}

function awaitOf(e: Emitter, node: ES.AwaitExpression, value: string): string {
  e.frame.awaits = true
  const operand = e.temp()
  const result = `await ${e.op(node, 'suspend', operand, e.frame.resolution, isCall(node.argument))}`
  return e.op(node, 'resume', `${operand}=${value}`, e.flow, result)
}

function yieldOf(e: Emitter, node: ES.YieldExpression): string {
  const value = node.argument ? expression(e, node.argument) : 'void 0'
  if (node.delegate) return `(yield* ${e.op(node, 'delegate', value)})`
  return e.op(node, 'yielded', e.flow, `yield ${e.op(node, 'yielding', value)}`)
}
