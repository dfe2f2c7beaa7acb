import { COMPILED_MARK } from '@crossweave/tracking'
import type * as ES from 'estree'
import { staticKey } from '../syntax.ts'
import { callParent } from './chains.ts'
import { type Emitter, quote } from './emitter.ts'
import { expression, isDefinition } from './expressions.ts'
import { methodOf } from './functions.ts'
import { plainKey } from './literals.ts'
import { statements } from './statements.ts'

export function classOf(e: Emitter, node: ES.Class & ES.Node): string {
  let heritage = ''
  let forwarding = ''
  if (node.superClass) {
    const parent = e.temp()
    heritage = ` extends (${parent}=${e.raw(expression(e, node.superClass))})`
    e.parents.set(node.body, parent)
    // The default constructor would hand tracked arguments to a native parent.
    if (!node.body.body.some((item) => item.type === 'MethodDefinition' && item.kind === 'constructor')) {
      const args = e.name()
      forwarding = `constructor(...${args}){${callParent(e, node, parent, args)}}`
    }
  }
  const members = node.body.body.map((item) => memberOf(e, item)).join('')
  return `class ${node.id?.name ?? ''}${heritage}{${forwarding}${members}${COMPILED_MARK}`
}

function memberOf(e: Emitter, item: ES.ClassBody['body'][number]): string {
  if (item.type === 'StaticBlock') {
    const { declarations, code } = e.inFrame({ temps: [] }, () => statements(e, item.body))
    return `static{${declarations}${code}}`
  }
  const modifier = item.static ? 'static ' : ''
  const key = item.computed ? `[${e.op(item, 'computedKey', expression(e, item.key), 'true')}]` : plainKey(item.key)
  if (item.type === 'MethodDefinition') return `${modifier}${methodOf(e, item.value, key, item.kind)}`
  const { value } = item
  if (!value) return `${modifier}${key};`
  const { declarations, code } = e.inFrame({ temps: [] }, () => expression(e, value))
  const initial = declarations === '' ? code : `(()=>{${declarations}return ${code}})()`
  if (isDefinition(value) || item.key.type === 'PrivateIdentifier') return `${modifier}${key}=${initial};`
  const name = staticKey(item.key, item.computed)
  return `${modifier}${key}=${e.op(item, 'field', 'this', name === undefined ? undefined : quote(name), initial)};`
}
