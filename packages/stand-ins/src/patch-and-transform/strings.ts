import { isUtf8 } from 'node:buffer'
import { createHash } from 'node:crypto'
import { adler32 } from '@crossweave/go-text/patches'
import { decodeBase64, lowerOf, upperOf } from '@crossweave/go-text/sprig'
import { marshal, sprintf } from '../go/format.ts'
import { patternFor } from '../go/pattern.ts'
import { type GoValue, typeOf } from '../go/value.ts'
import { needOneOf } from '../input.ts'
import { Refusal } from '../refusal.ts'
import type { Dialect, Transform } from './input.ts'

const CONVERSIONS: Record<string, (input: GoValue) => string> = {
  ToUpper: (input) => [...textOf(input)].map(upperOf).join(''),
  ToLower: (input) => [...textOf(input)].map(lowerOf).join(''),
  ToJson: marshal,
  ToBase64: (input) => Buffer.from(textOf(input)).toString('base64'),
  FromBase64: (input) => fromBase64(textOf(input)),
  ToSha1: (input) => createHash('sha1').update(bytesOf(input)).digest('hex'),
  ToSha256: (input) => createHash('sha256').update(bytesOf(input)).digest('hex'),
  ToSha512: (input) => createHash('sha512').update(bytesOf(input)).digest('hex'),
  ToAdler32: (input) => String(adler32(bytesOf(input))),
}

export const STRING_CONVERSIONS = Object.keys(CONVERSIONS)

export function transformString(settings: NonNullable<Transform['string']>, input: GoValue, dialect: Dialect): string {
  const { type, fmt, convert, regexp, join, replace } = settings
  if (type === 'Format') return sprintf(fmt ?? '', input)
  if (type === 'Join') return joinItems(input, join?.separator ?? '', dialect)
  if (type === 'Convert') {
    needOneOf(convert, STRING_CONVERSIONS, ['string', 'convert'])
    return CONVERSIONS[convert ?? '']?.(input) ?? ''
  }
  const [text, trim] = [textOf(input), settings.trim ?? '']
  if (type === 'TrimPrefix') return text.startsWith(trim) ? text.slice(trim.length) : text
  if (type === 'TrimSuffix') return text.endsWith(trim) ? text.slice(0, text.length - trim.length) : text
  if (type === 'Replace') return text.replaceAll(replace?.search ?? '', () => replace?.replace ?? '')
  const [match] = patternFor(regexp?.match ?? '', text).matches(text)
  const group = match?.groups[regexp?.group ?? 0]
  if (group !== undefined) return group
  throw new Error(`regexp ${JSON.stringify(regexp?.match)} had no matches for group ${regexp?.group ?? 0}`)
}

function joinItems(input: GoValue, separator: string, dialect: Dialect): string {
  if (!Array.isArray(input)) throw new Error(`Join takes a list, but got a value of type ${typeOf(input)}`)
  const joined = input.map(textOf).join(separator)
  // The function ends every item with the separator, and then takes off one byte only.
  return dialect === 'v1' || input.length === 0 ? joined : joined + utf8(Buffer.from(separator).subarray(0, -1))
}

function fromBase64(text: string): string {
  const { bytes, errorAt } = decodeBase64(text)
  if (errorAt !== undefined) throw new Error('string is not valid base64')
  return utf8(Buffer.from(bytes, 'latin1'))
}

function utf8(bytes: Buffer): string {
  if (!isUtf8(bytes)) throw new Refusal('a string transform whose result is not UTF-8')
  return bytes.toString()
}

function textOf(input: GoValue): string {
  return sprintf('%v', input)
}

function bytesOf(input: GoValue): Buffer {
  return Buffer.from(typeof input === 'string' ? input : marshal(input))
}
