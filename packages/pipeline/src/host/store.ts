import type { JsonObject, JsonValue } from '@crossweave/proto'
import {
  ApiError,
  apiGroup,
  ignoreNotFound,
  type KubeObject,
  keyOf,
  MemoryClient,
  type ObjectKey,
  type Reader,
} from '@crossweave/resource'
import { compare, objectAt, without } from '../json.ts'
import { FIXED_TIME } from './conditions.ts'
import { stableUid } from './naming.ts'

/** An in-memory cluster with no clock and no randomness. Of two objects with one identity, the later is kept. */
export function createStore(objects: readonly KubeObject[]): MemoryClient {
  const distinct = new Map(objects.map((object) => [identityOf(keyOf(object)), asStored(object)]))
  return new MemoryClient(distinct.values(), { now: () => new Date(FIXED_TIME), uid: stableUid })
}

/** Reads the store first and a live cluster second. `hides` names what has been deleted from the store alone. */
export function layered(store: Reader, cluster: Reader | undefined, hides: (identity: string) => boolean): Reader {
  if (!cluster) return store
  return {
    async get(key) {
      const object = (await ignoreNotFound(store.get(key))) ?? (await cluster.get(key))
      if (!hides(identityOf(keyOf(object)))) return object
      throw new ApiError(`${key.kind} "${key.name}" not found`, { code: 404, reason: 'NotFound' })
    },
    async list(query) {
      const objects = [...(await cluster.list(query)), ...(await store.list(query))]
      const byIdentity = new Map(objects.map((object) => [identityOf(keyOf(object)), object]))
      const visible = [...byIdentity].filter(([identity]) => !hides(identity))
      return visible.sort(([a], [b]) => compare(a, b)).map(([, object]) => object)
    },
  }
}

/** Equal for the same object under any version of its API. */
export function identityOf({ apiVersion, kind, namespace = '', name }: ObjectKey): string {
  return `${apiGroup(apiVersion)} ${kind} ${namespace}/${name}`
}

export function isSecret({ apiVersion, kind }: JsonObject): boolean {
  return apiVersion === 'v1' && kind === 'Secret'
}

/** The API server moves a Secret's `stringData` into `data`. */
export function asStored<T extends JsonObject>(object: T): T {
  if (!isSecret(object) || !object.stringData) return object
  const encode = ([key, text]: [string, JsonValue]) => [key, Buffer.from(String(text)).toString('base64')]
  const encoded = Object.fromEntries(Object.entries(objectAt(object, 'stringData')).map(encode))
  return { ...without(object, 'stringData'), data: { ...objectAt(object, 'data'), ...encoded } } as JsonObject as T
}
