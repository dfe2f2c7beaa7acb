import type { JsonObject, JsonValue, SchemaSelector } from '@crossweave/proto'
import { apiGroup } from '@crossweave/resource'
import { isObject, mapFields, objectAt, objectsAt, textAt } from '../json.ts'

/** A kind's schema with its `$ref`s inlined, from OpenAPI v3 documents as the API server publishes them. */
export function findSchema(documents: readonly JsonObject[], { apiVersion, kind }: SchemaSelector) {
  const version = apiVersion.split('/').at(-1)
  for (const document of documents) {
    const schemas = objectAt(document, 'components.schemas')
    const name = Object.keys(schemas).find((name) => {
      const [type, other] = objectsAt(schemas, [name, 'x-kubernetes-group-version-kind'])
      return !other && type?.kind === kind && type.version === version && (type.group ?? '') === apiGroup(apiVersion)
    })
    if (name) return inline(objectAt(schemas, [name]), schemas, [name]) as JsonObject
  }
  return undefined
}

function inline(value: JsonValue, schemas: JsonObject, within: string[]): JsonValue {
  if (Array.isArray(value)) return value.map((item) => inline(item, schemas, within))
  if (!isObject(value)) return value
  // Kubernetes wraps a reference in allOf when the field has a description of its own.
  const name = (textAt(value, ['$ref']) ?? textAt(value, ['allOf', 0, '$ref']))?.split('/').at(-1)
  if (name === undefined) return mapFields(value, (field) => inline(field, schemas, within))
  return within.includes(name) ? { type: 'object' } : inline(objectAt(schemas, [name]), schemas, [...within, name])
}
