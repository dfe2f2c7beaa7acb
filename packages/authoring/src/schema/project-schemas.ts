// `crossplane project` writes a JSON Schema for each kind to `schemas/json`. They say less than the CRDs did.
import type { Manifest } from '@crossweave/pipeline/files'
import { type Definition, definitionsOf } from '@crossweave/pipeline/schemas'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { getField, isObject, listAt, setField, textAt } from '@crossweave/resource'
import { APPROXIMATE, CRD } from '@crossweave/schemas'

/** Such as `io-upbound-m-aws-ec2-v1beta1-VPC.schema.json`. */
export const PROJECT_SCHEMA_FILE = /-v\d\w*-[A-Z]\w*\.schema\.json$/

/** The kind that one of those files describes. Lists, built-in kinds and shared parts name none. */
export function definitionsInProjectSchema(manifest: Manifest): Definition[] {
  const { value } = manifest
  const [group, version] = textAt(value, ['properties', 'apiVersion', 'default'])?.split('/') ?? []
  const kind = textAt(value, ['properties', 'kind', 'default'])
  if (!group || !version || !kind) return []

  const spec = getField(value, ['properties', 'spec', 'properties'])
  const machinery = getField(spec, ['crossplane', 'properties'])
  const isComposite = Boolean(
    getField(machinery ?? spec, ['resourceRefs']) && getField(machinery ?? spec, ['compositionRef']),
  )
  // The scope is not recorded, but only a cluster-scoped XR says in which namespace each of its resources is.
  const isClusterXr =
    isComposite && (!machinery || getField(machinery, ['resourceRefs', 'items', 'properties', 'namespace']))
  const openAPIV3Schema = asOpenApi({
    ...value,
    properties: { ...(value.properties as JsonObject), metadata: { type: 'object' } },
  })
  const crd = {
    kind: CRD,
    spec: {
      group,
      names: { kind, categories: isComposite ? ['composite'] : [] },
      scope: isClusterXr ? 'Cluster' : 'Namespaced',
      versions: [{ name: version, schema: { openAPIV3Schema } }],
    },
  }
  setField(crd, APPROXIMATE, 'true')
  return definitionsOf({ ...manifest, value: crd, placeOf: () => ({ file: manifest.file }) })
}

/** The files have lost every `x-kubernetes-` keyword, so this puts back the two that the rest implies. */
function asOpenApi(schema: JsonValue): JsonValue {
  if (!isObject(schema)) return schema
  const { properties, items, additionalProperties, ...rest } = schema
  const result: JsonObject = rest
  if (isObject(properties)) {
    result.properties = Object.fromEntries(Object.entries(properties).map(([name, each]) => [name, asOpenApi(each)]))
  }
  if (items) result.items = asOpenApi(items)
  if (additionalProperties) result.additionalProperties = asOpenApi(additionalProperties)
  // An object that took any field is written as one that takes none.
  else if (schema.type === 'object' && !properties) result['x-kubernetes-preserve-unknown-fields'] = true
  const choices = listAt(schema, ['anyOf']).map((choice) => textAt(choice, ['type']))
  if (choices.join() === 'integer,string') result['x-kubernetes-int-or-string'] = true
  return result
}
