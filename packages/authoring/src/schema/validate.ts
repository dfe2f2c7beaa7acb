import { isDeepStrictEqual } from 'node:util'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { formatFieldPath } from '@crossweave/resource'
import { RE2JS } from 're2js'
import { isObject, listAt, type Path, valueAt } from '../json.ts'
import { didYouMean, suggest } from '../suggest.ts'
import type { Schema } from './schema.ts'

export interface Violation {
  rule: 'unknown' | 'missing' | 'type' | 'value'
  path: Path
  /** It starts with the field's path. */
  message: string
  suggestion?: string
  value?: JsonValue
}

const TYPES: Record<NonNullable<Schema['type']>, [string, (value: JsonValue) => boolean]> = {
  object: ['an object', isObject],
  array: ['a list', Array.isArray],
  string: ['a string', (value) => typeof value === 'string'],
  integer: ['a whole number', Number.isInteger],
  number: ['a number', (value) => typeof value === 'number'],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  'int-or-string': ['a whole number or a string', (value) => Number.isInteger(value) || typeof value === 'string'],
}

/**
 * What an API server would refuse in a value, apart from formats and CEL rules. A null counts as a field left out.
 * Messages never quote a value, which may be a secret.
 */
export function* validate(value: JsonValue, schema: Schema, path: Path = []): Iterable<Violation> {
  if (value === null) return
  const refuse = (rule: Violation['rule'], must: string, suggestion?: string): Violation => {
    return { rule, path, value, suggestion, message: `${formatFieldPath(path)} must ${must}${didYouMean(suggestion)}` }
  }
  if (schema.type && !TYPES[schema.type][1](value)) {
    const found = Array.isArray(value) ? 'a list' : isObject(value) ? 'an object' : `a ${typeof value}`
    yield refuse('type', `be ${TYPES[schema.type][0]}, not ${found}`)
    return
  }
  if (schema.enum?.length && !schema.enum.some((choice) => isDeepStrictEqual(choice, value))) {
    const choices = schema.enum.map(String)
    const shown = choices.length > 8 ? [...choices.slice(0, 8), '…'] : choices
    yield refuse('value', `be one of ${shown.join(', ')}`, suggest(String(value), choices))
  }
  const broken = brokenLimit(value, schema)
  if (broken) yield refuse('value', broken)

  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* validate(item, schema.items ?? {}, [...path, index])
  } else if (isObject(value) && schema.type === 'object') {
    yield* validateFields(value, schema, path)
  }
}

function* validateFields(object: JsonObject, schema: Schema, path: Path): Iterable<Violation> {
  const meant = new Set<string | undefined>()
  for (const [field, value] of Object.entries(object)) {
    const at = [...path, field]
    const child = schema.properties?.get(field) ?? schema.rest
    if (child) yield* validate(value, child, at)
    else {
      const suggestion = suggest(field, schema.properties?.keys() ?? [])
      meant.add(suggestion)
      const message = `${formatFieldPath(at)} is not a known field${didYouMean(suggestion)}`
      yield { rule: 'unknown', path: at, message, suggestion }
    }
  }
  const isMissing = (...field: Path) => (valueAt(object, ...field) ?? undefined) === undefined
  const missing = (...field: Path): Violation => {
    return {
      rule: 'missing',
      path: [...path, ...field],
      message: `${formatFieldPath([...path, ...field])} is required`,
    }
  }
  for (const field of schema.required ?? []) {
    const { default: fallback, nullable } = schema.properties?.get(field) ?? {}
    const isAllowedNull = nullable && object[field] === null
    if (isMissing(field) && fallback === undefined && !isAllowedNull && !meant.has(field)) yield missing(field)
  }

  // Providers state most of their required fields as one CEL rule, which spares a resource that is only observed.
  const policies = listAt(object, 'managementPolicies')
  if (!isMissing('managementPolicies') && !['*', 'Create', 'Update'].some((name) => policies.includes(name))) return
  for (const rule of schema.rules ?? []) {
    const [, field] = /^spec\.forProvider\.(\w+) is a required parameter$/.exec(rule) ?? []
    if (field && isMissing('forProvider', field) && isMissing('initProvider', field))
      yield missing('forProvider', field)
  }
}

function brokenLimit(value: JsonValue, schema: Schema): string | undefined {
  const outside = (size: number, least = -Infinity, most = Infinity, verb = 'be', unit = '') =>
    size < least ? `${verb} at least ${least}${unit}` : size > most ? `${verb} at most ${most}${unit}` : undefined
  if (typeof value === 'number') return outside(value, schema.minimum, schema.maximum)
  if (Array.isArray(value)) return outside(value.length, schema.minItems, schema.maxItems, 'have', ' items')
  if (typeof value !== 'string') return undefined
  if (schema.pattern && !matches(schema.pattern, value)) return `match ${schema.pattern}`
  return outside([...value].length, schema.minLength, schema.maxLength, 'have', ' characters')
}

function matches(pattern: string, text: string): boolean {
  try {
    return RE2JS.compile(pattern).test(text)
  } catch {
    // That is a fault of the schema, and says nothing about the value.
    return true
  }
}
