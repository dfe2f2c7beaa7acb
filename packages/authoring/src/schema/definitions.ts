import { InputError, type Manifest } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { listAt, type Path, textAt, valueAt } from '../json.ts'
import { withMachinery } from './machinery.ts'
import { readSchema, type Schema } from './schema.ts'

export const XRD = 'CompositeResourceDefinition'
export const CRD = 'CustomResourceDefinition'
/** A provider's package may hold these in place of CRDs. Their fields are the same. */
const MRD = 'ManagedResourceDefinition'

/** One version of one kind. */
export interface Definition {
  apiVersion: string
  kind: string
  /** Whether it is an XR, which a script can have as `this`. */
  isComposite: boolean
  isNamespaced: boolean
  schema: Schema
  manifest: Manifest
  /** Its XRD or CRD, cut down to this version. */
  source: JsonObject
  /** Whether it was rebuilt from a schema that says less than the CRD. */
  isApproximate?: boolean
}

// These names become file names and TypeScript names.
const DNS_NAME = /^[a-z0-9]([-a-z0-9]|\.(?!\.))*$/
const KIND_NAME = /^[A-Za-z][-A-Za-z0-9]*$/

export function isDefinition({ value }: Manifest): boolean {
  return value.kind === XRD || value.kind === CRD || value.kind === MRD
}

/** The versions that an XRD or a CRD serves. */
export function definitionsOf(manifest: Manifest): Definition[] {
  const { value } = manifest
  const nameAt = (path: Path, form: RegExp, example: string): string => {
    const name = textAt(value, ...path)
    if (name !== undefined && form.test(name)) return name
    throw new InputError(`${path.at(-1)} must be a name such as ${example}`, manifest.placeOf(path))
  }
  const group = nameAt(['spec', 'group'], DNS_NAME, 'example.org')
  const kind = nameAt(['spec', 'names', 'kind'], KIND_NAME, 'Network')
  const versions = listAt(value, 'spec', 'versions')
  if (versions.length === 0) throw new InputError(`${kind} has no versions`, manifest.placeOf(['spec', 'versions']))

  const isXrd = value.kind === XRD
  const unstated = isXrd && textAt(value, 'apiVersion')?.endsWith('/v1') ? 'LegacyCluster' : 'Namespaced'
  const scope = textAt(value, 'spec', 'scope') ?? unstated
  const categories = listAt(value, 'spec', 'names', 'categories')
  return versions.flatMap((version, index): Definition[] => {
    if (valueAt(version, 'served') === false) return []
    const name = nameAt(['spec', 'versions', index, 'name'], DNS_NAME, 'v1alpha1')
    const schema = readSchema(manifest, ['spec', 'versions', index, 'schema', 'openAPIV3Schema'])
    if (!schema.type) schema.rest = {}
    const versions = [{ name, schema: valueAt(version, 'schema') ?? {} }]
    return [
      {
        apiVersion: `${group}/${name}`,
        kind,
        isComposite: isXrd || categories.includes('composite'),
        isNamespaced: scope === 'Namespaced',
        schema: isXrd ? withMachinery(schema, scope === 'LegacyCluster') : schema,
        manifest,
        source: { kind: isXrd ? XRD : CRD, spec: { group, names: { kind, categories }, scope, versions } },
      },
    ]
  })
}
