// Text under `|` and `>`.
import { parseYaml } from '@crossweave/go-text/yaml'
import { literal } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { STRING } from '../../code/types.ts'
import { hasBreak } from '../layout/edges.ts'
import { type Break, hasLine, type Item, isComment, type Line, linesOf, rawPieces } from '../layout/items.ts'
import type { Part } from '../parts.ts'
import { type Piece, textPiece } from '../pieces.ts'
import { Unstructured } from '../refusal.ts'
import { textOfPieces } from '../text.ts'
import { sprig } from '../values/shapes.ts'
import { kindOf } from '../values/types.ts'
import { type Site, surroundingsOf } from './site.ts'

export const BLOCK_HEADER = /^([|>])(?=(\d?)([+-]?)(\d?)$)/

/** `items` start with the line break after the header. `outer` is the column of the key or the dash. */
export function blockScalarOf(
  header: string,
  outer: number,
  items: Item[],
  line: number,
  site: Site,
  before: Part[],
): Expression {
  const [, style, early = '', chomping = '', late = ''] = BLOCK_HEADER.exec(header) ?? []
  const fail = (reason: string): never => {
    throw new Unstructured(reason, line)
  }
  const lines = [...linesOf(items)]
  if (chomping === '+') fail('the empty lines after this text are a part of it')
  if (lines.length === 0) return literal('')
  const margin = early || late ? outer + Number(early || late) : marginOf(items, fail)
  // A comment that is indented less ends the text.
  const end = items.findIndex((item) => item.kind === 'line' && item.indent < margin)
  const own = end < 0 ? withLastLineEnded(items) : items.slice(0, end)
  const isOutside = (each: Line) => each.indent < margin
  if (hasLine(own, isOutside) || hasLine(items.slice(own.length), (each) => !isComment(each)))
    fail('this text is not evenly indented')

  const pieces = style === '>' ? folded(own, margin, site, fail) : withoutFirstBreak(dedented(own, margin, site, fail))
  const text = textOfPieces(withoutLastBreaks(pieces), surroundingsOf(site), before)
  if (!endsInContent(withoutLastBreaks(pieces)))
    return sprig('chomp', [text, ...(chomping ? [literal('|-')] : [])], STRING)
  if (chomping) return text
  if (text.kind === 'literal') return literal(`${text.value}\n`)
  return { kind: 'template', parts: [...(text.kind === 'template' ? text.parts : [text]), '\n'], type: STRING }
}

/** Spaces at the end are a line of their own, whose break comes after the block that they are in. */
function withLastLineEnded(items: Item[]): Item[] {
  const [least, most] = spacesAtEnd(items, [0, 0])
  return most > 0 ? [...items, { kind: 'break', spaces: [least, most] }] : items
}

function spacesAtEnd(items: readonly Item[], start: Break['spaces']): Break['spaces'] {
  return items.reduce<Break['spaces']>(([least, most], item) => {
    if (item.kind === 'spaces') return [least + item.text.length, most + item.text.length]
    if (item.kind !== 'block') return item.kind === 'line' || item.kind === 'break' ? [0, 0] : [least, most]
    const ends = [item.body, item.otherwise].flatMap((arm) => spacesAtEnd(arm, [least, most]))
    return [Math.min(...ends), Math.max(...ends)]
  }, start)
}

/** The first line that is not blank sets the margin, so all that can be first must agree. */
function marginOf(items: readonly Item[], fail: (reason: string) => never): number {
  const candidates = (among: readonly Item[]): { indents: number[]; isCertain: boolean } => {
    const indents: number[] = []
    for (const item of among) {
      if (item.kind === 'line') return { indents: [...indents, item.indent], isCertain: true }
      if (item.kind !== 'block') continue
      const arms = (item.head.kind === 'call' ? [item.body] : [item.body, item.otherwise]).map(candidates)
      indents.push(...arms.flatMap((arm) => arm.indents))
      if (arms.every((arm) => arm.isCertain)) return { indents, isCertain: true }
    }
    return { indents, isCertain: false }
  }
  const [margin = 0, ...others] = candidates(items).indents
  return others.every((other) => other === margin)
    ? margin
    : fail('the margin of this text depends on which line comes first')
}

function dedented(items: readonly Item[], margin: number, site: Site, fail: (reason: string) => never): Piece[] {
  const shifted = (piece: Piece): Piece => {
    if (piece.kind === 'text') {
      // A loop that starts in the middle of a line, as one that writes commas does, keeps its own lines.
      const isInside = !new RegExp(`\n(?! {${margin}}| *\n)`).test(piece.text)
      if (!isInside) fail('this text has lines that may stand at any column')
      return { ...piece, text: piece.text.replace(new RegExp(`\n {0,${margin}}`, 'g'), '\n') }
    }
    if (piece.kind === 'block')
      return { ...piece, body: piece.body.map(shifted), otherwise: piece.otherwise.map(shifted) }
    if (piece.kind !== 'output') return piece
    if (piece.hasLines && piece.indent < margin) fail('this text has lines that stand left of its margin')
    return { ...piece, indent: Math.max(0, piece.indent - margin), hasLines: piece.hasLines || piece.indent > margin }
  }
  return items.flatMap((item): Piece[] => {
    switch (item.kind) {
      case 'line':
        return [
          textPiece(' '.repeat(item.indent - margin), item.line),
          ...site.holes.piecesOf(item.text, item.line).map(shifted),
        ]
      case 'spaces':
        return []
      case 'break': {
        const [least, most] = item.spaces
        if (most > margin && least !== most)
          fail('the spaces on an empty line of this text depend on which actions ran')
        return [textPiece(' '.repeat(Math.max(0, most - margin)), 0), textPiece('\n', 0)]
      }
      case 'block':
        return [
          {
            ...item,
            body: dedented(item.body, margin, site, fail),
            otherwise: dedented(item.otherwise, margin, site, fail),
          },
        ]
      default:
        return [item]
    }
  })
}

/** How lines are folded depends on their neighbours, so YAML's own reader does it, where no block is among them. */
function folded(items: readonly Item[], margin: number, site: Site, fail: (reason: string) => never): Piece[] {
  const pieces = rawPieces(items, site.holes)
  const isSingle = (piece: Piece) => piece.kind === 'text' || (piece.kind === 'output' && !piece.hasLines)
  if (!pieces.every((piece) => isSingle(piece) || (piece.kind === 'block' && !hasBreak([piece]))))
    fail('lines come and go in this folded text')
  const text = pieces.map((piece) => (piece.kind === 'text' ? piece.text : site.holes.mark(piece as never))).join('')
  const node = parseYaml(`>1-${text.replace(new RegExp(`\n {0,${margin}}`, 'g'), '\n ')}\n`, 2)
  return node.kind === 'scalar' ? site.holes.piecesOf(node.text, 0) : []
}

/** The first line break only ends the header. Where a block holds it, the text is put together with it and then cut. */
function withoutFirstBreak(pieces: Piece[]): Piece[] {
  const at = pieces.findIndex((piece) => piece.kind === 'block' || (piece.kind === 'text' && piece.text.includes('\n')))
  const first = pieces[at]
  if (first?.kind === 'text') return pieces.toSpliced(at, 1)
  return breaksAtEnds(pieces)
}

/** Where every line has its break before it, each can have it after it instead. The last is chomped anyway. */
function breaksAtEnds(pieces: readonly Piece[]): Piece[] {
  const result: Piece[] = []
  let isOpen = false
  const close = () => {
    if (isOpen) result.push(textPiece('\n', 0))
    isOpen = false
  }
  for (const piece of pieces) {
    if (piece.kind === 'text' && piece.text === '\n') {
      close()
      isOpen = true
    } else if (piece.kind === 'block' && hasBreak([piece])) {
      close()
      result.push({ ...piece, body: breaksAtEnds(piece.body), otherwise: breaksAtEnds(piece.otherwise) })
    } else {
      const writes = piece.kind === 'text' ? piece.text !== '' : piece.kind === 'output'
      if (writes && !isOpen) throw new Unstructured('this text starts inside a block')
      result.push(piece)
    }
  }
  close()
  return result
}

function withoutLastBreaks(pieces: readonly Piece[]): Piece[] {
  const end = pieces.findLastIndex((piece) => piece.kind !== 'text' || /[^\n]/.test(piece.text))
  return pieces.slice(0, end + 1)
}

function endsInContent(pieces: readonly Piece[]): boolean {
  const last = pieces.at(-1)
  if (last?.kind === 'text') return !last.text.endsWith('\n')
  if (last?.kind !== 'output') return false
  return last.form ? last.form.endsWith('Json') : ['integer', 'boolean'].includes(kindOf(last.value) ?? '')
}
