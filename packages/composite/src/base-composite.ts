import { ENVIRONMENT_KEY } from '@crossweave/graph'
import { Ready } from '@crossweave/proto'
import { raw, write } from '@crossweave/tracking'
import { conditionsHost } from './members/conditions.ts'
import { eventsHost } from './members/events.ts'
import { method } from './members/hosts.ts'
import { capabilitiesOf, credentialsOf, inputOf, xrField, xrObject } from './members/inputs.ts'
import { loggerOf } from './members/logger.ts'
import { requestHost, responseHost } from './members/messages.ts'
import { contextOf, desiredOf, environmentOf, outputOf, replace, statusOf } from './members/outputs.ts'
import { resolveReference } from './members/references.ts'
import { requiredsHost, watchedOf } from './members/requireds.ts'
import { composeByKey, resourcesHost } from './members/resources.ts'
import { schemasHost } from './members/schemas.ts'
import type { Pass } from './pass.ts'

interface Member {
  /** Called once in a pass. */
  make?(pass: Pass): unknown
  /** Called for each read. */
  get?(pass: Pass): unknown
  set?(pass: Pass, value: unknown): void
}

const MEMBERS: Record<string, Member> = {
  apiVersion: { get: (pass) => xrField(pass, 'apiVersion') },
  kind: { get: (pass) => xrField(pass, 'kind') },
  metadata: { make: (pass) => xrField(pass, 'metadata') ?? pass.t.realm.object() },
  spec: { make: (pass) => xrField(pass, 'spec') ?? pass.t.realm.object() },
  observed: { make: xrObject },
  desired: { get: desiredOf, set: (pass, value) => replace(pass, desiredOf(pass), value) },
  status: { get: statusOf, set: (pass, value) => write(pass.t, desiredOf(pass), 'status', value) },
  context: { get: contextOf, set: (pass, value) => replace(pass, contextOf(pass), value) },
  environment: { get: environmentOf, set: (pass, value) => write(pass.t, contextOf(pass), ENVIRONMENT_KEY, value) },
  output: { get: outputOf, set: (pass, value) => replace(pass, outputOf(pass), value) },
  parameters: { make: (pass) => inputOf(pass, 'parameters') ?? pass.t.realm.object() },
  resources: { make: resourcesHost },
  resource: { make: (pass) => method(pass, ([key, ...args]) => composeByKey(pass, key, args)) },
  requireds: { make: requiredsHost },
  watched: { get: watchedOf },
  schemas: { make: schemasHost },
  resolve: { make: (pass) => method(pass, (args) => resolveReference(pass, args, false)) },
  resolveAll: { make: (pass) => method(pass, (args) => resolveReference(pass, args, true)) },
  credentials: { make: credentialsOf },
  capabilities: { make: capabilitiesOf },
  conditions: { make: conditionsHost },
  events: { make: eventsHost },
  results: { get: (pass) => memberOf(pass, 'events') },
  connection: { make: (pass) => pass.connection.host(), set: (pass, value) => pass.connection.replace(value) },
  connectionSecret: {
    get: (pass) => pass.connection.secret,
    set: (pass, value) => replace(pass, pass.connection.secret, value),
  },
  logger: { make: loggerOf },
  request: { make: requestHost },
  response: { make: responseHost },
}

const WRITTEN_THROUGH = new Set(['resources', 'status', 'desired', 'context', 'environment', 'spec', 'parameters'])

let starting: Pass | undefined

export class BaseComposite {
  // Plain fields, so that a subclass can set them with fields of its own.
  autoReady = true
  usages = false
  unknownsFatal = false
  postponeDeletions = true
  ttl = 60
  ready: boolean | undefined
  readonly #pass: Pass

  constructor() {
    if (starting === undefined) throw new Error('A composite is created by the script function, and not with new')
    const pass = starting
    this.#pass = pass
    pass.composite ??= this
    const earlier = pass.request.desired.composite?.ready
    this.ready = earlier ? earlier === Ready.TRUE : undefined
    pass.t.ownShadow(this).members = (name) => (WRITTEN_THROUGH.has(name) ? memberOf(pass, name) : undefined)
  }

  static {
    for (const [name, { set }] of Object.entries(MEMBERS)) {
      Object.defineProperty(BaseComposite.prototype, name, {
        get(this: BaseComposite) {
          return this.#pass.t.give(memberOf(this.#pass, name))
        },
        set(this: BaseComposite, value: unknown) {
          const { t } = this.#pass
          if (set === undefined) throw t.typeError(`Cannot set this.${name}, because it is read-only`)
          set(this.#pass, t.received(value))
        },
      })
    }
  }
}

// Every XR shares the class, so nothing may be left on it.
Object.freeze(BaseComposite.prototype)
Object.freeze(BaseComposite)

export function instantiate(pass: Pass, type: unknown): object {
  starting = pass
  try {
    const composite = new (raw(type) as new () => object)()
    // To TypeScript `spec: MySpec` only states a type, but at run time it would hide the XR's spec.
    for (const name of Object.keys(composite)) {
      if (Object.hasOwn(MEMBERS, name) && Reflect.get(composite, name) === undefined)
        Reflect.deleteProperty(composite, name)
    }
    return composite
  } finally {
    starting = undefined
  }
}

export function memberOf(pass: Pass, name: string): unknown {
  const { make, get } = MEMBERS[name] as Member
  return make === undefined ? get?.(pass) : pass.once(name, () => make(pass))
}
