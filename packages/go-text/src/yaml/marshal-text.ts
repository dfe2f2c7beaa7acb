import { fromBytes, hex, isUtf8, toBytes } from '../bytes.ts'
import { encodeBase64 } from '../encoding/base64.ts'
import { refuse } from '../error.ts'
import { reserve, spend } from '../limits.ts'
import { OLD_BOOLEANS, resolve } from './resolve.ts'

/** go-yaml escapes all that lies beyond the basic plane, such as emoji. */
const UNPRINTABLE = /[^\t\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u
const SEXAGESIMAL = /^[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?$/
const NOT_PLAIN = /^(?:---|\.\.\.|[ #,[\]{}&*!|>'"%@`]|[?-](?: |$))|:(?: |$)| #| $/
const ESCAPED = new RegExp(`${UNPRINTABLE.source}|[\\t\\n"\\\\]`, 'gu')
const [CONTROLS, CONTROL_LETTERS] = ['\0\x07\b\t\n\v\f\r\x1b"\\\x85', '0abtnvfre"\\N']

/** A string in the style that go-yaml chooses for it. The lines of a block stand at `indent`. */
export function marshalText(bytes: string, indent: number): string {
  spend(bytes.length / 4)
  if (!isUtf8(bytes)) {
    const digits = encodeBase64(bytes)
    return `!!binary ${digits.length < 70 ? digits : block(digits.replace(/.{1,70}/g, '$&\n'), indent)}`
  }
  const text = fromBytes(bytes)
  if (/^\ufeff|[\u2028\u2029]/.test(text)) refuse('writing a byte order mark or a Unicode line separator as YAML')
  return toBytes(styled(text, indent))
}

function styled(text: string, indent: number): string {
  if (UNPRINTABLE.test(text)) return doubleQuoted(text)
  if (text.includes('\n')) return / (?:\n|$)/.test(text) ? doubleQuoted(text) : block(text, indent)
  const misread = typeof resolve(text, 3) !== 'string' || OLD_BOOLEANS.has(text) || SEXAGESIMAL.test(text)
  if (misread || text.includes('\t')) return doubleQuoted(text)
  return NOT_PLAIN.test(text) ? `'${text.replaceAll("'", "''")}'` : text
}

/** Without its last line break, which whatever follows supplies. */
function block(text: string, indent: number): string {
  const ending = !text.endsWith('\n') ? '-' : text === '\n' || text.endsWith('\n\n') ? '+' : ''
  const lines = text.replace(/\n$/, '').split('\n')
  // go-yaml loses a first line that is empty.
  if (lines[0] === '') lines.shift()
  reserve(text.length + lines.length * indent)
  const margin = ' '.repeat(indent)
  return [`|${/^[ \n]/.test(text) ? 4 : ''}${ending}`, ...lines.map((line) => line && margin + line)].join('\n')
}

function doubleQuoted(text: string): string {
  const escaped = text.replace(ESCAPED, (character) => {
    if (CONTROLS.includes(character)) return `\\${CONTROL_LETTERS[CONTROLS.indexOf(character)]}`
    const code = character.codePointAt(0) ?? 0
    const [letter, digits] = code <= 0xff ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8]
    return `\\${letter}${hex(code, digits).toUpperCase()}`
  })
  return `"${escaped}"`
}
