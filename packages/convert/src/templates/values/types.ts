// The types of a template's values. Where JSON's do not say enough, the schema's `format` says the rest.
import type { Schema } from '@crossweave/schemas'
import { typeOf } from '../../code/build.ts'
import type { Annotation, Expression } from '../../code/syntax.ts'
import { ANY, mayBeNullish, OBJECT, STRING, type Type } from '../../code/types.ts'

export const LOOSE: Annotation = { text: 'Loose', imports: ['Loose'] }

const of = (schema: Schema): Type => ({ schema, optional: false })

/** Text that YAML reads as the same text, even with no quotes. */
export const PLAIN_TEXT = of({ type: 'string', format: 'plain' })
/** Text into which the template has put quotes or escapes for YAML to read. */
export const YAML_TEXT = of({ type: 'string', format: 'yaml' })
export const COUNT = of({ type: 'integer', minimum: 0 })
export const FLOAT = of({ type: 'number', format: 'float64' })
export const TIME = of({ format: 'time' })
export const EMPTY_MAP = of({ type: 'object', rest: {}, maxProperties: 0 })
export const EMPTY_LIST = of({ type: 'array', items: {}, maxItems: 0 })
export const NIL: Type = { schema: { format: 'nil' }, optional: true }
const SCALAR: Schema = { type: 'int-or-string', format: 'scalar' }

const PARSED: Schema = { format: 'float64' }
Object.assign(PARSED, { rest: PARSED })
/** What `fromJson` gives, in which every number is a float. */
export const PARSED_JSON: Type = { schema: PARSED, optional: true }

export function kindOf(value: Expression): Schema['type'] {
  return typeOf(value).schema.type
}

export function isScalar({ schema: { type } }: Type): boolean {
  return type !== undefined && type !== 'object' && type !== 'array'
}

/** Whether it may be `undefined` or null. What is missing from a live object is unknown instead. */
export function mayBeNil(value: Expression): boolean {
  return mayBeNullish(typeOf(value)) && !typeOf(value).observed
}

export function present(type: Type): Type {
  return { ...type, optional: false, schema: type.schema.nullable ? { ...type.schema, nullable: false } : type.schema }
}

/** Whether a list or a map, if it is there at all, has something in it. */
export function isFilled({ schema }: Type): boolean {
  const hasDefault = [...(schema.properties?.values() ?? [])].some((each) => each.default !== undefined)
  return Boolean(schema.minItems || schema.minProperties || schema.required?.length || hasDefault)
}

/** The schema of a member of a list or a map that the template makes. */
export function memberSchema(value: Expression): Schema {
  const { default: _, ...schema } = typeOf(value).schema
  return mayBeNil(value) ? { ...schema, nullable: true, description: HOLDS_NIL } : schema
}

const HOLDS_NIL = 'nil'
/** The description of a value that is sure to be there, though TypeScript cannot tell. */
export const UNPROVEN = 'unproven'

/** Whether the template may have put a nil into it, which is written as null. */
export function holdsNil(schema: Schema): boolean {
  const members = [...(schema.properties?.values() ?? []), ...(schema.items ? [schema.items] : [])]
  return members.some((each) => each.description === HOLDS_NIL || holdsNil(each))
}

/** The type of what is either. It is `a` itself if that covers `b`. */
export function union(a: Type, b: Type): Type {
  const schema = unionOfSchemas(a.schema, b.schema)
  const observed = Boolean(a.observed && b.observed)
  const isNil = (type: Type) => mayBeNullish(type) && (observed || !type.observed)
  const optional = isNil(a) || isNil(b)
  const isSame = schema === a.schema && optional === mayBeNullish(a) && observed === Boolean(a.observed)
  return isSame ? a : { schema, optional, ...(observed && { observed }) }
}

function unionOfSchemas(a: Schema, b: Schema): Schema {
  if (a === b || b === NIL.schema) return a
  if (a === NIL.schema) return b
  const formats = [a.format, b.format]
  if (a.type !== b.type) {
    if (formats.includes('yaml')) return a.format === 'yaml' && !a.type ? a : { format: 'yaml' }
    return isScalar(of(a)) && isScalar(of(b)) ? SCALAR : ANY.schema
  }
  switch (a.type) {
    case 'string':
      if (formats.includes('yaml')) return YAML_TEXT.schema
      return formats.every((format) => format === 'plain') ? PLAIN_TEXT.schema : STRING.schema
    case 'array':
      if (b.maxItems === 0 && !a.minItems) return a
      return listOfEither(a, b)
    case 'object':
      return b === EMPTY_MAP.schema && !isFilled(of(a)) && !a.properties ? a : OBJECT.schema
    case 'integer':
      if (a.minimum === undefined || (a.minimum >= 0 && (b.minimum ?? -1) >= 0)) return a.enum ? COUNTLESS : a
      return COUNTLESS
    default:
      return a.format === b.format ? a : a.type ? (a.type === 'number' ? FLOAT.schema : a) : ANY.schema
  }
}

const COUNTLESS: Schema = { type: 'integer' }

function listOfEither(a: Schema, b: Schema): Schema {
  const [first = {}, second = first] = [a, b].filter(({ maxItems }) => maxItems !== 0).map(({ items }) => items ?? {})
  const either = unionOfSchemas(first, second)
  const nil = [first, second].find(({ nullable }) => nullable)
  const items = nil && !either.nullable ? { ...either, nullable: true, description: nil.description } : either
  return items === a.items && !a.minItems && a.maxItems !== 0 ? a : { type: 'array', items }
}
