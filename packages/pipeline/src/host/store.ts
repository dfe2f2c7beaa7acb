import { type JsonObject, type JsonValue, LazyStruct } from '@crossweave/proto'
import {
  ApiError,
  apiGroup,
  compare,
  copyJson,
  FIXED_TIME,
  ignoreNotFound,
  type KubeObject,
  keyOf,
  MemoryClient,
  type ObjectKey,
  type Reader,
  stableUid,
} from '@crossweave/resource'
import { objectAt, sortedByKey, without } from '../json.ts'

/** The objects that stores share. They never change, so each is encoded at most once. */
const encodings = new WeakMap<JsonObject, LazyStruct | undefined>()

export function encoded(object: JsonObject): LazyStruct {
  const struct = encodings.get(object) ?? LazyStruct.from(object)
  if (encodings.has(object)) encodings.set(object, struct)
  return struct
}

/** An in-memory cluster with no clock and no randomness. Of two objects with one identity, the later is kept. */
export class Store extends MemoryClient {
  /** Grows with every change. */
  revision = 0
  /** A copy of each object for readers to share, so that a run of many XRs does not copy the cluster for each. */
  readonly #shared = new Map<string, KubeObject>()
  readonly #deleted = new Set<string>()
  readonly #revisions = new Map<string, number>()
  #sorted: KubeObject[] | undefined

  constructor(objects: readonly KubeObject[]) {
    const distinct = new Map(objects.map((object) => [identityOf(keyOf(object)), asStored(object)]))
    super(distinct.values(), { now: () => new Date(FIXED_TIME), uid: stableUid })
    for (const object of super.objects()) this.#shared.set(identityOf(keyOf(object)), object)
  }

  /** Every object, sorted. They must not be changed. */
  override objects(): KubeObject[] {
    this.#sorted ??= [...sortedByKey(this.#shared).values()]
    return this.#sorted
  }

  /** The object with exactly this identity. It must not be changed. */
  peek(key: ObjectKey): KubeObject | undefined {
    return this.#shared.get(identityOf(key))
  }

  /** The revision at which an object of this kind last changed. */
  revisionOf(kind: string): number {
    return this.#revisions.get(kind) ?? 0
  }

  wasDeleted(identity: string): boolean {
    return this.#deleted.has(identity)
  }

  override async create(object: JsonObject): Promise<KubeObject> {
    return this.#written(await super.create(object))
  }

  override async update(object: JsonObject): Promise<KubeObject> {
    return this.#written(await super.update(object))
  }

  override async patch(...args: Parameters<MemoryClient['patch']>): Promise<KubeObject> {
    return this.#written(await super.patch(...args))
  }

  /** Removes an object at once. Its provider is taken to finish straight away, so finalizers do not hold it. */
  override async delete(key: ObjectKey): Promise<void> {
    const object = await ignoreNotFound(super.patch(key, { metadata: { finalizers: null } }))
    await ignoreNotFound(super.delete(key))
    this.#set(object ? keyOf(object) : key, undefined)
  }

  #written(object: KubeObject): KubeObject {
    const key = keyOf(object)
    const { resourceVersion, deletionTimestamp, finalizers } = object.metadata
    if (this.peek(key)?.metadata.resourceVersion === resourceVersion) return object
    this.#set(key, deletionTimestamp && !finalizers?.length ? undefined : copyOf(object))
    return object
  }

  #set(key: ObjectKey, object: KubeObject | undefined): void {
    const identity = identityOf(key)
    if (object) encodings.set(object, undefined)
    if (object) this.#shared.set(identity, object)
    else this.#shared.delete(identity)
    if (object) this.#deleted.delete(identity)
    else this.#deleted.add(identity)
    this.#sorted = undefined
    this.#revisions.set(key.kind, ++this.revision)
  }
}

/** Several times as fast as `structuredClone`. */
export function copyOf<T extends JsonObject>(object: T): T {
  return copyJson(object)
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
