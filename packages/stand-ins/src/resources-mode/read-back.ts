// v1 patches the XR from the API server's answer to each write, so it sees a new object in the reconcile that makes it.
import type { JsonObject } from '@crossweave/proto'
import { addControllerReference, FIXED_TIME, generatedName, keyOf, metadataOf, stableUid } from '@crossweave/resource'
import { type GoMap, type GoValue, isMap, toJson, withIntegers } from '../go/value.ts'

const INHERITED_LABELS = ['crossplane.io/composite', 'crossplane.io/claim-name', 'crossplane.io/claim-namespace']

interface Write {
  key: string
  /** Whether the object is told its key, which that of an unnamed entry is not. */
  isNamed: boolean
  object: GoMap
  live: GoMap | undefined
  xr: JsonObject
}

/** The object as it is stored once v1 has created or patched it. */
export function readBack(write: Write): GoMap {
  const body = write.live ? (afterPatch(write.live, write.object) as GoMap) : write.object
  const added = { ...composerMetadata(write), ...(write.live ? {} : serverMetadata(write)) }
  return { ...body, metadata: afterPatch(body.metadata, withIntegers(added)) }
}

function composerMetadata({ key, isNamed, object, xr }: Write): JsonObject {
  const owned = { metadata: metadataOf(toJson({ metadata: object.metadata ?? {} })) }
  addControllerReference(owned, xr)
  const { labels = {} } = metadataOf(xr)
  return {
    labels: Object.fromEntries(INHERITED_LABELS.map((label) => [label, labels[label] ?? ''])),
    ownerReferences: owned.metadata.ownerReferences ?? [],
    ...(isNamed && { annotations: { 'crossplane.io/composition-resource-name': key } }),
  }
}

function serverMetadata({ key, object, xr }: Write): JsonObject {
  const { apiVersion = '', kind = '', metadata = {} } = object
  const head = toJson({ apiVersion, kind, metadata })
  const { name: given, generateName = '' } = metadataOf(head)
  const name = given || generatedName(generateName, metadataOf(xr).uid, key)
  const uid = stableUid(keyOf({ ...head, metadata: { ...metadataOf(head), name } }))
  return { name, uid, creationTimestamp: FIXED_TIME, generation: 1 }
}

/** A value once it has been given a JSON merge patch. */
function afterPatch(live: GoValue | undefined, patch: GoValue): GoValue {
  // Kubernetes' library takes nulls out of the maps in a list as well.
  if (Array.isArray(patch) && !isMap(live)) return patch.map((item) => afterPatch(undefined, item))
  if (!isMap(patch)) return patch
  const members = new Map(isMap(live) ? Object.entries(live) : [])
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) members.delete(key)
    else members.set(key, afterPatch(members.get(key), value))
  }
  return Object.fromEntries(members)
}
