import { refuse } from '../error.ts'
import { SECOND } from './duration.ts'

/** A moment as some zone's clocks show it. */
export interface Instant {
  /** Since 1970. */
  nanos: bigint
  /** In seconds east of UTC. */
  offset: number
  /** '' for a bare offset, and undefined where we do not know the abbreviation. */
  zone: string | undefined
}

/** The function's image has no zone of its own, so Go's local time is UTC. */
export function utc(nanos: bigint): Instant {
  return { nanos, offset: 0, zone: 'UTC' }
}

export function now(): Instant {
  return utc(BigInt(Date.now()) * 1_000_000n)
}

export function nanosecondOf({ nanos }: Instant): bigint {
  return ((nanos % SECOND) + SECOND) % SECOND
}

export function unixSeconds(instant: Instant): bigint {
  return (instant.nanos - nanosecondOf(instant)) / SECOND
}

/** A date whose UTC fields are what the instant's own clock shows. */
export function clockOf(instant: Instant): Date {
  return checked(new Date((Number(unixSeconds(instant)) + instant.offset) * 1000))
}

/** The nanoseconds of a UTC midnight. A month or a day out of range carries over. */
export function midnight(year: number, month: number, day: number): bigint {
  // `Date.UTC` would move years below 100 to the twentieth century.
  const date = new Date(0)
  date.setUTCFullYear(year, month - 1, day)
  return BigInt(checked(date).getTime()) * 1_000_000n
}

export function dayOfYear(clock: Date): number {
  const start = Number(midnight(clock.getUTCFullYear(), 1, 1) / 1_000_000n)
  return Math.floor((clock.getTime() - start) / 86_400_000) + 1
}

/** Sprig takes a zone that it cannot load for UTC. */
export function inZone({ nanos }: Instant, name: string): Instant {
  if (['', 'UTC', 'Local'].includes(name)) return utc(nanos)
  let format: Intl.DateTimeFormat
  try {
    format = new Intl.DateTimeFormat('en-US', { timeZone: name, timeZoneName: 'longOffset' })
  } catch {
    return utc(nanos)
  }
  // Intl ignores case, and knows abbreviations that Go does not.
  const known = format.resolvedOptions().timeZone
  const miswritten = known !== name && known.toLowerCase() === name.toLowerCase()
  if (miswritten || !/^[A-Z][A-Za-z]+(?:\/[A-Z][\w+-]*)+$/.test(name)) refuse(`the time zone "${name}"`)
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT(?:([+-])(\d+):(\d+)(?::(\d+))?)?/.exec(format.format(clockOf(utc(nanos)))) ?? []
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds))
  return { nanos, offset, zone: undefined }
}

function checked(date: Date): Date {
  return Number.isNaN(date.getTime()) ? refuse('a time more than 270,000 years away') : date
}
