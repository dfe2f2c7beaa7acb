import type { JsonValue } from '@crossweave/proto'
import { randExp } from './lazy.ts'
import type { Schema } from './schema.ts'
import { validate } from './validate.ts'

const TIME = '2024-01-01T00:00:00Z'
const UUID = (version: number) => `00000000-0000-${version}000-8000-000000000001`

/** By a format's name, without dashes. */
const FORMATS = new Map(
  Object.entries({
    bsonobjectid: '0'.repeat(24),
    byte: 'ZXhhbXBsZQ==',
    cidr: '10.0.0.0/16',
    date: TIME.slice(0, 10),
    datetime: TIME,
    duration: '1h',
    email: 'user@example.com',
    hexcolor: '#336699',
    hostname: 'example.com',
    ipv4: '192.0.2.10',
    ipv6: '2001:db8::10',
    mac: '00:00:5e:00:53:01',
    uri: 'https://example.com',
    uuid: UUID(4),
    uuid3: UUID(3),
    uuid4: UUID(4),
    uuid5: UUID(5),
  }),
)

/** `least` leaves out all that a pattern makes optional. */
export type Seed = number | 'least'

const TRIES = 12
const MAX_PADDING = 4096

/**
 * The first of `preferred` that a schema of text, a number or a boolean accepts, or else a value that is made to fit.
 * Values that are made from a pattern differ by `seed`. If nothing fits, it is one of the right type.
 */
export function scalarFor(schema: Schema, preferred: readonly JsonValue[], seed: Seed = 0): JsonValue {
  let fallback: JsonValue | undefined
  for (const value of candidates(schema, preferred, seed)) {
    const violations = validate(value, schema)
    if (violations.length === 0) return value
    if (!violations.some(({ rule }) => rule === 'type')) fallback ??= value
  }
  return fallback ?? ''
}

function* candidates(schema: Schema, preferred: readonly JsonValue[], seed: Seed): Iterable<JsonValue> {
  const { type, format = '', pattern, minLength = 0, maxLength, minimum, maximum, multipleOf = 1 } = schema
  yield* preferred
  if (schema.default !== undefined) yield schema.default
  yield* (schema.enum ?? []).filter((choice) => choice !== null)
  if (type === 'boolean') yield* [true, false]
  if (type !== 'string') {
    const [least, most] = [minimum ?? 0, maximum ?? 0].map((limit) => Math.round(limit / multipleOf)) as [
      number,
      number,
    ]
    yield* [1, least, least + 1, most, most - 1].map((times) => times * multipleOf)
    if (minimum !== undefined && maximum !== undefined) yield (minimum + maximum) / 2
    return
  }
  const texts = [...preferred.filter((value) => typeof value !== 'object').map(String), 'example']
  yield* [FORMATS.get(format.replaceAll('-', '')) ?? []].flat()
  yield* texts.map((text) => text.slice(0, maxLength).padEnd(Math.min(minLength, MAX_PADDING), 'x'))
  if (pattern) yield* matching(pattern, seed, Math.min(Math.max(8, 2 * minLength), MAX_PADDING))
}

function* matching(pattern: string, seed: Seed, repeats: number): Iterable<string> {
  const RandExp = randExp()
  let state = seed === 'least' ? 0 : seed
  try {
    const generator = new RandExp(pattern.replace(/\(\?[imsU]+\)/g, '').replaceAll('(?P<', '(?<'))
    generator.max = repeats
    generator.randInt = (from, to) => {
      if (seed === 'least') return from
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0
      return from + Math.floor((state / 2 ** 32) * (to - from + 1))
    }
    for (let count = 0; count < TRIES; count++) yield generator.gen()
  } catch {
    // The library reads JavaScript's syntax, which lacks a little of Go's.
  }
}
