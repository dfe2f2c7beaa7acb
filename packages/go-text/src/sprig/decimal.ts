import { fail } from '../error.ts'
import { spend } from '../limits.ts'

/** Sprig does its float arithmetic in decimals, so that 0.1 + 0.2 is 0.3. This is `digits` × 10^-`places`. */
export interface Decimal {
  digits: bigint
  places: number
}

const QUOTIENT_PLACES = 16

export function toDecimal(value: number): Decimal {
  if (!Number.isFinite(value)) fail(`cannot create a decimal from ${value}`)
  const [mantissa = '', exponent] = value.toExponential().split('e')
  const [whole, fraction = ''] = mantissa.split('.')
  const places = fraction.length - Number(exponent)
  const digits = BigInt(whole + fraction)
  return places < 0 ? { digits: digits * scale(-places), places: 0 } : { digits, places }
}

export function fromDecimal({ digits, places }: Decimal): number {
  return Number(`${digits}e-${places}`)
}

export function add(a: Decimal, b: Decimal): Decimal {
  const places = Math.max(a.places, b.places)
  return { digits: a.digits * scale(places - a.places) + b.digits * scale(places - b.places), places }
}

export function subtract(a: Decimal, b: Decimal): Decimal {
  return add(a, { ...b, digits: -b.digits })
}

export function multiply(a: Decimal, b: Decimal): Decimal {
  return { digits: a.digits * b.digits, places: a.places + b.places }
}

/** A half is rounded away from zero. */
export function divide(a: Decimal, b: Decimal): Decimal {
  if (b.digits === 0n) fail('decimal division by 0')
  const halves = (2n * a.digits * scale(b.places + QUOTIENT_PLACES)) / (b.digits * scale(a.places))
  return { digits: halves / 2n + (halves % 2n), places: QUOTIENT_PLACES }
}

function scale(places: number): bigint {
  spend(places)
  return 10n ** BigInt(places)
}
