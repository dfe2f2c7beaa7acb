// Kubernetes' quantities, such as `1.5Gi` and `500m`.
const QUANTITY = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/
const DECIMAL = 'num kMGTPE'
const BINARY = 'KMGTPE'
/** No quantity that Kubernetes can hold comes near this, and a larger power would take long to work out. */
const MAX_EXPONENT = 1000

export const NANOS = 10n ** 9n

/** A quantity as it is written. Its size is `whole.fraction`, times ten to the `exponent`, times two to the `bits`. */
export interface Quantity {
  isNegative: boolean
  whole: string
  fraction: string
  exponent: number
  bits: number
  hasUnit: boolean
}

export function readQuantity(text: string): Quantity | undefined {
  const [matched, sign, whole = '', fraction = '', binary, decimal, power] = QUANTITY.exec(text) ?? []
  if (!matched) return undefined
  return {
    isNegative: sign === '-',
    whole,
    fraction,
    exponent: decimal ? 3 * (DECIMAL.indexOf(decimal) - 3) : Number(power ?? 0),
    bits: binary ? 10 * (BINARY.indexOf(binary) + 1) : 0,
    hasUnit: (binary ?? decimal) !== undefined,
  }
}

/** In billionths, rounded away from zero as Kubernetes does. */
export function nanosOf({ isNegative, whole, fraction, exponent, bits }: Quantity): bigint {
  const power = Math.max(-MAX_EXPONENT, Math.min(MAX_EXPONENT, exponent)) + 9 - fraction.length
  const digits = BigInt(whole + fraction) << BigInt(bits)
  const scale = 10n ** BigInt(Math.abs(power))
  const size = power >= 0 ? digits * scale : (digits + scale - 1n) / scale
  return isNegative ? -size : size
}

/** In billionths, unless the text is no quantity. */
export function parseQuantity(text: string): bigint | undefined {
  const quantity = readQuantity(text)
  return quantity && nanosOf(quantity)
}

/** Whether two texts or numbers are the same amount. A bare unit is none here, although Kubernetes reads it as zero. */
export function isSameQuantity(...values: [unknown, unknown]): boolean {
  const [first, second] = values.map((value) =>
    /^(string|number)$/.test(typeof value) && /\d/.test(String(value)) ? parseQuantity(String(value)) : undefined,
  )
  return first !== undefined && first === second
}
