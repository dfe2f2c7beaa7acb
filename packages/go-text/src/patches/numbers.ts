// Go's strconv and Kubernetes' quantities. Messages leave the text out, as it may be a secret.
import { refuse } from '../error.ts'
import { NANOS, nanosOf, readQuantity } from '../quantity.ts'

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i
const NANO = -9
const MAX_INT64 = 2n ** 63n - 1n

export function parseInteger(text: string): bigint {
  if (!/^[+-]?\d+$/.test(text)) throw new Error('the text is not a whole number')
  const value = BigInt(text)
  if (value !== BigInt.asIntN(64, value)) throw new Error('the number is out of range')
  return value
}

export function parseBoolean(text: string): boolean {
  if (/^(1|t|T|true|TRUE|True)$/.test(text)) return true
  if (/^(0|f|F|false|FALSE|False)$/.test(text)) return false
  throw new Error('the text is neither true nor false')
}

export function parseFloat64(text: string): number {
  if (/^([+-]?(inf|infinity|0x.*p.*)|nan)$/i.test(text)) refuse('infinite, NaN or hexadecimal floats')
  if (!DECIMAL.test(text)) throw new Error('the text is not a number')
  if (!Number.isFinite(Number(text))) throw new Error('the number is out of range')
  return Number(text)
}

/** The shortest digits, with no exponent. */
export function formatFloat64(value: number): string {
  const [, sign, first, rest = '', exponent] = /^(-?)(\d)(?:\.(\d+))?e(.+)$/.exec(String(value)) ?? []
  if (!exponent) return Object.is(value, -0) ? '-0' : String(value)
  const [digits, power] = [first + rest, Number(exponent)]
  return sign + (power > 0 ? digits.padEnd(power + 1, '0') : `0.${'0'.repeat(-power - 1)}${digits}`)
}

/** What Go makes of a float beyond an int64 depends on the processor. */
export function truncate(value: number): bigint {
  if (!(value >= -(2 ** 63) && value < 2 ** 63)) refuse('turning a float beyond an int64 into an integer')
  return BigInt(Math.trunc(value))
}

/** Kubernetes multiplies an integer by a power of ten, and which two it takes shows in the last digit. */
export function quantityAsFloat(text: string): number {
  const quantity = readQuantity(text)
  if (!quantity) throw new Error('the text is not a quantity')
  const { isNegative, fraction, bits } = quantity
  const whole = quantity.whole.replace(/^0+/, '') || '0'
  const power = quantity.exponent - fraction.length
  if (Math.abs(power) > 22) refuse('a quantity with an exponent beyond 22')
  const signed = (value: bigint) => Number(isNegative ? -value : value)
  const fitsInt64 =
    bits > 0 ? !fraction && whole.length + (bits * 3) / 10 <= 14 : whole.length + fraction.length <= 18 && power >= NANO
  if (fitsInt64) return signed(BigInt(whole + fraction) << BigInt(bits)) * tenTo(power)

  if (!quantity.whole && !fraction) throw new Error('the text is not a quantity')
  const nanos = nanosOf({ ...quantity, isNegative: false })
  return bits > 0 && nanos > MAX_INT64 * NANOS ? signed(MAX_INT64) : signed(nanos) * tenTo(NANO)
}

function tenTo(power: number): number {
  return Number(`1e${power}`)
}
