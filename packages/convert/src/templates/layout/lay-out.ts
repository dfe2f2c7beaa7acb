// Finds the lines that a template writes, and the column at which each starts, whichever way its branches go.
import type { Conversion } from '../conversion.ts'
import { type Block, type Piece, textPiece } from '../pieces.ts'
import { refuse } from '../refusal.ts'
import { changedBy, dependsOn } from '../values/shapes.ts'
import { BREAK, CONTENT, type Edge, edgeOf, followedBy, hasBreak, NOTHING } from './edges.ts'
import type { Holes } from './holes.ts'
import type { Item, Line } from './items.ts'
import { checkBlankLines } from './stray-blanks.ts'

/** What stands on the current line already: from `least` to `most` spaces, or perhaps more than spaces. */
interface Column {
  least: number
  most: number
  mayHaveContent: boolean
}

const START: Column = { least: 0, most: 0, mayHaveContent: false }
/** A loop that writes only spaces may write any number. */
const MANY = 1_000_000

export function layOut(pieces: readonly Piece[], holes: Holes, conversion: Conversion): Item[] {
  const { items } = new Layout(holes, conversion, START, []).run(pieces, BREAK)
  checkBlankLines(items)
  return items
}

class Layout {
  readonly items: Item[] = []
  /** The line that is being written, and the statements that have come since it was last written to. */
  #open: { line: Line; deferred: Item[] } | undefined

  constructor(
    private readonly holes: Holes,
    private readonly conversion: Conversion,
    public column: Column,
    /** Where each `break` and `continue` of the nearest loop leaves the line. */
    private readonly exits: Column[],
  ) {}

  /** `follow` is how the text after the pieces can start. */
  run(given: readonly Piece[], follow: Edge): this {
    const pieces = [...given]
    for (const [at, piece] of pieces.entries()) {
      this.conversion.spend()
      if (piece.kind === 'text') this.#text(piece.text, piece.line)
      else if (piece.kind === 'output') this.#content(this.holes.mark(piece), piece.line)
      else if (piece.kind === 'block') this.#block(piece, pieces, at, follow)
      else {
        if (piece.kind === 'code' && ['break', 'continue'].includes(piece.statement.kind)) this.exits.push(this.column)
        ;(this.#open?.deferred ?? this.items).push(piece)
      }
    }
    this.#close()
    return this
  }

  #text(text: string, firstLine: number): void {
    for (const [at, part] of text.split('\n').entries()) {
      if (at > 0) {
        this.#close()
        const { least, most, mayHaveContent } = this.column
        this.items.push({ kind: 'break', spaces: [mayHaveContent ? 0 : least, most] })
        this.column = START
      }
      if (this.#open && part) this.#content(part, firstLine + at)
      else if (part) {
        const spaces = /^ *(?:[ \t]*$)?/.exec(part)?.[0] ?? ''
        if (spaces) this.items.push({ kind: 'spaces', text: spaces })
        const { least, most } = this.column
        this.column = { ...this.column, least: least + spaces.length, most: most + spaces.length }
        if (spaces !== part) this.#content(part.slice(spaces.length), firstLine + at)
      }
    }
  }

  #content(text: string, line: number): void {
    if (this.#open) {
      const { line: open, deferred } = this.#open
      if (text.trim() && deferred.length > 0) this.#runBefore(open, deferred.splice(0))
      open.text += text
      return
    }
    const { least, most, mayHaveContent } = this.column
    if (mayHaveContent)
      refuse('this may be written on the same line as the text before it. Check the {{- and -}} between them', line)
    if (least !== most && !text.startsWith('#')) {
      refuse('the indentation of this line depends on which actions ran before it. Check their {{- and -}}', line)
    }
    this.#open = { line: { kind: 'line', indent: least, text, line }, deferred: [] }
    this.column = { least: 0, most: 0, mayHaveContent: true }
  }

  /** Statements in the middle of a line run before it. */
  #runBefore(line: Line, statements: Item[]): void {
    if (dependsOn(this.holes.within(line.text), changedBy(statements))) {
      refuse('a variable that changes in the middle of the line that uses it cannot be converted', line.line)
    }
    this.items.push(...statements)
  }

  #close(): void {
    if (this.#open) this.items.push(this.#open.line, ...this.#open.deferred)
    this.#open = undefined
  }

  /** A block holds whole lines, or is a part of one. An `if` that is neither takes in the rest of the lines at its ends. */
  #block(given: Block<Piece>, pieces: Piece[], at: number, outer: Edge): void {
    let block = given
    const follow = () => followedBy(edgeOf('start', pieces, at + 1), outer)
    const joinsBefore = () => this.column.mayHaveContent && Boolean(edgeOf('start', [block]) & CONTENT)
    const joinsAfter = () => {
      const end = edgeOf('end', [block])
      return Boolean(follow() & CONTENT && (end & CONTENT || (end & NOTHING && this.column.mayHaveContent)))
    }
    const joinsItself = block.head.kind === 'range' && edgeOf('start', block.body) & edgeOf('end', block.body) & CONTENT
    if (joinsBefore() || joinsAfter() || joinsItself) {
      const writesNothing = edgeOf('start', [block]) === NOTHING && !hasSpaces(block)
      if (writesNothing && this.#open) {
        this.#open.deferred.push(this.#arms(block, follow()).item)
        return
      }
      if (block.head.kind !== 'if' || !hasBreak([block])) {
        this.#content(this.holes.mark(block), block.line)
        return
      }
      if (joinsAfter()) block = withEnd(block, takeRestOfLine(pieces, at + 1, block.line))
      if (joinsBefore() && this.#open) block = withStart(block, this.#takeBackLine())
    }
    this.#close()
    const { item, column } = this.#arms(block, follow())
    this.items.push(item)
    this.column = column
  }

  #arms(block: Block<Piece>, follow: Edge): { item: Block<Item>; column: Column } {
    const arm = (pieces: Piece[], start: Column, after: Edge, exits: Column[]) =>
      new Layout(this.holes, this.conversion, start, exits).run(pieces, after)
    if (block.head.kind !== 'range') {
      const body = arm(block.body, this.column, follow, this.exits)
      const otherwise = block.head.kind === 'if' ? arm(block.otherwise, this.column, follow, this.exits) : undefined
      const item = { ...block, body: body.items, otherwise: otherwise?.items ?? [] }
      return { item, column: either(body.column, otherwise?.column ?? body.column) }
    }
    // Each turn starts where the last one ended.
    const after = follow | followedBy(edgeOf('start', block.body), follow)
    for (let start = this.column, turn = 0; ; turn++) {
      const exits: Column[] = []
      const body = arm(block.body, start, after, exits)
      const next = [body.column, ...exits].reduce(either, start)
      const isSame =
        next.least === start.least && next.most <= start.most && next.mayHaveContent === start.mayHaveContent
      if (isSame || turn > 1) return { item: { ...block, body: body.items, otherwise: [] }, column: next }
      start = turn === 0 ? next : { ...next, most: MANY }
    }
  }

  #takeBackLine(): Piece[] {
    const { line, deferred } = this.#open as { line: Line; deferred: Item[] }
    this.#open = undefined
    this.#runBefore(line, deferred)
    this.column = { least: line.indent, most: line.indent, mayHaveContent: false }
    return [textPiece(line.text, line.line)]
  }
}

function either(a: Column, b: Column): Column {
  const mayHaveContent = a.mayHaveContent || b.mayHaveContent
  return { least: Math.min(a.least, b.least), most: Math.max(a.most, b.most), mayHaveContent }
}

function hasSpaces({ body, otherwise }: Block<Piece>): boolean {
  return [...body, ...otherwise].some((piece) =>
    piece.kind === 'block' ? hasSpaces(piece) : piece.kind === 'text' && piece.text,
  )
}

function withStart(block: Block<Piece>, start: Piece[]): Block<Piece> {
  return { ...block, body: [...start, ...block.body], otherwise: [...start, ...block.otherwise] }
}

function withEnd(block: Block<Piece>, end: Piece[]): Block<Piece> {
  return { ...block, body: [...block.body, ...end], otherwise: [...block.otherwise, ...end] }
}

/** Removes the pieces from `at` to the next line break, and gives them. */
function takeRestOfLine(pieces: Piece[], at: number, line: number): Piece[] {
  const taken: Piece[] = []
  for (let piece = pieces[at]; piece && edgeOf('start', pieces, at) & CONTENT; piece = pieces[at]) {
    if (piece.kind === 'code' && (piece.statement.kind === 'const' || piece.statement.kind === 'let')) {
      refuse('the line that this block ends in goes on after it. Check the {{- and -}} at its end', line)
    }
    const end = piece.kind === 'text' ? piece.text.indexOf('\n') : -1
    if (piece.kind === 'text' && end >= 0) {
      pieces[at] = { ...piece, text: piece.text.slice(end) }
      return [...taken, { ...piece, text: piece.text.slice(0, end) }]
    }
    taken.push(...pieces.splice(at, 1))
  }
  return taken
}
