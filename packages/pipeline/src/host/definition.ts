import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type CompositeScope, getField, type KubeObject, setField } from '@crossweave/resource'
import { itemPaths, optional, required } from '../files/expect.ts'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { isObject, objectAt } from '../json.ts'

/** Gives the XR its XRD's defaults, in place, and tells the XRD's scope. An API server also drops nulls it does not allow. */
export function applyDefinition(xr: KubeObject, xrd: Manifest, { dropNulls }: { dropNulls: boolean }): CompositeScope {
  const group = required(xrd, ['spec', 'group'], 'text')
  const kind = required(xrd, ['spec', 'names', 'kind'], 'text')
  const versions = itemPaths(xrd, ['spec', 'versions'])
  const served = versions.map((path) => `${group}/${required(xrd, [...path, 'name'], 'text')}`)
  const version = versions[served.indexOf(xr.apiVersion)]
  if (kind !== xr.kind || !version) {
    const reason = `this XRD defines ${kind} in ${served.join(' and ')}, but the XR is ${xr.kind} in ${xr.apiVersion}`
    throw new InputError(reason, xrd.placeOf(kind === xr.kind ? ['spec', 'versions'] : ['spec', 'names', 'kind']))
  }
  // Every XR has a spec by the time a step sees it, since Crossplane keeps its own fields there.
  if (!isObject(xr.spec)) setField(xr, ['spec'], {})
  applyDefaults(xr, objectAt(xrd.value, [...version, 'schema', 'openAPIV3Schema']), dropNulls)

  const unstated = String(xrd.value.apiVersion).endsWith('/v1') ? 'LegacyCluster' : 'Namespaced'
  const scope = optional(xrd, ['spec', 'scope'], 'text') ?? unstated
  if (scope === 'Namespaced' || scope === 'Cluster') return scope
  if (scope === 'LegacyCluster') return 'Legacy'
  const reason = `the scope is "${scope}", and must be Namespaced, Cluster or LegacyCluster`
  throw new InputError(reason, xrd.placeOf(['spec', 'scope']))
}

/** As the API server does: a default fills a missing field, or a null that is not allowed, but only in a parent that exists. */
function applyDefaults(value: JsonValue | undefined, schema: JsonObject, dropNulls: boolean): void {
  if (Array.isArray(value)) {
    const items = objectAt(schema, 'items')
    value.forEach((item, index) => {
      value[index] = defaultFor(item, items) ?? item
      applyDefaults(value[index], items, dropNulls)
    })
  } else if (isObject(value)) {
    const properties = objectAt(schema, 'properties')
    for (const key of new Set([...Object.keys(properties), ...Object.keys(value)])) {
      const field = objectAt(schema, Object.hasOwn(properties, key) ? ['properties', key] : ['additionalProperties'])
      const fallback = defaultFor(getField(value, [key]), field)
      if (fallback !== undefined) setField(value, [key], fallback)
      else if (dropNulls && value[key] === null && field.type && field.nullable !== true) delete value[key]
      applyDefaults(getField(value, [key]), field, dropNulls)
    }
  }
}

function defaultFor(value: JsonValue | undefined, schema: JsonObject): JsonValue | undefined {
  const isMissing = value === undefined || (value === null && schema.nullable !== true)
  return isMissing ? structuredClone(schema.default ?? undefined) : undefined
}
