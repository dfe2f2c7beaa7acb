import { Capability, LazyStruct, toJson } from '@crossweave/proto'
import { defineData, marked } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { objectOf } from './hosts.ts'
import { detailsOf } from './observed.ts'
import { rootOf } from './subject.ts'

// Crossplane's own parts of an XR, which grow with its resources and which few scripts read.
const BULKY = new Set(['crossplane', 'resourceRefs', 'managedFields'])

export function xrField(pass: Pass, name: string): unknown {
  const { realm } = pass.t
  return pass.once(`xr.${name}`, () => {
    const field = pass.xr.get(name)
    if (!(field instanceof LazyStruct)) return realm.import(toJson(field))
    const object = realm.object()
    for (const [key, value] of field.entries()) {
      if (BULKY.has(key)) defineOnFirstUse(object, key, () => realm.import(toJson(value)))
      else defineData(object, key, realm.import(toJson(value)))
    }
    return object
  })
}

function defineOnFirstUse(object: object, key: string, create: () => unknown): void {
  const store = (value: unknown) => {
    Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true })
    return value
  }
  Object.defineProperty(object, key, { get: () => store(create()), set: store, enumerable: true, configurable: true })
}

export function xrObject(pass: Pass): object {
  return objectOf(
    pass,
    pass.xr.keys().map((name) => [name, xrField(pass, name)]),
  )
}

export function inputOf(pass: Pass, name: string): unknown {
  return pass.t.realm.import(toJson(pass.request.input?.get(name))) ?? undefined
}

export function credentialsOf(pass: Pass): object {
  const { credentials } = pass.request
  const names = [...credentials.keys()].sort()
  return objectOf(
    pass,
    names.map((name) => [name, secretInput(pass, `credentials ${name}`, credentials.get(name) ?? new Map())]),
  )
}

/** Secret data that is an input: what it lacks is `undefined`, and what it has stays out of logs and events. */
export function secretInput(pass: Pass, name: string, data: ReadonlyMap<string, Uint8Array>): object {
  const root = rootOf({ requirement: name }, undefined, true, true)
  const entries = Object.entries(detailsOf(pass, data, 'text'))
  return objectOf(
    pass,
    entries.map(([key, text]) => [key, marked(text, root.child(key).label())]),
  )
}

export function capabilitiesOf(pass: Pass): unknown {
  const has = (capability: Capability) => pass.request.capabilities.includes(capability)
  return pass.t.realm.import({
    advertised: has(Capability.CAPABILITIES),
    requireds: has(Capability.REQUIRED_RESOURCES),
    credentials: has(Capability.CREDENTIALS),
    conditions: has(Capability.CONDITIONS),
    schemas: has(Capability.REQUIRED_SCHEMAS),
  })
}
