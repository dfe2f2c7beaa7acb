import type { JsonObject } from '@crossweave/proto'
import type { KubeObject, ObjectKey } from './object.ts'

export interface ListQuery {
  apiVersion: string
  kind: string
  /** @default every namespace */
  namespace?: string
  matchLabels?: Readonly<Record<string, string>>
}

/** Reads objects. A refusal is an `ApiError`; a namespace given for a cluster-scoped kind is ignored. */
export interface Reader {
  get(key: ObjectKey): Promise<KubeObject>
  /** Sorted by namespace and name. */
  list(query: ListQuery): Promise<KubeObject[]>
}

/** Reads and writes objects. A write leaves its argument alone, and returns the object as stored. */
export interface Client extends Reader {
  create(object: JsonObject): Promise<KubeObject>
  /** Replaces the object. Fails with a conflict if its `resourceVersion` is stale. */
  update(object: JsonObject): Promise<KubeObject>
  /** Applies a JSON merge patch. Fails with a conflict if the patch has a stale `resourceVersion`. */
  patch(key: ObjectKey, patch: JsonObject, options?: { subresource?: 'status' }): Promise<KubeObject>
  /** An object with finalizers gets a `deletionTimestamp`, and stays until they are removed. */
  delete(key: ObjectKey): Promise<void>
}
