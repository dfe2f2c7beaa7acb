import { codePointOf, hex, isPrintable, runeOf, runes } from '../bytes.ts'

const HTML = new Map([
  ['"', '&#34;'],
  ["'", '&#39;'],
  ['&', '&amp;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
  ['\0', runeOf(0xfffd)],
])

export function escapeHtml(bytes: string): string {
  return bytes.replace(/["'&<>\0]/g, (byte) => HTML.get(byte) ?? byte)
}

export function escapeJs(bytes: string): string {
  const escaped = runes(bytes).map((rune) => {
    if ('\\\'"'.includes(rune)) return `\\${rune}`
    const special = rune.length > 1 ? !isPrintable(rune) : rune < ' ' || '<>&='.includes(rune)
    return special ? `\\u${hex(codePointOf(rune), 4).toUpperCase()}` : rune
  })
  return escaped.join('')
}

export function escapeQuery(bytes: string): string {
  return bytes.replace(/[^\w.~-]/g, (byte) => (byte === ' ' ? '+' : `%${hex(byte.charCodeAt(0), 2).toUpperCase()}`))
}
