import { type Document, type LineCounter, visit } from 'yaml'

export interface Comment {
  line: number
  /** Without its `#`. */
  text: string
}

/** The comments of a YAML stream by line. The parser hangs them on nodes too, but often on the one before. */
export class Comments {
  readonly #texts = new Map<number, string>()
  /** The lines that have anything but a comment, or the dash of an item. */
  readonly #filled = new Set<number>()

  constructor(
    text: string,
    documents: readonly Document.Parsed[],
    private readonly lines: LineCounter,
  ) {
    // With its scalars blanked out, any # that is left starts a comment.
    let [bare, end] = ['', 0]
    for (const document of documents) {
      visit(document, {
        Scalar(_, { range, type }) {
          if (!range || range[0] < end) return
          const start = type?.startsWith('BLOCK') ? Math.min(range[1], text.indexOf('\n', range[0]) >>> 0) : range[0]
          bare += text.slice(end, start) + text.slice(start, range[1]).replace(/\S/g, '_')
          end = range[1]
        },
      })
    }
    for (const [index, line] of (bare + text.slice(end)).split('\n').entries()) {
      const start = line.indexOf('#')
      if (start >= 0) this.#texts.set(index + 1, line.slice(start).replace(/^#+ ?/, ''))
      if (!/^\s*(-\s*)?(#|$)/.test(line)) this.#filled.add(index + 1)
    }
  }

  /** Those on the lines from one offset to another, and just above them. */
  around(start: number, end: number): Comment[] {
    let [first, last] = [start, Math.max(start, end - 1)].map((offset) => this.lines.linePos(offset).line) as [
      number,
      number,
    ]
    while (last > first && !this.#filled.has(last)) last--
    while (first > 1 && !this.#filled.has(first - 1)) first--
    const found: Comment[] = []
    for (let line = first; line <= last; line++) {
      const text = this.#texts.get(line)
      if (text !== undefined) found.push({ line, text })
    }
    return found
  }
}
