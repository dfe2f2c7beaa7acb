import type { JsonObject } from '@crossweave/proto'
import { NotAllowedError, NotControllableError } from './errors.ts'
import { describeObject } from './object.ts'
import { assertControllable, controllerOf, haveSameController } from './ownership.ts'

/** The `type` of a Secret that holds connection details. */
export const CONNECTION_SECRET_TYPE = 'connection.crossplane.io/v1alpha1'

/** Passes an object that has no controller, or the one with this uid. Else throws a `NotControllableError`. */
export function mustBeControllableBy(uid: string): (current: JsonObject) => void {
  return (current) => assertControllable(current, uid)
}

/**
 * Like `mustBeControllableBy`, but a Secret with no controller must also be of the connection type.
 * Any other may have nothing to do with Crossplane.
 */
export function connectionSecretMustBeControllableBy(uid: string): (current: JsonObject) => void {
  return (current) => {
    if (current.apiVersion !== 'v1' || current.kind !== 'Secret') {
      throw new TypeError(`${describeObject(current)} is not a Secret`)
    }
    if (!controllerOf(current) && current.type !== CONNECTION_SECRET_TYPE) {
      const type = JSON.stringify(current.type ?? 'Opaque')
      throw new NotControllableError(
        `${describeObject(current)} has no controller and is of type ${type}, so it is not a connection secret to take over`,
      )
    }
    assertControllable(current, uid)
  }
}

/** Passes if the existing and the desired object have the same controller. Else throws a `NotControllableError`. */
export function controllersMustMatch(): (current: JsonObject, desired: JsonObject) => void {
  return (current, desired) => {
    if (!haveSameController(current, desired)) {
      throw new NotControllableError(`${describeObject(current)} and the desired object do not share a controller`)
    }
  }
}

/** Throws a `NotAllowedError` unless `allow` returns true. */
export function allowUpdateIf(
  allow: (current: JsonObject, desired: JsonObject) => boolean,
): (current: JsonObject, desired: JsonObject) => void {
  return (current, desired) => {
    if (!allow(current, desired)) throw new NotAllowedError(`update of ${describeObject(current)} is not allowed`)
  }
}
