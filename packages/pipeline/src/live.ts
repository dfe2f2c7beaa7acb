import type { ClusterReader } from '@crossweave/kubernetes'
import type { JsonObject } from '@crossweave/proto'
import { apiGroup, getField, ignoreNotFound, type KubeObject, type ObjectKey, setField } from '@crossweave/resource'
import { kubeObjectOf, required } from './files/expect.ts'
import { InputError } from './files/input-error.ts'
import type { Manifest } from './files/manifest.ts'
import type { Type } from './host/catalog.ts'
import { compositeFor, isBoundTo, isClaimFor } from './host/claim.ts'
import { MACHINERY } from './host/machinery.ts'
import { CLAIM_NAME_LABEL, CLAIM_NAMESPACE_LABEL } from './host/naming.ts'
import { composedResources, fromCluster, ifReadable, XRD } from './live/composed.ts'
import { describeObject } from './live/standing.ts'

/**
 * Reads an XR, its definition and its composed resources from a cluster. `wanted` is the `[namespace/]name` of the XR or
 * its claim, or an edited copy of either, which gives the XR as it would be once that is applied.
 */
export async function readLive(cluster: ClusterReader, wanted: string | Manifest, composition: Manifest) {
  const type = typeComposedBy(composition)
  const xrd = await readDefinition(cluster, type)
  const withResources = async (xr: Manifest, live: KubeObject | undefined, ...more: KubeObject[]) => {
    const resources = live ? await composedResources(cluster, live) : []
    return { xr, xrd, observed: [...more, ...resources].map(fromCluster) }
  }
  const { namespaced } = await cluster.kindInfo(type.apiVersion, type.kind)
  const keyFor = (name = '', namespace = cluster.namespace) => ({ ...type, name, ...(namespaced && { namespace }) })

  if (typeof wanted === 'string') {
    const [name = '', namespace] = wanted.split('/').reverse()
    const claimed = async () => (namespaced ? [] : claimedAs(cluster, type, name, namespace ?? cluster.namespace))
    const key = keyFor(name, namespace)
    // A cluster-scoped XR has no namespace, so with one a claim is meant first.
    const live =
      (namespace ? (await claimed())[0] : undefined) ?? (await ignoreNotFound(cluster.get(key))) ?? (await claimed())[0]
    if (live) return withResources(fromCluster(live), live)
    const claims = getField(xrd?.value, 'spec.claimNames')
      ? `, nor one for a claim ${namespace ?? cluster.namespace}/${name}`
      : ''
    throw new InputError(`there is no ${describeObject(key)} in the cluster${claims}`)
  }

  const file = kubeObjectOf(wanted)
  if (file.kind === type.kind || namespaced) {
    const key = keyFor(file.metadata.name, file.metadata.namespace)
    const live = await ignoreNotFound(cluster.get(key))
    return withResources({ ...wanted, value: appliedOver(live, file, key) }, live)
  }
  const { name = '', namespace = cluster.namespace } = file.metadata
  const claim = { ...file, metadata: { ...file.metadata, namespace } }
  const live = (await claimedAs(cluster, type, name, namespace)).find((xr) => isBoundTo(xr, claim))
  // With no XRD to say that this is a claim, the live XR does.
  if (live && !isClaimFor(claim, type, xrd))
    return withResources({ ...wanted, value: compositeFor(claim, type, { live }) }, live)
  return withResources({ ...wanted, value: claim }, live, ...(live ? [live] : []))
}

export function typeComposedBy(composition: Manifest): Type {
  const at = (field: string) => required(composition, ['spec', 'compositeTypeRef', field], 'text')
  return { apiVersion: at('apiVersion'), kind: at('kind') }
}

// The XRD only adds defaults, and those who may read an XR often may not read XRDs.
export async function readDefinition(
  cluster: ClusterReader,
  { apiVersion, kind }: Type,
): Promise<Manifest | undefined> {
  const { plural } = await cluster.kindInfo(apiVersion, kind)
  const xrd = await ifReadable(cluster.get({ ...XRD, name: `${plural}.${apiGroup(apiVersion)}` }))
  return xrd && fromCluster(xrd)
}

/** Crossplane labels the XR of a claim. A name that is too long for a label is no claim's. */
async function claimedAs(cluster: ClusterReader, type: Type, name: string, namespace: string): Promise<KubeObject[]> {
  if (name.length > 63) return []
  const matchLabels = { [CLAIM_NAME_LABEL]: name, [CLAIM_NAMESPACE_LABEL]: namespace }
  // Nested XRs have these labels too.
  return (await cluster.list({ ...type, matchLabels })).filter((xr) => getField(xr, 'spec.claimRef.name') === name)
}

function appliedOver(live: KubeObject | undefined, file: KubeObject, { namespace }: ObjectKey): JsonObject {
  const { labels, annotations } = file.metadata
  const metadata = {
    ...(live ?? file).metadata,
    ...(namespace && { namespace }),
    ...(labels && { labels: { ...live?.metadata.labels, ...labels } }),
    ...(annotations && { annotations: { ...live?.metadata.annotations, ...annotations } }),
  }
  const xr = { ...file, metadata, ...(live?.status && { status: live.status }) }
  for (const field of MACHINERY) {
    const [kept, written] = [live, file].map((object) => getField(object, ['spec', field]))
    if (field === 'crossplane' && kept) setField(xr, ['spec', field], { ...Object(kept), ...Object(written) })
    else if (kept && !written) setField(xr, ['spec', field], kept)
  }
  return xr
}
