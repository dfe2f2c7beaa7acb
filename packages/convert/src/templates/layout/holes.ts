import { type Block, type Output, type Piece, textPiece } from '../pieces.ts'

export type Hole = Output | Block<Piece>

// Unicode keeps these two for a program's own use, and YAML reads them as letters.
const HOLE = /\ufdd0(\d+)\ufdd1/g
export const HOLE_MARKS = /[\ufdd0\ufdd1]/

/** Puts marks into the text of a line for what is not known until it runs, so that YAML's reader can read it. */
export class Holes {
  readonly #holes: Hole[] = []

  mark(hole: Hole): string {
    return `\ufdd0${this.#holes.push(hole) - 1}\ufdd1`
  }

  /** The hole, if the text is one and nothing else. */
  only(text: string): Hole | undefined {
    const index = /^\ufdd0(\d+)\ufdd1$/.exec(text)?.[1]
    return index === undefined ? undefined : this.#holes[Number(index)]
  }

  within(text: string): Hole[] {
    return Array.from(text.matchAll(HOLE), ([, index]) => this.#holes[Number(index)] as Hole)
  }

  piecesOf(text: string, line: number): Piece[] {
    return text.split(HOLE).map((part, at) => (at % 2 ? (this.#holes[Number(part)] as Hole) : textPiece(part, line)))
  }

  /** For a comment, in which an action is only named. */
  hidden(text: string): string {
    return text.replace(HOLE, '…')
  }
}
