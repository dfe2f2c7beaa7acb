import type { Evidence } from '@crossweave/graph'
import { LazyList, LazyStruct, type LazyValue } from '@crossweave/proto'
import { apiGroup, type FieldPath } from '@crossweave/resource'
import type { Settings } from '../settings.ts'
import { type Candidate, type Catalog, indexBy, keyOf } from './catalog.ts'
import { asText, type Clue, type Dependent, isNamedAfter } from './clue.ts'
import { findReferences, type Reference } from './find-references.ts'
import { identifiersOf } from './identifiers.ts'

/** Follows the fields that name another object: references, provider configs and Secrets. */
export function referenceFollower(catalog: Catalog, infer: Settings['infer']): (dependent: Dependent) => Clue[] {
  const configs = infer.providerConfigs && catalog.kinds.some((kind) => kind.endsWith('ProviderConfig'))
  let writers: Map<string, Candidate[]> | undefined

  function follow(dependent: Dependent, reference: Reference): Clue | undefined {
    const { path, field, name, details } = reference
    const sameName = catalog.named(name)
    const kind = details.stringAt('kind') ?? impliedKind(field)
    if (sameName.length === 0 && kind !== 'Secret') return undefined

    const namespace = details.stringAt('namespace') || dependent.observed.stringAt('metadata', 'namespace')
    const isOther = (candidate: Candidate) => keyOf(candidate) !== dependent.key
    const named = sameName.filter(
      (c) => isOther(c) && (!c.namespace || c.namespace === namespace) && (!kind || c.kind === kind),
    )
    const to = field === 'secretName' ? path : [...path, 'name']
    const clue = (evidence: Evidence, candidates: readonly Candidate[], from = 'metadata.name') => ({
      evidence,
      to,
      from,
      candidates,
    })

    if (field === 'providerConfigRef') {
      return configs ? clue('providerConfig', configsOf(dependent, named)) : undefined
    }
    if (kind === 'Secret') {
      if (!infer.secrets) return undefined
      const secrets = named.filter(({ group }) => group === '')
      if (secrets.length > 0) return clue('secret', secrets)
      writers ??= indexBy(catalog.all, connectionSecretOf)
      const writing = (writers.get(`${namespace}/${name}`) ?? []).filter(isOther)
      return clue('connectionSecret', writing, 'spec.writeConnectionSecretToRef.name')
    }
    if (!infer.references) return undefined
    const apiVersion = details.stringAt('apiVersion')
    const group = apiVersion ? apiGroup(apiVersion) : (details.stringAt('apiGroup') ?? details.stringAt('group'))
    const typed = named.filter((candidate) => group === undefined || candidate.group === group)
    const selector = beside(dependent.observed, reference, 'Selector')
    return clue(selector ? 'selector' : 'reference', kind ? typed : narrow(dependent, reference, typed))
  }

  return (dependent) => {
    const references = findReferences(dependent.desired, configs)
    for (const resolved of findReferences(dependent.observed, configs)) {
      if (!isSuperseded(dependent, resolved)) references.push(resolved)
    }
    return references.length === 0 ? [] : references.flatMap((found) => follow(dependent, found) ?? [])
  }
}

function impliedKind(field: string): string | undefined {
  if (/secret(Key)?Refs?$|^(imagePullSecrets|secret|secretName)$/i.test(field)) return 'Secret'
  return /configMap(Key)?Refs?$|^configMap$/i.test(field) ? 'ConfigMap' : undefined
}

/** A provider reads only the configs of its own API group: `aws.upbound.io` for `ec2.aws.upbound.io`. */
function configsOf({ observed }: Dependent, named: readonly Candidate[]): Candidate[] {
  const group = `.${apiGroup(observed.stringAt('apiVersion') ?? '')}`
  return named.filter((config) => config.kind.endsWith('ProviderConfig') && group.endsWith(`.${config.group}`))
}

function connectionSecretOf({ object, namespace }: Candidate): string[] {
  const ref = object.structAt('spec', 'writeConnectionSecretToRef')
  return ref ? [`${ref.stringAt('namespace') || namespace}/${ref.stringAt('name')}`] : []
}

/**
 * A reference carries no kind, so its name may fit several resources, or mean one outside the XR. What the provider
 * resolved it to, and the selector's labels, are evidence. A field's name is only convention, and never picks one.
 */
function narrow({ observed }: Dependent, reference: Reference, candidates: readonly Candidate[]): readonly Candidate[] {
  const selector = beside(observed, reference, 'Selector')
  const labels = (selector instanceof LazyStruct && selector.structAt('matchLabels')?.entries()) || []
  const values = resolvedValues(observed, reference)
  const hasLabels = ({ object }: Candidate) => labels.every(([k, v]) => object.at('metadata', 'labels', k) === v)
  const hasValue = ({ object }: Candidate) => values.some((value) => identifiersOf(object).has(value))

  let left = candidates
  for (const evidence of [hasValue, hasLabels]) {
    if (left.length > 1 && left.some(evidence)) left = left.filter(evidence)
  }
  const mayHaveValue = ({ object, kind }: Candidate) =>
    values.length === 0 ||
    isNamedAfter(reference.field, kind) ||
    !object.structAt('status', 'atProvider') ||
    values.some((value) => asText(object).includes(value))
  return left.some(mayHaveValue) ? left : []
}

function resolvedValues(object: LazyStruct, reference: Reference): string[] {
  const value = beside(object, reference, '') ?? beside(object, reference, 's')
  return (value instanceof LazyList ? [...value] : [value]).flatMap((item) => (typeof item === 'string' && item) || [])
}

/** A provider leaves a resolved reference in place after the composition has begun to set the value itself. */
function isSuperseded({ desired, observed }: Dependent, reference: Reference): boolean {
  if (reference.field === 'providerConfigRef' || beside(desired, reference, 'Selector')) return false
  const values = resolvedValues(desired, reference)
  return values.length > 0 && !beside(observed, reference, 'Selector')
}

/** The field that goes with a reference: `vpcId` or `vpcIdSelector` for `vpcIdRef`, `subnetIds` for `subnetIdRefs`. */
function beside(object: LazyStruct, { path, field }: Reference, suffix: string): LazyValue | undefined {
  const stem = field.replace(/Refs?$/, '')
  if (stem === field) return undefined
  const parent: FieldPath = path.slice(0, path.lastIndexOf(field))
  return object.at(...parent, stem + suffix)
}
