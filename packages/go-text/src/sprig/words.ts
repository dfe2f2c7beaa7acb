import { toBytes } from '../bytes.ts'
import { bounded, spend } from '../limits.ts'
import { func } from '../template/functions.ts'

// Sprig takes each byte for a Latin-1 character here, and so garbles other text. So do we.
const SPACES = /[\t-\r \x85\xa0]+/

export const WORDS = {
  nospace: func(['string'], (text) => (SPACES.test(text) ? toBytes(text.split(SPACES).join('')) : text)),
  initials: func(['string'], (text) =>
    toBytes(
      text
        .split(SPACES)
        .map((word) => word.charAt(0))
        .join(''),
    ),
  ),
  abbrev: func(['int', 'string'], (width, text) => (width < 4 ? text : abbreviate(text, 0, width))),
  abbrevboth: func(['int', 'int', 'string'], (offset, width, text) =>
    width < 4 || (offset > 0 && width < 7) ? text : abbreviate(text, offset, width),
  ),
  wrap: func(['int', 'string'], (width, text) => wrap(text, Math.max(1, width), '\n', false)),
  wrapWith: func(['int', 'string', 'string'], (width, newline, text) =>
    wrap(text, Math.max(1, width), newline || '\n', true),
  ),
}

function abbreviate(text: string, offset: number, width: number): string {
  if (text.length <= width) return text
  const kept = width - 3
  const start = Math.min(offset, text.length - kept)
  if (start <= 4) return `${text.slice(0, kept)}...`
  return `...${abbreviate(text.slice(start), 0, kept)}`
}

function wrap(text: string, width: number, newline: string, cutsWords: boolean): string {
  let wrapped = ''
  let start = 0
  while (text.length - start > width) {
    spend(1)
    if (text[start] === ' ') {
      start++
      continue
    }
    const space = text.slice(start, start + width + 1).lastIndexOf(' ')
    const longEnd = () => (cutsWords ? start + width : text.indexOf(' ', start + width))
    const end = space >= 0 ? start + space : longEnd()
    if (end < 0) break
    wrapped = bounded(wrapped + text.slice(start, end) + newline)
    start = text[end] === ' ' ? end + 1 : end
  }
  return wrapped + text.slice(start)
}
