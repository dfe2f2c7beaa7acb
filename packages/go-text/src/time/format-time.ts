import { refuse } from '../error.ts'
import { spend } from '../limits.ts'
import { clockOf, dayOfYear, type Instant, nanosecondOf } from './instant.ts'
import { MONTHS, splitLayout, WEEKDAYS } from './layout.ts'

const ELEMENTS: Record<string, (clock: Date) => string | number | undefined> = {
  January: (clock) => MONTHS[clock.getUTCMonth()],
  Jan: (clock) => MONTHS[clock.getUTCMonth()]?.slice(0, 3),
  Monday: (clock) => WEEKDAYS[clock.getUTCDay()],
  Mon: (clock) => WEEKDAYS[clock.getUTCDay()]?.slice(0, 3),
  '2006': (clock) => padded(clock.getUTCFullYear(), 4),
  '06': (clock) => padded(Math.max(0, clock.getUTCFullYear()) % 100),
  '1': (clock) => clock.getUTCMonth() + 1,
  '01': (clock) => padded(clock.getUTCMonth() + 1),
  '2': (clock) => clock.getUTCDate(),
  '02': (clock) => padded(clock.getUTCDate()),
  _2: (clock) => String(clock.getUTCDate()).padStart(2),
  '002': (clock) => padded(dayOfYear(clock), 3),
  __2: (clock) => String(dayOfYear(clock)).padStart(3),
  '15': (clock) => padded(clock.getUTCHours()),
  '3': (clock) => clock.getUTCHours() % 12 || 12,
  '03': (clock) => padded(clock.getUTCHours() % 12 || 12),
  '4': (clock) => clock.getUTCMinutes(),
  '04': (clock) => padded(clock.getUTCMinutes()),
  '5': (clock) => clock.getUTCSeconds(),
  '05': (clock) => padded(clock.getUTCSeconds()),
  PM: (clock) => (clock.getUTCHours() < 12 ? 'AM' : 'PM'),
  pm: (clock) => (clock.getUTCHours() < 12 ? 'am' : 'pm'),
}

/** `Time.Format`. */
export function formatTime(instant: Instant, layout: string): string {
  const clock = clockOf(instant)
  const pieces = splitLayout(layout)
  spend(pieces.length)
  return pieces.map((piece, at) => (at % 2 ? formatElement(instant, clock, piece) : piece)).join('')
}

function formatElement(instant: Instant, clock: Date, element: string): string {
  const { offset, zone } = instant
  if (element === 'MST') return (zone ?? refuse('the abbreviation of a time zone')) || formatOffset(offset, '-0700')
  if (/^[-Z]/.test(element)) return formatOffset(offset, element)
  if (!/^[.,]/.test(element)) return String(ELEMENTS[element]?.(clock))
  const fraction = (element.charAt(0) + padded(Number(nanosecondOf(instant)), 9)).slice(0, element.length)
  return element.endsWith('9') ? fraction.replace(/[.,]?0*$/, '') : fraction
}

function formatOffset(offset: number, element: string): string {
  if (offset === 0 && element.startsWith('Z')) return 'Z'
  const size = Math.abs(offset)
  const parts = [size / 3600, (size / 60) % 60, size % 60].map((part) => padded(Math.floor(part)))
  return (offset <= -60 ? '-' : '+') + element.slice(1).replace(/\d\d/g, () => parts.shift() ?? '')
}

function padded(value: number, width = 2): string {
  return (value < 0 ? '-' : '') + String(Math.abs(value)).padStart(width, '0')
}
