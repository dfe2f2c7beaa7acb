import type { Decoded } from './base64.ts'

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'

export function encodeBase32(bytes: string): string {
  return bytes.replace(/.{1,5}/gs, (group) => {
    const bits = Array.from(group, (byte) => byte.charCodeAt(0).toString(2).padStart(8, '0')).join('')
    return bits.replace(/.{1,5}/g, (five) => ALPHABET.charAt(Number.parseInt(five.padEnd(5, '0'), 2))).padEnd(8, '=')
  })
}

export function decodeBase32(source: string): Decoded {
  const text = source.replace(/[\r\n]/g, '')
  const [digits = ''] = /^[A-Z2-7]*/.exec(text) ?? []
  const errorAt = findMistake(text, digits.length)
  if (errorAt !== undefined) return { bytes: '', errorAt }
  const bytes = digits.replace(/.{1,8}/g, (group) => {
    const bits = Array.from(group, (digit) => ALPHABET.indexOf(digit).toString(2).padStart(5, '0')).join('')
    return String.fromCharCode(...(bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)))
  })
  return { bytes }
}

/** `stop` is where the digits end. */
function findMistake(text: string, stop: number): number | undefined {
  const spare = stop % 8
  const rest = text.slice(stop)
  if (rest === '') return spare === 0 ? undefined : stop - spare
  if (!rest.startsWith('=') || spare < 2 || rest.length > 8) return stop
  if (rest.length + spare < 8) return text.length
  const stray = rest.slice(0, 8 - spare).search(/[^=]/)
  if (stray >= 0) return stop + stray - 1
  return spare === 3 || spare === 6 ? stop : undefined
}
