import { Capability, decodeWith, LazyStruct, type LazyValue } from '@crossweave/proto'
import { defineData, listGetters, marked, objectOf } from '@crossweave/tracking'
import { lazy } from '../lazy.ts'
import type { Pass } from '../pass.ts'
import { detailsOf } from './observed.ts'
import { rootOf } from './subject.ts'

// Crossplane's own parts of an XR, which grow with its resources and which few scripts read.
const BULKY = new Set(['crossplane', 'resourceRefs', 'managedFields'])

/** The XR as it is observed. Each top-level field is decoded on first use. */
export class XrInput {
  readonly metadata = lazy(() => this.field('metadata') ?? inputOf(this.pass, LazyStruct.EMPTY, 'this.metadata'))
  readonly spec = lazy(() => this.field('spec') ?? inputOf(this.pass, LazyStruct.EMPTY, 'this.spec'))
  readonly whole = lazy(() => {
    const entries = this.pass.xr.keys().map((name) => [name, this.field(name)] as const)
    const whole = objectOf(this.pass.t, entries)
    this.pass.xrStatus.watch(whole, [])
    this.pass.xrStatus.watch(this.field('status'), ['status'])
    return named(this.pass, whole, 'this.observed')
  })
  readonly #fields = new Map<string, unknown>()

  constructor(private readonly pass: Pass) {}

  field(name: string): unknown {
    if (!this.#fields.has(name)) this.#fields.set(name, this.#decode(name))
    return this.#fields.get(name)
  }

  #decode(name: string): unknown {
    const { pass } = this
    const field = pass.xr.get(name)
    if (!(field instanceof LazyStruct)) return inputOf(pass, field)
    const object = pass.t.realm.object()
    for (const [key, value] of field.entries()) {
      if (BULKY.has(key)) defineOnFirstUse(object, key, () => inputOf(pass, value))
      else defineData(object, key, inputOf(pass, value))
    }
    return named(pass, object, name === 'spec' || name === 'metadata' ? `this.${name}` : `this.observed.${name}`)
  }
}

export function parametersOf(pass: Pass): unknown {
  return inputOf(pass, pass.request.input?.get('parameters') ?? LazyStruct.EMPTY, 'this.parameters')
}

export function credentialsOf(pass: Pass): object {
  const { credentials } = pass.request
  const entries = [...credentials.keys()]
    .sort()
    .map((name) => [name, secretInput(pass, `credentials ${name}`, credentials.get(name) ?? new Map())] as const)
  return named(pass, objectOf(pass.t, entries), 'this.credentials')
}

/** Secret data that is an input: what it lacks is `undefined`, and what it has stays out of logs and events. */
export function secretInput(pass: Pass, name: string, data: ReadonlyMap<string, Uint8Array>): object {
  const root = rootOf({ requirement: name }, undefined, true, true)
  const entries = Object.entries(detailsOf(pass, data, 'text'))
  const object = objectOf(
    pass.t,
    entries.map(([key, text]) => [key, marked(text, root.child(key).label())]),
  )
  pass.t.inputs.add(object)
  return object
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

function inputOf(pass: Pass, value: LazyValue | undefined, name?: string): unknown {
  const { realm, inputs } = pass.t
  const input = decodeWith({ object: () => inputs.add(realm.object()), array: () => inputs.add(realm.array()) }, value)
  if (name !== undefined && typeof input === 'object' && input !== null) inputs.name(input, name)
  return input
}

function named({ t }: Pass, object: object, name: string): object {
  t.inputs.add(object)
  t.inputs.name(object, name)
  return object
}

function defineOnFirstUse(object: object, key: string, create: () => unknown): void {
  const store = (value: unknown) => {
    Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true })
    return value
  }
  Object.defineProperty(object, key, { get: () => store(create()), set: store, enumerable: true, configurable: true })
  listGetters(object)
}
