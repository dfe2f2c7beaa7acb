import { TemplateError } from './error.ts'

export type TokenKind =
  'text' | 'open' | 'close' | 'word' | 'field' | 'variable' | 'number' | 'string' | 'character' | 'symbol' | 'end'

export interface Token {
  kind: TokenKind
  text: string
  line: number
  /** Whether white space precedes it: `.a.b` is one operand and `.a .b` two. */
  spaced: boolean
}

const SPACE_CHARACTERS = ' \t\r\n'
const SPACE = /[ \t\r\n]*/y
const OPEN = /\{\{(?:-[ \t\r\n])?/y
const CLOSE = /\}\}|[ \t\r\n]-\}\}[ \t\r\n]*/y
const CLOSE_AFTER_SPACE = /[ \t\r\n]*(?:\}\}|[ \t\r\n]-\}\}[ \t\r\n]*)/y
const AFTER_NAME = /[ \t\r\n.,|:()]|\}\}|$/y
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

/** Splits a template into text and the tokens of its actions. Comments and trimmed white space are left out. */
export function tokenize(source: string): Token[] {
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
  const emit = (kind: TokenKind, text: string, spaced = false) => tokens.push({ kind, text, line, spaced })

  function comment() {
    const end = source.indexOf('*/', position + 2)
    if (end < 0) throw new TemplateError('unclosed comment', line)
    advance(source.slice(position, end + 2))
    const close = peek(CLOSE)
    if (close === undefined) throw new TemplateError('comment ends before closing delimiter', line)
    advance(close)
  }

  function action() {
    emit('open', '{{')
    for (;;) {
      const close = peek(CLOSE_AFTER_SPACE)
      if (close !== undefined) {
        emit('close', '}}')
        return advance(close)
      }
      const space = peek(SPACE) ?? ''
      advance(space)
      // The parser reports an action left open, after any earlier mistake in it.
      if (position === source.length) return
      const [kind, pattern] = RULES.find(([, pattern]) => peek(pattern) !== undefined) ?? []
      const text = pattern && peek(pattern)
      if (!kind || !text) throw new TemplateError('unterminated quoted string', line)
      emit(kind, text, space !== '')
      advance(text)
      if (NAMES.has(kind) && peek(AFTER_NAME) === undefined) {
        const [character] = source.slice(position, position + 2)
        throw new TemplateError(`bad character ${JSON.stringify(character)} after ${text}`, line)
      }
    }
  }

  while (position < source.length) {
    const next = source.indexOf('{{', position)
    const text = source.slice(position, next < 0 ? undefined : next)
    advance(text)
    const open = peek(OPEN)
    const kept = open === undefined || open === '{{' ? text : trimEnd(text)
    if (kept) emit('text', kept)
    if (open === undefined) break
    advance(open)
    if (source.startsWith('/*', position)) comment()
    else action()
  }
  emit('end', '')
  return tokens
}

/** Go trims only four characters, fewer than `String.prototype.trimEnd`. */
function trimEnd(text: string): string {
  let end = text.length
  while (end > 0 && SPACE_CHARACTERS.includes(text.charAt(end - 1))) end--
  return text.slice(0, end)
}
