/** What Go's decoder gives: the bytes before a mistake, and the offset that it blames. */
export interface Decoded {
  bytes: string
  errorAt?: number
}

export function encodeBase64(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString('base64')
}

/** Node's decoder skips what it does not know. Go's wants the standard alphabet with padding, and skips only line breaks. */
export function decodeBase64(text: string): Decoded {
  const found = text.search(/[^A-Za-z\d+/\r\n]/)
  const stop = found < 0 ? text.length : found
  const digits = text.slice(0, stop).replace(/[\r\n]/g, '')
  const spare = digits.length % 4
  const decode = (length: number) => Buffer.from(digits.slice(0, length), 'base64').toString('latin1')
  const mistake = (errorAt: number) => ({ bytes: decode(digits.length - spare), errorAt })
  const afterBreaks = (from: number) => from + (/^[\r\n]*/.exec(text.slice(from))?.[0].length ?? 0)

  if (found < 0) return spare === 0 ? { bytes: decode(digits.length) } : mistake(stop - spare)
  if (text[stop] !== '=' || spare < 2) return mistake(stop)
  let end = afterBreaks(stop + 1)
  if (spare === 2) {
    if (text[end] !== '=') return mistake(end === text.length ? end : end - 1)
    end = afterBreaks(end + 1)
  }
  return end < text.length ? { bytes: decode(digits.length), errorAt: end } : { bytes: decode(digits.length) }
}
