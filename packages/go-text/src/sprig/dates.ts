import { fromBytes } from '../bytes.ts'
import { atoi } from '../encoding/numbers.ts'
import { fail } from '../error.ts'
import { spend } from '../limits.ts'
import { func } from '../template/functions.ts'
import { between, Duration, HOUR, MINUTE, parseDuration, SECOND } from '../time/duration.ts'
import { formatTime } from '../time/format-time.ts'
import { type Instant, inZone, now, unixSeconds, utc } from '../time/instant.ts'
import { parseTime } from '../time/parse-time.ts'
import { Time } from '../time/time.ts'
import { asInteger, typeName, type Value } from '../values.ts'

const DAY = 24n * HOUR
const ROUND_UNITS = Object.entries({ y: 365n * DAY, mo: 30n * DAY, d: DAY, h: HOUR, m: MINUTE, s: SECOND })

const dateInZone = func(['string', 'any', 'string'], format)
const dateModify = func(['string', 'time.Time'], (change, time) =>
  (time as Time).add(parseDuration(fromBytes(change)) ?? 0n),
)
const mustDateModify = func(['string', 'time.Time'], (change, time) =>
  (time as Time).add(parseDuration(fromBytes(change)) ?? fail('invalid duration')),
)

export const DATES = {
  now: func([], () => new Time(now())),
  date: func(['string', 'any'], (layout, date) => format(layout, date, 'Local')),
  dateInZone,
  date_in_zone: dateInZone,
  htmlDate: func(['any'], (date) => format('2006-01-02', date, 'Local')),
  htmlDateInZone: func(['any', 'string'], (date, zone) => format('2006-01-02', date, zone)),
  dateModify,
  date_modify: dateModify,
  mustDateModify,
  must_date_modify: mustDateModify,
  toDate: func(['string', 'string'], (layout, text) => new Time(parseTime(layout, text) ?? Time.ZERO.instant)),
  mustToDate: func(
    ['string', 'string'],
    (layout, text) => new Time(parseTime(layout, text) ?? fail(`the text does not fit "${layout}"`)),
  ),
  unixEpoch: func(['time.Time'], (time) => String(unixSeconds((time as Time).instant))),
  ago: func(['any'], (date) => {
    const nanos = between(instantOf(date).nanos, now().nanos)
    const rounded = ((nanos + (nanos < 0 ? -SECOND : SECOND) / 2n) / SECOND) * SECOND
    return new Duration(between(0n, rounded)).text
  }),
  duration: func(['any'], (seconds) => {
    const count = typeof seconds === 'string' ? atoi(seconds) : asInt64(seconds)
    return new Duration(BigInt.asIntN(64, count * SECOND)).text
  }),
  durationRound: func(['any'], (value) => {
    const nanos = durationOf(value)
    const size = nanos < 0 ? -nanos : nanos
    const [name, unit] = ROUND_UNITS.find(([, unit]) => size > unit) ?? []
    return unit ? `${size / unit}${name}` : '0s'
  }),
}

function format(layout: string, date: Value, zone: string): string {
  if (zone !== 'Local') spend(1000)
  return formatTime(inZone(instantOf(date), zone), layout)
}

/** Sprig takes anything but a time or an integer for the present, even a date in text. */
function instantOf(date: Value): Instant {
  if (typeName(date) === 'time.Time') return (date as Time).instant
  return ['int', 'int64'].includes(typeName(date)) ? utc((asInteger(date) ?? 0n) * SECOND) : now()
}

function durationOf(value: Value): bigint {
  if (typeof value === 'string') return parseDuration(fromBytes(value)) ?? 0n
  return typeName(value) === 'time.Time' ? between((value as Time).instant.nanos, now().nanos) : asInt64(value)
}

/** Even an `int` counts as 0. */
function asInt64(value: Value): bigint {
  return typeName(value) === 'int64' ? (asInteger(value) ?? 0n) : 0n
}
