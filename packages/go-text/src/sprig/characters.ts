import { decodeRunes, toBytes } from '../bytes.ts'
import { spend } from '../limits.ts'
import { isKnownToGo } from '../unicode.ts'

// Go maps one character to one, and JavaScript sometimes to several: ß is SS to it, and stays ß in Go.

export function upperOf(character: string): string {
  const upper = character.toUpperCase()
  if ([...upper].length === 1) return ifKnown(character, upper)
  // Greek letters with an iota below have a capital that is one character.
  if (/[ᾀ-ᾇᾐ-ᾗᾠ-ᾧ]/.test(character)) return String.fromCharCode(character.charCodeAt(0) + 8)
  return /[ᾳῃῳ]/.test(character) ? String.fromCharCode(character.charCodeAt(0) + 9) : character
}

export function lowerOf(character: string): string {
  return ifKnown(character, [...character.toLowerCase()][0] ?? character)
}

/** An old letter may have been given a new partner. */
function ifKnown(character: string, partner: string): string {
  return isKnownToGo(character) && isKnownToGo(partner) ? partner : character
}

export function titleOf(character: string): string {
  if (/[\u10d0-\u10ff]/.test(character)) return character
  const digraph = ['Ǆǅǆ', 'Ǉǈǉ', 'Ǌǋǌ', 'Ǳǲǳ'].find((forms) => forms.includes(character))
  return digraph?.charAt(1) ?? upperOf(character)
}

export function isSpace(character: string): boolean {
  return /\p{White_Space}/u.test(character)
}

/** Changes each character, given the one before it. */
export function mapCharacters(bytes: string, change: (character: string, previous: string) => string): string {
  spend(bytes.length)
  const characters = [...decodeRunes(bytes)]
  return toBytes(characters.map((character, at) => change(character, characters[at - 1] ?? ' ')).join(''))
}
