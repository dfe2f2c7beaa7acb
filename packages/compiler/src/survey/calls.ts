import { Arguments, type Values } from '@crossweave/tracking'
import type * as ES from 'estree'
import { keysOf } from './patterns.ts'
import type { Walker } from './walker.ts'

export function callOf(w: Walker, node: ES.CallExpression, isAwaited = false): Values {
  const { callee } = node
  if (node.type === 'NewExpression' || callee.type !== 'MemberExpression') {
    const callees = w.value(callee)
    const args = argumentsOf(w, node, isAwaited)
    return node.type === 'NewExpression'
      ? w.at(node).construct(callees, args)
      : w.at(node).call(callees, [undefined], args)
  }
  const receivers = w.value(callee.object)
  const { property } = callee
  if (property.type === 'PrivateIdentifier') {
    w.at(property)
    const methods = w.variables.readPrivate(receivers, property)
    const args = argumentsOf(w, node, isAwaited)
    return w.at(property).call(methods, receivers, args)
  }
  const keys = keysOf(w, property, callee.computed)
  const args = argumentsOf(w, node, isAwaited)
  return w.at(property).callMethod(receivers, keys, args)
}

function argumentsOf(w: Walker, node: ES.CallExpression, isAwaited: boolean): Arguments {
  const values = node.arguments.map((arg) => itemsOf(w, arg))
  const spread = node.arguments.findIndex(({ type }) => type === 'SpreadElement')
  return spread < 0
    ? new Arguments(values, [], isAwaited)
    : new Arguments(values.slice(0, spread), values.slice(spread).flat(), isAwaited)
}

/** What an argument or an item of a list could be. */
export function itemsOf(w: Walker, node: ES.Node): Values {
  if (node.type !== 'SpreadElement') return w.value(node)
  const source = w.value(node.argument)
  return w.at(node).items(source)
}
