import { RE2JS, RE2JSException } from 're2js'
import { Failure } from './failure.ts'
import { memoize } from './memoize.ts'
import type { Groups } from './model.ts'

// Quoted text, an escape and a character class are matched only to step over them.
const NAMED_GROUP = /\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]\\])*|\(\?P?<(\w+)>/gs
const NO_GROUPS: Groups = new Map()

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
    this.#expression = RE2JS.compile(unique)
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
  capture(text: string): Groups {
    if (this.groupNames.length === 0) return NO_GROUPS
    const match = this.#expression.exec(text)
    return new Map(this.groupNames.map((name, index) => [name, match?.[index + 1] ?? '']))
  }
}

export const compilePattern = memoize<Pattern | Failure>(
  (source) => {
    try {
      return new Pattern(source)
    } catch (error) {
      if (error instanceof RE2JSException) return new Failure(error.message, { cause: error })
      throw error
    }
  },
  {
    entries: 1000,
    size: 200_000,
    sizeOf: (pattern, source) => source.length + (pattern instanceof Pattern ? pattern.size : 0),
  },
)
