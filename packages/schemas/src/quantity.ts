const QUANTITY = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([+-]?\d+))?$/
const DECIMAL = 'num kMGTPE'
const BINARY = 'KMGTPE'
/** No quantity that Kubernetes can hold comes near this, and a larger power would take long to work out. */
const MAX_EXPONENT = 1000

export const NANOS = 10n ** 9n

/** A quantity such as `1.5Gi` in billionths, rounded away from zero as Kubernetes does, unless the text is none. */
export function parseQuantity(text: string): bigint | undefined {
  const [matched, sign, whole = '', fraction = '', binary, decimal, power] = QUANTITY.exec(text) ?? []
  if (!matched) return undefined
  const stated = decimal ? 3 * (DECIMAL.indexOf(decimal) - 3) : Number(power ?? 0)
  const exponent = Math.max(-MAX_EXPONENT, Math.min(MAX_EXPONENT, stated)) + 9 - fraction.length
  const digits = BigInt(whole + fraction) * 1024n ** BigInt(binary ? BINARY.indexOf(binary.charAt(0)) + 1 : 0)
  const scale = 10n ** BigInt(Math.abs(exponent))
  const size = exponent >= 0 ? digits * scale : (digits + scale - 1n) / scale
  return sign === '-' ? -size : size
}
