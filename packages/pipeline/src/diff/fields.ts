import { isDeepStrictEqual } from 'node:util'
import type { JsonObject, JsonValue, LazyStruct } from '@crossweave/proto'
import { getField, type KubeObject, lastApplied } from '@crossweave/resource'
import { isQuantityField, parseQuantity } from '@crossweave/schemas'
import { type FieldChange, fieldChanges, isProviderAnnotation } from '../changes.ts'
import { authored } from '../host/naming.ts'
import { asStored } from '../host/store.ts'
import { isBookkeeping } from '../keys.ts'

/** What a function wrote of an object that does not exist yet. */
export function fieldsOf(object: KubeObject): FieldChange[] {
  const { apiVersion, kind, ...fields } = authored(object)
  return fieldChanges({}, fields).filter((change) => hasContent(change) && !isBookkeeping(change))
}

/** Only what was applied can be removed, and setting a field to the value that it has already changes nothing. */
export function changesTo(live: KubeObject, desired: KubeObject): FieldChange[] {
  const stored = asStored(live)
  return allChanges(live, desired).flatMap((change) => {
    if (isBookkeeping(change)) return []
    if (!live.metadata.managedFields && !('after' in change) && isProviderAnnotation(change)) return []
    const before = change.before ?? getField(stored, change.path)
    if (isDeepStrictEqual(before, change.after ?? undefined) || (before === undefined && !hasContent(change))) return []
    if (isSameQuantity(before, change.after) && isQuantityField(desired, change.path)) return []
    return { ...change, ...(before !== undefined && { before }) }
  })
}

export function appliedTo(live: KubeObject): JsonObject {
  return authored(asStored(lastAppliedTo(live)))
}

export function lastAppliedTo(live: JsonObject): JsonObject {
  // It reads no more than this, and to encode the object first would take longer than all the rest.
  return lastApplied({ toJSON: () => live } as LazyStruct)
}

/** Whether applying changes the object at all, be it only in the functions' own records. */
export function differs(live: KubeObject, desired: KubeObject): boolean {
  return allChanges(live, desired).length > 0
}

const compared = new WeakMap<KubeObject, { live: KubeObject; changes: FieldChange[] }>()

function allChanges(live: KubeObject, desired: KubeObject): FieldChange[] {
  const known = compared.get(desired)
  if (known?.live === live) return known.changes
  const changes = fieldChanges(appliedTo(live), authored(asStored(desired)))
  compared.set(desired, { live, changes })
  return changes
}

function isSameQuantity(...values: (JsonValue | undefined)[]): boolean {
  const [first, second] = values.map((value) => (/^(string|number)$/.test(typeof value) && /\d/.test(String(value)) ? parseQuantity(String(value)) : undefined))
  return first !== undefined && first === second
}

function hasContent({ path }: FieldChange): boolean {
  return path.length > 2 || (path[1] !== 'labels' && path[1] !== 'annotations')
}
