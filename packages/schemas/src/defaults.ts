import type { JsonValue } from '@crossweave/proto'
import { getField, isObject, setField } from '@crossweave/resource'
import type { Schema } from './schema.ts'

/**
 * Gives a value its defaults, in place. As in the API server, a default fills a missing field, or a null that is not
 * allowed, but only in a parent that exists. With `dropNulls`, any other null that is not allowed is removed.
 */
export function applyDefaults(value: JsonValue | undefined, schema: Schema, { dropNulls = false } = {}): void {
  if (Array.isArray(value)) {
    const { items = {} } = schema
    for (const [index, item] of value.entries()) {
      value[index] = defaultFor(item, items) ?? item
      applyDefaults(value[index], items, { dropNulls })
    }
  } else if (isObject(value)) {
    for (const key of new Set([...(schema.properties?.keys() ?? []), ...Object.keys(value)])) {
      const field = schema.properties?.get(key) ?? schema.rest ?? {}
      const fallback = defaultFor(getField(value, [key]), field)
      if (fallback !== undefined) setField(value, [key], fallback)
      else if (dropNulls && getField(value, [key]) === null && field.type && !field.nullable) delete value[key]
      applyDefaults(getField(value, [key]), field, { dropNulls })
    }
  }
}

function defaultFor(value: JsonValue | undefined, schema: Schema): JsonValue | undefined {
  const isMissing = value === undefined || (value === null && !schema.nullable)
  return isMissing && schema.default !== undefined ? structuredClone(schema.default) : undefined
}
