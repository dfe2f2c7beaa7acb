import type { JsonObject, JsonValue } from '@crossweave/proto'
import fc from 'fast-check'
import type { Field, Plan } from './plan.ts'
import type { Change } from './slots.ts'

const MAX_CHANGES = 8
/** How far a random number goes past its minimum, if it has no maximum. */
const SPAN = 40

/** XRs in which several fields at once have one of their variations, or a number within their bounds. */
export function randomXrs({ subject, fields, base, full, least }: Plan): fc.Arbitrary<JsonObject> {
  const changes = fields
    .filter(({ main }) => main.length > 0)
    .map((field) => ({
      weight: 2 ** (2 - field.rank),
      arbitrary: valuesOf(field).map((value): Change => ({ path: field.path, value })),
    }))
  return fc
    .tuple(
      fc.constantFrom(least, base, full, full),
      fc.array(fc.oneof(...changes), { minLength: 2, maxLength: MAX_CHANGES }),
    )
    .map(([start, chosen]) => subject.changeMost(start, chosen))
}

function valuesOf({ main, rare, schema }: Field): fc.Arbitrary<JsonValue | undefined> {
  const usual = fc.constantFrom(...main)
  const min = Math.max(Math.ceil(schema.minimum ?? 0), -(2 ** 31))
  const max = Math.min(Math.floor(schema.maximum ?? min + SPAN), 2 ** 31 - 1)
  const isNumber = (schema.type === 'integer' || schema.type === 'number') && !schema.enum && min <= max
  return fc.oneof(
    usual,
    usual,
    rare.length > 0 ? fc.constantFrom(...rare) : usual,
    isNumber ? fc.integer({ min, max }) : usual,
  )
}
