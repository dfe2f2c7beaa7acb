import type * as ES from 'estree'
import { staticKey } from '../syntax.ts'
import { type Emitter, quote } from './emitter.ts'
import { expression, isDefinition } from './expressions.ts'
import { methodOf } from './functions.ts'

export function arrayLiteral(e: Emitter, node: ES.ArrayExpression): string {
  const items = node.elements.map((item) => {
    if (item?.type !== 'SpreadElement') return item === null ? ',' : `${expression(e, item)},`
    return `...${e.op(item, 'spread', expression(e, item.argument), e.describe(item.argument))},`
  })
  const literal = `[${items.join('')}]`
  return node.elements.every((item) => item === null || isNeverTracked(item)) ? literal : e.op(node, 'array', literal)
}

export function objectLiteral(e: Emitter, node: ES.ObjectExpression): string {
  const spreads: string[] = []
  const keys: string[] = []
  const keep = (temps: string[], operand: ES.Node): string => {
    const temp = e.temp()
    temps.push(temp)
    return `${temp}=${expression(e, operand)}`
  }
  const members = node.properties.map((item) => {
    if (item.type === 'SpreadElement') return `...${e.op(item, 'spreadMembers', keep(spreads, item.argument))}`
    const key = item.computed ? `[${e.op(item, 'computedKey', keep(keys, item.key))}]` : plainKey(item.key)
    if (item.method || item.kind !== 'init') return methodOf(e, item.value as ES.FunctionExpression, key, item.kind)
    const value = expression(e, item.value)
    if (item.computed || staticKey(item.key, false) !== '__proto__') return `${key}:${value}`
    return item.shorthand ? `["__proto__"]:${value}` : `__proto__:${e.raw(value)}`
  })
  const literal = `({${members.join()}})`
  if (node.properties.every((item) => item.type === 'Property' && !item.computed && isNeverTracked(item.value)))
    return literal
  const hasAccessors = node.properties.some((item) => item.type === 'Property' && item.kind !== 'init')
  return e.op(
    node,
    'object',
    literal,
    hasAccessors ? 'true' : undefined,
    ...[spreads, keys, spreads.length > 0 ? finalKeys(node) : []].map((temps) =>
      temps.length > 0 ? `[${temps.join()}]` : undefined,
    ),
  )
}

/** A key that is not computed, as it can stand in an object or a class. */
export function plainKey(key: ES.Node): string {
  if (key.type === 'PrivateIdentifier') return `#${key.name}`
  return quote(key.type === 'Identifier' ? key.name : String((key as ES.Literal).value))
}

function isNeverTracked(node: ES.Node): boolean {
  if (node.type === 'Literal') return node.raw !== 'null'
  return node.type === 'ObjectExpression' || node.type === 'ArrayExpression' || isDefinition(node)
}

/** The keys that are spelled out after the last spread, so that nothing can override them. */
function finalKeys({ properties }: ES.ObjectExpression): string[] {
  const after = properties.slice(properties.findLastIndex(({ type }) => type === 'SpreadElement') + 1) as ES.Property[]
  return after.flatMap(({ key, computed }) => staticKey(key, computed) ?? []).map(quote)
}
