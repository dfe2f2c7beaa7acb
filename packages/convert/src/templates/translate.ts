// From a template's syntax tree to the pieces that it writes.
import { type Block as BlockNode, fromBytes, type Node, type Pipeline } from '@crossweave/go-text'
import { call, name, path, run, typed, typeOf, UNDEFINED } from '../code/build.ts'
import type { Statement } from '../code/syntax.ts'
import { invoke } from './definitions.ts'
import type { Includer } from './functions/call.ts'
import { loopOver } from './loops.ts'
import { type Block, code, type Head, type Piece, piecesOf, textPiece } from './pieces.ts'
import { atLine, refuse } from './refusal.ts'
import { evaluate } from './values/evaluate.ts'
import type { Scope } from './values/scope.ts'
import { pathOf, unguarded } from './values/shapes.ts'
import { testOf } from './values/truth.ts'
import { isScalar, NIL } from './values/types.ts'
import { codeOf, type Value } from './values/value.ts'
import { hold, setVariable, wishesOf } from './variables.ts'

/** The source of a block that assigns to a variable, or may change a map. */
const MAY_CHANGE = /\$[^\s=:]*\s*=|\b(?:set|unset|include|template)\b|[mM]erge/

export function translate(nodes: readonly Node[], scope: Scope): Piece[] {
  return nodes.flatMap((node) => {
    scope.line = node.line
    return atLine(node.line, () => translateNode(node, scope))
  })
}

const include: Includer = (definition, dot, scope) => invoke(definition, dot, scope, translate)

function translateNode(node: Node, scope: Scope): Piece[] {
  scope.conversion.spend()
  switch (node.kind) {
    case 'text':
      return [textPiece(fromBytes(node.bytes).replaceAll('\r\n', '\n'), node.line)]
    case 'comment':
      return [{ kind: 'remark', comments: commentLines(fromBytes(node.bytes)) }]
    case 'break':
    case 'continue':
      return [code({ kind: node.kind })]
    case 'action':
      return action(node.pipeline, scope)
    case 'template': {
      if (node.pipeline?.variables.length) refuse('a variable that is set in a call of a template cannot be converted')
      const dot = node.pipeline ? evaluate(node.pipeline, scope, include) : typed(UNDEFINED, NIL)
      return output(include(fromBytes(node.name), dot, scope), node.line)
    }
    case 'range':
      return range(node, scope)
    default:
      return branch(node, scope)
  }
}

function action(pipeline: Pipeline, scope: Scope): Piece[] {
  const effect = effectOf(pipeline, scope)
  if (effect) return [code(effect)]
  const value = evaluate(pipeline, scope, include)
  if (pipeline.variables.length > 0) return setVariable(pipeline, value, scope).map(code)
  const { usage, calls } = scope.conversion
  const mayChangeLater = usage.changesMaps && (calls.length > 0 || pipeline.end < usage.changesEnd)
  return output(value, scope.line).map((piece) => (mayChangeLater ? asItIsNow(piece) : piece))
}

/** A template writes a map as it is at that moment, where a script would go on sharing it. */
function asItIsNow(piece: Piece): Piece {
  if (piece.kind !== 'output' || !piece.form || piece.form.endsWith('quote')) return piece
  const type = typeOf(piece.value)
  if (isScalar(type) || type.observed) return piece
  return { ...piece, value: call(name('structuredClone'), [piece.value], type) }
}

function output(value: Value, line: number): Piece[] {
  return value.kind === 'view' && value.pieces ? value.pieces() : piecesOf(codeOf(value), line)
}

/** `fail` and `unset`, which are statements. */
function effectOf(pipeline: Pipeline, scope: Scope): Statement | undefined {
  const [head, ...operands] = pipeline.commands.at(-1) ?? []
  if (head?.kind !== 'function' || (head.name !== 'fail' && head.name !== 'unset')) return undefined
  const piped = pipeline.commands.slice(0, -1)
  const commands = [...operands.map((operand) => [[operand]] as Pipeline['commands']), ...(piped.length ? [piped] : [])]
  const [first, second, ...more] = commands.map((each) => evaluate({ ...pipeline, commands: each }, scope, include))
  if (!first || more.length > 0 || (head.name === 'fail') === (second !== undefined)) return undefined
  const [variable] = pipeline.variables
  if (!second)
    return { kind: 'throw', value: { kind: 'call', callee: name('Error'), args: [codeOf(first)], isNew: true } }
  if (variable === undefined) return undefined
  if (!pipeline.assigns) scope.bind(variable, { value: first })
  else if (scope.variable(variable).value !== first) return undefined
  return run({ kind: 'unary', operator: 'delete', operand: path(unguarded(codeOf(first)), codeOf(second)) })
}

function branch(node: BlockNode & Node, scope: Scope): Piece[] {
  const { pipeline } = node
  const outer = scope.child(scope.names)
  let value = evaluate(pipeline, outer, include)
  let before: Statement[] = []
  if (pipeline.variables.length > 0) {
    before = setVariable(pipeline, value, outer)
    value = outer.variable(pipeline.variables[0] as string).value
  }
  const isRead = value.kind !== 'view' && pathOf(value) !== undefined && scope.isSteady(value)
  if (node.kind === 'with' && !isRead) {
    const [held, statements] = hold(value, wishesOf(pipeline), outer)
    value = held
    before.push(...statements)
  }
  const test = testOf(value)
  const inner = outer.child()
  inner.assume(test, MAY_CHANGE.test(scope.conversion.input.source.slice(pipeline.end, node.end)))
  if (node.kind === 'with') inner.dot = value
  if (test.kind === 'literal') {
    const taken = (test.value ? inner : outer).child(scope.names)
    return [...before.map(code), ...translate(test.value ? node.body : node.otherwise, taken)]
  }
  return [...before.map(code), block({ kind: 'if', test }, node, translate(node.body, inner), inner, outer)]
}

function range(node: BlockNode & Node, scope: Scope): Piece[] {
  const { pipeline } = node
  if (pipeline.assigns) refuse('a range that assigns to variables with = cannot be converted. Declare them with :=')
  const value = evaluate(pipeline, scope, include)
  const guarded = scope.child()
  const inner = node.otherwise.length > 0 ? guarded.child() : guarded
  const { loop, before } = loopOver(value, pipeline, inner)
  inner.enterLoop()
  const body = [...before.map(code), ...translate(node.body, inner)]
  const repeated = block(loop, { ...node, otherwise: [] }, body, inner, scope)
  return node.otherwise.length === 0
    ? [repeated]
    : [block({ kind: 'if', test: testOf(value) }, node, [repeated], guarded, scope)]
}

function block(head: Head, node: BlockNode & Node, body: Piece[], inner: Scope, outer: Scope): Block<Piece> {
  const other = outer.child()
  if (head.kind === 'if' && head.test.kind === 'unary' && head.test.operator === '!') other.assume(head.test.operand)
  const otherwise = translate(node.otherwise, other)
  return { kind: 'block', head, body, otherwise, names: [inner.names, other.names], line: node.line }
}

function commentLines(comment: string): string[] {
  const text = comment.replace(/^\/\*|\*\/$/g, '').trim()
  return text ? text.split('\n').map((line) => line.trim()) : []
}
