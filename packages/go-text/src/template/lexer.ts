import { TemplateError } from '../error.ts'
import { isKnownToGo } from '../unicode.ts'
import type { Span } from './syntax.ts'

export type TokenKind =
  | 'text'
  | 'comment'
  | 'open'
  | 'close'
  | 'word'
  | 'field'
  | 'variable'
  | 'number'
  | 'string'
  | 'character'
  | 'symbol'
  | 'end'

export interface Token extends Span {
  kind: TokenKind
  text: string
  line: number
  /** Whether white space precedes it: `.a.b` is one operand and `.a .b` two. */
  spaced: boolean
}

export interface LexerOptions {
  /** Appears in errors, and is the name under which the template can call itself. */
  name?: string
  /** Instead of `{{`. */
  left?: string | undefined
  /** Instead of `}}`. */
  right?: string | undefined
  /** Keeps comments in the tree. */
  comments?: boolean
}

const SPACE_CHARACTERS = ' \t\r\n'
const SPACE = /[ \t\r\n]*/y
const NAMES: ReadonlySet<TokenKind> = new Set(['word', 'field', 'variable'])

// The first that fits wins. A number takes the letters that follow it, so that `1x` is refused as a whole.
const RULES: readonly (readonly [TokenKind, RegExp])[] = [
  ['number', /(?:[+-]|\.?\d)(?:[eEpP][+-]|[\p{L}\p{Nd}_.])*/uy],
  ['field', /\.[\p{L}\p{Nd}_]*/uy],
  ['variable', /\$[\p{L}\p{Nd}_]*/uy],
  ['word', /[\p{L}\p{Nd}_]+/uy],
  ['string', /"(?:[^"\\\n]|\\[^\n])*"|`[^`]*`/y],
  ['character', /'(?:[^'\\\n]|\\[^\n])*'/y],
  ['symbol', /:=|[^"'`]/uy],
]

/** Splits a template into text and the tokens of its actions. Delimiters become `{{` and `}}`, whatever they were. */
export function tokenize(source: string, options: LexerOptions): Token[] {
  const left = options.left || '{{'
  const delimiters = delimiterPatterns(left, options.right || '}}')
  const tokens: Token[] = []
  let position = 0
  let line = 1

  const peek = (pattern: RegExp) => {
    pattern.lastIndex = position
    return pattern.exec(source)?.[0]
  }
  const advance = (text: string) => {
    position += text.length
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) line++
  }
  const emit = (kind: TokenKind, text: string, start: number, end: number, spaced = false) =>
    tokens.push({ kind, text, line, spaced, start, end })
  const mistake = (problem: string) => new TemplateError(problem, { place: { template: options.name ?? '', line } })

  function comment(start: number) {
    const end = source.indexOf('*/', position + 2)
    if (end < 0) throw mistake('unclosed comment')
    const [text, firstLine] = [source.slice(position, end + 2), line]
    advance(text)
    const close = peek(delimiters.close)
    if (close === undefined) throw mistake('comment ends before closing delimiter')
    if (options.comments) {
      tokens.push({
        kind: 'comment',
        text,
        line: firstLine,
        spaced: false,
        start,
        end: position + trimEnd(close).length,
      })
    }
    advance(close)
  }

  function action(start: number) {
    emit('open', '{{', start, position)
    for (;;) {
      const close = peek(delimiters.closeAfterSpace)
      if (close !== undefined) {
        emit('close', '}}', position, position + trimEnd(close).length)
        return advance(close)
      }
      const space = peek(SPACE) ?? ''
      advance(space)
      // The parser reports an action left open, after any earlier mistake in it.
      if (position === source.length) return
      const [kind, pattern] = RULES.find(([, pattern]) => peek(pattern) !== undefined) ?? []
      const text = pattern && peek(pattern)
      if (!kind || !text) throw mistake('unterminated quoted string')
      const newer = NAMES.has(kind) && [...text].find((character) => !isKnownToGo(character))
      if (newer) throw mistake(`bad character ${JSON.stringify(newer)} in ${text}`)
      emit(kind, text, position, position + text.length, space !== '')
      advance(text)
      if (NAMES.has(kind) && peek(delimiters.afterName) === undefined) {
        const [character] = source.slice(position, position + 2)
        throw mistake(`bad character ${JSON.stringify(character)} after ${text}`)
      }
    }
  }

  while (position < source.length) {
    const next = source.indexOf(left, position)
    const text = source.slice(position, next < 0 ? undefined : next)
    const trimmed = next >= 0 && /^-[ \t\r\n]/.test(source.slice(next + left.length, next + left.length + 2))
    const kept = trimmed ? trimEnd(text) : text
    if (kept) emit('text', kept, position, position + kept.length)
    advance(text)
    const open = peek(delimiters.open)
    if (open === undefined) break
    advance(open)
    if (source.startsWith('/*', position)) comment(next)
    else action(next)
  }
  emit('end', '', position, position)
  return tokens
}

function delimiterPatterns(left: string, right: string) {
  const [opener, closer] = [left, right].map((delimiter) => delimiter.replace(/[^\w]/g, '\\$&'))
  const space = '[ \\t\\r\\n]'
  const close = `(?:${space}-${closer}${space}*|${closer})`
  return {
    open: new RegExp(`${opener}(?:-${space})?`, 'y'),
    close: new RegExp(close, 'y'),
    closeAfterSpace: new RegExp(`${space}*?${close}`, 'y'),
    afterName: new RegExp(`${space}|[.,|:()]|${closer}|$`, 'y'),
  }
}

/** Go trims only four characters, fewer than `String.prototype.trimEnd`. */
function trimEnd(text: string): string {
  let end = text.length
  while (end > 0 && SPACE_CHARACTERS.includes(text.charAt(end - 1))) end--
  return text.slice(0, end)
}
