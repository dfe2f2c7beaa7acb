import type * as ES from 'estree'
import { bind, nameOf, readField, readVariable, resourceKeyOf } from './assignments.ts'
import { evaluateCall } from './calls.ts'
import { define, defineClass } from './functions.ts'
import type { Value } from './values.ts'
import { ANY, constant, either, type Frame, keyOf, madeFrom, OPAQUE, originsOf, thingValue } from './values.ts'
import type { Walk } from './walk.ts'

export function evaluate(walk: Walk, node: ES.Node, frame: Frame): Value {
  const { state } = walk
  const of = (inner: ES.Node | null | undefined) => walk.evaluate(inner, frame)
  switch (node.type) {
    case 'Literal':
      return 'regex' in node ? OPAQUE : constant(node.value)
    case 'Identifier':
      return readVariable(walk, node, frame)
    case 'ThisExpression':
      return frame.self
    case 'TemplateLiteral': {
      const parts = node.expressions.map((each) => [of(each), each] as const)
      if (parts.every(([value]) => value.constant)) {
        return constant(
          String.raw({ raw: node.quasis.map(({ value }) => value.cooked ?? '') }, ...parts.map(([v]) => keyOf(v))),
        )
      }
      return either(...parts.map(([value, each]) => state.textOf(value, each)))
    }
    case 'TaggedTemplateExpression':
      return walk.invoke(of(node.tag), OPAQUE, [OPAQUE, ...node.quasi.expressions.map(of)], node)
    case 'ObjectExpression': {
      const thing = state.create()
      for (const property of node.properties) {
        if (property.type === 'SpreadElement') state.spread(thing, of(property.argument))
        else define(walk, thing, property, frame)
      }
      return thingValue(thing)
    }
    case 'ArrayExpression': {
      const items = node.elements.map(of)
      const hasSpread = node.elements.some((each) => each?.type === 'SpreadElement')
      return hasSpread ? state.listOf(either(...items), node) : state.tupleOf(items, node)
    }
    case 'SpreadElement':
      return state.itemsOf(of(node.argument), node)
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return thingValue(state.create({ code: { node: node as ES.Function, frame } }))
    case 'ClassDeclaration':
    case 'ClassExpression':
      return defineClass(walk, node as ES.Class, frame)
    case 'MemberExpression':
      return member(walk, node, frame)
    case 'CallExpression':
    case 'NewExpression':
      return evaluateCall(walk, node, frame)
    case 'ChainExpression':
      return of(node.expression)
    case 'AwaitExpression':
      return of(node.argument)
    case 'YieldExpression': {
      const value = of(node.argument)
      // The loop that takes it runs before the generator goes on, and here it runs after.
      state.escape(value)
      frame.returned.push(node.delegate ? state.itemsOf(value, node) : value)
      return OPAQUE
    }
    case 'SequenceExpression':
      return node.expressions.map(of).at(-1) ?? OPAQUE
    case 'ConditionalExpression': {
      const test = of(node.test)
      if (test.constant) return of(test.constant.is ? node.consequent : node.alternate)
      return either(...[node.consequent, node.alternate].map((arm) => state.under(state.guardOn(test), () => of(arm))))
    }
    case 'LogicalExpression':
      return logical(walk, node.operator, of(node.left), () => of(node.right))
    case 'BinaryExpression':
      return binary(walk, node.operator, node, of(node.left), of(node.right))
    case 'UnaryExpression':
      return unary(walk, node, frame)
    case 'UpdateExpression': {
      const value = bind(walk, node.argument, state.inTurn(state.read(of(node.argument))), frame, false, node)
      // As in `port = ++counter.last`, whoever takes the value uses the change.
      return node === frame.discarded ? value : either(value, of(node.argument))
    }
    case 'AssignmentExpression': {
      const assign = (value: Value) => bind(walk, node.left, value, frame, false, node)
      const operator = node.operator.slice(0, -1)
      if (operator === '') return assign(of(node.right))
      if (['??', '||', '&&'].includes(operator))
        return logical(walk, operator, of(node.left), () => assign(of(node.right)))
      return assign(binary(walk, operator, node, of(node.left), of(node.right)))
    }
    default:
      return OPAQUE
  }
}

function member(walk: Walk, node: ES.MemberExpression, frame: Frame): Value {
  const holder = walk.evaluate(node.object, frame)
  const name = nameOf(walk, node.property, node.computed, frame)
  const key = keyOf(name)
  // Each of a list's fields counts for its length.
  if (key === 'length' && holder.things.length > 0) return walk.state.read(holder)
  const field = readField(walk, holder, key, node)
  if (holder.members.some(([root, next]) => root === 'resources' && next === undefined)) {
    if (!name.constant) walk.state.write(['resources', ANY, 'name'], walk.state.textOf(name, node.property), node)
    return field
  }
  // Without `?.`, reading through a missing field is an error of its own.
  const lacks = isInOptionalChain(node) ? [...holder.lacks, ...field.lacks] : field.lacks
  return name.constant ? { ...field, lacks } : either(field, walk.state.read(name))
}

function isInOptionalChain(node: ES.Node): boolean {
  return node.type === 'MemberExpression' && (node.optional || isInOptionalChain(node.object))
}

function logical({ state }: Walk, operator: string, left: Value, right: () => Value): Value {
  if (left.constant) {
    const { is } = left.constant
    return (operator === '??' ? is === undefined || is === null : Boolean(is) === (operator === '&&')) ? right() : left
  }
  return either(operator === '&&' ? left : { ...left, lacks: [] }, state.under(state.guardOn(left), right))
}

function binary(
  { state }: Walk,
  operator: string,
  node: Pick<ES.BinaryExpression, 'left' | 'right'> | ES.AssignmentExpression,
  left: Value,
  right: Value,
): Value {
  if (left.constant && right.constant) {
    const [a, b] = [left.constant.is, right.constant.is]
    if (operator === '===' || operator === '!==') return constant((a === b) === (operator === '==='))
    if (operator === '+' && typeof a === 'string') return constant(a + String(b))
  }
  if (operator === '+') return either(state.textOf(left, node.left), state.textOf(right, node.right))
  if (operator === 'in') return state.read(state.get(right, keyOf(left)), left)
  return madeFrom([left, right].flatMap(originsOf))
}

function unary(walk: Walk, node: ES.UnaryExpression, frame: Frame): Value {
  const { operator, argument } = node
  if (operator === 'delete' && argument.type === 'MemberExpression') {
    const holder = walk.evaluate(argument.object, frame)
    const key = keyOf(nameOf(walk, argument.property, argument.computed, frame))
    for (const parent of holder.members) {
      const resource = resourceKeyOf([...parent, key])
      if (resource !== undefined) walk.state.effects.push({ type: 'remove', key: resource })
    }
    walk.state.set(holder, key, OPAQUE, node)
    return OPAQUE
  }
  const value = walk.evaluate(argument, frame)
  if (operator === 'void') return constant(undefined)
  return operator === '!' && value.constant ? constant(!value.constant.is) : madeFrom(originsOf(value))
}
