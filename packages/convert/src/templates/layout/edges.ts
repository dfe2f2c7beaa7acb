// What pieces can start and end with, spaces aside, over all the ways in which they can run.
import type { Piece } from '../pieces.ts'

export const NOTHING = 1
export const BREAK = 2
export const CONTENT = 4

/** A set of the three. */
export type Edge = number

const KNOWN = { start: new WeakMap<Piece, Edge>(), end: new WeakMap<Piece, Edge>() }

export function edgeOf(side: 'start' | 'end', pieces: readonly Piece[], from = 0): Edge {
  let edge = NOTHING
  for (let at = from; at < pieces.length && edge & NOTHING; at++) {
    edge = followedBy(edge, edgeOfPiece(side, pieces[side === 'start' ? at : pieces.length - 1 - at] as Piece))
  }
  return edge
}

export function followedBy(first: Edge, second: Edge): Edge {
  return first & NOTHING ? (first & ~NOTHING) | second : first
}

export function hasBreak(pieces: readonly Piece[]): boolean {
  return pieces.some((piece) =>
    piece.kind === 'block'
      ? hasBreak(piece.body) || hasBreak(piece.otherwise)
      : piece.kind === 'text' && piece.text.includes('\n'),
  )
}

function edgeOfPiece(side: 'start' | 'end', piece: Piece): Edge {
  if (piece.kind === 'output') return CONTENT
  if (piece.kind === 'text') {
    const characters = piece.text.replace(/[ \t]+/g, '')
    return characters ? (characters.at(side === 'start' ? 0 : -1) === '\n' ? BREAK : CONTENT) : NOTHING
  }
  if (piece.kind !== 'block') return NOTHING
  const edge =
    KNOWN[side].get(piece) ??
    edgeOf(side, piece.body) | (piece.head.kind === 'call' ? 0 : edgeOf(side, piece.otherwise))
  KNOWN[side].set(piece, edge)
  return edge
}
