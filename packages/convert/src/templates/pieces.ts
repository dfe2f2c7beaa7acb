// What a template writes, in its own order, with its actions already made into code.
import type { Names } from '../code/names.ts'
import type { Expression, Parameter, Statement } from '../code/syntax.ts'
import { argumentsOf, numberOf } from './values/shapes.ts'

export type Piece = Text | Output | Code | Comment | Block<Piece>

export interface Text {
  kind: 'text'
  text: string
  line: number
}

/** A value that is printed, or with a `form`, encoded. YAML is without its last line break. */
export interface Output {
  kind: 'output'
  value: Expression
  form?: 'toYaml' | 'toJson' | 'toRawJson' | 'toPrettyJson' | 'quote' | 'squote'
  /** The spaces that are put before each of its lines but the first. */
  indent: number
  /** Whether it is expected to have several lines, as the template indents it, and not only the text around it. */
  hasLines?: boolean
  line: number
}

export interface Code {
  kind: 'code'
  statement: Statement
}

export interface Comment {
  kind: 'remark'
  comments: readonly string[]
}

export interface Block<Child> {
  kind: 'block'
  head: Head
  body: Child[]
  otherwise: Child[]
  /** The scopes of `body` and `otherwise`. */
  names: [Names, Names]
  line: number
}

export type Head = { kind: 'if'; test: Expression } | Loop | Invocation

export interface Loop {
  kind: 'range'
  over: Expression
  /** What `over` is. A count gives the numbers below it. */
  through: 'list' | 'map' | 'count' | 'anything'
  key: string
  item: string
}

/** A definition, with the body that it has for these arguments. */
export interface Invocation {
  kind: 'call'
  name: string
  parameters: (Parameter & { pattern: string; argument: Expression })[]
}

const FORMS = ['toYaml', 'toJson', 'toRawJson', 'toPrettyJson', 'quote', 'squote'] as const

export function textPiece(text: string, line: number): Text {
  return { kind: 'text', text, line }
}

export function code(statement: Statement): Code {
  return { kind: 'code', statement }
}

/** What printing a value writes. Literal text in it may be a part of the YAML's structure, so it is taken out. */
export function piecesOf(value: Expression, line: number): Piece[] {
  if (value.kind === 'literal' && typeof value.value === 'string') return [textPiece(value.value, line)]
  if (value.kind === 'template') {
    return value.parts.flatMap((part) => (typeof part === 'string' ? textPiece(part, line) : piecesOf(part, line)))
  }
  const [count, text] = argumentsOf(value, 'Sprig.indent') ?? []
  const width = numberOf(count) ?? -1
  if (text && width >= 0)
    return [textPiece(' '.repeat(width), line), ...indented(piecesOf(text, line).map(withLines), width)]
  const [padded] = argumentsOf(value, 'Sprig.trim') ?? []
  const inner = padded && isEncoded(padded) && trimmed(piecesOf(padded, line))
  if (inner) return inner
  for (const form of FORMS) {
    const [subject, ...more] = argumentsOf(value, `Sprig.${form}`) ?? []
    if (!subject || more.length > 0) continue
    const output: Output = { kind: 'output', value: subject, form, indent: 0, hasLines: /Yaml|Pretty/.test(form), line }
    return form === 'toYaml' ? [output, textPiece('\n', line)] : [output]
  }
  return [{ kind: 'output', value, indent: 0, line }]
}

function withLines(piece: Piece): Piece {
  return piece.kind === 'output' && !piece.form ? { ...piece, hasLines: true } : piece
}

/** Whether it is text that has been made for YAML to read. */
export function isEncoded(value: Expression): boolean {
  if (value.kind === 'template') return value.parts.some((part) => typeof part !== 'string' && isEncoded(part))
  const inner = argumentsOf(value, 'Sprig.indent')?.[1] ?? argumentsOf(value, 'Sprig.trim')?.[0]
  return inner ? isEncoded(inner) : FORMS.some((form) => argumentsOf(value, `Sprig.${form}`))
}

export function indented(pieces: readonly Piece[], width: number): Piece[] {
  return pieces.map((piece): Piece => {
    if (piece.kind === 'text') return { ...piece, text: piece.text.replaceAll('\n', `\n${' '.repeat(width)}`) }
    if (piece.kind === 'output') return { ...piece, indent: piece.indent + width }
    if (piece.kind !== 'block') return piece
    return { ...piece, body: indented(piece.body, width), otherwise: indented(piece.otherwise, width) }
  })
}

/** Without white space at either end. Undefined if a branch or a loop decides what is there. */
export function trimmed(pieces: readonly Piece[]): Piece[] | undefined {
  const start = trimmedAt('start', pieces)
  return start && trimmedAt('end', start)
}

function trimmedAt(side: 'start' | 'end', pieces: readonly Piece[]): Piece[] | undefined {
  const result = [...pieces]
  for (const [at, piece] of side === 'start' ? pieces.entries() : [...pieces.entries()].reverse()) {
    if (piece.kind === 'output') break
    if (piece.kind === 'block') {
      const body = piece.head.kind === 'call' ? trimmedAt(side, piece.body) : undefined
      return body && result.with(at, { ...piece, body })
    }
    if (piece.kind !== 'text') continue
    const text = side === 'start' ? piece.text.trimStart() : piece.text.trimEnd()
    result[at] = { ...piece, text }
    if (text) break
  }
  return result
}
