import type { JsonObject } from '@crossweave/proto'
import { objectAt } from '@crossweave/resource'
import { applyDefaults } from './defaults.ts'
import { METADATA } from './machinery.ts'
import { checkMetadata } from './metadata.ts'
import { type KindName, type KindSchema, type Schema, TEXT, withFields } from './schema.ts'
import { validate } from './validate.ts'
import type { Violation } from './violation.ts'

export interface CheckOptions {
  /** The live object, if this is an update. */
  previous?: JsonObject
  /** Whether it is sent by server-side apply, as Crossplane sends it. `kubectl apply` has its nulls dropped. */
  isServerSide?: boolean
}

export interface Verdict {
  violations: Violation[]
  /** What the API server would check, and could not be checked here. Each is a phrase such as "the format ssn of spec.id". */
  unchecked: string[]
}

/** What an API server would refuse in an object. With no schema, only the metadata is checked. The status never is. */
export function checkObject(object: JsonObject, kind: KindSchema | undefined, options: CheckOptions = {}): Verdict {
  const { previous, isServerSide } = options
  const type = { apiVersion: String(object.apiVersion), kind: String(object.kind) }
  const schema = wholeObject(kind?.schema ?? { rest: {} }, type)
  const asStored = (given: JsonObject) => {
    if (!kind || schema.isBuiltIn) return given
    const copy = structuredClone(given)
    applyDefaults(copy, schema, { dropNulls: !isServerSide })
    return copy
  }
  const unchecked = new Set<string>()
  const violations = validate(asStored(object), schema, [], {
    previous: previous && asStored(previous),
    isServerSide,
    // Such a schema has lost `nullable`.
    refusesNulls: !kind?.isApproximate,
    onUnchecked: (what) => unchecked.add(what),
  })
  // Of two containers with one name, both server-side apply and the kind's own check complain.
  const unreadable = new Set(violations.filter(({ rule }) => rule === 'type').map(({ path }) => `${path},name`))
  return { violations: violations.filter(({ path }) => !unreadable.has(`${path}`)), unchecked: [...unchecked] }
}

/** What an API server would refuse in the status that an XR's pipeline wrote. Its conditions are Crossplane's. */
export function checkStatus(
  xr: JsonObject,
  kind: KindSchema,
  { isServerSide }: Pick<CheckOptions, 'isServerSide'> = {},
): Verdict {
  const schema = kind.schema.properties?.get('status') ?? {}
  const { conditions, ...status } = structuredClone(objectAt(xr, ['status']))
  applyDefaults(status, schema)
  const unchecked = new Set<string>()
  const violations = validate({ ...status, ...(conditions && { conditions: [] }) }, schema, ['status'], {
    refusesNulls: isServerSide,
    onUnchecked: (what) => unchecked.add(what),
  })
  return { violations, unchecked: [...unchecked] }
}

/** A kind's schema with the fields that every object has. A CRD may narrow `name` and `generateName`, and no more. */
export function wholeObject(schema: Schema, type: KindName): Schema {
  const own = schema.properties?.get('metadata')?.properties
  const narrowed = ['name', 'generateName'].map((field) => [field, { ...TEXT, ...own?.get(field) }])
  const metadata: Schema = {
    ...withFields(NULLABLE_METADATA, Object.fromEntries(narrowed)),
    check: (value) => checkMetadata(value, type),
  }
  const required = schema.required?.filter((field) => field !== 'status')
  return withFields({ ...schema, required }, { apiVersion: TEXT, kind: TEXT, metadata, status: {} })
}

function nullable(schema: Schema): Schema {
  const properties = schema.properties && new Map([...schema.properties].map(([name, each]) => [name, nullable(each)]))
  return { ...schema, nullable: true, properties, rest: schema.rest && nullable(schema.rest) }
}

const NULLABLE_METADATA = nullable(METADATA)
