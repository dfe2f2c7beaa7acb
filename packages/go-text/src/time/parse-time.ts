import { refuse } from '../error.ts'
import { spend } from '../limits.ts'
import { SECOND } from './duration.ts'
import { clockOf, type Instant, midnight, utc } from './instant.ts'
import { MONTHS, splitLayout, WEEKDAYS } from './layout.ts'

type Field = 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second'

const [ONE_OR_TWO, TWO] = [/^\d\d?/, /^\d\d/]
const NUMBERS: Record<string, readonly [Field, digits: RegExp, least: number, most: number]> = {
  '2006': ['year', /^\d{4}/, 0, 9999],
  '06': ['year', TWO, 0, 99],
  '1': ['month', ONE_OR_TWO, 1, 12],
  '01': ['month', TWO, 1, 12],
  '2': ['day', ONE_OR_TWO, 0, 99],
  '02': ['day', TWO, 0, 99],
  _2: ['day', /^ ?\d\d?/, 0, 99],
  '15': ['hour', ONE_OR_TWO, 0, 23],
  '3': ['hour', ONE_OR_TWO, 0, 12],
  '03': ['hour', TWO, 0, 12],
  '4': ['minute', ONE_OR_TWO, 0, 59],
  '04': ['minute', TWO, 0, 59],
  '5': ['second', ONE_OR_TWO, 0, 59],
  '05': ['second', TWO, 0, 59],
}

/** `time.Parse`, or undefined where that fails. */
export function parseTime(layout: string, text: string): Instant | undefined {
  const pieces = splitLayout(layout)
  spend(pieces.length)
  const reader = new TimeReader(text)
  const fits = pieces.every((piece, at) => (at % 2 ? reader.element(piece, pieces[at + 2]) : reader.literal(piece)))
  return fits ? reader.finish() : undefined
}

/** Each method says whether the text fits. */
class TimeReader {
  #fields: Record<Field, number> = { year: 0, month: 1, day: 1, hour: 0, minute: 0, second: 0 }
  #nanosecond = 0n
  #half: string | undefined
  #offset = 0
  #zone: string | undefined

  constructor(private rest: string) {}

  /** A run of spaces fits any run of spaces, and the end of the text. */
  literal(text: string): boolean {
    return (text.match(/ +|[^ ]+/g) ?? []).every((run) => {
      if (run.startsWith(' ')) return this.#take(/^ +|^$/) !== undefined
      const fits = this.rest.startsWith(run)
      this.rest = this.rest.slice(run.length)
      return fits
    })
  }

  element(element: string, next = ''): boolean {
    const number = NUMBERS[element]
    if (number) {
      const [field, digits, least, most] = number
      const value = Number(this.#take(digits))
      this.#fields[field] = element === '06' ? value + (value < 69 ? 2000 : 1900) : value
      // Seconds may have a fraction that the layout does not mention.
      if (field === 'second' && !/^[.,]/.test(next)) this.#fraction(/^[.,]\d+/)
      return value >= least && value <= most
    }
    if (/^[.,]9/.test(element)) return this.#fraction(/^[.,]\d+/) || true
    if (/^[.,]0/.test(element)) return this.#fraction(new RegExp(`^[.,]\\d{${element.length - 1}}`))
    if (/^[-Z]/.test(element)) return this.#readOffset(element)
    if (element.startsWith('Mon')) return this.#name(WEEKDAYS, element === 'Mon') >= 0
    if (element.startsWith('Jan')) {
      this.#fields.month = this.#name(MONTHS, element === 'Jan') + 1
      return this.#fields.month > 0
    }
    if (element === 'PM' || element === 'pm') {
      this.#half = this.#take(element === 'PM' ? /^[AP]M/ : /^[ap]m/)?.toUpperCase()
      return this.#half !== undefined
    }
    if (element !== 'MST') refuse('reading the day of the year')
    this.#zone = this.#take(/^UTC|^GMT(?![+-])/)
    return this.#zone !== undefined || (/^[A-Z+-]/.test(this.rest) && refuse('reading a zone other than UTC or GMT'))
  }

  finish(): Instant | undefined {
    const { year, month, day, minute, second } = this.#fields
    const date = midnight(year, month, day)
    if (this.rest !== '' || clockOf(utc(date)).getUTCDate() !== day) return undefined
    let { hour } = this.#fields
    if (this.#half === 'PM' && hour < 12) hour += 12
    if (this.#half === 'AM' && hour === 12) hour = 0
    const offset = this.#zone === 'UTC' ? 0 : this.#offset
    const nanos = date + BigInt(hour * 3600 + minute * 60 + second - offset) * SECOND + this.#nanosecond
    return { nanos, offset, zone: this.#zone ?? (offset === 0 ? 'UTC' : '') }
  }

  #readOffset(element: string): boolean {
    if (element.startsWith('Z') && this.#take(/^Z/)) return true
    const text = this.#take(new RegExp(`^[+-]${element.slice(1).replace(/\d/g, '\\d')}`))
    const [hours = 0, minutes = 0, seconds = 0] = (text?.match(/\d\d/g) ?? []).map(Number)
    this.#offset = (text?.startsWith('-') ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds)
    return text !== undefined && hours <= 24 && minutes <= 60 && seconds <= 60
  }

  #name(names: string[], short: boolean): number {
    return names.findIndex((name) => this.#take(new RegExp(`^${short ? name.slice(0, 3) : name}`, 'i')))
  }

  #fraction(pattern: RegExp): boolean {
    const text = this.#take(pattern)
    if (text) this.#nanosecond = BigInt(text.slice(1, 10).padEnd(9, '0'))
    return text !== undefined
  }

  #take(pattern: RegExp): string | undefined {
    const text = pattern.exec(this.rest)?.[0]
    this.rest = this.rest.slice(text?.length)
    return text
  }
}
