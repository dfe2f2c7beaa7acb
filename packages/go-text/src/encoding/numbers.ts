import { refuse } from '../error.ts'

const PREFIXED = /^(?:0x(?:_?[\da-f])+|0b(?:_?[01])+|0o(?:_?[0-7])+|0(?:_?[0-7])*|[1-9](?:_?\d)*)$/i
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i
const MISPLACED_UNDERSCORE = /(?<!\d)_|_(?!\d)/

/** An integer of any size as Go source writes it: `-0x1f`, `0755`, `1_000`. */
export function parseInteger(text: string): bigint | undefined {
  const unsigned = text.replace(/^[+-]/, '')
  if (!PREFIXED.test(unsigned)) return undefined
  const magnitude = BigInt(unsigned.replaceAll('_', '').replace(/^0(?=\d)/, '0o'))
  return text.startsWith('-') ? -magnitude : magnitude
}

export function fitsInt64(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value
}

/** `strconv.Atoi` with its error ignored: 0 for other text, and the nearest `int` for a number out of range. */
export function atoi(text: string): bigint {
  const [whole, sign, digits = ''] = /^([+-]?)0*(\d{0,21})/.exec(text) ?? []
  // Go reports an overflow before it meets a later mistake.
  if (whole !== text && BigInt(digits) < 2n ** 64n) return 0n
  const value = sign === '-' ? -BigInt(digits) : BigInt(digits)
  if (fitsInt64(value)) return value
  return value < 0 ? -(2n ** 63n) : 2n ** 63n - 1n
}

/** `strconv.ParseFloat`, or undefined where that fails. */
export function parseFloat64(text: string): number | undefined {
  if (/^nan$/i.test(text)) return Number.NaN
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity
  if (/^[+-]?0x[\da-f_.]+p[+-]?\d+$/i.test(text)) refuse('a hexadecimal float')
  const digits = text.replaceAll('_', '')
  if (!DECIMAL.test(digits) || MISPLACED_UNDERSCORE.test(text)) return undefined
  return Number.isFinite(Number(digits)) ? Number(digits) : undefined
}
