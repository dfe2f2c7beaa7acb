import type { JsonObject } from '@crossweave/proto'
import { getField } from './field-path.ts'
import { apiGroup, metadataOf, typeOf } from './object.ts'

/** The annotation that holds a managed resource's name in the external system. */
export const EXTERNAL_NAME_ANNOTATION = 'crossplane.io/external-name'

/** The tags by which a provider marks the external resource of this object. A tag with no value is left out. */
export function externalTags(object: JsonObject): Record<string, string> {
  const { apiVersion, kind } = typeOf(object)
  const { name, namespace } = metadataOf(object)
  const group = apiGroup(apiVersion)
  const tags = {
    'crossplane-kind': (group ? `${kind}.${group}` : kind).toLowerCase(),
    'crossplane-name': name,
    'crossplane-namespace': namespace,
    'crossplane-providerconfig':
      getField(object, ['spec', 'providerConfigRef', 'name']) || getField(object, ['spec', 'providerRef', 'name']),
    'crossplane-providerconfig-kind': getField(object, ['spec', 'providerConfigRef', 'kind']),
  }
  return Object.fromEntries(
    Object.entries(tags).filter((tag): tag is [string, string] => typeof tag[1] === 'string' && tag[1] !== ''),
  )
}
