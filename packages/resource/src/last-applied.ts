import { isDeepStrictEqual } from 'node:util'
import { type JsonObject, type JsonValue, type LazyStruct, setOwn } from '@crossweave/proto'
import { isObject, ownField } from './json.ts'
import { metadataOf } from './object.ts'

const COMPOSED_MANAGER = 'apiextensions.crossplane.io/composed'
const COMPOSITE_LABEL = 'crossplane.io/composite'
const HOST_LABELS = [
  COMPOSITE_LABEL,
  'crossplane.io/claim-name',
  'crossplane.io/claim-namespace',
  'crossplane.io/in-use',
]
const HOST_ANNOTATIONS = ['crossplane.io/composition-resource-name', 'usage.crossplane.io/deletion-attempt-with-policy']

/**
 * The part of a live composed resource that Crossplane last applied for a function, with its type, name and namespace.
 * Desiring it again changes nothing. What Crossplane adds by itself is left out, and so is what others wrote.
 *
 * When `managedFields` do not tell, it is all but the status and the metadata that the server and controllers keep.
 */
export function lastApplied(observed: Pick<LazyStruct, 'toJSON'>): JsonObject {
  const live = observed.toJSON()
  const { name, namespace, labels, managedFields } = metadataOf(live)
  const ours: JsonObject[] = []
  const theirs: JsonObject[] = []
  for (const entry of Array.isArray(managedFields) ? managedFields : []) {
    if (!isObject(entry) || !isObject(entry.fieldsV1)) continue
    const composed = String(entry.manager).startsWith(COMPOSED_MANAGER) && !entry.subresource
    ;(composed ? ours : theirs).push(entry.fieldsV1)
  }

  const { apiVersion, kind } = live
  const applied = ours.length > 0 ? ownedFields(withStringData(live), ours, theirs) : authoredFields(live)
  const metadata = { ...(name && { name }), ...(namespace && { namespace }), ...metadataOf(applied) }
  dropHostMetadata(metadata, labels?.[COMPOSITE_LABEL])
  return { ...(apiVersion && { apiVersion }), ...(kind && { kind }), ...applied, metadata }
}

function authoredFields(live: JsonObject): JsonObject {
  const { status: _, ...fields } = live
  const { generateName, labels, annotations } = metadataOf(live)
  const metadata = {
    ...(generateName && { generateName }),
    ...(labels && { labels }),
    ...(annotations && { annotations }),
  }
  return { ...fields, metadata }
}

/** The server records `stringData` as applied, but stores it in `data`. */
function withStringData(live: JsonObject): JsonObject {
  if (live.apiVersion !== 'v1' || live.kind !== 'Secret' || !isObject(live.data)) return live
  const texts = Object.entries(live.data).map(([key, value]) => [key, Buffer.from(String(value), 'base64').toString()])
  return { stringData: Object.fromEntries(texts), ...live }
}

/** `ours` and `theirs` are the nodes of each manager's field set (Kubernetes' FieldsV1) at this value. */
function owned(value: JsonValue, ours: JsonObject[], theirs: JsonObject[]): JsonValue {
  // A node with no members is an atomic value, unless others own members of it: then it was applied empty.
  if (!ours.some(hasMembers) && !theirs.some(hasMembers)) return value
  if (Array.isArray(value)) return ownedItems(value, ours, theirs)
  return isObject(value) ? ownedFields(value, ours, theirs) : value
}

function ownedFields(object: JsonObject, ours: JsonObject[], theirs: JsonObject[]): JsonObject {
  const fields: JsonObject = {}
  for (const [key, value] of Object.entries(object)) {
    const nodes = children(ours, `f:${key}`)
    if (nodes.length > 0) setOwn(fields, key, owned(value, nodes, children(theirs, `f:${key}`)))
  }
  return fields
}

function ownedItems(list: JsonValue[], ours: JsonObject[], theirs: JsonObject[]): JsonValue[] {
  const members = [...new Set(ours.flatMap(Object.keys))].map((name) => ({ name, matches: itemMatcher(name) }))
  return list.flatMap((item, index) => {
    const name = members.find(({ matches }) => matches(item, index))?.name
    return name === undefined ? [] : [owned(item, children(ours, name), children(theirs, name))]
  })
}

/** A list's member is named by its key fields (`k:`), its value (`v:`) or its index (`i:`). */
function itemMatcher(member: string): (item: JsonValue, index: number) => boolean {
  if (!/^[kvi]:/.test(member)) return () => false
  const wanted: JsonValue = JSON.parse(member.slice(2))
  if (member[0] === 'i') return (_, index) => index === wanted
  if (member[0] === 'v' || !isObject(wanted)) return (item) => isDeepStrictEqual(item, wanted)
  const keys = Object.entries(wanted)
  return (item) => keys.every(([key, value]) => ownField(item, key) === value)
}

function children(nodes: JsonObject[], member: string): JsonObject[] {
  return nodes.map((node) => node[member]).filter(isObject)
}

function hasMembers(node: JsonObject): boolean {
  return Object.keys(node).some((member) => member !== '.')
}

function dropHostMetadata(metadata: JsonObject, compositeName: string | undefined): void {
  if (metadata.generateName === `${compositeName}-`) delete metadata.generateName
  dropKeys(metadata, 'labels', HOST_LABELS)
  dropKeys(metadata, 'annotations', HOST_ANNOTATIONS)
  if (!Array.isArray(metadata.ownerReferences)) return
  metadata.ownerReferences = metadata.ownerReferences.filter((owner) => ownField(owner, 'controller') !== true)
  if (metadata.ownerReferences.length === 0) delete metadata.ownerReferences
}

function dropKeys(metadata: JsonObject, field: string, keys: string[]): void {
  const map = metadata[field]
  const kept = isObject(map) ? Object.entries(map).filter(([key]) => !keys.includes(key)) : []
  if (kept.length > 0) metadata[field] = Object.fromEntries(kept)
  else delete metadata[field]
}
