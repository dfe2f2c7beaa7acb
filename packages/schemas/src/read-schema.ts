import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, getField, isObject, listAt, textAt } from '@crossweave/resource'
import { LIMITS, type Rule, type Schema, TYPES } from './schema.ts'

/** A mistake in a schema or a definition, at a path of its document. */
export class SchemaError extends Error {
  override readonly name = 'SchemaError'
  readonly path: FieldPath

  constructor(reason: string, path: FieldPath) {
    super(reason)
    this.path = path
  }
}

export interface ReadOptions {
  /** Gives the schema that a `$ref` names. */
  resolve?(name: string): Schema
  isBuiltIn?: boolean
  /** Inside `anyOf` and its like, a schema only narrows another: it implies no type, and refuses no field. */
  isNarrowing?: boolean
}

const LISTS = ['required', 'enum', 'allOf', 'anyOf', 'oneOf', 'x-kubernetes-validations', 'x-kubernetes-list-map-keys']

/** Reads an OpenAPI schema, which is at `path` of its document, and refuses one that is malformed. */
export function readSchema(json: JsonValue | undefined, path: FieldPath = [], options: ReadOptions = {}): Schema {
  if (json === undefined || json === null || json === true) return {}
  if (!isObject(json)) throw new SchemaError('expected a schema, such as "type: string"', path)
  checkKeywords(json, path)
  const { resolve, isBuiltIn, isNarrowing } = options
  const description = textAt(json, ['description'])
  // Kubernetes wraps a reference in allOf when the field has a description of its own.
  const reference = (textAt(json, ['$ref']) ?? textAt(json, ['allOf', 0, '$ref']))?.split('/').at(-1)
  if (reference && resolve) return { ...resolve(reference), ...(description && { description }) }

  const child = (...field: FieldPath) => readSchema(getField(json, field), [...path, ...field], options)
  const narrowing = (...field: FieldPath) =>
    readSchema(getField(json, field), [...path, ...field], { ...options, isNarrowing: true })
  const names = Object.keys(json.properties ?? {})
  const implied = names.length > 0 || json.additionalProperties ? 'object' : json.items ? 'array' : undefined
  const isIntOrString = json['x-kubernetes-int-or-string'] || (isBuiltIn && json.format === 'int-or-string')
  const isOpen = isNarrowing || json['x-kubernetes-preserve-unknown-fields']
  const schema: Schema = {
    type: isIntOrString ? 'int-or-string' : (json.type as Schema['type']) || (isNarrowing ? undefined : implied),
    description,
    properties: new Map(names.map((name) => [name, child('properties', name)])),
    rest: json.additionalProperties ? child('additionalProperties') : isOpen ? {} : undefined,
    items: json.items ? child('items') : undefined,
    enum: (json.enum as JsonValue[] | null) ?? undefined,
    format: textAt(json, ['format']),
  }
  // What Kubernetes publishes of its own kinds' required fields, defaults and keys is not what it enforces.
  if (isBuiltIn) return { ...schema, isBuiltIn, nullable: true }

  for (const limit of LIMITS) if (typeof json[limit] === 'number') schema[limit] = json[limit]
  for (const keyword of ['allOf', 'anyOf', 'oneOf'] as const) {
    const choices = listAt(json, [keyword]).map((_, index) => narrowing(keyword, index))
    if (choices.length > 0) schema[keyword] = choices
  }
  const listType = textAt(json, ['x-kubernetes-list-type'])
  const keys = listAt(json, ['x-kubernetes-list-map-keys']).map(String)
  return Object.assign(schema, {
    required: listAt(json, ['required']).map(String),
    default: json.default ?? undefined,
    nullable: json.nullable === true,
    pattern: textAt(json, ['pattern']),
    exclusiveMinimum: json.exclusiveMinimum === true,
    exclusiveMaximum: json.exclusiveMaximum === true,
    uniqueBy: listType === 'map' ? keys : listType === 'set' ? [] : undefined,
    isEmbedded: json['x-kubernetes-embedded-resource'] === true,
    not: json.not ? narrowing('not') : undefined,
    rules: listAt(json, ['x-kubernetes-validations']).map((rule, index) =>
      readRule(rule, [...path, 'x-kubernetes-validations', index]),
    ),
  })
}

function checkKeywords(json: JsonObject, path: FieldPath): void {
  const fail = (reason: string, field: string) => {
    throw new SchemaError(reason, [...path, field])
  }
  if (json.type && !TYPES.some((type) => type === json.type))
    fail(`the type must be one of ${TYPES.join(', ')}`, 'type')
  if (json.properties && !isObject(json.properties)) fail('expected a map from field name to schema', 'properties')
  for (const field of LISTS) if (json[field] && !Array.isArray(json[field])) fail(`${field} must be a list`, field)
  for (const field of LIMITS) if (typeof (json[field] ?? 0) !== 'number') fail(`${field} must be a number`, field)
}

function readRule(json: JsonValue, path: FieldPath): Rule {
  const rule = textAt(json, ['rule'])
  if (rule === undefined) throw new SchemaError('expected a rule, such as "rule: self.min <= self.max"', path)
  const optionalOldSelf = getField(json, ['optionalOldSelf']) === true
  return { rule, message: textAt(json, ['message']), fieldPath: textAt(json, ['fieldPath']), optionalOldSelf }
}
