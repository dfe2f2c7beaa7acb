import type { JsonValue } from '@crossweave/proto'

const QUANTITY = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([+-]?\d{1,3}))?$/
const DECIMAL_EXPONENTS = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 }
const BINARY_SUFFIXES = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei']

/** Whether both are Kubernetes quantities of one value, as `2Gi` and `2048Mi` are. */
export function isSameQuantity(first: JsonValue | undefined, second: JsonValue | undefined): boolean {
  const value = inNanos(first)
  return value !== undefined && value === inNanos(second)
}

/** The API server rounds a quantity up to a billionth. */
function inNanos(quantity: JsonValue | undefined): bigint | undefined {
  if (typeof quantity !== 'string' && typeof quantity !== 'number') return undefined
  const [, sign, whole = '', fraction = '', binary, decimal, exponent] = QUANTITY.exec(String(quantity).trim()) ?? []
  if (!whole && !fraction) return undefined
  const digits = BigInt(whole + fraction) * 1024n ** BigInt(BINARY_SUFFIXES.indexOf(binary ?? '') + 1)
  const power = (DECIMAL_EXPONENTS[decimal as keyof typeof DECIMAL_EXPONENTS] ?? Number(exponent ?? 0)) + 9 - fraction.length
  const scale = 10n ** BigInt(Math.abs(power))
  const size = power >= 0 ? digits * scale : (digits + scale - 1n) / scale
  return sign === '-' ? -size : size
}
