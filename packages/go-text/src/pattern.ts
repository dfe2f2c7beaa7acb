import { RE2JS, RE2JSException } from 're2js'

// Quoted text, an escape and a character class are matched only to step over them.
const NAMED_GROUP = /\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]\\])*|\(\?P?<(\w+)>/gs
const NO_GROUPS: ReadonlyMap<string, string> = new Map()

/** A pattern that Go does not accept. */
export class PatternError extends Error {}

/** A match, with the text of each group. The whole is group 0, and one that took no part is ''. */
export interface Match {
  start: number
  end: number
  groups: string[]
}

/** A Go regular expression. Matching takes time linear in the text. */
export class Pattern {
  /** Of each group in order; '' for an unnamed one. */
  readonly groupNames: readonly string[]
  readonly #expression: RE2JS

  constructor(source: string) {
    // Go lets groups share a name and re2js does not, so the repeats are compiled under aliases.
    const names = new Map<string, string>()
    const unique = source.replace(NAMED_GROUP, (piece, name: string | undefined) => {
      if (name === undefined) return piece
      let alias = name
      while (names.has(alias)) alias += `_${names.size}`
      names.set(alias, name)
      return `${piece.slice(0, piece.indexOf('<'))}<${alias}>`
    })
    this.#expression = compile(unique)
    const groupNames = Array.from({ length: this.#expression.groupCount() }, () => '')
    for (const [alias, number] of Object.entries(this.#expression.namedGroups())) {
      groupNames[number - 1] = names.get(alias) ?? alias
    }
    this.groupNames = groupNames
  }

  get size(): number {
    return this.#expression.programSize()
  }

  test(text: string): boolean {
    return this.#expression.test(text)
  }

  /** The groups of the leftmost match. One that took no part is '', and the last of a name wins. */
  capture(text: string): ReadonlyMap<string, string> {
    if (this.groupNames.length === 0) return NO_GROUPS
    const match = this.#expression.exec(text)
    return new Map(this.groupNames.map((name, index) => [name, match?.[index + 1] ?? '']))
  }

  /** Every match from left to right. As in Go, an empty one that touches the one before it does not count. */
  *matches(text: string): Generator<Match> {
    const matcher = this.#expression.matcher(text)
    let previousEnd = -1
    for (let from = 0; from <= text.length && matcher.find(from); ) {
      const [start, end] = [matcher.start(), matcher.end()]
      const groups = Array.from({ length: this.groupNames.length + 1 }, (_, group) => matcher.group(group) ?? '')
      if (end > start || start !== previousEnd) yield { start, end, groups }
      previousEnd = end
      from = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1)
    }
  }
}

function compile(source: string): RE2JS {
  try {
    return RE2JS.compile(source)
  } catch (error) {
    throw error instanceof RE2JSException ? new PatternError(error.message, { cause: error }) : error
  }
}
