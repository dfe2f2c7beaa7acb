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
  const shapers: string[] = []
  const shaper = (operand: ES.Node): string => {
    const temp = e.temp()
    shapers.push(temp)
    return `${temp}=${expression(e, operand)}`
  }
  const members = node.properties.map((item) => {
    if (item.type === 'SpreadElement') return `...${e.op(item, 'spreadMembers', shaper(item.argument))}`
    const key = item.computed ? `[${e.op(item, 'computedKey', shaper(item.key))}]` : plainKey(item.key)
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
    shapers.length > 0 ? `[${shapers.join()}]` : undefined,
  )
}

/** A key that is not computed, as it can stand in an object or a class. */
export function plainKey(key: ES.Node): string {
  if (key.type === 'PrivateIdentifier') return `#${key.name}`
  return quote(key.type === 'Identifier' ? key.name : String((key as ES.Literal).value))
}

function isNeverTracked(node: ES.Node): boolean {
  return (
    node.type === 'Literal' || node.type === 'ObjectExpression' || node.type === 'ArrayExpression' || isDefinition(node)
  )
}
