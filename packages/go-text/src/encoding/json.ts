import { decodeRunes, hex, isStrayByte, isUtf8, runes } from '../bytes.ts'
import { fail, refuse } from '../error.ts'
import { fromJson, type Json } from '../from-json.ts'
import { joinBounded, nested, spend } from '../limits.ts'
import { asBytes, GoMap, Scalar, Slice, Struct, type Value } from '../values.ts'
import { encodeBase64 } from './base64.ts'

export interface JsonStyle {
  indent?: string
  /** Leaves `<`, `>` and `&` as they are. */
  raw?: boolean
}

/** `json.Marshal`, to bytes. */
export function marshalJson(value: Value, style: JsonStyle = {}, margin = '\n'): string {
  spend(1)
  if (value === undefined) return 'null'
  if (typeof value === 'string') return quote(value, style)
  if (typeof value === 'number' && !Number.isFinite(value)) fail(`json: unsupported value: ${value}`)
  if (typeof value !== 'object') return Object.is(value, -0) ? '-0' : String(value)
  if (value instanceof Scalar) return marshalJson(value.value, style)
  if (value instanceof Struct) return marshalJson(value.marshal('json'), style, margin)
  if (value.isNil) return 'null'
  const bytes = asBytes(value)
  if (bytes !== undefined) return `"${encodeBase64(bytes)}"`

  const inner = style.indent ? margin + style.indent : ''
  const member = ([key, item]: [string, Value]) =>
    `${quote(key, style)}:${inner && ' '}${marshalJson(item, style, inner)}`
  const items = nested(() =>
    value instanceof Slice
      ? joinBounded(value.items, `,${inner}`, (item) => marshalJson(item, style, inner))
      : joinBounded(value.sorted(), `,${inner}`, member),
  )
  const body = items && inner ? inner + items + margin : items
  return value instanceof GoMap ? `{${body}}` : `[${body}]`
}

/** `json.Unmarshal` into `any`. See `fromJson` for `whole`. */
export function unmarshalJson(bytes: string, whole: 'float64' | 'int64'): Value {
  let json: Json
  try {
    json = JSON.parse(decodeRunes(bytes), (_, value) =>
      value === Infinity || value === -Infinity ? refuse('a JSON number beyond float64') : value,
    )
  } catch (error) {
    // V8's message quotes the text, which may be secret.
    if (error instanceof SyntaxError) fail('the text is not valid JSON')
    throw error
  }
  return fromJson(json, whole)
}

function quote(bytes: string, { raw }: JsonStyle): string {
  // Bytes above ASCII pass through `JSON.stringify`, and its escapes are Go's.
  let text = JSON.stringify(bytes).replace(/\xe2\x80([\xa8\xa9])/g, (_, last) =>
    last === '\xa8' ? '\\u2028' : '\\u2029',
  )
  if (!raw) text = text.replace(/[<>&]/g, (byte) => `\\u${hex(byte.charCodeAt(0), 4)}`)
  if (isUtf8(text)) return text
  return runes(text)
    .map((rune) => (isStrayByte(rune) ? '\\ufffd' : rune))
    .join('')
}
