import type * as ES from 'estree'
import type { Loop } from '../syntax.ts'
import { assignTo } from './assignments.ts'
import type { Emitter } from './emitter.ts'
import { expression } from './expressions.ts'
import { declarators } from './patterns.ts'
import { region } from './regions.ts'
import { declaration, statement } from './statements.ts'

export function loop(e: Emitter, node: Loop, labels: string): string {
  if (node.type === 'ForInStatement' || node.type === 'ForOfStatement') return loopOver(e, node, labels)
  const test = node.test ? e.op(node, 'loopTest', expression(e, node.test), region(e, node)) : ''
  if (node.type === 'WhileStatement') return `${labels}while(${test}){${bodyOf(e, node)}}`
  if (node.type === 'DoWhileStatement') return `${labels}do{${bodyOf(e, node)}}while(${test});`
  const { init, update } = node
  const start = !init ? '' : init.type === 'VariableDeclaration' ? declaration(e, init) : `(${expression(e, init)})`
  return `${labels}for(${start};${test};${update ? expression(e, update) : ''}){${bodyOf(e, node)}}`
}

function loopOver(e: Emitter, node: ES.ForInStatement | ES.ForOfStatement, labels: string): string {
  const { left, right } = node
  const awaits = node.type === 'ForOfStatement' && node.await
  const operation = node.type === 'ForInStatement' ? 'iterateKeys' : awaits ? 'iterateAsync' : 'iterate'
  const saved = e.name()
  e.saved.set(right, saved)
  const save = `const ${saved}=${expression(e, right)};`
  const items = e.op(right, operation, saved, region(e, node), String(e.jumps.canEndEarly(node)), e.describe(right))
  const item = e.name()
  const bind =
    left.type === 'VariableDeclaration'
      ? `${left.kind} ${declarators(e, left.kind, (left.declarations[0] as ES.VariableDeclarator).id, item)}`
      : assignTo(e, left, item)
  const round = `${bind};{${bodyOf(e, node)}}`
  if (!awaits) return `${save}${labels}for(const ${item} of ${items}){${round}}`

  e.frame.awaits = true
  const [source, inner] = [e.name(), e.name()]
  // Other code runs between rounds.
  const resume = e.restore(inner)
  const start = `${save}const ${source}=${items},${inner}=${e.flow};${e.op(node, 'suspend', undefined, e.frame.resolution)};`
  return `${start}${labels}for await(const ${item} of ${source}){${resume}${round}}${resume}`
}

function bodyOf(e: Emitter, node: Loop): string {
  const body = statement(e, node.body)
  if (!e.jumps.onlyContinues(node)) return body
  const outer = e.name()
  return `const ${outer}=${e.flow};try{${body}}finally{${e.restore(outer)}}`
}
