import { decodeRunes, toBytes } from '../bytes.ts'
import { refuse } from '../error.ts'
import { spend } from '../limits.ts'
import { func } from '../template/functions.ts'
import { isKnownToGo, refuseNewerUnicode } from '../unicode.ts'
import { isSpace, lowerOf, mapCharacters, titleOf, upperOf } from './characters.ts'

const CONNECTOR = /[-_\p{White_Space}]/u
const UPPER = /\p{Lu}/u
/** What `title` takes for the gap between two words. */
const SEPARATOR = /[^\w\x80-\u{10ffff}]|\p{White_Space}/u

const IDEOGRAPH = String.raw`[\u3400-\u4d85\u4e00-\u9fcc\u{20000}-\u{2b81d}]`
const SMALL = String.raw`(?:(?!${IDEOGRAPH}|\p{Lu})\p{L})`
const WORD = new RegExp(
  [
    `(?<connector>${CONNECTOR.source}+)`,
    String.raw`(?<punctuation>\p{P}+)`,
    // HTTPServer is HTTP and Server.
    String.raw`(?<upper>\p{Lu}+(?=\p{Lu}${SMALL})|\p{Lu}${SMALL}+|\p{Lu}+)`,
    `(?<small>${SMALL}+)`,
    String.raw`(?<number>\p{N}+)`,
    String.raw`(?<other>(?:${IDEOGRAPH}|[^\p{L}\p{N}\p{P}\p{White_Space}])+)`,
  ].join('|'),
  'gu',
)

export const CASES = {
  upper: func(['string'], (text) => mapCharacters(text, upperOf)),
  lower: func(['string'], (text) => mapCharacters(text, lowerOf)),
  title: func(['string'], (text) =>
    mapCharacters(text, (one, before) => (SEPARATOR.test(before) ? titleOf(one) : one)),
  ),
  untitle: func(['string'], (text) => mapCharacters(text, (one, before) => (isSpace(before) ? lowerOf(one) : one))),
  swapcase: func(['string'], (text) =>
    mapCharacters(text, (one, before) => {
      if (/[\p{Lu}\p{Lt}]/u.test(one)) return lowerOf(one)
      if (!/\p{Ll}/u.test(one)) return one
      return isSpace(before) ? titleOf(one) : upperOf(one)
    }),
  ),
  camelcase: func(['string'], camelCase),
  snakecase: func(['string'], (text) => joinWords(text, '_')),
  kebabcase: func(['string'], (text) => joinWords(text, '-')),
}

/** Drops the last connector before each word. A word's first letter is raised, and the capitals right after it lowered. */
function camelCase(bytes: string): string {
  spend(bytes.length)
  const characters = [...decodeRunes(bytes)]
  const first = characters.findIndex((character) => !CONNECTOR.test(character))
  // Sprig writes the last of nothing but connectors twice.
  if (first < 0) return toBytes(characters.join('') + (characters.at(-1) ?? ''))
  let inCapitals = false
  const changed = characters.map((character, at) => {
    if (at < first) return character
    if (CONNECTOR.test(character)) return CONNECTOR.test(characters[at + 1] ?? '_') ? character : ''
    const starts = CONNECTOR.test(characters[at - 1] ?? '_')
    inCapitals = (starts || inCapitals) && UPPER.test(character) && isKnownToGo(character)
    if (starts) return upperOf(character)
    return inCapitals ? lowerOf(character) : character
  })
  return toBytes(changed.join(''))
}

/** A number joins the small letters after it if there are any, and else the word before it: `http_2xx`, `http2_ok`. */
function joinWords(bytes: string, connector: string): string {
  spend(bytes.length)
  const text = decodeRunes(bytes)
  if (text.includes('\ufffd')) refuse('changing the case of text that is not UTF-8')
  refuseNewerUnicode(text, 'snakecase or kebabcase')
  const words = Array.from(text.matchAll(WORD), ({ 0: word, groups = {} }) => ({
    word,
    kind: Object.keys(groups).find((name) => groups[name] !== undefined),
  }))
  let afterNumber = false
  const pieces = words.map(({ word, kind }, at) => {
    const previous = words[at - 1]?.kind ?? 'connector'
    const continues = afterNumber && (kind === 'small' || kind === 'number')
    afterNumber = kind === 'number' || continues
    if (kind === 'connector') return connector.repeat([...word].length)
    const attached = continues || (kind === 'number' && words[at + 1]?.kind !== 'small')
    const separated = !attached && kind !== 'punctuation' && previous !== 'connector' && previous !== 'punctuation'
    return (separated ? connector : '') + word.replace(/\p{Lu}/gu, lowerOf)
  })
  return toBytes(pieces.join(''))
}
