import { isComposite } from '@crossweave/graph'
import { type JsonObject, type JsonValue, LazyStruct } from '@crossweave/proto'
import { getField } from '@crossweave/resource'
import { objectAt, without } from '../json.ts'

/** The fields of an XR's spec that Crossplane or a claim writes. Applying an edited file leaves them as they are. */
export const MACHINERY = [
  'crossplane',
  'claimRef',
  'compositionRef',
  'compositionRevisionRef',
  'resourceRefs',
  'writeConnectionSecretToRef',
]

/** Where an XR keeps the fields that Crossplane manages. */
export function machineryPath(legacy: boolean): string[] {
  return legacy ? ['spec'] : ['spec', 'crossplane']
}

/** A field of Crossplane's own. A claim and a legacy XR have it directly in their spec. */
export function machineryField(xr: JsonObject, field: string): JsonValue | undefined {
  return getField(xr, ['spec', 'crossplane', field]) ?? getField(xr, ['spec', field])
}

/** What Crossplane writes into the spec of a nested XR or claim, beside what its parent applies. */
export const NESTED_MACHINERY = [...MACHINERY, 'compositionUpdatePolicy', 'compositeDeletePolicy', 'resourceRef']

/** Whether a live object is an XR or a claim. */
export function isXr({ spec }: JsonObject): boolean {
  return isComposite(LazyStruct.from({ spec }))
}

/** An XR or a claim without the fields that Crossplane wrote, and any other object as it is. */
export function withoutMachinery(object: JsonObject): JsonObject {
  return isXr(object) ? { ...object, spec: without(objectAt(object, 'spec'), ...NESTED_MACHINERY) } : object
}
