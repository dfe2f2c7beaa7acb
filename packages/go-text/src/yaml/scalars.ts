import { isCodePoint } from '../bytes.ts'
import type { Source } from './source.ts'

const BLANKS = /[ \t]*/y
const SPACES = / */y
const REST_OF_LINE = /[^\r\n\x85]*/y
// A word ends at white space, at a colon before that, and between brackets at their punctuation.
const WORD = /[^ \t\r\n\x85]+?(?=:?(?![^ \t\r\n\x85]))/y
const WORD_IN_BRACKETS = /[^ \t\r\n\x85,?[\]{}]+?(?=[,?[\]{}]|:?(?![^ \t\r\n\x85]))/y
const NO_WORD = /#|:(?![^ \t\r\n\x85])/y
const QUOTED_WORD = { "'": /[^ \t\r\n\x85']*/y, '"': /[^ \t\r\n\x85"\\]*/y }
const ESCAPE = /x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0abt\tnvfre "'\\N_LP]/y
const [ESCAPE_LETTERS, ESCAPED] = ['0abtnvfreN_LP', '\0\x07\b\t\n\v\f\r\x1b\x85\xa0\u2028\u2029']
const BLOCK_HEADER = /[|>](?:[+-][1-9]?|[1-9][+-]?)?/y

/** An unquoted scalar, and the white space after it. It goes on over lines that are indented more than `indent`. */
export function scanPlain(source: Source, indent: number, inBrackets: boolean): { text: string; endsLine: boolean } {
  let text = ''
  let gap = { text: '', breaks: 0 }
  while (!source.atDocumentMarker && !source.sees(NO_WORD)) {
    const word = source.take(inBrackets ? WORD_IN_BRACKETS : WORD)
    if (!word) break
    text += gap.text + word
    gap = scanGap(source, indent + 1)
    if (!gap.text || (!inBrackets && source.column <= indent)) break
  }
  return { text, endsLine: gap.breaks > 0 }
}

/** Its lines may be indented in any way. */
export function scanQuoted(source: Source): string {
  const start = source.offset
  const mark = source.next as '"' | "'"
  let text = ''
  for (source.offset++; ; ) {
    if (source.atDocumentMarker || !source.next) source.fail('a quote is not closed', start)
    text += source.take(QUOTED_WORD[mark])
    if (mark === "'" && source.take(/''/y)) text += "'"
    else if (source.next === mark) break
    else if (source.take(/\\/y)) text += scanEscape(source)
    else text += scanGap(source, 0).text
  }
  source.offset++
  return text
}

/** A `|` or `>` scalar in a block that is indented by `outer`. */
export function scanBlock(source: Source, outer: number): string {
  const header = source.take(BLOCK_HEADER)
  source.take(/[ \t]*(?:#[^\r\n\x85]*)?/y)
  if (!source.takeBreak() && source.next) source.fail('only a comment may follow | or >')
  const stated = Number(header.replace(/\D/g, ''))
  const first = skipEmptyLines(source, stated ? Math.max(outer, 0) + stated : Infinity)
  const indent = stated ? Math.max(outer, 0) + stated : Math.max(first.widest, outer + 1, 1)

  let { empty } = first
  let [text, lineEnd, wasIndented] = ['', '', false]
  while (source.column === indent && source.next) {
    const line = source.take(REST_OF_LINE)
    const isIndented = /^[ \t]/.test(line)
    const folds = header.startsWith('>') && lineEnd !== '' && !wasIndented && !isIndented
    text += (folds ? empty || ' ' : lineEnd + empty) + line
    wasIndented = isIndented
    lineEnd = source.takeBreak() ? '\n' : ''
    empty = skipEmptyLines(source, indent).empty
  }
  if (header.includes('-')) return text
  return text + lineEnd + (header.includes('+') ? empty : '')
}

/** Also skips the indentation of the first line that is not empty. */
function skipEmptyLines(source: Source, indent: number): { empty: string; widest: number } {
  let [empty, widest] = ['', 0]
  for (; ; empty += '\n') {
    while (source.column < indent && source.next === ' ') source.offset++
    widest = Math.max(widest, source.column)
    if (source.column < indent && source.next === '\t') source.fail('a tab cannot indent')
    if (!source.takeBreak()) return { empty, widest }
  }
}

/** White space between words, and what it folds to: one line break is a space, and each further one stays. */
function scanGap(source: Source, firstTabColumn: number): { text: string; breaks: number } {
  const blanks = source.take(BLANKS)
  let breaks = 0
  for (; source.takeBreak(); breaks++) {
    source.take(SPACES)
    if (source.next === '\t' && source.column < firstTabColumn) source.fail('a tab cannot indent')
    source.take(BLANKS)
  }
  return { text: breaks === 0 ? blanks : '\n'.repeat(breaks - 1) || ' ', breaks }
}

function scanEscape(source: Source): string {
  if (source.sees(/[\r\n\x85]/y)) return '\n'.repeat(scanGap(source, 0).breaks - 1)
  const sequence = source.take(ESCAPE) || source.fail('an escape in double quotes is unknown')
  if (sequence.length === 1) return ESCAPED[ESCAPE_LETTERS.indexOf(sequence)] ?? sequence
  const code = Number.parseInt(sequence.slice(1), 16)
  return isCodePoint(code) ? String.fromCodePoint(code) : source.fail('an escape is no Unicode character')
}
