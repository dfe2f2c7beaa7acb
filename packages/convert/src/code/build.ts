// Makes expressions and statements, with their types where those follow.
import type { JsonValue } from '@crossweave/proto'
import type {
  Annotation,
  BinaryOperator,
  Expression,
  Key,
  Member,
  Parameter,
  Pattern,
  Primitive,
  Statement,
} from './syntax.ts'
import { ANY, BOOLEAN, fieldType, INTEGER, listType, mayBeNullish, NUMBER, OBJECT, STRING, type Type } from './types.ts'

export const RUNTIME = '@crossweave/composite'
export const THIS: Expression = { kind: 'name', name: 'this' }
export const UNDEFINED: Expression = { kind: 'literal', value: undefined }
export const BLANK: Statement = { kind: 'blank' }

export function typeOf(expression: Expression): Type {
  return expression.type ?? ANY
}

export function typed(expression: Expression, type: Type): Expression {
  return { ...expression, type }
}

export function commented<T extends Expression | Statement>(node: T, comments: readonly string[]): T {
  return comments.length > 0 ? { ...node, comments: [...comments, ...(node.comments ?? [])] } : node
}

export function literal(value: Primitive): Expression {
  const number = Number.isInteger(value) ? INTEGER : NUMBER
  const type = { string: STRING, boolean: BOOLEAN, number }[typeof value as string] ?? ANY
  return { kind: 'literal', value, type }
}

/** JSON as a literal. A null is `Null`, as a plain one would leave its field out. */
export function data(value: JsonValue): Expression {
  if (value === null) return helper('Null')
  if (Array.isArray(value)) return array(value.map(data))
  return typeof value === 'object'
    ? object(Object.entries(value).map(([key, each]) => property(key, data(each))))
    : literal(value)
}

/** A variable or a global. The printer refuses anything but an identifier: take one from `Names`. */
export function name(identifier: string, type: Type = ANY): Expression {
  return { kind: 'name', name: identifier, type }
}

/** An export of the runtime, or a member of one: `helper('Base64', 'encode')`. */
export function helper(exported: string, ...members: string[]): Expression {
  return path({ kind: 'name', name: exported, from: RUNTIME }, ...members)
}

/** `object.a.b`, with no `?.` and no type: for the API, for methods, and for what is written to. */
export function path(object: Expression, ...keys: Key[]): Expression {
  return keys.reduce<Expression>((parent, key) => ({ kind: 'member', object: parent, key: plainKey(key) }), object)
}

/** Reads data, with `?.` after whatever may be missing. */
export function field(object: Expression, ...keys: Key[]): Expression {
  return keys.map(plainKey).reduce<Expression>((parent, key) => {
    const type = fieldType(typeOf(parent), typeof key === 'object' ? undefined : key)
    return { kind: 'member', object: parent, key, optional: needsGuard(parent), type }
  }, object)
}

export function call(callee: Expression, args: readonly Expression[] = [], type: Type = ANY): Expression {
  return { kind: 'call', callee, args, type }
}

/** `object.method(...args)`, with `?.` if the object may be missing. The result then may be too. */
export function method(
  object: Expression,
  key: string,
  args: readonly Expression[] = [],
  type: Type = ANY,
): Expression {
  const optional = object.type !== undefined && needsGuard(object)
  return call({ kind: 'member', object, key, optional }, args, derived(type, object, optional))
}

/** Text, joined. Parts that are literal text or templates themselves are taken in. */
export function template(...given: (string | Expression)[]): Expression {
  const parts: (string | Expression)[] = []
  const add = (part: string | Expression): void => {
    if (typeof part !== 'string') {
      if (part.kind === 'template') part.parts.forEach(add)
      else if (part.kind === 'literal' && typeof part.value === 'string') add(part.value)
      else parts.push(part)
    } else if (typeof parts.at(-1) === 'string') parts.push(`${parts.pop()}${part}`)
    else if (part) parts.push(part)
  }
  given.forEach(add)
  const [only = ''] = parts
  if (parts.length > 1) return { kind: 'template', parts, type: STRING }
  if (typeof only === 'string') return literal(only)
  const type = typeOf(only)
  return type.schema.type === 'string' && !mayBeNullish(type) ? only : call(name('String'), [only], STRING)
}

export function array(items: readonly Expression[]): Expression {
  return { kind: 'array', items, type: listType() }
}

export function object(members: readonly Member[]): Expression {
  return { kind: 'object', members, type: OBJECT }
}

export function property(key: Key, value: Expression): Member {
  return { kind: 'property', key: plainKey(key), value }
}

export function spread(value: Expression): Member & Expression {
  return { kind: 'spread', value }
}

const OPPOSITES: Partial<Record<BinaryOperator, BinaryOperator>> = {
  '===': '!==',
  '!==': '===',
  '==': '!=',
  '!=': '==',
}

export function not(operand: Expression): Expression {
  if (operand.kind === 'literal') return literal(!operand.value)
  if (operand.kind === 'unary' && operand.operator === '!' && isBoolean(operand.operand)) return operand.operand
  const opposite = operand.kind === 'binary' && OPPOSITES[operand.operator]
  return opposite ? { ...operand, operator: opposite } : { kind: 'unary', operator: '!', operand, type: BOOLEAN }
}

export function binary(left: Expression, operator: BinaryOperator, right: Expression): Expression {
  const [a, b] = [typeOf(left), typeOf(right)]
  const isChoice = operator === '??' || operator === '||'
  const type = isChoice
    ? { ...either(a, b), optional: b.optional }
    : '&& + - * / %'.includes(operator)
      ? either(a, b)
      : BOOLEAN
  return { kind: 'binary', operator, left, right, type: operator === '/' ? NUMBER : type }
}

export function conditional(test: Expression, whenTrue: Expression, whenFalse: Expression): Expression {
  return { kind: 'conditional', test, whenTrue, whenFalse, type: either(typeOf(whenTrue), typeOf(whenFalse)) }
}

export function arrow(
  parameters: readonly (string | Parameter)[],
  body: Expression | readonly Statement[],
): Expression {
  return {
    kind: 'arrow',
    parameters: parameters.map((each) => (typeof each === 'string' ? { pattern: each } : each)),
    body,
  }
}

export function constant(pattern: Pattern, value: Expression, annotation?: Annotation): Statement {
  return { kind: 'const', pattern, value, annotation }
}

export function assign(target: Expression, value: Expression): Statement {
  return { kind: 'assign', target, operator: '=', value }
}

export function run(value: Expression): Statement {
  return { kind: 'expression', value }
}

export function when(test: Expression, body: readonly Statement[], otherwise?: readonly Statement[]): Statement {
  return { kind: 'if', test, body, otherwise }
}

export function comment(comments: readonly string[]): Statement {
  return { kind: 'comment', comments }
}

/** A top-level field of the XR: `this.spec`, or `this.observed.status`. */
export function xrField(xr: Type, key: string): Expression {
  const owner = ['apiVersion', 'kind', 'metadata', 'spec'].includes(key) ? THIS : path(THIS, 'observed')
  return typed(path(owner, key), fieldType(xr, key))
}

function plainKey(key: Key): Key {
  const isPlain = typeof key === 'object' && key.kind === 'literal' && ['string', 'number'].includes(typeof key.value)
  return isPlain ? (key.value as string | number) : key
}

function needsGuard(object: Expression): boolean {
  const type = typeOf(object)
  if (type.observed) return false
  // In `a?.b.c`, a missing `a` already ends the chain.
  if (object.kind !== 'member' || typeof object.key === 'object' || !object.object.type) return mayBeNullish(type)
  const { schema } = object.object.type
  return (
    mayBeNullish(type) &&
    mayBeNullish(fieldType({ schema: { ...schema, nullable: false }, optional: false }, object.key))
  )
}

function derived(type: Type, from: Expression, optional: boolean): Type {
  const isShortened = from.type !== undefined && !from.type.observed && mayBeNullish(from.type)
  return { ...type, optional: type.optional || optional || isShortened, ...(from.type?.observed && { observed: true }) }
}

function isBoolean(expression: Expression): boolean {
  return typeOf(expression).schema.type === 'boolean' && !mayBeNullish(typeOf(expression))
}

function either(a: Type, b: Type): Type {
  const kinds = new Set([a.schema.type, b.schema.type])
  const isNumber = kinds.has('integer') && kinds.has('number')
  const schema = a.schema === b.schema ? a.schema : isNumber ? NUMBER.schema : kinds.size === 1 ? loosened(a) : {}
  return { schema, optional: a.optional || b.optional }
}

function loosened({ schema: { type } }: Type): Type['schema'] {
  return type === 'object' ? OBJECT.schema : type === 'array' ? listType().schema : { type }
}
