import type { JsonObject } from '@crossweave/proto'
import { metadataOf } from '@crossweave/resource'
import { isClusterScoped, type KindSchema } from '@crossweave/schemas'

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
