import type { JsonObject } from '@crossweave/proto'
import { type FieldPath, getField, listAt, objectAt, textAt } from '@crossweave/resource'
import { withMachinery } from './machinery.ts'
import { readSchema, SchemaError } from './read-schema.ts'
import type { KindSchema } from './schema.ts'

export const XRD = 'CompositeResourceDefinition'
export const CRD = 'CustomResourceDefinition'
/** A provider's package may hold these in place of CRDs. Their fields are the same. */
const MRD = 'ManagedResourceDefinition'

/** Where a CRD says that it was rebuilt from a schema that says less, and whose scope is a guess. */
export const APPROXIMATE = ['metadata', 'annotations', 'crossweave.fn.crossplane.io/approximate']

export interface DefinedKind extends KindSchema {
  /** For a claim, the kind of its XR. */
  claims?: string
  /** Its XRD or CRD, cut down to this version. */
  source: JsonObject
}

// These names become file names and TypeScript names.
const DNS_NAME = /^[a-z0-9]([-a-z0-9]|\.(?!\.))*$/
const KIND_NAME = /^[A-Za-z][-A-Za-z0-9]*$/

export function isDefinition({ kind }: JsonObject): boolean {
  return kind === XRD || kind === CRD || kind === MRD
}

/** The versions that an XRD or a CRD serves, and then those of an XRD's claim. A mistake is a `SchemaError`. */
export function kindsOf(definition: JsonObject): DefinedKind[] {
  const nameAt = (path: FieldPath, form: RegExp, example: string): string => {
    const name = textAt(definition, path)
    if (name !== undefined && form.test(name)) return name
    throw new SchemaError(`${path.at(-1)} must be a name such as ${example}`, path)
  }
  const group = nameAt(['spec', 'group'], DNS_NAME, 'example.org')
  const kind = nameAt(['spec', 'names', 'kind'], KIND_NAME, 'Network')
  const versions = listAt(definition, ['spec', 'versions'])
  if (versions.length === 0) throw new SchemaError(`${kind} has no versions`, ['spec', 'versions'])

  const isXrd = definition.kind === XRD
  const scope = scopeOf(definition)
  const hasClaim = scope === 'LegacyCluster' && getField(definition, ['spec', 'claimNames'])
  const claim = hasClaim && nameAt(['spec', 'claimNames', 'kind'], KIND_NAME, 'Network')
  const categories = listAt(definition, ['spec', 'names', 'categories'])
  const isApproximate = getField(definition, APPROXIMATE) === 'true'
  const metadata = isApproximate && { metadata: objectAt(definition, ['metadata']) }
  const kinds = versions.flatMap((version, index): DefinedKind[] => {
    if (getField(version, ['served']) === false) return []
    const name = nameAt(['spec', 'versions', index, 'name'], DNS_NAME, 'v1alpha1')
    const path = ['spec', 'versions', index, 'schema', 'openAPIV3Schema']
    const schema = readSchema(getField(definition, path), path)
    if (!schema.type) schema.rest = {}
    const versions = [{ name, schema: getField(version, ['schema']) ?? {} }]
    const own: DefinedKind = {
      apiVersion: `${group}/${name}`,
      kind,
      isComposite: isXrd || categories.includes('composite'),
      isNamespaced: isApproximate && !categories.includes('composite') ? undefined : scope === 'Namespaced',
      isApproximate,
      schema: isXrd ? withMachinery(schema, scope === 'LegacyCluster' ? 'legacy' : 'modern') : schema,
      source: { kind: isXrd ? XRD : CRD, ...metadata, spec: { group, names: { kind, categories }, scope, versions } },
    }
    if (!claim) return [own]
    const claimed = { kind: claim, claims: kind, isComposite: false, isNamespaced: true }
    return [own, { ...own, ...claimed, schema: withMachinery(schema, 'claim') }]
  })
  return kinds.sort((a, b) => Number(Boolean(a.claims)) - Number(Boolean(b.claims)))
}

/** `Namespaced` or `Cluster`, or for an XRD `LegacyCluster`. */
export function scopeOf(definition: JsonObject): string {
  const isXrd = definition.kind === XRD
  const unstated = isXrd && textAt(definition, ['apiVersion'])?.endsWith('/v1') ? 'LegacyCluster' : 'Namespaced'
  const scope = getField(definition, ['spec', 'scope']) ?? unstated
  if (scope === 'Namespaced' || scope === 'Cluster' || (isXrd && scope === 'LegacyCluster')) return scope
  const choices = isXrd ? 'Namespaced, Cluster or LegacyCluster' : 'Namespaced or Cluster'
  throw new SchemaError(`the scope is ${JSON.stringify(scope)}, and must be ${choices}`, ['spec', 'scope'])
}
