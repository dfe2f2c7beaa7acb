import type * as ES from 'estree'
import { origin } from '../positions.ts'
import { endOf, isFunction, isLoop, startOf } from '../syntax.ts'
import { classOf } from './classes.ts'
import type { Emitter } from './emitter.ts'
import { expression, isDefinition } from './expressions.ts'
import { functionOf } from './functions.ts'
import { loop } from './loops.ts'
import { declarators } from './patterns.ts'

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
      return throwOf(e, node)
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
  const { resolution } = e.frame
  return `return ${resolution === undefined ? e.op(node, 'leave', value) : e.op(node, 'returnAsync', resolution, value)};`
}

/** The tests inside a statement bear on what runs until its end or, if it can be left, until the end of what is skipped. */
function branching(e: Emitter, node: ES.Node, generate: () => string): string {
  if (e.jumps.canLeave(node)) return `{${generate()}}`
  const outer = e.name()
  return `{const ${outer}=${e.control};${generate()}${e.control}=${outer};}`
}

/** A throw on a guess skips the rest of its function. */
function throwOf(e: Emitter, node: ES.ThrowStatement): string {
  const end = endOf([...e.syntax.ancestorsOf(node)].find(isFunction) ?? node)
  return `throw ${e.op(node, 'raise', expression(e, node.argument), e.marks([endOf(node), end], node))};`
}

function ifOf(e: Emitter, node: ES.IfStatement): string {
  const test = e.op(node, 'test', expression(e, node.test), e.marks(e.jumps.governedBy(node), node))
  return `if(${test}){${statement(e, node.consequent)}}${node.alternate ? `else{${statement(e, node.alternate)}}` : ''}`
}

function switchOf(e: Emitter, node: ES.SwitchStatement): string {
  const marks = e.marks(e.jumps.governedBy(node), node)
  const shared = marks && e.name()
  const subject = (value: ES.Node) =>
    value.type === 'Literal' ? expression(e, value) : e.op(value, 'subject', expression(e, value), shared)
  const cases = node.cases.map(
    ({ test, consequent }) => `${test ? `case ${subject(test)}` : 'default'}:${statements(e, consequent)}`,
  )
  return `${marks ? `const ${shared}=${marks};` : ''}switch(${subject(node.discriminant)}){${cases.join('')}}`
}

function tryOf(e: Emitter, node: ES.TryStatement): string {
  const { block, handler, finalizer } = node
  const outer = e.name()
  const enclosing = e.frame.attempt
  if (handler && handler.body.body.at(-1)?.type !== 'ThrowStatement') e.frame.attempt = node
  let code = `const ${outer}=${e.control};try${statement(e, block)}`
  e.frame.attempt = enclosing
  if (handler) {
    const { param, body } = handler
    const error = param?.type === 'Identifier' ? param.name : e.name()
    const bind = param && param.type !== 'Identifier' ? `let ${declarators(e, 'let', param, error)};` : ''
    code += `catch(${error}){${error}=${e.op(handler, 'caught', outer, error)};${bind}${statement(e, body)}}`
  }
  return finalizer ? `${code}finally${statement(e, finalizer)}` : code
}
