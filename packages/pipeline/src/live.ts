import type { ClusterReader } from '@crossweave/kubernetes'
import type { JsonObject } from '@crossweave/proto'
import {
  ApiError,
  apiGroup,
  controllerOf,
  getField,
  ignoreNotFound,
  type KubeObject,
  keyOf,
  type ObjectKey,
  setField,
} from '@crossweave/resource'
import { kubeObjectOf, required } from './files/expect.ts'
import { InputError } from './files/input-error.ts'
import { type Manifest, manifestOf } from './files/manifest.ts'
import { MACHINERY } from './host/machinery.ts'

/**
 * Reads an XR, its definition and its composed resources from a cluster. `wanted` is the XR's `[namespace/]name`, or
 * an edited copy, which gives the XR as it would be once that is applied.
 */
export async function readLive(cluster: ClusterReader, wanted: string | Manifest, composition: Manifest) {
  const apiVersion = required(composition, ['spec', 'compositeTypeRef', 'apiVersion'], 'text')
  const kind = required(composition, ['spec', 'compositeTypeRef', 'kind'], 'text')
  const { namespaced, plural } = await cluster.kindInfo(apiVersion, kind)
  const written = typeof wanted === 'string' ? undefined : kubeObjectOf(wanted).metadata
  const [name = '', namespace] = written ? [written.name, written.namespace] : String(wanted).split('/').reverse()
  const key = { apiVersion, kind, name, ...(namespaced && { namespace: namespace ?? cluster.namespace }) }

  const live = await ignoreNotFound(cluster.get(key))
  const describe = (object: ObjectKey) => `${object.kind} ${[object.namespace, object.name].filter(Boolean).join('/')}`
  const fromCluster = (object: KubeObject) => manifestOf(object, `${describe(keyOf(object))} in the cluster`)
  let xr: Manifest
  if (typeof wanted !== 'string') xr = { ...wanted, value: appliedOver(live, kubeObjectOf(wanted), key) }
  else if (live) xr = fromCluster(live)
  else throw new InputError(`there is no ${describe(key)} in the cluster`)

  const xrd = await findDefinition(cluster, `${plural}.${apiGroup(apiVersion)}`)
  const observed = live ? await composedResources(cluster, live) : []
  return { xr, xrd: xrd && fromCluster(xrd), observed: observed.map(fromCluster) }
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

async function composedResources(cluster: ClusterReader, xr: KubeObject): Promise<KubeObject[]> {
  const listed = getField(xr, 'spec.crossplane.resourceRefs') ?? getField(xr, 'spec.resourceRefs') ?? []
  const references = (listed as unknown as ObjectKey[]).filter(({ name }) => name)
  const found: (KubeObject | undefined)[] = []
  // A few at a time, to be kind to the API server.
  while (references.length > 0) {
    const batch = references.splice(0, 16).map((key) => ({ ...key, namespace: xr.metadata.namespace ?? key.namespace }))
    found.push(...(await Promise.all(batch.map((key) => ignoreNotFound(cluster.get(key))))))
  }
  // Crossplane passes over an object that something else has come to control.
  const isOurs = (object: KubeObject) => (controllerOf(object) ?? xr.metadata).uid === xr.metadata.uid
  return found.filter((object) => object !== undefined).filter(isOurs)
}

// The XRD only adds defaults, and those who may read an XR often may not read XRDs.
async function findDefinition(cluster: ClusterReader, name: string): Promise<KubeObject | undefined> {
  try {
    return await cluster.get({
      apiVersion: 'apiextensions.crossplane.io/v1',
      kind: 'CompositeResourceDefinition',
      name,
    })
  } catch (error) {
    if (error instanceof ApiError && (error.code === 403 || error.code === 404)) return undefined
    throw error
  }
}
