// How Crossplane v1 tells which live object belongs to which entry of a Composition in Resources mode.
import type { JsonObject } from '@crossweave/proto'
import { apiGroup, type KubeObject, keyOf, metadataOf } from '@crossweave/resource'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { objectsAt } from '../json.ts'
import { machineryField } from './machinery.ts'
import { KEY_ANNOTATION } from './naming.ts'

/** The `resources` of such a Composition. */
export interface Entries {
  list: { key: string; type: JsonObject }[]
  areUnnamed: boolean
}

export function unnamedKey(index: number): string {
  return `resource-${index}`
}

/** An XR's `resourceRefs`, with those that only hold a place. */
export function referenceList(xr: JsonObject | undefined): JsonObject[] {
  return objectsAt(xr && machineryField(xr, 'resourceRefs'), [])
}

/** The key of an object that the XR controls. That of an unnamed entry is only in the order of the XR's references. */
export function keyWithin(xr: JsonObject, object: JsonObject): string | undefined {
  const annotated = annotatedKey(object)
  if (annotated) return annotated
  const index = referenceList(xr).findIndex((reference) => refersTo(reference, object))
  return index < 0 ? undefined : unnamedKey(index)
}

/** v1 goes by order for unnamed entries, and for named ones until every object has been told its name. */
export function goesByOrder({ areUnnamed }: Entries, objects: readonly JsonObject[]): boolean {
  return areUnnamed || !objects.every(annotatedKey)
}

/** The keys that differ from the objects' annotations. `null` is for an object that the XR does not refer to. */
export function associate(
  entries: Entries,
  references: readonly JsonObject[],
  manifests: readonly Manifest[],
): Map<Manifest, string | null> {
  if (references.length === 0) return new Map()
  const slots = references.map((reference) => manifests.find(({ value }) => refersTo(reference, value)))
  const found = slots.filter((manifest) => manifest !== undefined)
  const keys = new Map<Manifest, string | null>(
    manifests.flatMap((each) => (found.includes(each) ? [] : [[each, null]])),
  )
  if (
    !goesByOrder(
      entries,
      found.map(({ value }) => value),
    )
  )
    return keys
  refuseHalfNamed(entries, found)
  for (const [index, manifest] of slots.entries()) {
    if (manifest) keys.set(manifest, entries.list[index]?.key ?? surplusKey(entries, index))
  }
  return keys
}

/** The references that v1 writes: one for each entry, in their order. `kept` are for entries that have no object yet. */
export function orderedReferences(
  { list }: Entries,
  objects: ReadonlyMap<string, KubeObject>,
  kept: readonly JsonObject[] = [],
): JsonObject[] {
  return list.map(({ key, type }, index) => {
    const object = objects.get(key)
    if (!object) return kept[index] ?? type
    const { namespace, ...reference } = keyOf(object)
    return { ...reference, ...(namespace && { namespace }) }
  })
}

function surplusKey({ list }: Entries, index: number): string {
  const key = unnamedKey(index)
  return list.some((entry) => entry.key === key) ? `surplus-${key}` : key
}

/** v1 would delete such an object first, and then hand its name to whichever entry is in its place. */
function refuseHalfNamed({ list, areUnnamed }: Entries, found: readonly Manifest[]): void {
  for (const manifest of areUnnamed ? [] : found) {
    const key = annotatedKey(manifest.value)
    if (!key) return
    if (list.some((entry) => entry.key === key)) continue
    const reason = `the stand-in for Resources mode does not support dropping "${key}" while other resources still lack the annotation ${KEY_ANNOTATION}`
    throw new InputError(reason, manifest.placeOf(['metadata', 'annotations']))
  }
}

export function annotatedKey(object: JsonObject): string | undefined {
  return metadataOf(object).annotations?.[KEY_ANNOTATION] || undefined
}

/** A patch may have put a namespace in the reference to a cluster-scoped object. */
export function refersTo(reference: JsonObject, object: JsonObject): boolean {
  const { name, namespace } = metadataOf(object)
  return (
    !!name &&
    reference.name === name &&
    reference.kind === object.kind &&
    apiGroup(String(reference.apiVersion)) === apiGroup(String(object.apiVersion)) &&
    (!namespace || !reference.namespace || reference.namespace === namespace)
  )
}
