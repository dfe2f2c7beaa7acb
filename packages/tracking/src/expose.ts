import { itemsOf, iterableOf } from './iterate.ts'
import { Label } from './label.ts'
import { type Host, Shadow, type Tree } from './shadow.ts'
import type { Source } from './source.ts'
import { isObject, marked, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

// No trap lets a change reach them, so every proxy can have the same target.
const OBJECT = {}
const FUNCTION = () => {}

/** Makes an object of a host. Compiled code reaches the host directly; the traps serve all other code. */
export function expose(t: Tracker, host: Host): object {
  const proxy = new Proxy(host.call === undefined ? OBJECT : FUNCTION, new Traps(t, host))
  const shadow = new Shadow()
  shadow.host = host
  t.shadows.set(proxy, shadow)
  return proxy
}

/** Told of each observed object before its members are. It says whether it has made some of those secret. */
type FindSecrets = (object: object, source: Source) => boolean

/** Takes JSON of the script's realm for observed. Its fields are tracked, and those it lacks are unknown. */
export function observe(t: Tracker, json: unknown, source: Source, findSecrets?: FindSecrets): Tracked {
  return new Tracked(json, (noteOrigins(t, json, source, findSecrets) ?? source).label())
}

/** Brings JSON into the script's realm as the start of an output. */
export function plant(t: Tracker, json: object | undefined, tree: Tree): Record<string, unknown> {
  if (json === undefined) {
    const root = t.realm.object()
    t.shadows.set(root, tree.written)
    return root
  }
  return t.realm.import(json, (container) => t.shadows.set(container, tree.written)) as Record<string, unknown>
}

function noteOrigins(t: Tracker, json: unknown, source: Source, findSecrets?: FindSecrets): Source | undefined {
  if (!isObject(json) || ArrayBuffer.isView(json)) return undefined
  let holdsSecret = findSecrets?.(json, source) === true
  for (const key of Array.isArray(json) ? json.keys() : Object.keys(json)) {
    const value = (json as Record<string | number, unknown>)[key]
    if (isObject(value) && noteOrigins(t, value, source.child(key), findSecrets)?.secret) holdsSecret = true
  }
  const origin = holdsSecret && !source.secret ? source.asSecret() : source
  t.ownShadow(json).origin = origin
  return origin
}

class Traps implements ProxyHandler<object> {
  constructor(
    private readonly t: Tracker,
    private readonly host: Host,
  ) {}

  get(_target: object, key: string | symbol, proxy: object): unknown {
    const { t, host } = this
    if (key === 'toJSON') return () => t.handOver(host.contents())
    if (key === Symbol.iterator) {
      return function* () {
        const items = iterableOf(t, proxy)
        t.handOver(items)
        for (const item of itemsOf(t, items)) yield t.handOver(item)
      }
    }
    return typeof key === 'symbol' || key === 'then' ? undefined : t.handOver(host.get(key, Label.NONE))
  }

  set(_target: object, key: string | symbol, value: unknown): boolean {
    this.host.set?.(String(key), marked(value, this.t.control))
    return this.host.set !== undefined
  }

  deleteProperty(_target: object, key: string | symbol): boolean {
    this.host.delete?.(String(key))
    return this.host.delete !== undefined
  }

  defineProperty(): boolean {
    return false
  }

  setPrototypeOf(): boolean {
    return false
  }

  preventExtensions(): boolean {
    return false
  }

  has(_target: object, key: string | symbol): boolean {
    return key in this.#contents()
  }

  ownKeys(): string[] {
    return Object.keys(this.#contents())
  }

  getOwnPropertyDescriptor(_target: object, key: string | symbol): PropertyDescriptor | undefined {
    const property = Reflect.getOwnPropertyDescriptor(this.#contents(), key)
    return property && { ...property, configurable: true }
  }

  apply(_target: object, _self: unknown, args: unknown[]): unknown {
    return this.t.handOver(this.host.call?.(args))
  }

  #contents(): object {
    return Object(this.t.handOver(this.host.contents()))
  }
}
