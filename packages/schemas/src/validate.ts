import { isDeepStrictEqual } from 'node:util'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, getField, isObject, sortingKeys } from '@crossweave/resource'
import { KEY_DEFAULTS } from './built-in/list-keys.ts'
import { UNCHECKED_FORMATS } from './formats.ts'
import { brokenLimit, undecodable } from './limits.ts'
import { embeddedObject } from './machinery.ts'
import { compilePattern } from './pattern.ts'
import { brokenRules } from './rules.ts'
import type { Schema } from './schema.ts'
import { suggest } from './suggest.ts'
import { nameOf, type Violation, violation } from './violation.ts'

export interface ValidateOptions {
  /** The value before an update. What has not changed is not checked again, and rules see it as `oldSelf`. */
  previous?: JsonValue
  /** Whether a null needs `nullable`. Otherwise it counts as a field left out. */
  refusesNulls?: boolean
  /** Whether the value is sent by server-side apply, which cannot even read a list with duplicates. */
  isServerSide?: boolean
  /** Is told of each thing that the API server would check, and that cannot be checked here. */
  onUnchecked?(what: string): void
}

const isText = (value: JsonValue) => typeof value === 'string'
const isNumber = (value: JsonValue) => typeof value === 'number'

const TYPES: Record<NonNullable<Schema['type']>, [string, (value: JsonValue) => boolean]> = {
  object: ['an object', isObject],
  array: ['a list', Array.isArray],
  string: ['a string', isText],
  integer: ['a whole number', Number.isInteger],
  number: ['a number', isNumber],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  'int-or-string': ['a whole number or a string', (value) => Number.isInteger(value) || isText(value)],
  quantity: ['a quantity', (value) => isNumber(value) || isText(value)],
}

/** All that an API server would refuse in a value, which is at `path` of its object. */
export function validate(
  value: JsonValue,
  schema: Schema,
  path: FieldPath = [],
  options: ValidateOptions = {},
): Violation[] {
  const { previous, refusesNulls } = options
  if (previous !== undefined && isDeepStrictEqual(previous, value)) return []
  const must = (rule: Violation['rule'], what: string) => [violation(rule, path, `must ${what}`, { value })]
  const [wanted, isOfType] = schema.type ? TYPES[schema.type] : []
  if (value === null) return refusesNulls && wanted && !schema.nullable ? must('value', `be ${wanted}, not null`) : []
  if (isOfType?.(value) === false) {
    const found = Array.isArray(value) ? 'a list' : isObject(value) ? 'an object' : `a ${typeof value}`
    return [violation('type', path, `must be ${wanted}, not ${found}`, { value, showsInTypes: true })]
  }

  const broken = (schema.isBuiltIn ? undecodable : brokenLimit)(value, schema)
  if (isText(value)) noteUnchecked(schema, path, options)
  const found = [
    ...wrongChoice(value, schema, path),
    ...(broken ? must(schema.isBuiltIn ? 'type' : 'value', broken) : []),
    ...(Array.isArray(value) ? validateItems(value, schema, path, options) : []),
    ...(isObject(value)
      ? validateFields(value, schema.isEmbedded ? embeddedObject(schema) : schema, path, options)
      : []),
    ...validateAlternatives(value, schema, path, options),
  ]
  return schema.rules?.length ? [...found, ...brokenRules(value, schema, path, found, options)] : found
}

function wrongChoice(value: JsonValue, schema: Schema, path: FieldPath): Violation[] {
  if (!schema.enum?.length || schema.enum.some((choice) => isDeepStrictEqual(choice, value))) return []
  if (schema.isBuiltIn && value === '') return []
  const choices = schema.enum.map((choice) => (isText(choice) ? choice : JSON.stringify(choice)))
  const shown = choices.length > 8 ? [...choices.slice(0, 8), '…'] : choices
  const suggestion = isText(value) ? suggest(value, choices) : undefined
  return [violation('value', path, `must be one of ${shown.join(', ')}`, { value, suggestion, showsInTypes: true })]
}

function noteUnchecked({ format, pattern }: Schema, path: FieldPath, { onUnchecked }: ValidateOptions): void {
  if (format && UNCHECKED_FORMATS.has(format.replaceAll('-', '')))
    onUnchecked?.(`the format ${format} of ${nameOf(path)}`)
  if (pattern && !compilePattern(pattern)) onUnchecked?.(`the pattern of ${nameOf(path)}, which Go would not compile`)
}

function* validateItems(list: JsonValue[], schema: Schema, path: FieldPath, options: ValidateOptions) {
  const { items = {}, isBuiltIn } = schema
  const uniqueBy = schema.uniqueBy ?? (options.isServerSide ? schema.appliedBy : undefined)
  const partOf = (item: JsonValue, key: string) =>
    getField(item, [key]) ?? (isBuiltIn ? KEY_DEFAULTS[key] : null) ?? null
  const keyOf = (item: JsonValue) => canonical(uniqueBy?.length ? uniqueBy.map((key) => partOf(item, key)) : item)
  // Only in a list with keys is it known which item an item was before.
  const before = uniqueBy?.length && Array.isArray(options.previous) ? options.previous : []
  const earlier = new Map(before.map((item) => [keyOf(item), item]))
  const seen = new Set<string>()
  for (const [index, item] of list.entries()) {
    const key = uniqueBy ? keyOf(item) : ''
    yield* validate(item, items, [...path, index], { ...options, previous: earlier.get(key) })
    const says = `must differ from the items before it${uniqueBy?.length ? ` in ${uniqueBy.join(' or ')}` : ''}`
    if (uniqueBy && seen.has(key))
      yield violation(options.isServerSide ? 'type' : 'value', [...path, index], says, {
        value: uniqueBy.length > 0 ? uniqueBy.map((each) => partOf(item, each)) : item,
      })
    seen.add(key)
  }
}

function* validateFields(object: JsonObject, schema: Schema, path: FieldPath, options: ValidateOptions) {
  const meant = new Set<string | undefined>()
  for (const [field, value] of Object.entries(object)) {
    const previous = getField(options.previous, [field])
    const child = schema.properties?.get(field) ?? schema.rest
    if (child) yield* validate(value, child, [...path, field], { ...options, previous })
    else if (schema.type && previous === undefined) {
      const suggestion = suggest(field, schema.properties?.keys() ?? [])
      meant.add(suggestion)
      yield violation('unknown', [...path, field], 'is not a known field', { suggestion, showsInTypes: true })
    }
  }
  for (const field of schema.required ?? []) {
    const { default: fallback, nullable } = schema.properties?.get(field) ?? {}
    const value = getField(object, [field])
    const isMissing = schema.isBuiltIn
      ? !value || (Array.isArray(value) && value.length === 0)
      : value === undefined || (value === null && !nullable && !options.refusesNulls)
    if (isMissing && fallback === undefined && !meant.has(field))
      yield violation('missing', [...path, field], 'is required')
  }
  for (const [at, says] of schema.check?.(object) ?? []) {
    const value = getField(object, at)
    if (value === undefined && meant.has(String(at[0]))) continue
    yield violation(value === undefined ? 'missing' : 'value', [...path, ...at], says, { value })
  }
}

function* validateAlternatives(value: JsonValue, schema: Schema, path: FieldPath, { onUnchecked }: ValidateOptions) {
  const { allOf = [], anyOf, oneOf, not } = schema
  const against = (choice: Schema) => validate(value, choice, path, { onUnchecked, refusesNulls: true })
  for (const each of allOf) yield* against(each)
  for (const [choices, most] of [[anyOf, Infinity] as const, [oneOf, 1] as const]) {
    const failures = choices?.map(against)
    const count = failures?.filter(({ length }) => length === 0).length ?? 1
    const reasons = () => failures?.map(([first]) => first?.message).join(', or ')
    if (count === 0) yield violation('value', path, `fits none of its alternatives: ${reasons()}`, { value })
    if (count > most)
      yield violation('value', path, `must fit only one of its alternatives, and fits ${count}`, { value })
  }
  if (not && against(not).length === 0)
    yield violation('value', path, 'fits what its schema rules out with "not"', { value })
}

function canonical(value: JsonValue): string {
  return JSON.stringify(value, sortingKeys)
}
