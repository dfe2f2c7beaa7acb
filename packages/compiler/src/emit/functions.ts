import { COMPILED_MARK } from '@crossweave/tracking'
import type * as ES from 'estree'
import type { FunctionNode } from '../syntax.ts'
import type { Emitter, Frame } from './emitter.ts'
import { expression } from './expressions.ts'
import { bindings, declarators, destructure } from './patterns.ts'
import { probe } from './regions.ts'
import { directivesOf, returnOf, statements } from './statements.ts'

export function functionOf(e: Emitter, node: FunctionNode, name?: string): string {
  const async = node.async ? 'async ' : ''
  if (node.type === 'ArrowFunctionExpression') return `${async}${signatureAndBody(e, node, '=>')}`
  return `${async}function${node.generator ? '*' : ''} ${node.id?.name ?? name ?? ''}${signatureAndBody(e, node, '')}`
}

export function methodOf(e: Emitter, node: ES.FunctionExpression, key: string, kind: string): string {
  if (kind === 'set') {
    const parameter = e.name()
    const receive = () => `var ${declarators(e, 'let', node.params[0] as ES.Node, e.op(node, 'received', parameter))};`
    return `set ${key}(${parameter})${bodyOf(e, node, true, receive)}`
  }
  const modifiers = kind === 'get' ? 'get ' : `${node.async ? 'async ' : ''}${node.generator ? '*' : ''}`
  return `${modifiers}${key}${signatureAndBody(e, node, '')}`
}

/**
 * Patterns and defaults become defaults inside one last parameter, `...{ _: name = value }`, which always apply as no
 * list has a member `_`. So they keep their own scope, and run when the language would run them. A rest parameter of
 * the author's is the end of that pattern, and is bound in the body.
 */
function signatureAndBody(e: Emitter, node: FunctionNode, arrow: string): string {
  const last = node.params.at(-1)
  const rest = last?.type === 'RestElement' ? { pattern: last.argument, name: e.name() } : undefined
  const names: string[] = []
  const members: string[] = []
  const frame: Frame = { temps: [] }
  e.inFrame(frame, () => {
    for (const param of rest === undefined ? node.params : node.params.slice(0, -1)) {
      const name = param.type === 'Identifier' ? param.name : e.name()
      // A default ends the count of `length`.
      names.push(param.type === 'AssignmentPattern' ? `${name}=void 0` : name)
      if (param.type === 'Identifier') continue
      for (const [bound, value] of bindings(destructure(e, param, name)))
        members.push(`_:${bound ?? e.name()}=${value}`)
    }
    return ''
  })
  // A survey's call must end before a pattern or a default runs.
  if (members.length > 0) members.unshift(`_:${e.name()}=${probe(e, node)}`)
  const trailing = [...frame.temps.map((temp) => `_:${temp}`), ...members, ...(rest ? [`...${rest.name}`] : [])]
  if (trailing.length > 0) names.push(`...{${trailing.join()}}`)
  const bindRest = rest && (() => `var ${declarators(e, 'let', rest.pattern, e.op(node, 'restParameter', rest.name))};`)
  return `(${names.join()})${arrow}${bodyOf(e, node, members.length === 0, bindRest)}`
}

function bodyOf(e: Emitter, node: FunctionNode, probes: boolean, prologue?: () => string): string {
  const frame: Frame = {
    temps: [],
    constructs: node.type !== 'ArrowFunctionExpression' && !node.async && !node.generator,
  }
  const returnsEarly = e.jumps.returnsEarly(node)
  if (node.async && !node.generator) frame.resolution = e.name()
  else if (returnsEarly && !node.generator) frame.entry = e.name()
  const { body } = node
  const { declarations, code } = e.inFrame(frame, () => {
    const { resolution, entry } = frame
    let start = (probes ? `${probe(e, node)};` : '') + (prologue?.() ?? '')
    if (entry !== undefined) start += `const ${entry}=${e.flow};`
    if (node.type !== 'ArrowFunctionExpression' && e.syntax.usesArguments(node))
      start += `${e.op(node, 'adoptArguments', 'arguments')};`
    let code = body.type === 'BlockStatement' ? statements(e, body.body) : returnOf(e, body, expression(e, body))
    // To reach the end is one more way to return, and the tests on the way have decided that too.
    if (returnsEarly) code += returnOf(e, node, 'void 0')
    if (resolution === undefined) return start + code
    const error = e.name()
    const rescue = `catch(${error}){return ${e.op(node, 'failAsync', resolution, error)}}`
    return `${start}const ${resolution}=${e.op(node, 'beginAsync')};try{${code}}${rescue}finally{${resolution}.pause()}`
  })
  return `{${body.type === 'BlockStatement' ? directivesOf(body.body) : ''}${declarations}${code}${COMPILED_MARK}`
}
