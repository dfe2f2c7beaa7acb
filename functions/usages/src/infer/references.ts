import type { Evidence } from '@crossweave/graph'
import type { Settings } from '../settings.ts'
import { groupOf, isManaged, isSameProvider } from './api-groups.ts'
import { type Candidate, type Catalog, indexBy, keyOf } from './catalog.ts'
import { chooseTarget } from './choose-target.ts'
import { type Clue, type Dependent, stringsIn, type Verdict, verdictOn } from './clue.ts'
import { CONTROL_PLANE, clusterOf, isSameCluster } from './clusters.ts'
import { filledBy, type Reference, selectorOf } from './find-references.ts'
import { isParameter } from './kubernetes-fields.ts'
import { type Site, sitesOf } from './sites.ts'

/** Follows the fields that name another object: references, provider configs and Secrets. */
export function referenceFollower(catalog: Catalog, infer: Settings['infer']): (dependent: Dependent) => Clue[] {
  const mayBeConfig = (kind: string) => kind.endsWith('ProviderConfig') || kind === 'Object'
  const configs = infer.providerConfigs && catalog.kinds.some(mayBeConfig)
  let writers: Map<string, Candidate[]> | undefined

  function follow({ key }: Dependent, site: Site, reference: Reference): Clue | undefined {
    const { field, name, type } = reference
    const sameName = catalog.named(name)
    const isSecret = type?.kind === 'Secret' && !type.group
    if (sameName.length === 0 && !isSecret) return undefined

    const namespace = reference.namespace ?? site.namespace
    const isInCluster = ({ wrapper }: Candidate) =>
      isSameCluster(site.cluster, wrapper ? clusterOf(catalog, wrapper.object) : CONTROL_PLANE)
    const isReachable = (candidate: Candidate) => keyOf(candidate) !== key && isInCluster(candidate) !== false
    const named = sameName.filter((c) => (!c.namespace || c.namespace === namespace) && isReachable(c))

    /** What is surely in the right cluster comes before what may be. */
    function nearest(candidates: readonly Candidate[]): Verdict {
      const here = candidates.filter(isInCluster)
      // A resource is more of an owner than an Object that observes it.
      const direct = site.cluster === CONTROL_PLANE ? here.filter(({ wrapper }) => !wrapper) : []
      return here.length > 0 ? verdictOn(direct.length > 0 ? direct : here) : { candidates, sure: false }
    }
    function clue(evidence: Evidence, verdict: Verdict, path = 'metadata.name'): Clue {
      const from = verdict.candidates[0]?.wrapper ? `spec.forProvider.manifest.${path}` : path
      const sure = verdict.sure && verdict.candidates.every(isInCluster)
      return { ...verdict, sure, evidence, to: [...site.prefix, ...reference.to], from }
    }
    const ofType = named.filter((c) => !type || (c.kind === type.kind && c.group === (type.group ?? c.group)))

    if (field === 'providerConfigRef') {
      return configs ? clue('providerConfig', nearest(configsOf(site, ofType))) : undefined
    }
    if (isSecret) {
      const secrets = ofType.filter(({ group }) => group === '')
      writers ??= indexBy([...catalog.all, ...catalog.manifests], connectionSecretOf)
      const writing = (writers.get(`${namespace}/${name}`) ?? []).filter(isReachable)
      if (!meansManagedSecret(site, reference, named, secrets.length + writing.length > 0)) {
        if (!infer.secrets) return undefined
        const isWritten = writing.length > 0 && !secrets.some(isInCluster)
        if (isWritten) return clue('connectionSecret', nearest(writing), 'spec.writeConnectionSecretToRef.name')
        return clue('secret', nearest(secrets))
      }
    }
    if (!infer.references) return undefined
    const evidence = selectorOf(site.object, reference) ? 'selector' : 'reference'
    if (type && !isSecret) return clue(evidence, nearest(ofType))
    return clue(evidence, chooseTarget(site, reference, named))
  }

  return (dependent) => {
    const sites = sitesOf(catalog, dependent, configs)
    if (sites.length === 0) return []
    return sites.flatMap((site) => site.references.flatMap((found) => follow(dependent, site, found) ?? []))
  }
}

/** A provider reads only the configs of its own API group: `aws.upbound.io` for `ec2.aws.upbound.io`. */
function configsOf({ object }: Site, named: readonly Candidate[]): Candidate[] {
  const group = `.${groupOf(object)}`
  return named.filter((config) => config.kind.endsWith('ProviderConfig') && group.endsWith(`.${config.group}`))
}

function connectionSecretOf({ object, namespace }: Candidate): string[] {
  const ref = object.structAt('spec', 'writeConnectionSecretToRef')
  return ref ? [`${ref.stringAt('namespace') || namespace}/${ref.stringAt('name')}`] : []
}

/**
 * A managed resource's `secretRef` may be the reference of its field `secret`, to a kind of its own provider. Such a
 * one has no `key`, and once it is resolved that field has a value.
 */
function meansManagedSecret(
  { object }: Site,
  reference: Reference,
  named: readonly Candidate[],
  hasKubernetesSecret: boolean,
): boolean {
  const { field, path, details } = reference
  if (!isParameter(path)) return false
  const isOwnSecret = (c: Candidate) =>
    c.kind.endsWith('Secret') && isManaged(c.object) && isSameProvider(c.group, groupOf(object))
  // A cloud that runs containers has copied this field, for its own secrets.
  if (field === 'secretKeyRef') return named.some(isOwnSecret)
  if (!/secretRefs?$/i.test(field) || details?.has('key') || details?.has('kind')) return false
  if (selectorOf(object, reference) || stringsIn(filledBy(object, reference)).length > 0) return true
  return named.some(isOwnSecret) && (field === 'secretRef' || !hasKubernetesSecret)
}
