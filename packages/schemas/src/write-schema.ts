import type { JsonObject } from '@crossweave/proto'
import { LIMITS, type Schema } from './schema.ts'

const AS_THEY_ARE = ['description', 'enum', 'default', 'pattern', 'format', ...LIMITS] as const
const FLAGS = ['nullable', 'exclusiveMinimum', 'exclusiveMaximum'] as const

/** A CRD's schema as OpenAPI again, for a function that asks for it. */
export function writeSchema(schema: Schema): JsonObject {
  const { type, properties, required, rest, items, uniqueBy, rules } = schema
  const isOpen = type === undefined || (rest !== undefined && rest.type === undefined)
  const json = {
    ...(type === 'int-or-string' ? { 'x-kubernetes-int-or-string': true } : { type }),
    ...Object.fromEntries(AS_THEY_ARE.map((keyword) => [keyword, schema[keyword]])),
    ...Object.fromEntries(FLAGS.map((keyword) => [keyword, schema[keyword] || undefined])),
    properties: properties?.size
      ? Object.fromEntries([...properties].map(([name, each]) => [name, writeSchema(each)]))
      : undefined,
    required: required?.length ? required : undefined,
    additionalProperties: rest?.type && writeSchema(rest),
    items: items && writeSchema(items),
    'x-kubernetes-preserve-unknown-fields': isOpen || undefined,
    'x-kubernetes-embedded-resource': schema.isEmbedded || undefined,
    'x-kubernetes-list-type': uniqueBy && (uniqueBy.length > 0 ? 'map' : 'set'),
    'x-kubernetes-list-map-keys': uniqueBy?.length ? uniqueBy : undefined,
    'x-kubernetes-validations': rules?.length ? JSON.parse(JSON.stringify(rules)) : undefined,
  }
  return Object.fromEntries(Object.entries(json).filter(([, value]) => value !== undefined)) as JsonObject
}
