import { ENVIRONMENT_KEY } from '@crossweave/graph'
import { Ready } from '@crossweave/proto'
import { Label, listGetters, marked, raw, write } from '@crossweave/tracking'
import type { Members } from './members/members.ts'
import { contextOf, desiredOf, environmentOf, outputOf, replace, statusOf } from './members/outputs.ts'
import { watchedOf } from './members/requireds.ts'
import type { Pass } from './pass.ts'

interface Member {
  /** A survey calls it too, so it must change nothing that a script or a response can show. */
  get(members: Members): unknown
  set?(pass: Pass, value: unknown): void
}

const MEMBERS: Record<string, Member> = {
  apiVersion: { get: ({ xr }) => xr.field('apiVersion') },
  kind: { get: ({ xr }) => xr.field('kind') },
  metadata: { get: ({ xr }) => xr.metadata() },
  spec: { get: ({ xr }) => xr.spec() },
  observed: { get: ({ xr }) => xr.whole() },
  desired: { get: ({ pass }) => desiredOf(pass), set: (pass, value) => replace(pass, desiredOf(pass), value) },
  status: { get: ({ pass }) => statusOf(pass), set: (pass, value) => write(pass.t, desiredOf(pass), 'status', value) },
  context: { get: ({ pass }) => contextOf(pass), set: (pass, value) => replace(pass, contextOf(pass), value) },
  environment: {
    get: ({ pass }) => environmentOf(pass),
    set: (pass, value) => write(pass.t, contextOf(pass), ENVIRONMENT_KEY, value),
  },
  output: { get: ({ pass }) => outputOf(pass), set: (pass, value) => replace(pass, outputOf(pass), value) },
  parameters: { get: ({ parameters }) => parameters() },
  resources: { get: ({ resources }) => resources() },
  resource: { get: ({ resource }) => resource() },
  requireds: { get: ({ requireds }) => requireds() },
  watched: { get: ({ pass }) => watchedOf(pass) },
  schemas: { get: ({ schemas }) => schemas() },
  resolve: { get: ({ resolve }) => resolve() },
  resolveAll: { get: ({ resolveAll }) => resolveAll() },
  generate: { get: ({ generate }) => generate() },
  credentials: { get: ({ credentials }) => credentials() },
  capabilities: { get: ({ capabilities }) => capabilities() },
  conditions: { get: ({ conditions }) => conditions() },
  events: { get: ({ events }) => events() },
  results: { get: ({ events }) => events() },
  connection: { get: ({ connection }) => connection(), set: (pass, value) => pass.connection.replace(value) },
  connectionSecret: {
    get: ({ pass }) => pass.connection.secret,
    set: (pass, value) => replace(pass, pass.connection.secret, value),
  },
  logger: { get: ({ logger }) => logger() },
  request: { get: ({ request }) => request() },
  response: { get: ({ response }) => response() },
}

const SETTABLE = new Set(Object.keys(MEMBERS).filter((name) => MEMBERS[name]?.set))

let starting: Members | undefined

export class BaseComposite {
  // Plain fields, so that a subclass can set them with fields of its own.
  autoReady = true
  usages = false
  unknownsFatal = false
  postponeDeletions = true
  ttl = 60
  ready: boolean | undefined
  readonly #members: Members

  constructor() {
    if (starting === undefined) throw new Error('A composite is created by the script function, and not with new')
    this.#members = starting
    const { pass } = starting
    pass.composite ??= this
    const earlier = pass.request.desired.composite?.ready
    this.ready = earlier ? earlier === Ready.TRUE : undefined
    const doubt = pass.earlierGuesses().join(pass.earlierReadiness().get('') ?? Label.NONE)
    if (doubt.unsure) write(pass.t, this, 'ready', marked(this.ready, doubt))
    const shadow = pass.t.ownShadow(this)
    shadow.copiesMembers = SETTABLE
    shadow.leadsTo = () => [...pass.resources.values()].flatMap(({ isOpen, proxy }) => (isOpen ? [proxy] : []))
  }

  static {
    for (const [name, { get, set }] of Object.entries(MEMBERS)) {
      Object.defineProperty(BaseComposite.prototype, name, {
        get(this: BaseComposite) {
          return this.#members.pass.t.give(get(this.#members))
        },
        set(this: BaseComposite, value: unknown) {
          const { pass } = this.#members
          if (set === undefined) throw pass.t.typeError(`Cannot set this.${name}, because it is read-only`)
          set(pass, pass.t.claim(value))
        },
      })
    }
  }
}

listGetters(BaseComposite.prototype)
// Every XR shares the class, so nothing may be left on it.
Object.freeze(BaseComposite.prototype)
Object.freeze(BaseComposite)

export function instantiate(members: Members, type: unknown): object {
  starting = members
  try {
    const composite = raw(members.pass.t.enter(() => new (raw(type) as new () => object)())) as object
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
