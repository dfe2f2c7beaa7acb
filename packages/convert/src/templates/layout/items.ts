// Lines, and the blocks around them.
import { type Block, type Code, type Comment, type Piece, textPiece } from '../pieces.ts'
import { Unstructured } from '../refusal.ts'
import { changedBy, dependsOn } from '../values/shapes.ts'
import type { Holes } from './holes.ts'

export type Item = Line | Break | { kind: 'spaces'; text: string } | Code | Comment | Block<Item>

/** A line that is not blank, without its indentation. */
export interface Line {
  kind: 'line'
  indent: number
  /** With the marks of `Holes`. */
  text: string
  line: number
}

/** The end of a line, with the least and the most spaces that may stand alone on it, or after a block. */
export interface Break {
  kind: 'break'
  spaces: [least: number, most: number]
}

export function isComment(line: Line): boolean {
  return line.text.startsWith('#')
}

export function* linesOf(items: readonly Item[]): Generator<Line> {
  for (const item of items) {
    if (item.kind === 'line') yield item
    else if (item.kind === 'block') for (const arm of [item.body, item.otherwise]) yield* linesOf(arm)
  }
}

export function hasLine(items: readonly Item[], test: (line: Line) => boolean): boolean {
  return items.some((item) =>
    item.kind === 'block'
      ? hasLine(item.body, test) || hasLine(item.otherwise, test)
      : item.kind === 'line' && test(item),
  )
}

export function isContent(item: Item): boolean {
  return hasLine([item], (line) => !isComment(line))
}

/** The lines that the items can start with, comments aside. */
export function firstLines(items: readonly Item[]): Line[] {
  const first = items.find(isContent)
  if (first?.kind !== 'block') return first?.kind === 'line' ? [first] : []
  return [...firstLines(first.body), ...firstLines(first.otherwise)]
}

/**
 * Takes the items from `at` on whose lines belong, out of the list. An `if` whose lines stop belonging halfway becomes two.
 * What follows the last such line stays, so that a statement there runs after the value is made.
 */
export function takeWhile(items: Item[], at: number, belongs: (line: Line) => boolean): Item[] {
  const isForeign = (line: Line) => !isComment(line) && !belongs(line)
  let end = at
  for (let next = at; next < items.length; next++) {
    const item = items[next] as Item
    if (!hasLine([item], isForeign)) {
      if (hasLine([item], belongs)) end = next + 1
      continue
    }
    if (item.kind !== 'block' || firstLines([item]).every(isForeign)) break
    const [head, tail] = halves(item, belongs)
    items.splice(next, 1, head, tail)
    end = next + 1
    break
  }
  // The blank lines after text under `|` may be a part of it.
  let next = end
  while (items[next] && items[next]?.kind !== 'line' && items[next]?.kind !== 'block') next++
  const blanks = items.slice(end, next).filter(({ kind }) => kind === 'break' || kind === 'spaces')
  return end > at ? [...items.splice(at, end - at), ...blanks] : []
}

function halves(block: Block<Item>, belongs: (line: Line) => boolean): [Block<Item>, Block<Item>] {
  const tail = { ...block, body: [...block.body], otherwise: [...block.otherwise] }
  const head = { ...block, body: takeWhile(tail.body, 0, belongs), otherwise: takeWhile(tail.otherwise, 0, belongs) }
  const isPure = (item: Item): boolean =>
    item.kind !== 'code' || (item.statement.kind === 'const' && changedBy(item).size === 0)
  const declares = [...head.body, ...head.otherwise].some(
    (item) => item.kind === 'code' && item.statement.kind === 'let',
  )
  const arms = [head.body, head.otherwise]
  if (block.head.kind !== 'if' || declares || !arms.flat().every(isPure) || dependsOn(block, changedBy(arms))) {
    throw new Unstructured('this block starts inside one value and ends outside it', block.line)
  }
  const constants = (arm: Item[]) => arm.filter((item) => item.kind === 'code')
  return [
    head,
    {
      ...tail,
      body: [...constants(head.body), ...tail.body],
      otherwise: [...constants(head.otherwise), ...tail.otherwise],
    },
  ]
}

/** The items as the text that they write. */
export function rawPieces(items: readonly Item[], holes: Holes): Piece[] {
  return items.flatMap((item): Piece[] => {
    if (item.kind === 'line') return holes.piecesOf(item.text, item.line)
    if (item.kind === 'break' || item.kind === 'spaces') return [textPiece(item.kind === 'break' ? '\n' : item.text, 0)]
    return [
      item.kind === 'block'
        ? { ...item, body: rawPieces(item.body, holes), otherwise: rawPieces(item.otherwise, holes) }
        : item,
    ]
  })
}
