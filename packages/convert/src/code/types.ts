// What is known of a value when the script is written, so that code can be plain where that is safe.
import {
  childOf,
  listOf,
  METADATA,
  OPEN_OBJECT,
  objectOf,
  type Schema,
  TEXT,
  TEXT_MAP,
  withFields,
} from '@crossweave/schemas'

export interface Type {
  /** With no `type`, it may be anything. */
  schema: Schema
  /** Whether it may be `undefined`. A null is told by the schema's `nullable`. */
  optional: boolean
  /** Whether it is read from a live object. If missing it is then unknown, and can be read through with no `?.`. */
  observed?: boolean
  /** Whether the XRD has no such field. It is then always missing, and `check` refuses to read it. */
  absent?: boolean
}

export const ANY: Type = { schema: {}, optional: true }
export const OBSERVED: Type = { schema: {}, optional: true, observed: true }
export const STRING: Type = { schema: TEXT, optional: false }
export const INTEGER: Type = { schema: { type: 'integer' }, optional: false }
export const NUMBER: Type = { schema: { type: 'number' }, optional: false }
export const BOOLEAN: Type = { schema: { type: 'boolean' }, optional: false }
export const OBJECT: Type = { schema: OPEN_OBJECT, optional: false }

export function listType(items: Type = ANY): Type {
  return { schema: listOf(items.schema), optional: false }
}

/** Crossplane gives every XR a label before it composes. */
const XR_METADATA: Schema = {
  ...withFields(METADATA, {
    labels: { ...objectOf({ 'crossplane.io/composite': TEXT }, ['crossplane.io/composite']), ...TEXT_MAP },
  }),
  required: ['name', 'uid', 'labels', 'generation', 'creationTimestamp'],
}

/** The whole XR, from the schema of its XRD if there is one. */
export function xrType(schema: Schema | undefined, isNamespaced: boolean): Type {
  const metadata = {
    ...XR_METADATA,
    required: [...(XR_METADATA.required ?? []), ...(isNamespaced ? ['namespace'] : [])],
  }
  const fields = withFields(schema ?? objectOf({ spec: OPEN_OBJECT, status: OPEN_OBJECT }), {
    apiVersion: TEXT,
    kind: TEXT,
    metadata,
  })
  return { schema: { ...fields, required: ['apiVersion', 'kind', 'metadata', 'spec'] }, optional: false }
}

/** The type of a field or an item. With no key, that of a computed one. */
export function fieldType({ schema, optional, observed, absent }: Type, key?: string | number): Type {
  const any = schema.type === 'array' ? (schema.items ?? {}) : schema.properties?.size ? {} : (schema.rest ?? {})
  const child = key === undefined ? any : childOf(schema, key)
  const isNamed = typeof key === 'string' && schema.properties?.has(key)
  const isThere = isNamed && (schema.required?.includes(key) || child?.default !== undefined)
  return {
    schema: child ?? {},
    optional: optional || Boolean(schema.nullable) || !isThere,
    ...(observed && { observed }),
    ...((absent || !child) && { absent: true }),
  }
}

/** The type of what a loop over a list or a map gets. */
export function itemType(type: Type): Type {
  const { schema } = fieldType(type)
  return { ...type, schema, optional: !schema.type }
}

export function mayBeNullish({ schema, optional }: Type): boolean {
  return optional || Boolean(schema.nullable)
}

/** Members of every JavaScript object, which a map of Go lacks. */
export const INHERITED: ReadonlySet<unknown> = new Set(Object.getOwnPropertyNames(Object.prototype))
