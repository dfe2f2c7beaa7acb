import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, getField } from '@crossweave/resource'
import * as z from 'zod/mini'
import { InvalidInput } from './errors.ts'

// As in a Go struct, any field may be left out or null.
export const text = z.nullish(z.string())
export const flag = z.nullish(z.boolean())
export const integer = z.nullish(z.number().check(z.refine(Number.isInteger, 'must be a whole number')))
export const count = z.nullish(z.int().check(z.nonnegative('must not be negative')))
export const anything = z.optional(z.custom<JsonValue>())
export const anyMap = z.nullish(
  z.custom<JsonObject>((value) => typeName(value as JsonValue) === 'a map', 'must be a map'),
)
export const struct = <Shape extends z.core.$ZodLooseShape>(shape: Shape) => z.nullish(z.strictObject(shape))
export const structs = <Shape extends z.core.$ZodLooseShape>(shape: Shape) => z.nullish(z.array(z.strictObject(shape)))

export const inputOf = <Shape extends z.core.$ZodLooseShape>(shape: Shape) =>
  z.strictObject({ apiVersion: text, kind: text, metadata: anyMap, ...shape })

/** The type of the members of a list that `structs` made. */
export type Item<Schema> = NonNullable<z.infer<Schema>> extends (infer Member)[] ? Member : never

export interface WithInput {
  readonly input?: { toJSON(): JsonObject } | undefined
}

/** A step's input. Go's SDK refuses a field that it does not know, unless `onUnknown` stands for a server that drops it. */
export function readInput<Schema extends z.ZodMiniType>(
  request: WithInput,
  schema: Schema,
  onUnknown: (path: FieldPath) => void = refuseUnknown,
): z.infer<Schema> {
  const input = request.input?.toJSON() ?? {}
  for (const issue of schema.safeParse(input).error?.issues ?? []) {
    const path = issue.path as FieldPath
    if (issue.code === 'unrecognized_keys') for (const key of issue.keys) onUnknown([...path, key])
    else if (issue.code !== 'invalid_type') throw new InvalidInput(path, issue.message)
    else throw new InvalidInput(path, `must be ${NAMES[issue.expected]}, but is ${typeName(getField(input, path))}`)
  }
  return input as z.infer<Schema>
}

export function need<T>(value: T | null | undefined, path: FieldPath): T {
  if (value === undefined || value === null) throw new InvalidInput(path, 'is required')
  return value
}

export function needOneOf(value: string | null | undefined, allowed: readonly string[], path: FieldPath): void {
  if (allowed.includes(need(value || undefined, path))) return
  throw new InvalidInput(path, `must be one of ${allowed.join(', ')}, but is ${JSON.stringify(value)}`)
}

export function refuseUnknown(path: FieldPath): never {
  throw new InvalidInput(path, 'is not a field that the function knows')
}

const NAMES: Record<string, string> = {
  string: 'text',
  boolean: 'true or false',
  number: 'a number',
  int: 'a whole number',
  object: 'a map',
  array: 'a list',
}

function typeName(value: JsonValue | undefined): string | undefined {
  return value === null ? 'null' : NAMES[Array.isArray(value) ? 'array' : typeof value]
}
