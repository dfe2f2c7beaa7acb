import type { JsonObject } from '@crossweave/proto'
import { metadataOf } from '@crossweave/resource'
import { isClusterScoped, type KindSchema } from '@crossweave/schemas'
import { checkIdentity } from '../host/naming.ts'

/** Why Crossplane would refuse an object's name, though an API server might take it. */
export function nameProblem(object: JsonObject): string | undefined {
  try {
    checkIdentity('', object)
    return undefined
  } catch {
    return 'metadata.name must be up to 253 lower-case letters, digits, "-" and ".", as Crossplane composes no other'
  }
}

/** Why an XR cannot compose an object where it would be. A scope that is not known is `undefined`. */
export function scopeProblem(
  object: JsonObject,
  kind: KindSchema | undefined,
  isXrNamespaced: boolean | undefined,
): string | undefined {
  const type = { apiVersion: String(object.apiVersion), kind: String(object.kind) }
  const isNamespaced = kind?.isNamespaced ?? (isClusterScoped(type) ? false : undefined)
  if (isXrNamespaced && isNamespaced === false) return 'a namespaced XR cannot compose a cluster-scoped kind'
  if (isXrNamespaced === false && isNamespaced && !metadataOf(object).namespace) {
    return 'metadata.namespace is required, as the kind is namespaced and the XR is not'
  }
  return undefined
}
