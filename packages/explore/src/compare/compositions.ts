import { isResourcesMode } from '@crossweave/pipeline'
import type { Manifest } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { getField, objectAt, objectsAt, textAt } from '@crossweave/resource'
import type { CompareInputs } from './model.ts'

/** The new Composition as an edit of the old one, so that an XR that names or selects the old one takes it. */
export function inPlaceOf(old: Manifest, next: Manifest): Manifest {
  const labels = { ...objectAt(next.value, 'metadata.labels'), ...objectAt(old.value, 'metadata.labels') }
  const metadata = { ...objectAt(next.value, 'metadata'), name: textAt(old.value, 'metadata.name') ?? '', labels }
  return { ...next, value: { ...next.value, metadata } }
}

/** The objects of unnamed entries in Resources mode have no key, and so cannot move to a pipeline in one step. */
export function needsNames({ old, new: next }: CompareInputs): boolean {
  const isUnnamed = isResourcesMode(old.value) && objectsAt(old.value, 'spec.resources').some(({ name }) => !name)
  return isUnnamed && !isResourcesMode(next.value)
}

/** The Composition as it is after the first of those steps. */
export function withNames(old: Manifest): Manifest {
  const resources = objectsAt(old.value, 'spec.resources').map((entry, index) => ({
    ...entry,
    name: entry.name || `resource-${index}`,
  }))
  return { ...old, value: { ...old.value, spec: { ...objectAt(old.value, 'spec'), resources } } }
}

/** Whether a patch of Resources mode copies empty text to a name, for which v1 makes a new object in every reconcile. */
export function blanksName({ value }: Manifest, xr: JsonObject): boolean {
  return ['spec.resources', 'spec.patchSets']
    .flatMap((list) => objectsAt(value, list))
    .flatMap((owner) => objectsAt(owner, 'patches'))
    .some(
      ({ fromFieldPath: from, toFieldPath: to, transforms }) =>
        to === 'metadata.name' && !transforms && typeof from === 'string' && getField(xr, from) === '',
    )
}
