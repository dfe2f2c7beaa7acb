import { isDeepStrictEqual } from 'node:util'
import type { JsonObject } from '@crossweave/proto'
import type { Client, ListQuery } from './client.ts'
import { ApiError } from './errors.ts'
import { copyJson, mergePatch } from './json.ts'
import { apiGroup, describeKey, hasLabels, type KubeObject, keyOf, metadataOf, type ObjectKey } from './object.ts'
import { byKey } from './order.ts'

export interface MemoryClientOptions {
  /** @default the system clock */
  now?: () => Date
  /** The uid of a new object that brings none. @default a random UUID */
  uid?: (key: ObjectKey) => string
}

const SERVER_FIELDS = ['uid', 'resourceVersion', 'generation', 'creationTimestamp', 'deletionTimestamp']

/**
 * A client whose cluster is a map. It keeps uids, resource versions, generations and finalizers as an API server does.
 * It knows no schemas and collects no garbage; an object is cluster-scoped if it was stored without a namespace.
 */
export class MemoryClient implements Client {
  readonly #objects = new Map<string, KubeObject>()
  readonly #options: MemoryClientOptions
  #version = 0

  /** The objects to start with keep their uids, status and timestamps. */
  constructor(objects: Iterable<JsonObject> = [], options: MemoryClientOptions = {}) {
    this.#options = options
    for (const object of objects) this.#insert(object)
  }

  /** A copy of every object, sorted by group, kind, namespace and name. */
  objects(): KubeObject[] {
    return this.#select(() => true)
  }

  async get(key: ObjectKey): Promise<KubeObject> {
    return copy(this.#find(key))
  }

  async list({ apiVersion, kind, namespace, matchLabels }: ListQuery): Promise<KubeObject[]> {
    return this.#select(
      (object) =>
        object.kind === kind &&
        apiGroup(object.apiVersion) === apiGroup(apiVersion) &&
        (!namespace || !object.metadata.namespace || object.metadata.namespace === namespace) &&
        hasLabels(object, matchLabels),
    )
  }

  async create(object: JsonObject): Promise<KubeObject> {
    const { name, generateName } = metadataOf(object)
    if (name || !generateName) return this.#insert(object)
    const suffix = (this.#version + 1).toString(36).padStart(5, '0')
    return this.#insert(mergePatch(object, { metadata: { name: generateName.slice(0, 58) + suffix } }))
  }

  async update(object: JsonObject): Promise<KubeObject> {
    return this.#replace(this.#find(keyOf(object)), object)
  }

  async patch(key: ObjectKey, patch: JsonObject, options: { subresource?: 'status' } = {}): Promise<KubeObject> {
    const current = this.#find(key)
    const patched = mergePatch(current, patch)
    if (!options.subresource) return this.#replace(current, patched)
    const { status: _, ...rest } = current
    const metadata = { ...current.metadata, resourceVersion: metadataOf(patched).resourceVersion ?? '' }
    return this.#replace(current, { ...rest, metadata, ...(patched.status && { status: patched.status }) })
  }

  async delete(key: ObjectKey): Promise<void> {
    const current = this.#find(key)
    if (current.metadata.deletionTimestamp && current.metadata.finalizers?.length) return
    current.metadata.deletionTimestamp = this.#timestamp()
    this.#store(current)
  }

  #select(wanted: (object: KubeObject) => boolean): KubeObject[] {
    const entries = [...this.#objects].filter(([, object]) => wanted(object))
    return entries.sort(byKey).map(([, object]) => copy(object))
  }

  #find(key: ObjectKey): KubeObject {
    const object = this.#objects.get(slot(key)) ?? this.#objects.get(slot({ ...key, namespace: undefined }))
    if (!object) throw new ApiError(`${describeKey(key)} not found`, { code: 404, reason: 'NotFound' })
    return object
  }

  #insert(source: JsonObject): KubeObject {
    const key = keyOf(source)
    if (this.#objects.has(slot(key))) {
      throw new ApiError(`${describeKey(key)} already exists`, { code: 409, reason: 'AlreadyExists' })
    }
    const object = copy(source)
    object.metadata.uid ||= this.#options.uid?.(key) ?? crypto.randomUUID()
    object.metadata.creationTimestamp ??= this.#timestamp()
    object.metadata.generation ??= 1
    object.metadata.resourceVersion = String(++this.#version)
    this.#objects.set(slot(key), object)
    return copy(object)
  }

  #replace(current: KubeObject, source: JsonObject): KubeObject {
    const key = keyOf(current)
    if (slot({ ...keyOf(source), ...(!key.namespace && { namespace: undefined }) }) !== slot(key)) {
      throw new ApiError(`${describeKey(key)} cannot change its name or kind`, { code: 400, reason: 'BadRequest' })
    }
    const next = copy(source)
    if (!key.namespace) delete next.metadata.namespace
    for (const field of ['resourceVersion', 'uid'] as const) {
      if (next.metadata[field] && next.metadata[field] !== current.metadata[field]) {
        throw new ApiError(`${describeKey(key)} has changed since it was read`, { code: 409, reason: 'Conflict' })
      }
    }
    for (const field of SERVER_FIELDS) {
      const value = current.metadata[field]
      if (value === undefined) delete next.metadata[field]
      else next.metadata[field] = value
    }
    if (isDeepStrictEqual(next, current)) return next
    if (!isDeepStrictEqual(intent(next), intent(current)))
      next.metadata.generation = (next.metadata.generation ?? 0) + 1
    this.#store(next)
    return copy(next)
  }

  #store(object: KubeObject): void {
    const { metadata } = object
    metadata.resourceVersion = String(++this.#version)
    if (metadata.deletionTimestamp && !metadata.finalizers?.length) this.#objects.delete(slot(keyOf(object)))
    else this.#objects.set(slot(keyOf(object)), object)
  }

  #timestamp(): string {
    return (this.#options.now?.() ?? new Date()).toISOString().replace(/\.\d+/, '')
  }
}

/** Every version of a group serves the same objects. */
function slot({ apiVersion, kind, namespace = '', name }: ObjectKey): string {
  return `${apiGroup(apiVersion)}\0${kind}\0${namespace}/${name}`
}

function intent({ metadata: _metadata, status: _status, ...fields }: JsonObject): JsonObject {
  return fields
}

/** As on the wire, so that `undefined` fields go. */
function copy(object: JsonObject): KubeObject {
  return copyJson(object) as KubeObject
}
