import { ANY, Arguments, type Values } from '@crossweave/tracking'
import type * as ES from 'estree'
import { isFunction } from '../syntax.ts'
import { callOf, itemsOf } from './calls.ts'
import { keysOf } from './patterns.ts'
import type { Walker } from './walker.ts'

const FORMS: Record<string, string> = {
  ClassExpression: 'a class expression',
  ImportExpression: 'import()',
  MetaProperty: 'new.target or import.meta',
  Super: 'super',
  TaggedTemplateExpression: 'a tagged template',
  YieldExpression: 'yield',
}
/** Operators that run none of the script's code to convert their operands. */
const ONLY_TESTS = /^(===|!==|instanceof|!|typeof|void)$/

/** All that an expression could evaluate to. The survey is told of all that it could do on the way. */
export function evaluate(w: Walker, node: ES.Node): Values {
  switch (node.type) {
    case 'Literal':
      return ['regex' in node ? w.at(node).data() : node.value]
    case 'Identifier':
      return variableOf(w, node)
    case 'ThisExpression':
      return w.frame.self()
    case 'TemplateLiteral':
      return node.expressions.reduce<Values>(
        (head, part, index) => {
          const text = w.survey.texts.add(head, textOf(w, part), true)
          return w.survey.texts.add(text, [node.quasis[index + 1]?.value.cooked], true)
        },
        [node.quasis[0]?.value.cooked],
      )
    case 'ArrayExpression':
      return listOf(w, node)
    case 'ObjectExpression':
      return objectOf(w, node)
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return [w.closure(node)]
    case 'MemberExpression':
      return memberOf(w, node)
    case 'CallExpression':
    case 'NewExpression':
      return callOf(w, node)
    case 'ChainExpression':
      return [undefined, ...w.value(node.expression)]
    case 'AwaitExpression': {
      const { argument } = node
      const values = argument.type === 'CallExpression' ? callOf(w, argument, true) : w.value(argument)
      return w.at(node).await(values)
    }
    case 'UnaryExpression':
      if (node.operator === 'delete') w.bind(withoutChain(node.argument), [], false)
      else operate(w, node.operator, node.argument)
      return [node.operator === 'void' ? undefined : ANY]
    case 'BinaryExpression':
      if (node.operator === '+') return w.survey.texts.add(textOf(w, node.left), textOf(w, node.right), false)
      return operate(w, node.operator, node.left, node.right)
    case 'LogicalExpression':
      return [...withoutNothing(node.operator, w.value(node.left)), ...w.value(node.right)]
    case 'ConditionalExpression':
      w.value(node.test)
      return [...w.value(node.consequent), ...w.value(node.alternate)]
    case 'SequenceExpression':
      return node.expressions.map((part) => w.value(part)).at(-1) ?? []
    case 'UpdateExpression':
      w.bind(node.argument, operate(w, node.operator, node.argument), false)
      return [ANY]
    case 'AssignmentExpression':
      return assign(w, node)
    default:
      return w.at(node).refuseForm(FORMS[node.type] ?? node.type)
  }
}

function variableOf(w: Walker, node: ES.Identifier): Values {
  const variable = w.syntax.variableOf(node)
  w.at(node)
  if (variable === undefined) return w.variables.readGlobal(node.name)
  for (const { type, node: declaration } of variable.defs) {
    const isHoisted = type === 'FunctionName' && isFunction(declaration) && !w.variables.exists(variable)
    if (isHoisted) w.variables.declare(variable, [w.closure(declaration)])
  }
  return w.variables.read(variable)
}

function memberOf(w: Walker, { object, property, computed }: ES.MemberExpression): Values {
  const objects = w.value(object)
  const keys = property.type === 'PrivateIdentifier' ? [] : keysOf(w, property, computed)
  const survey = w.at(property)
  return property.type === 'PrivateIdentifier' ? w.variables.readPrivate(objects, property) : survey.get(objects, keys)
}

function listOf(w: Walker, node: ES.ArrayExpression): Values {
  const items = node.elements.map((item) => (item === null ? [undefined] : itemsOf(w, item)))
  if (node.elements.some((item) => item?.type === 'SpreadElement')) return [w.at(node).list(items.flat())]
  const tuple = w.at(node).made('tuple')
  for (const [index, values] of items.entries()) tuple.set(String(index), values)
  return [tuple]
}

function objectOf(w: Walker, node: ES.ObjectExpression): Values {
  const object = [w.at(node).made('object')]
  for (const item of node.properties) {
    if (item.type === 'SpreadElement') {
      const source = w.value(item.argument)
      w.at(item).copyMembers(source, object)
    } else if (item.kind === 'init') {
      const [keys, values] = [keysOf(w, item.key, item.computed), w.value(item.value)]
      w.at(item).set(object, keys, values)
    } else {
      w.at(item).refuseForm('a getter or setter in a new object')
    }
  }
  return object
}

function assign(w: Walker, { left, operator, right }: ES.AssignmentExpression): Values {
  const isLogical = /^(&&|\|\||\?\?)=$/.test(operator)
  let values: Values
  if (operator === '=' || isLogical) values = w.value(right)
  else if (operator === '+=') values = w.survey.texts.add(textOf(w, left), textOf(w, right), false)
  else values = operate(w, operator, left, right)
  w.bind(left, values, false)
  // An output holds a copy, and that is what the assignment gives.
  const isReadBack = isLogical || (left.type === 'MemberExpression' && operator === '=')
  return isReadBack && w.syntax.parentOf(w.syntax.parentOf(left) as ES.Node)?.type !== 'ExpressionStatement'
    ? [...values, ...w.value(left)]
    : values
}

function operate(w: Walker, operator: string, ...operands: ES.Node[]): Values {
  const comparesWithNull =
    /^[=!]=$/.test(operator) && operands.some((operand) => 'value' in operand && operand.value === null)
  let left: Values = []
  operands.forEach((operand, index) => {
    const values = operand.type === 'PrivateIdentifier' ? [] : w.value(operand)
    const isTested = ONLY_TESTS.test(operator) || comparesWithNull || (operator === 'in' && index === 1)
    if (!isTested) w.at(operand).look(values)
    if (operator === 'instanceof' && index === 1) {
      const survey = w.at(operand)
      survey.callMethod(values, [Symbol.hasInstance], new Arguments([left]))
    }
    left = values
  })
  return [ANY]
}

/** An operand that is made into text. Text that keeps growing is cut down to its literal parts. */
function textOf(w: Walker, node: ES.Node): Values {
  const values = w.value(node)
  w.at(node).look(values)
  const isSpelled = node.type === 'Literal' || node.type === 'TemplateLiteral' || node.type === 'BinaryExpression'
  return w.survey.isExact || isSpelled ? values : [ANY]
}

function withoutNothing(operator: string, values: Values): Values {
  return operator === '&&' ? values : values.filter((value) => value !== undefined && value !== null)
}

function withoutChain(node: ES.Node): ES.Node {
  return node.type === 'ChainExpression' ? node.expression : node
}
