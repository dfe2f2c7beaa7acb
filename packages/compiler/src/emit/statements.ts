import type * as ES from 'estree'
import { origin } from '../positions.ts'
import { isFunction, isLoop, startOf } from '../syntax.ts'
import { classOf } from './classes.ts'
import type { Emitter } from './emitter.ts'
import { expression, isCall, isDefinition } from './expressions.ts'
import { functionOf } from './functions.ts'
import { loop } from './loops.ts'
import { declarators } from './patterns.ts'
import { region } from './regions.ts'

export function statements(e: Emitter, nodes: readonly ES.Node[]): string {
  return nodes.map((node) => ('directive' in node ? '' : statement(e, node))).join('')
}

export function directivesOf(nodes: readonly ES.Node[]): string {
  return nodes.some((node) => 'directive' in node && node.directive === 'use strict') ? '"use strict";' : ''
}

export function statement(e: Emitter, node: ES.Node, labels = ''): string {
  if (isLoop(node)) return branching(e, node, () => loop(e, node, labels))
  if (node.type === 'LabeledStatement') {
    const all = `${labels}${node.label.name}:`
    if (isLoop(node.body) || node.body.type === 'LabeledStatement') return statement(e, node.body, all)
    return branching(e, node, () => `${all}{${statement(e, node.body)}}`)
  }
  switch (node.type) {
    case 'ExpressionStatement':
      return `${origin(startOf(node))}(${expression(e, node.expression)});`
    case 'VariableDeclaration':
      return `${declaration(e, node)};`
    case 'FunctionDeclaration':
      return functionOf(e, node)
    case 'ClassDeclaration':
      return classOf(e, node)
    case 'BlockStatement':
      return `{${statements(e, node.body)}}`
    case 'EmptyStatement':
    case 'DebuggerStatement':
      return ';'
    case 'ReturnStatement':
      return returnOf(e, node, node.argument ? expression(e, node.argument) : 'void 0')
    case 'ThrowStatement':
      return `throw ${e.op(node, 'raise', expression(e, node.argument), region(e, node))};`
    case 'BreakStatement':
      return `break ${node.label?.name ?? ''};`
    case 'ContinueStatement':
      return `continue ${node.label?.name ?? ''};`
    case 'IfStatement':
      return branching(e, node, () => ifOf(e, node))
    case 'SwitchStatement':
      return branching(e, node, () => switchOf(e, node))
    case 'TryStatement':
      return branching(e, node, () => tryOf(e, node))
    default:
      return e.refuse(node, node.type === 'WithStatement' ? '"with" is not supported' : `${node.type} is not supported`)
  }
}

export function declaration(e: Emitter, node: ES.VariableDeclaration): string {
  const parts = node.declarations.map(({ id, init }) => {
    if (id.type === 'Identifier' && (!init || isDefinition(init)))
      return init ? `${id.name}=${expression(e, init)}` : id.name
    return declarators(e, node.kind, id, expression(e, init as ES.Node), init as ES.Node)
  })
  return `${node.kind} ${parts.join()}`
}

export function returnOf(e: Emitter, node: ES.Node, value: string): string {
  const { resolution, entry, constructs } = e.frame
  if (resolution !== undefined)
    return `return ${e.op(node, 'returnAsync', resolution, value, isCall(node.type === 'ReturnStatement' ? node.argument : node))};`
  return `return ${e.op(node, 'leave', value, entry, constructs ? 'new.target' : undefined)};`
}

/** The tests inside a statement bear on what runs until its end or, if it can be left, until the end of what is skipped. */
function branching(e: Emitter, node: ES.Node, generate: () => string): string {
  if (e.jumps.canLeave(node)) return `{${generate()}}`
  const outer = e.name()
  return `{const ${outer}=${e.flow};${generate()}${e.restore(outer)}}`
}

function ifOf(e: Emitter, node: ES.IfStatement): string {
  const test = e.op(node, 'test', expression(e, node.test), region(e, node))
  return `if(${test}){${statement(e, node.consequent)}}${node.alternate ? `else{${statement(e, node.alternate)}}` : ''}`
}

function switchOf(e: Emitter, node: ES.SwitchStatement): string {
  const survey = region(e, node)
  const shared = survey && e.name()
  const subject = (value: ES.Node) =>
    value.type === 'Literal' ? expression(e, value) : e.op(value, 'subject', expression(e, value), shared)
  const cases = node.cases.map(
    ({ test, consequent }) => `${test ? `case ${subject(test)}` : 'default'}:${statements(e, consequent)}`,
  )
  return `${survey ? `const ${shared}=${survey};` : ''}switch(${subject(node.discriminant)}){${cases.join('')}}`
}

function tryOf(e: Emitter, node: ES.TryStatement): string {
  const { block, handler, finalizer } = node
  const ending = () => (finalizer ? finallyOf(e, node, finalizer) : '')
  if (!handler) return `try${statement(e, block)}${ending()}`
  const { param, body } = handler
  // A clause that only throws again is no alternative to the block.
  const attempt = body.body.length === 1 && body.body[0]?.type === 'ThrowStatement' ? undefined : e.name()
  const code =
    attempt === undefined
      ? `try${statement(e, block)}`
      : `const ${attempt}=${e.op(node, 'attempt', region(e, node))};try{try${statement(e, block)}finally{${e.op(node, 'attempted', attempt)}}}`
  const error = param?.type === 'Identifier' ? param.name : e.name()
  const bind = param && param.type !== 'Identifier' ? `let ${declarators(e, 'let', param, error)};` : ''
  return `${code}catch(${error}){${error}=${e.op(handler, 'caught', error, attempt)};${bind}${statement(e, body)}}${ending()}`
}

/** A result that is on its way out has no variable to mark, so a guess that could overturn it freezes the pass. */
function finallyOf(e: Emitter, node: ES.TryStatement, finalizer: ES.BlockStatement): string {
  const code = statement(e, finalizer)
  const around = [...e.syntax.ancestorsOf(node)]
  const inFunction = around.slice(0, around.findIndex(isFunction))
  const mayOverturn =
    e.jumps.canLeave(finalizer) || inFunction.some((outer) => outer.type === 'TryStatement' && outer.handler)
  const hasJump = [node.block, node.handler].some((part) => part && e.jumps.canLeave(part))
  if (!hasJump || !mayOverturn) return `finally${code}`
  const before = e.name()
  return `finally{const ${before}=${e.tracker}.doubts.latest;try${code}finally{${e.op(finalizer, 'finalized', before)}}}`
}
