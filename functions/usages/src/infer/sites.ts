import type { LazyStruct } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { groupOf } from './api-groups.ts'
import type { Catalog } from './catalog.ts'
import { type Dependent, stringsIn } from './clue.ts'
import { type Cluster, CONTROL_PLANE, clusterOf } from './clusters.ts'
import { filledBy, findReferences, type Reference, readReference, referencesIn, selectorOf } from './find-references.ts'
import { DEFINITION, NAMESPACE, typeOfNameField } from './kubernetes-fields.ts'
import { isKubernetesObject, isRelease, MANIFEST } from './wrappers.ts'

/** A part of a dependent whose references are all sought in one place: the resource itself, or what it wraps. */
export interface Site {
  /** Where `object` is in the dependent. The paths of the references start there. */
  prefix: FieldPath
  object: LazyStruct
  cluster: Cluster
  namespace: string | undefined
  references: Reference[]
}

const RELEASE_NAMESPACE = ['spec', 'forProvider', 'namespace']
const RELEASE_SET = ['spec', 'forProvider', 'set']
const RELEASE_VALUES = ['spec', 'forProvider', 'values']

export function sitesOf(catalog: Catalog, dependent: Dependent, providerConfigs: boolean): Site[] {
  const { kind, observed } = dependent
  if (isKubernetesObject(kind, observed)) return sitesOfObject(catalog, dependent, providerConfigs)
  if (isRelease(kind, observed)) return sitesOfRelease(catalog, dependent, providerConfigs)
  const references = ownReferences(dependent, providerConfigs)
  return references.length > 0 ? [ownSite(dependent, references)] : []
}

function ownSite({ observed }: Dependent, references: Reference[]): Site {
  const namespace = observed.stringAt('metadata', 'namespace')
  return { prefix: [], object: observed, cluster: CONTROL_PLANE, namespace, references }
}

/** What the composition wrote, and what providers and defaults have added to that. */
function ownReferences(dependent: Dependent, providerConfigs: boolean, except?: string): Reference[] {
  const search = { providerConfigs, except }
  const written = findReferences(dependent.desired, search)
  const observed = findReferences(dependent.observed, search)
  if (observed.length === 0) return written

  const idOf = ({ to, name }: Reference) => `${to.join('.')} ${name}`
  const references = new Map(written.map((reference) => [idOf(reference), reference]))
  for (const reference of observed) {
    // The observed one has the kind and group that the schema defaults to.
    if (references.has(idOf(reference)) || !isSuperseded(dependent, reference))
      references.set(idOf(reference), reference)
  }
  return [...references.values()]
}

/** A provider leaves a resolved reference in place after the composition has begun to set the value itself. */
function isSuperseded({ desired, observed }: Dependent, reference: Reference): boolean {
  if (reference.field === 'providerConfigRef' || selectorOf(desired, reference)) return false
  return stringsIn(filledBy(desired, reference)).length > 0 && !selectorOf(observed, reference)
}

/** provider-kubernetes reads `references` in the control plane, and all the rest in the cluster that it writes to. */
function sitesOfObject(catalog: Catalog, dependent: Dependent, providerConfigs: boolean): Site[] {
  const { desired, observed } = dependent
  const anObject = { kind: 'Object', group: groupOf(observed) }
  const listed = (list: string, ...inside: string[]) =>
    [...(desired.listAt('spec', list) ?? [])].flatMap((_, i) => {
      const path = ['spec', list, i, ...inside]
      return readReference(desired.at(...path), path, inside[0] ?? list, anObject) ?? []
    })
  const own = ownSite(dependent, [
    ...ownReferences(dependent, providerConfigs, 'manifest'),
    ...listed('references', 'dependsOn'),
    ...listed('references', 'patchesFrom'),
  ])
  const manifest = desired.structAt(...MANIFEST)
  if (!manifest) return [own]

  const cluster = clusterOf(catalog, observed)
  const references = [
    ...findReferences(manifest, { providerConfigs: true }),
    ...namespaceAt(manifest, ['metadata', 'namespace']),
    ...definitionOf(catalog, manifest),
  ]
  return [
    own,
    { prefix: MANIFEST, object: manifest, cluster, namespace: manifest.stringAt('metadata', 'namespace'), references },
    { prefix: [], object: desired, cluster, namespace: undefined, references: listed('connectionDetails') },
  ]
}

/** provider-helm reads its sources of values in the control plane. Names among the values are the chart's to read. */
function sitesOfRelease(catalog: Catalog, dependent: Dependent, providerConfigs: boolean): Site[] {
  const { desired, observed } = dependent
  const own = ownSite(dependent, ownReferences(dependent, providerConfigs, 'values'))
  const references = [
    ...referencesIn(desired.at(...RELEASE_VALUES), RELEASE_VALUES).filter(({ type }) => type),
    ...namesSetBy(desired),
    ...namespaceAt(desired, RELEASE_NAMESPACE),
  ]
  const namespace = desired.stringAt(...RELEASE_NAMESPACE) || own.namespace
  return [own, { prefix: [], object: desired, cluster: clusterOf(catalog, observed), namespace, references }]
}

/** `set` gives values one by one, each with a path such as `auth.existingSecret`. */
function namesSetBy(release: LazyStruct): Reference[] {
  return [...(release.listAt(...RELEASE_SET) ?? [])].flatMap((_, i) => {
    const path = [...RELEASE_SET, i, 'value']
    const field =
      release
        .stringAt(...RELEASE_SET, i, 'name')
        ?.split('.')
        .at(-1) ?? ''
    const [name, type] = [release.stringAt(...path), typeOfNameField(field)]
    return name && type ? [{ path, field: 'value', name, to: path, type }] : []
  })
}

function namespaceAt(object: LazyStruct, path: FieldPath): Reference[] {
  const name = object.stringAt(...path)
  return name ? [{ path, field: 'namespace', name, to: path, type: NAMESPACE }] : []
}

/** An Object cannot be observed, and so cannot be deleted, once the definition of its manifest's kind has gone. */
function definitionOf(catalog: Catalog, manifest: LazyStruct): Reference[] {
  return catalog
    .definitionsOf(groupOf(manifest), manifest.stringAt('kind') ?? '')
    .map(({ name }) => ({ path: ['kind'], field: 'kind', name, to: ['kind'], type: DEFINITION }))
}
