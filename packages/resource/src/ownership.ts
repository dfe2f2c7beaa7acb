import type { JsonObject } from '@crossweave/proto'
import { NotControllableError } from './errors.ts'
import { describeKey, describeObject, keyOf, metadataOf, type OwnerReference } from './object.ts'

/** The owner reference that names an object's controller. */
export function controllerOf(object: JsonObject): OwnerReference | undefined {
  return metadataOf(object).ownerReferences?.find((owner) => owner.controller === true)
}

/** Whether one object controls both. Two objects with no controller do not count. */
export function haveSameController(a: JsonObject, b: JsonObject): boolean {
  const controller = controllerOf(a)
  return controller !== undefined && controller.uid === controllerOf(b)?.uid
}

/** The owner reference that makes `owner` the controller of another object. */
export function controllerReference(owner: JsonObject): OwnerReference {
  const { apiVersion, kind, name } = keyOf(owner)
  return { apiVersion, kind, name, uid: metadataOf(owner).uid ?? '', controller: true, blockOwnerDeletion: true }
}

/** Makes `owner` the object's controller, in place. Throws a `NotControllableError` if it has another. */
export function addControllerReference(object: JsonObject, owner: JsonObject): void {
  const reference = controllerReference(owner)
  assertControllable(object, reference.uid)
  const metadata = metadataOf(object)
  const owners = metadata.ownerReferences ?? []
  const index = owners.findIndex(({ uid }) => uid === reference.uid)
  object.metadata = { ...metadata, ownerReferences: index < 0 ? [...owners, reference] : owners.with(index, reference) }
}

export function assertControllable(object: JsonObject, uid: string): void {
  const controller = controllerOf(object)
  if (controller && controller.uid !== uid) {
    const actual = `${describeKey(controller)} (UID ${controller.uid})`
    throw new NotControllableError(`${describeObject(object)} is controlled by ${actual}, not by UID ${uid}`)
  }
}
