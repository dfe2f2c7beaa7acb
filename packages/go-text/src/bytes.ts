// Go strings are bytes: `len`, `slice`, `index` and `lt` work on UTF-8, and may cut a character in two. Inside the
// interpreter a string therefore holds one byte in each code unit.

import { isKnownToGo } from './unicode.ts'

const NON_ASCII = /[\u0080-\uffff]/
const RUNE =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf])[\x80-\xbf]|./gs
const PRINTABLE = /^[\p{L}\p{M}\p{N}\p{P}\p{S} ]$/u

export function toBytes(text: string): string {
  return NON_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text
}

/** Bytes that are not UTF-8 become U+FFFD. */
export function fromBytes(bytes: string): string {
  return NON_ASCII.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes
}

/** The bytes of each character. A byte that belongs to none stands alone. */
export function runes(bytes: string): string[] {
  return bytes.match(RUNE) ?? []
}

export function codePointOf(rune: string): number {
  return fromBytes(rune).codePointAt(0) ?? 0
}

export function isStrayByte(rune: string): boolean {
  return rune.length === 1 && rune >= '\x80'
}

export function isCodePoint(code: number): boolean {
  return code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)
}

export function runeOf(code: number): string {
  return toBytes(String.fromCodePoint(isCodePoint(code) ? code : 0xfffd))
}

export function isPrintable(rune: string): boolean {
  const character = fromBytes(rune)
  return PRINTABLE.test(character) && isKnownToGo(character)
}

export function hex(code: number | bigint, digits: number): string {
  return code.toString(16).padStart(digits, '0')
}

/** The text that Go reads rune by rune: unlike in `fromBytes`, each stray byte is a U+FFFD of its own. */
export function decodeRunes(bytes: string): string {
  const text = fromBytes(bytes)
  return text.includes('\ufffd') ? runes(bytes).map(fromBytes).join('') : text
}

export function isUtf8(bytes: string): boolean {
  return toBytes(fromBytes(bytes)) === bytes
}
