import { readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { parse } from 'yaml'
import { toJSONSchema } from 'zod/mini'
import { FUNCTIONS, pathIn } from './functions.js'

/** What Crossplane reads of a package: its metadata, and the CRD that describes its input. */
export async function packageObjects(name) {
  return [parse(readFileSync(pathIn(name, 'package/crossplane.yaml'), 'utf8')), await inputCrd(name)]
}

export async function inputCrd(name) {
  const { group, version, kind, plural } = FUNCTIONS[name].input
  const { inputSchema } = await import(pathToFileURL(pathIn(name, 'dist/input.js')))
  const schema = structural(toJSONSchema(inputSchema, { io: 'input' }), kind)
  // The API server describes an object's own metadata, and refuses a schema that says more of it.
  const openAPIV3Schema = { ...schema, properties: { ...schema.properties, metadata: { type: 'object' } } }
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, plural, categories: ['crossplane'] },
      scope: 'Namespaced',
      versions: [{ name: version, served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  }
}

const SAME_IN_BOTH = new Set(
  'type description enum default required pattern minimum maximum minLength maxLength minItems maxItems'.split(' '),
)

/** From JSON Schema to the subset that Kubernetes takes. A keyword it has no rule for is an error, never dropped. */
function structural(schema, path) {
  const { $schema, const: only, properties, items, additionalProperties: rest, propertyNames, ...result } = schema
  const unsupported = Object.keys(result).find((keyword) => !SAME_IN_BOTH.has(keyword))
  if (unsupported) throw new Error(`${path} uses "${unsupported}", which has no translation to a CRD yet`)
  if (only !== undefined) result.enum = [only]
  if (items) result.items = structural(items, `${path}[]`)
  const members = Object.entries(properties ?? {}).map(([key, member]) => [key, structural(member, `${path}.${key}`)])
  if (members.length > 0) result.properties = Object.fromEntries(members)
  if (rest?.type) result.additionalProperties = structural(rest, `${path}.*`)
  else if (rest || !result.type) result['x-kubernetes-preserve-unknown-fields'] = true
  return result
}
