import { InputError, type Manifest } from '@crossweave/pipeline/files'
import type { JsonValue } from '@crossweave/proto'
import { isObject, listAt, type Path, textAt, valueAt } from '../json.ts'

const TYPES = ['object', 'array', 'string', 'integer', 'number', 'boolean'] as const
const LIMITS = ['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems'] as const

/** What we use of a structural OpenAPI schema. One with no `type` takes any value. */
export interface Schema extends Partial<Record<(typeof LIMITS)[number], number>> {
  type?: (typeof TYPES)[number] | 'int-or-string'
  description?: string
  properties?: ReadonlyMap<string, Schema>
  required?: readonly string[]
  /** The schema of every field that `properties` does not name. Without it, such a field is refused. */
  rest?: Schema
  items?: Schema
  enum?: readonly JsonValue[]
  default?: JsonValue
  nullable?: boolean
  pattern?: string
  /** The messages of its CEL rules. */
  rules?: readonly string[]
}

/** Reads the OpenAPI schema at a path of a manifest, and refuses one that is malformed. */
export function readSchema(manifest: Manifest, path: Path, json = valueAt(manifest.value, ...path)): Schema {
  const fail = (reason: string, ...field: Path): never => {
    throw new InputError(reason, manifest.placeOf([...path, ...field]))
  }
  if (json === undefined || json === null || json === true) return {}
  if (!isObject(json)) return fail('expected a schema, such as "type: string"')
  if (json.type && !TYPES.some((type) => type === json.type))
    fail(`the type must be one of ${TYPES.join(', ')}`, 'type')
  if (json.properties && !isObject(json.properties)) fail('expected a map from field name to schema', 'properties')
  for (const field of ['required', 'enum']) {
    if (json[field] && !Array.isArray(json[field])) fail(`${field} must be a list`, field)
  }

  const child = (...field: Path) => readSchema(manifest, [...path, ...field], valueAt(json, ...field) ?? null)
  const names = Object.keys(json.properties ?? {})
  const implied = names.length > 0 || json.additionalProperties ? 'object' : json.items ? 'array' : undefined
  const isOpen = json['x-kubernetes-preserve-unknown-fields'] || json['x-kubernetes-embedded-resource']
  const schema: Schema = {
    type: json['x-kubernetes-int-or-string'] ? 'int-or-string' : ((json.type as Schema['type']) ?? implied),
    description: textAt(json, 'description'),
    properties: new Map(names.map((name) => [name, child('properties', name)])),
    required: listAt(json, 'required').map(String),
    rest: json.additionalProperties ? child('additionalProperties') : isOpen ? {} : undefined,
    items: json.items ? child('items') : undefined,
    enum: (json.enum as JsonValue[] | null) ?? undefined,
    default: json.default ?? undefined,
    nullable: json.nullable === true,
    pattern: textAt(json, 'pattern'),
    rules: listAt(json, 'x-kubernetes-validations').flatMap((rule) => textAt(rule, 'message') ?? []),
  }
  for (const limit of LIMITS) if (typeof json[limit] === 'number') schema[limit] = json[limit]
  return schema
}

export const TEXT: Schema = { type: 'string' }
export const TEXT_MAP: Schema = { type: 'object', rest: TEXT }
export const OPEN_OBJECT: Schema = { type: 'object', rest: {} }

export function objectOf(properties: Record<string, Schema>, required: string[] = []): Schema {
  return { type: 'object', properties: new Map(Object.entries(properties)), required }
}

export function listOf(items: Schema): Schema {
  return { type: 'array', items }
}

/** An object's schema with these fields added, or put in place of its own. */
export function withFields(schema: Schema | undefined, fields: Record<string, Schema>): Schema {
  return { ...schema, type: 'object', properties: new Map([...(schema?.properties ?? []), ...Object.entries(fields)]) }
}
