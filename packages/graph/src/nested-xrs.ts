import { type LazyStruct, lazy } from '@crossweave/proto'
import { isReady, setField } from '@crossweave/resource'
import type { Protection } from './protection.ts'

const FOREGROUND = 'foregroundDeletion'
const XR_FIELDS = ['crossplane', 'resourceRefs', 'compositionRef']

/** Whether an object has the fields that Crossplane gives an XR or a claim. */
export function isComposite(object: LazyStruct): boolean {
  const fields = object.structAt('spec')?.pick(XR_FIELDS)
  return fields?.some((field) => typeof field === 'object' && field !== null) ?? false
}

/** Whether the garbage collector would keep the object until all that it owns has gone. */
export function goesInForeground(object: LazyStruct): boolean {
  return finalizersOf(object).includes(FOREGROUND)
}

/**
 * Deleted in the background, a nested XR goes at once and takes its Usages along, while its own resources still need
 * what it used. The garbage collector deletes an object in the foreground if it already has that finalizer.
 */
export function deleteNestedXrsInForeground({ inventory, response }: Protection, dependents: Iterable<string>): void {
  const plainKinds = new Map<string, string>()
  for (const key of dependents) {
    const type = inventory.live.get(key)
    if (!type || plainKinds.get(type.kind) === type.apiVersion) continue
    const observed = inventory.observed(key)
    const entry = response.desired.resources.get(key)
    if (!observed || !entry) continue
    if (!isComposite(observed)) {
      // A new XR may lack the fields, but a ready one has them. So the rest of this kind need not be read.
      if (isReady(observed)) plainKinds.set(type.kind, type.apiVersion)
      continue
    }
    // The API server refuses a new finalizer on what is being deleted.
    if (observed.stringAt('metadata', 'deletionTimestamp') && !goesInForeground(observed)) continue
    const desired = lazy(entry.resource)
    if (goesInForeground(desired)) continue
    const resource = desired.toJSON()
    setField(resource, ['metadata', 'finalizers'], [...finalizersOf(desired), FOREGROUND])
    response.desired.resources.set(key, { ...entry, resource })
  }
}

const finalizersOf = (object: LazyStruct) => [...(object.listAt('metadata', 'finalizers') ?? [])].map(String)
