import { fail, refuse } from '../error.ts'
import { spend } from '../limits.ts'
import { func, type TemplateFunction } from '../template/functions.ts'
import { int64, Scalar, Struct, type Value } from '../values.ts'
import { between, Duration, HOUR } from './duration.ts'
import { formatTime } from './format-time.ts'
import { clockOf, dayOfYear, type Instant, midnight, nanosecondOf, unixSeconds, utc } from './instant.ts'
import { MONTHS, RFC3339_NANO, WEEKDAYS } from './layout.ts'

/** A `time.Time`. */
export class Time extends Struct {
  static readonly ZERO = new Time(utc(midnight(1, 1, 1)))

  readonly type: string = 'time.Time'

  constructor(readonly instant: Instant) {
    super()
  }

  get text(): string {
    return formatTime(this.instant, '2006-01-02 15:04:05.999999999 -0700 MST')
  }

  get isZero(): boolean {
    return this.instant.nanos === Time.ZERO.instant.nanos
  }

  add(nanos: bigint): Time {
    return new Time({ ...this.instant, nanos: this.instant.nanos + nanos })
  }

  marshal(format: 'json' | 'yaml'): Value {
    const text = formatTime(this.instant, RFC3339_NANO)
    return format === 'json' && !/^\d{4}-/.test(text) ? fail('year outside of range [0,9999]') : text
  }

  method(name: string): TemplateFunction | undefined {
    if (!/^[A-Z]/.test(name) || this.fields.has(name)) return undefined
    spend(50)
    return methodsOf(this)[name] ?? refuse(`the method ${name} of a ${this.type}`)
  }
}

/** A month or a weekday: a number that prints as its name. */
class Named extends Scalar {
  constructor(
    type: string,
    number: number,
    private readonly name: string | undefined,
  ) {
    super(type, BigInt(number), 'int')
  }

  override get text(): string | undefined {
    return this.name
  }

  override method(name: string): TemplateFunction | undefined {
    return name === 'String' ? func([], () => this.name) : undefined
  }
}

function methodsOf(time: Time): Record<string, TemplateFunction> {
  const { instant } = time
  const clock = clockOf(instant)
  const [year, month, day] = [clock.getUTCFullYear(), clock.getUTCMonth() + 1, clock.getUTCDate()]
  const number = (value: number | bigint) => func([], () => BigInt(value))
  const against = (use: (nanos: bigint) => Value) => func(['time.Time'], (other) => use((other as Time).instant.nanos))
  return {
    Format: func(['string'], (layout) => formatTime(instant, layout)),
    String: func([], () => time.text),
    IsZero: func([], () => time.isZero),
    UTC: func([], () => new Time(utc(instant.nanos))),
    Local: func([], () => new Time(utc(instant.nanos))),
    Unix: func([], () => int64(unixSeconds(instant))),
    UnixMilli: func([], () => int64(unixSeconds(instant) * 1000n + nanosecondOf(instant) / 1_000_000n)),
    UnixNano: func([], () => int64(instant.nanos)),
    Year: number(year),
    Month: func([], () => new Named('time.Month', month, MONTHS[month - 1])),
    Day: number(day),
    YearDay: number(dayOfYear(clock)),
    Weekday: func([], () => new Named('time.Weekday', clock.getUTCDay(), WEEKDAYS[clock.getUTCDay()])),
    Hour: number(clock.getUTCHours()),
    Minute: number(clock.getUTCMinutes()),
    Second: number(clock.getUTCSeconds()),
    Nanosecond: number(nanosecondOf(instant)),
    Add: func(['time.Duration'], (nanos) => time.add(nanos)),
    AddDate: func(['int', 'int', 'int'], (years, months, days) =>
      time.add(midnight(year + years, month + months, day) + BigInt(days) * 24n * HOUR - midnight(year, month, day)),
    ),
    Sub: against((nanos) => new Duration(between(nanos, instant.nanos))),
    Before: against((nanos) => instant.nanos < nanos),
    After: against((nanos) => instant.nanos > nanos),
    Equal: against((nanos) => instant.nanos === nanos),
  }
}
