import type { JsonValue } from '@crossweave/proto'
import { isObject } from '@crossweave/resource'
import { parse } from '@marcbachmann/cel-js'
import type { Schema } from '../schema.ts'
import { unordered } from './unordered.ts'

const RESERVED = new Set(
  `true false null in as break const continue else for function if import let loop package namespace return var void
  while`.split(/\s+/),
)
const ESCAPES: Record<string, string> = { __: '__underscores__', '.': '__dot__', '-': '__dash__', '/': '__slash__' }

const durationOf = parse('duration(text)')

/** A value as a rule sees it. */
export function celValueOf(value: JsonValue | undefined, schema: Schema): unknown {
  if (typeof value === 'number') return schema.type !== 'number' && Number.isInteger(value) ? BigInt(value) : value
  if (typeof value === 'string') return schema.type === 'string' ? formatted(value, schema.format) : value
  if (Array.isArray(value)) {
    const items = value.map((item) => celValueOf(item, schema.items ?? {}))
    return schema.uniqueBy ? unordered(items, schema.uniqueBy) : items
  }
  if (!isObject(value)) return value
  const fields = new Map<string, unknown>()
  for (const [key, field] of Object.entries(value)) {
    const named = schema.properties?.get(key)
    if (named && field === null) continue
    const converted = celValueOf(field, named ?? schema.rest ?? {})
    fields.set(key, converted)
    if (named) fields.set(escaped(key), converted)
  }
  return fields
}

function escaped(name: string): string {
  return RESERVED.has(name) ? `__${name}__` : name.replace(/__|[./-]/g, (part) => ESCAPES[part] ?? part)
}

/** What the library cannot read becomes an error only if a rule uses it. */
class Unreadable {}

function formatted(text: string, format: string | undefined): unknown {
  if (format === 'byte') return new Uint8Array(Buffer.from(text, 'base64'))
  if (format === 'date' || format === 'date-time')
    return Number.isNaN(Date.parse(text)) ? new Unreadable() : new Date(text)
  if (format !== 'duration') return text
  try {
    return durationOf({ text: text === '0' ? '0s' : text })
  } catch {
    return new Unreadable()
  }
}
