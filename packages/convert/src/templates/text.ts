// Pieces as one text.
import { call, literal, name, path } from '../code/build.ts'
import type { Names } from '../code/names.ts'
import type { Expression, Statement } from '../code/syntax.ts'
import { STRING } from '../code/types.ts'
import type { Conversion } from './conversion.ts'
import { mapped } from './loops.ts'
import { blockPart, callOf, isExpression, jumps, type Part, statementsOf } from './parts.ts'
import { type Block, code, type Output, type Piece } from './pieces.ts'
import { atLine, refuse } from './refusal.ts'
import { sprig } from './values/shapes.ts'
import { joinText, narrowText, printed } from './values/text.ts'
import { choose } from './values/truth.ts'
import { YAML_TEXT } from './values/types.ts'

export interface Surroundings {
  conversion: Conversion
  names: Names
  /** A name for a variable, if one is needed. */
  wish: string
}

/** Statements that must run first are added to `before`. */
export function textOfPieces(pieces: readonly Piece[], around: Surroundings, before: Part[]): Expression {
  const parts = partsOf(pieces, around)
  if (jumps(parts)) refuse('a break or a continue in the middle of a text cannot be converted')
  const isAside = (part: Part) => part.kind === 'code' || part.kind === 'remark'
  // Lines that come and go read better as statements than as template literals inside each other.
  if (isExpression(parts) && !parts.some(hasNestedLines)) {
    before.push(...parts.filter(isAside))
    return joined(parts)
  }
  const pattern = around.names.variable(around.wish, `${around.wish} text`)
  const target = name(pattern, STRING)
  const [first, ...others] = parts
  const value = first?.kind === 'entry' ? first.value : literal('')
  const statements = statementsOf(first?.kind === 'entry' ? others : parts, around.conversion, (part) => [
    { kind: 'assign', target, operator: '+=', value: part.value },
  ])
  before.push(...[{ kind: 'let' as const, pattern, value }, ...statements].map(code))
  return target
}

/** What an output prints. */
function textOfOutput({ value, form, indent, hasLines, line }: Output): Expression {
  const encoded = form ? sprig(form, [value], YAML_TEXT) : atLine(line, () => printed(value))
  const text = form === 'toYaml' ? call(path(encoded, 'slice'), [literal(0), literal(-1)], YAML_TEXT) : encoded
  if (indent === 0 || !hasLines || text.type?.schema.type !== 'string') return text
  return call(path(text, 'replaceAll'), [literal('\n'), literal(`\n${' '.repeat(indent)}`)], text.type)
}

function partsOf(pieces: readonly Piece[], around: Surroundings): Part[] {
  const parts: Part[] = []
  let pending: (string | Expression)[] = []
  const flush = () => {
    if (pending.some((each) => each !== '')) parts.push({ kind: 'entry', value: joinText(...pending) })
    pending = []
  }
  for (const piece of pieces) {
    if (piece.kind === 'text') pending.push(piece.text)
    else if (piece.kind === 'output') pending.push(textOfOutput(piece))
    else if (piece.kind === 'block' && piece.head.kind === 'call') pending.push(textOfCall(piece, around))
    else {
      flush()
      parts.push(...(piece.kind === 'block' ? blockOf(piece, around) : [piece]))
    }
  }
  flush()
  return parts
}

function blockOf(block: Block<Piece>, around: Surroundings): Part[] {
  const body = partsOf(block.body, { ...around, names: block.names[0] })
  const otherwise = partsOf(block.otherwise, { ...around, names: block.names[1] })
  return blockPart({ ...block, body, otherwise }, around.conversion)
}

function textOfCall({ head, body, names }: Block<Piece>, { conversion }: Surroundings): Expression {
  const before: Part[] = []
  const value = textOfPieces(body, { conversion, names: names[0], wish: 'text' }, before)
  const statements: Statement[] = [...statementsOf(before, conversion), { kind: 'return', value }]
  return head.kind === 'call' ? callOf(head, statements, narrowText(value), conversion) : value
}

function joined(parts: readonly Part[]): Expression {
  const texts = parts.flatMap((part): Expression[] => {
    if (part.kind === 'entry') return [part.value]
    if (part.kind !== 'block') return []
    if (part.head.kind === 'if') return [choose(part.head.test, joined(part.body), joined(part.otherwise))]
    const constants = part.body.flatMap((each) => (each.kind === 'code' ? [each.statement] : []))
    const list = part.head.kind === 'range' && mapped(part.head, 'map', constants, joined(part.body), true)
    return list ? [call(path(list, 'join'), [literal('')], STRING)] : []
  })
  return joinText(...texts)
}

function hasNestedLines(part: Part): boolean {
  const hasLines = (each: Part): boolean => {
    if (each.kind === 'block') return hasNestedLines(each)
    if (each.kind !== 'entry') return false
    const texts =
      each.value.kind === 'template' ? each.value.parts : each.value.kind === 'literal' ? [each.value.value] : []
    return texts.some((text) => typeof text === 'string' && text.includes('\n'))
  }
  return part.kind === 'block' && [...part.body, ...part.otherwise].some(hasLines)
}
