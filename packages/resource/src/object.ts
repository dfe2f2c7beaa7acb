import type { JsonObject } from '@crossweave/proto'
import { isObject } from './json.ts'

export type OwnerReference = {
  apiVersion: string
  kind: string
  name: string
  uid: string
  controller?: boolean
  blockOwnerDeletion?: boolean
}

export type ObjectMeta = JsonObject & {
  name?: string
  generateName?: string
  namespace?: string
  uid?: string
  resourceVersion?: string
  generation?: number
  deletionTimestamp?: string
  labels?: Record<string, string>
  annotations?: Record<string, string>
  finalizers?: string[]
  ownerReferences?: OwnerReference[]
}

/** A Kubernetes object as plain JSON. */
export type KubeObject = JsonObject & { apiVersion: string; kind: string; metadata: ObjectMeta }

/** What identifies one object. A cluster-scoped object has no namespace. */
export interface ObjectKey {
  apiVersion: string
  kind: string
  name: string
  namespace?: string
}

/** An object's metadata, or an empty one. */
export function metadataOf(object: JsonObject): ObjectMeta {
  return isObject(object.metadata) ? (object.metadata as ObjectMeta) : {}
}

/** The key of an object. Throws if it has no apiVersion, kind or name. */
export function keyOf(object: JsonObject): ObjectKey {
  const { name, namespace } = metadataOf(object)
  const type = typeOf(object)
  if (!name || typeof name !== 'string') throw new TypeError(`the ${type.kind} has no metadata.name`)
  return { ...type, name, ...(namespace && { namespace }) }
}

/** The apiVersion and kind of an object. Throws if it lacks one. */
export function typeOf({ apiVersion, kind }: JsonObject): { apiVersion: string; kind: string } {
  if (!kind || typeof kind !== 'string') throw new TypeError('the object has no kind')
  if (!apiVersion || typeof apiVersion !== 'string') throw new TypeError(`the ${kind} has no apiVersion`)
  return { apiVersion, kind }
}

/** The group of an apiVersion: `apps` for `apps/v1`, and the empty string for `v1`. */
export function apiGroup(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0))
}

/** Names an object in a message: `Secret "team-a/db"`. */
export function describeKey({ kind, name, namespace }: Omit<ObjectKey, 'apiVersion'>): string {
  return `${kind} ${JSON.stringify(namespace ? `${namespace}/${name}` : name)}`
}

export function describeObject(object: JsonObject): string {
  const { name = '', namespace } = metadataOf(object)
  return describeKey({ kind: String(object.kind ?? 'object'), name, namespace })
}

/** Whether an object has every one of these labels. */
export function hasLabels(object: JsonObject, wanted: Readonly<Record<string, string>> = {}): boolean {
  const { labels } = metadataOf(object)
  return Object.entries(wanted).every(([key, value]) => labels?.[key] === value)
}
