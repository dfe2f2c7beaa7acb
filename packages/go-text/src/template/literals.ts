import { codePointOf, hex, isCodePoint, isPrintable, isStrayByte, runeOf, runes, toBytes } from '../bytes.ts'
import { fitsInt64, parseInteger } from '../encoding/numbers.ts'
import { TemplateError } from '../error.ts'

const CONTROLS = '\x07\b\f\n\r\t\v'
const CONTROL_LETTERS = 'abfnrtv'
const ESCAPE_OR_CHARACTER = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|.)|./gsu
const FLOAT = /^(?=.*[.e])(?:\d(?:_?\d)*(?:\.(?:\d(?:_?\d)*)?)?|\.\d(?:_?\d)*)(?:e[+-]?\d(?:_?\d)*)?$/i

/** The bytes that a quoted or raw string literal stands for. */
export function parseString(literal: string): string {
  const body = literal.slice(1, -1)
  if (literal.startsWith('`')) return toBytes(body.replaceAll('\r', ''))
  return body.replace(ESCAPE_OR_CHARACTER, (piece) => {
    const code = decode(piece, '"')
    return /^\\[x0-3]/.test(piece) ? String.fromCharCode(code) : runeOf(code)
  })
}

export function parseCharacter(literal: string): bigint {
  const [only, second] = literal.slice(1, -1).match(ESCAPE_OR_CHARACTER) ?? []
  if (only === undefined || second !== undefined) throw new TemplateError(`malformed character constant: ${literal}`)
  return BigInt(decode(only, "'"))
}

export function parseNumber(literal: string): bigint | number {
  const negative = literal.startsWith('-')
  const unsigned = literal.replace(/^[+-]/, '')
  const digits = unsigned.replaceAll('_', '')
  const value = parseInteger(literal)
  if (value !== undefined) {
    if (!fitsInt64(value)) throw new TemplateError(`integer overflow: "${literal}"`)
    // Go takes the digit e of a signed hexadecimal number for an exponent.
    return /^[+-].*e/i.test(literal) ? Number(value) : value
  }
  if (FLOAT.test(unsigned) && Number.isFinite(Number(digits))) return negative ? -Number(digits) : Number(digits)
  if (/i$|p/i.test(literal)) {
    throw new TemplateError(`complex and hexadecimal floats are not supported: "${literal}"`, {
      refused: `the number ${literal}`,
    })
  }
  throw new TemplateError(`illegal number syntax: "${literal}"`)
}

/** Writes bytes as a Go literal between two `mark`s. */
export function quote(bytes: string, mark: '"' | "'", asciiOnly: boolean): string {
  const escaped = runes(bytes).map((rune) => {
    if (rune === mark || rune === '\\') return `\\${rune}`
    if (isStrayByte(rune)) return `\\x${hex(rune.charCodeAt(0), 2)}`
    if (isPrintable(rune) && (rune.length === 1 || !asciiOnly)) return rune
    if (CONTROLS.includes(rune)) return `\\${CONTROL_LETTERS[CONTROLS.indexOf(rune)]}`
    const code = codePointOf(rune)
    if (code < 0x80) return `\\x${hex(code, 2)}`
    return code < 0x10000 ? `\\u${hex(code, 4)}` : `\\U${hex(code, 8)}`
  })
  return mark + escaped.join('') + mark
}

function decode(piece: string, mark: string): number {
  if (!piece.startsWith('\\')) return piece.codePointAt(0) ?? 0
  const letter = piece.charAt(1)
  if (letter === mark || letter === '\\') return letter.charCodeAt(0)
  if (CONTROL_LETTERS.includes(letter)) return CONTROLS.charCodeAt(CONTROL_LETTERS.indexOf(letter))
  const code = /\d/.test(letter) ? Number.parseInt(piece.slice(1), 8) : Number.parseInt(piece.slice(2), 16)
  if (piece.length < 4 || !isCodePoint(code)) throw new TemplateError(`invalid escape ${piece}`)
  return code
}
