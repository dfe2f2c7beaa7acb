import { LazyList, LazyStruct, type LazyValue } from '@crossweave/proto'
import { apiGroup, type FieldPath } from '@crossweave/resource'
import { asText } from './clue.ts'
import {
  isParameter,
  KUBERNETES_MARKER,
  type TargetType,
  typeOfNameField,
  typeOfObjectField,
} from './kubernetes-fields.ts'

/** Crossplane's own fields in the spec of a nested XR or claim, and places that a resource writes to. */
const NOT_DEPENDENCIES = new Set([
  'crossplane',
  'claimRef',
  'compositionRef',
  'compositionRevisionRef',
  'environmentConfigRefs',
  'resourceRef',
  'resourceRefs',
  'publishConnectionDetailsTo',
  'writeConnectionSecretToRef',
])

/** Flux and Argo CD hand these to a chart, which may run in any cluster and namespace. */
const CHART_VALUES = new Set(['values', 'valuesObject'])

/** Where the kinds that have no spec keep their references: role bindings and ServiceAccounts. */
const OUTSIDE_SPEC = ['roleRef', 'subjects', 'imagePullSecrets']

const ANY_MARKER = new RegExp(`Ref|${KUBERNETES_MARKER}`)
const MARKER_BUT_PROVIDER_CONFIG = new RegExp(`Ref(?<!providerConfigRef)|${KUBERNETES_MARKER}`)

/** A field that names another object. */
export interface Reference {
  /** The path to the field, with an index if it is a list. */
  path: FieldPath
  field: string
  name: string
  /** The path to the name. */
  to: FieldPath
  namespace?: string
  type?: TargetType
  /** Whatever else the reference says. */
  details?: LazyStruct
}

export interface Search {
  /** Most specs have no reference but `providerConfigRef`, and are not walked unless it is wanted. */
  providerConfigs: boolean
  /** A member of `spec.forProvider` to leave out. */
  except?: string
}

/** Every reference in an object, at any depth. */
export function findReferences(object: LazyStruct, { providerConfigs, except }: Search): Reference[] {
  const marker = providerConfigs ? ANY_MARKER : MARKER_BUT_PROVIDER_CONFIG
  const spec = object.structAt('spec')
  if (spec) return marker.test(asText(spec)) ? referencesIn(spec, ['spec'], marker, except) : []
  return OUTSIDE_SPEC.flatMap((field) => referencesIn(object.get(field), [field]))
}

export function referencesIn(
  root: LazyValue | undefined,
  at: FieldPath,
  marker = ANY_MARKER,
  except = '',
): Reference[] {
  const references: Reference[] = []

  function visit(value: LazyValue | undefined, path: FieldPath, field: string): void {
    // Under `forProvider` a `secretName` is that of a cloud's secret, not of a Kubernetes one.
    const isKubernetes = at.length > 1 || !isParameter(path)
    if (typeof value === 'string') {
      const type = isKubernetes && value ? typeOfNameField(field) : undefined
      if (type) references.push({ path, field, name: value, to: path, type })
    }
    if (typeof value !== 'object' || value === null) return
    const implied = typeOfObjectField(field, path)
    const isReference = /Refs?$/.test(field) || (isKubernetes && (implied !== undefined || field === 'subjects'))
    if (!isReference && !marker.test(field) && !marker.test(asText(value))) return
    if (value instanceof LazyList) {
      for (let i = 0; i < value.length; i++) visit(value.get(i), [...path, i], field)
      return
    }
    // A cloud's own `secretKeyRef` has a `name` that a provider fills from a reference beside it.
    const isFilled = value.has('nameRef') || value.has('nameSelector')
    const reference = isReference && !isFilled ? readReference(value, path, field, implied) : undefined
    if (reference) {
      if (field !== 'subjects' || reference.type?.kind === 'ServiceAccount') references.push(reference)
      return
    }
    for (const [key, member] of value.entries()) {
      const isLeftOut = field === 'forProvider' ? key === except : path.length === 1 && NOT_DEPENDENCIES.has(key)
      if (!isLeftOut && !(at.length === 1 && CHART_VALUES.has(key))) visit(member, [...path, key], key)
    }
  }

  visit(root, at, String(at.at(-1)))
  return references
}

/** What the reference says of its target's kind and group comes before what its field implies. */
export function readReference(
  details: LazyValue | undefined,
  path: FieldPath,
  field: string,
  implied?: TargetType,
): Reference | undefined {
  if (!(details instanceof LazyStruct)) return undefined
  const name = details.stringAt('name')
  if (!name) return undefined
  const kind = details.stringAt('kind') || implied?.kind
  const apiVersion = details.stringAt('apiVersion')
  const stated = apiVersion ? apiGroup(apiVersion) : (details.stringAt('apiGroup') ?? details.stringAt('group'))
  const type = kind ? { kind, group: stated ?? (kind === implied?.kind ? implied.group : undefined) } : undefined
  const namespace = details.stringAt('namespace') || undefined
  return { path, field, name, to: [...path, 'name'], namespace, type, details }
}

/** The object that a reference is a field of. */
export const parentOf = (object: LazyStruct, { path, field }: Reference): LazyStruct | undefined =>
  object.structAt(...path.slice(0, path.lastIndexOf(field)))

/** The selector that goes with a reference: `vpcIdSelector` for `vpcIdRef`. */
export function selectorOf(object: LazyStruct, reference: Reference): LazyStruct | undefined {
  return beside(object, reference, ['Selector', 'sSelector']).find((value) => value instanceof LazyStruct)
}

/** The field that a reference fills: `vpcId` for `vpcIdRef`, and `subnetIds` for `subnetIdRefs`. */
export function filledBy(object: LazyStruct, reference: Reference): LazyValue | undefined {
  const suffixes = reference.field.endsWith('s') ? ['s', ''] : ['']
  return beside(object, reference, suffixes).find((value) => value !== undefined)
}

function beside(object: LazyStruct, reference: Reference, suffixes: string[]): (LazyValue | undefined)[] {
  const stem = reference.field.replace(/Refs?$/, '')
  const parent = stem === reference.field ? undefined : parentOf(object, reference)
  return suffixes.map((suffix) => parent?.get(stem + suffix))
}
