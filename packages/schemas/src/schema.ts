import type { JsonObject, JsonValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'

export const TYPES = ['object', 'array', 'string', 'integer', 'number', 'boolean'] as const
export const LIMITS = [
  'minimum',
  'maximum',
  'multipleOf',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
] as const

/** A structural OpenAPI schema. One with no `type` takes any value. */
export interface Schema extends Partial<Record<(typeof LIMITS)[number], number>> {
  type?: (typeof TYPES)[number] | 'int-or-string' | 'quantity'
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
  format?: string
  exclusiveMinimum?: boolean
  exclusiveMaximum?: boolean
  /** The fields by which the items of a list must differ. With none, they must differ as wholes. */
  uniqueBy?: readonly string[]
  /** The same for a list of a built-in kind, where only server-side apply asks it. */
  appliedBy?: readonly string[]
  /** Whether the value is a whole Kubernetes object. */
  isEmbedded?: boolean
  allOf?: readonly Schema[]
  anyOf?: readonly Schema[]
  oneOf?: readonly Schema[]
  not?: Schema
  rules?: readonly Rule[]
  /** Whether the API server decodes the value into a Go type, where an empty value is the same as none. */
  isBuiltIn?: boolean
  /** The name of a type of Kubernetes, such as `core.v1.Container`. */
  name?: string
  /** What the API server checks in code of its own. Paths start at the object. */
  check?(object: JsonObject): Iterable<Complaint>
}

/** A field, and the rest of a sentence about it. */
export type Complaint = [path: FieldPath, says: string]

/** One of `x-kubernetes-validations`. */
export interface Rule {
  rule: string
  message?: string
  fieldPath?: string
  optionalOldSelf?: boolean
}

/** One version of one kind. */
export interface KindSchema {
  apiVersion: string
  kind: string
  /** Whether it is an XR, which a script can have as `this`. */
  isComposite: boolean
  /** Not every source of schemas tells. */
  isNamespaced: boolean | undefined
  schema: Schema
  /** Whether it was rebuilt from a schema that says less than the CRD. */
  isApproximate?: boolean
}

export interface KindName {
  apiVersion: string
  kind: string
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

/** The schema of a field or an item, unless there can be no such thing. */
export function childOf(schema: Schema, step: string | number): Schema | undefined {
  if (schema.type === 'array') return typeof step === 'number' ? (schema.items ?? {}) : undefined
  if (schema.type !== 'object' && schema.type !== undefined) return undefined
  const child = schema.properties?.get(String(step)) ?? schema.rest
  return schema.type ? child : (child ?? {})
}

export function schemaAt(schema: Schema | undefined, path: FieldPath): Schema | undefined {
  return path.reduce((parent, step) => parent && childOf(parent, step), schema)
}
