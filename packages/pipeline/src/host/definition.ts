import { type CompositeScope, type KubeObject, setField } from '@crossweave/resource'
import { applyDefaults, scopeOf } from '@crossweave/schemas'
import { itemPaths, required } from '../files/expect.ts'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { isObject } from '../json.ts'
import { definitionsOf } from '../schemas/definitions.ts'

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
  const definition = definitionsOf(xrd).find(({ apiVersion }) => apiVersion === xr.apiVersion)
  if (!definition) throw new InputError(`this XRD does not serve ${xr.apiVersion}`, xrd.placeOf([...version, 'served']))
  applyDefaults(xr, definition.schema, { dropNulls })
  const scope = scopeOf(xrd.value)
  return scope === 'Namespaced' || scope === 'Cluster' ? scope : 'Legacy'
}
