import { toBytes } from '../bytes.ts'
import { fitsInt64 } from '../encoding/numbers.ts'
import { refuse } from '../error.ts'
import { func, type TemplateFunction } from '../template/functions.ts'
import { int64, Scalar } from '../values.ts'

export const SECOND = 1_000_000_000n
export const MINUTE = 60n * SECOND
export const HOUR = 60n * MINUTE

const UNITS = new Map(
  Object.entries({ ns: 1n, us: 1000n, µs: 1000n, μs: 1000n, ms: 1_000_000n, s: SECOND, m: MINUTE, h: HOUR }),
)

/** `time.ParseDuration`, in nanoseconds, or undefined where that fails. */
export function parseDuration(text: string): bigint | undefined {
  const unsigned = text.replace(/^[+-]/, '')
  if (unsigned === '') return undefined
  if (unsigned === '0') return 0n
  let total = 0n
  for (const [piece, whole = '', fraction = '', name = ''] of unsigned.matchAll(/(\d*)(?:\.(\d*))?([^\d.]*)/g)) {
    if (piece === '') continue
    const unit = UNITS.get(name)
    if (unit === undefined || whole + fraction === '') return undefined
    const digits = fraction.slice(0, 18)
    total += BigInt(whole) * unit + BigInt(Math.trunc(Number(digits) * (Number(unit) / 10 ** digits.length)))
  }
  const signed = text.startsWith('-') ? -total : total
  return fitsInt64(signed) ? signed : undefined
}

/** A `time.Duration`. */
export class Duration extends Scalar {
  constructor(readonly nanos: bigint) {
    super('time.Duration', nanos, 'int64')
  }

  override get text(): string {
    if (this.nanos === 0n) return '0s'
    const [sign, size] = this.nanos < 0 ? ['-', -this.nanos] : ['', this.nanos]
    if (size < 1000n) return `${sign}${size}ns`
    if (size < 1_000_000n) return toBytes(`${sign}${inUnits(size, 3)}µs`)
    if (size < SECOND) return `${sign}${inUnits(size, 6)}ms`
    const hours = size >= HOUR ? `${size / HOUR}h` : ''
    const minutes = size >= MINUTE ? `${(size % HOUR) / MINUTE}m` : ''
    return `${sign}${hours}${minutes}${inUnits(size % MINUTE, 9)}s`
  }

  override method(name: string): TemplateFunction | undefined {
    const unit = FLOAT_UNITS.get(name)
    if (unit) return func([], () => Number(this.nanos / unit) + Number(this.nanos % unit) / Number(unit))
    if (name === 'String') return func([], () => this.text)
    if (name === 'Milliseconds') return func([], () => int64(this.nanos / 1_000_000n))
    return /^[A-Z]/.test(name) ? refuse(`the method ${name} of a time.Duration`) : undefined
  }
}

const FLOAT_UNITS = new Map(Object.entries({ Hours: HOUR, Minutes: MINUTE, Seconds: SECOND }))

/** The duration between two instants, which saturates as Go's does. */
export function between(from: bigint, to: bigint): bigint {
  if (fitsInt64(to - from)) return to - from
  return to < from ? -(2n ** 63n) : 2n ** 63n - 1n
}

function inUnits(nanos: bigint, places: number): string {
  const digits = String(nanos).padStart(places + 1, '0')
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`.replace(/\.?0*$/, '')
}
