import { TemplateError } from '../error.ts'

/** The number 0.`digits` × 10^`point`. Zero has no digits. */
interface Decimal {
  digits: string
  point: number
}

/** A float's magnitude under one of fmt's verbs, or undefined if the verb does not take floats. */
export function formatFloat(
  magnitude: number,
  { verb, flags, precision }: { verb: string; flags: string; precision?: number | undefined },
): string | undefined {
  if (!'vbeEfFgGxX'.includes(verb)) return undefined
  if (!Number.isFinite(magnitude)) return Number.isNaN(magnitude) ? 'NaN' : 'Inf'
  if ('bxX'.includes(verb) || flags.includes('#')) {
    throw new TemplateError('%b, %x and # are not supported for floats', { refused: `%${flags}${verb} of a float` })
  }
  // JavaScript rounds a tie up and Go to even, so the rounding is done here, on more digits than a tie can have.
  const exact = decimal(magnitude.toExponential(100))
  const places = precision ?? 6
  if ('fF'.includes(verb)) return fixed(round(exact, exact.point + places), places)
  const letter = 'EG'.includes(verb) ? 'E' : 'e'
  if ('eE'.includes(verb)) return scientific(round(exact, places + 1), places, letter)

  const short = precision === undefined ? decimal(magnitude.toExponential()) : round(exact, precision || 1)
  const limit = precision === undefined ? 6 : precision || 1
  return short.point < -3 || short.point > limit
    ? scientific(short, short.digits.length - 1, letter)
    : fixed(short, Math.max(0, short.digits.length - short.point))
}

function decimal(exponential: string): Decimal {
  const [mantissa = '', exponent] = exponential.split('e')
  return { digits: mantissa.replace('.', '').replace(/0+$/, ''), point: Number(exponent) + 1 }
}

function round({ digits, point }: Decimal, length: number): Decimal {
  if (length >= digits.length) return { digits, point }
  if (length < 0) return { digits: '', point: 1 }
  const kept = BigInt(digits.slice(0, length))
  const rest = digits.slice(length)
  const rounded = String(rest > '5' || (rest === '5' && kept % 2n === 1n) ? kept + 1n : kept)
  return { digits: rounded.replace(/0+$/, ''), point: point + rounded.length - length }
}

function fixed({ digits, point }: Decimal, places: number): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0'
  const fraction = (point < 0 ? '0'.repeat(-point) + digits : digits.slice(point)).padEnd(places, '0')
  return places > 0 ? `${whole}.${fraction}` : whole
}

function scientific({ digits, point }: Decimal, places: number, letter: string): string {
  const exponent = String(Math.abs(point - 1)).padStart(2, '0')
  return `${fixed({ digits, point: 1 }, places)}${letter}${point < 1 ? '-' : '+'}${exponent}`
}
