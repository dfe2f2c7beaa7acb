import { isUtf8 } from 'node:buffer'
import { types } from 'node:util'
import type { Base64Helpers, HashHelpers } from '../api/index.ts'

// Bytes that are not UTF-8 become the lone surrogates U+DC80 to U+DCFF, as in Python, so that they survive as text.
const ESCAPED_BYTE = /([\uDC80-\uDCFF])/u
const ESCAPE_BASE = 0xdc00

export function decodeText(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  if (isUtf8(buffer)) return buffer.toString()
  return buffer
    .toString('latin1')
    .replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(ESCAPE_BASE + byte.charCodeAt(0)))
}

export function encodeText(text: string): Buffer {
  const parts = text.split(ESCAPED_BYTE)
  return Buffer.concat(
    parts.map((part, index) => (index % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(part))),
  )
}

export const Base64: Base64Helpers = Object.freeze({
  encode: (data) => bytesOf(data).toString('base64'),
  decode: (text) => decodeText(Base64.decodeBytes(text)),
  decodeBytes(text) {
    // Buffer would skip what is not base64, and give garbage. The text may be a secret, so it is not quoted.
    if (typeof text !== 'string' || !/^[\w+/\s-]*={0,2}\s*$/.test(text)) throw new TypeError('The value is not base64')
    return Buffer.from(text, 'base64')
  },
} satisfies Base64Helpers)

export const B64Encode = Base64.encode
export const B64Decode = Base64.decode

// Loaded on first use, as it is a tenth of a worker's start.
const digest = (algorithm: string) => (data: string | Uint8Array) =>
  process.getBuiltinModule('node:crypto').createHash(algorithm).update(bytesOf(data)).digest('hex')

export const Hash: HashHelpers = Object.freeze({
  sha256: digest('sha256'),
  sha512: digest('sha512'),
  sha1: digest('sha1'),
  md5: digest('md5'),
})

function bytesOf(data: unknown): Buffer {
  if (typeof data === 'string') return encodeText(data)
  if (types.isUint8Array(data)) return Buffer.from(data)
  throw new TypeError(`Expected text or bytes, and got ${data === null ? 'null' : typeof data}`)
}
