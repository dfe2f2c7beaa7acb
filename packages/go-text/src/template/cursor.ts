import { TemplateError } from '../error.ts'
import { MAX_SYNTAX_DEPTH } from '../limits.ts'
import type { Token, TokenKind } from './lexer.ts'

/** The parser's place in a template: the next token, and what is in scope there. */
export class Cursor {
  variables = ['$']
  inRange = false
  /** Of the last token read. */
  line = 1
  /** Where the last token read ends. */
  end = 0
  #position = 0
  #depth = 0

  constructor(
    private readonly tokens: readonly Token[],
    readonly isFunction: (name: string) => boolean,
  ) {}

  peek(ahead = 0): Token {
    const { line, end } = this
    return this.tokens[this.#position + ahead] ?? { kind: 'end', text: '', line, spaced: false, start: end, end }
  }

  next(): Token {
    const token = this.peek()
    this.#position++
    this.line = token.line
    this.end = token.end
    return token
  }

  /** Whether a keyword, symbol or delimiter is next. */
  sees(text: string, ahead = 0): boolean {
    const token = this.peek(ahead)
    return token.text === text && token.kind !== 'text'
  }

  accept(text: string): boolean {
    const seen = this.sees(text)
    if (seen) this.next()
    return seen
  }

  expect(kind: TokenKind, context: string): Token {
    if (this.peek().kind !== kind) this.unexpected(context)
    return this.next()
  }

  unexpected(context: string): never {
    const { kind, text } = this.next()
    throw new TemplateError(kind === 'end' ? 'unclosed action' : `unexpected ${JSON.stringify(text)} in ${context}`)
  }

  nested<T>(parse: () => T): T {
    if (++this.#depth > MAX_SYNTAX_DEPTH) throw new TemplateError(`nested more than ${MAX_SYNTAX_DEPTH} deep`)
    const result = parse()
    this.#depth--
    return result
  }
}
