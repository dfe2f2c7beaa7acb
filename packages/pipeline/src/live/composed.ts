import {
  ApiError,
  apiGroup,
  controllerOf,
  getField,
  ignoreNotFound,
  type KubeObject,
  keyOf,
  type ObjectKey,
  type Reader,
} from '@crossweave/resource'
import { type Manifest, manifestOf } from '../files/manifest.ts'
import { machineryField } from '../host/machinery.ts'
import { objectsAt, textAt } from '../json.ts'
import { describeObject } from './standing.ts'

/** What an XR says that it composes. */
export function referencesOf(xr: KubeObject): ObjectKey[] {
  const listed = objectsAt(machineryField(xr, 'resourceRefs'), []) as unknown as ObjectKey[]
  return listed
    .filter(({ apiVersion, kind, name }) => apiVersion && kind && name)
    .map(({ apiVersion, kind, name, namespace }) => ({
      apiVersion,
      kind,
      name,
      namespace: xr.metadata.namespace ?? namespace,
    }))
}

/** The XR that a live claim says that it has. */
export function boundTo(claim: KubeObject): ObjectKey | undefined {
  const [apiVersion, kind, name] = ['apiVersion', 'kind', 'name'].map((field) =>
    textAt(claim, ['spec', 'resourceRef', field]),
  )
  if (!apiVersion || !kind || !name) return undefined
  // A modern XR or another kind may have a field of that name for its own ends.
  const isClaim = claim.metadata.namespace && !getField(claim, 'spec.crossplane')
  return isClaim && apiGroup(apiVersion) === apiGroup(claim.apiVersion) ? { apiVersion, kind, name } : undefined
}

/** The resources of an XR that exist. The client bounds how many are asked for at once. */
export async function composedResources(cluster: Reader, xr: KubeObject): Promise<KubeObject[]> {
  const found = await Promise.all(referencesOf(xr).map((key) => ignoreNotFound(cluster.get(key))))
  return found.filter((object) => object !== undefined).filter((object) => belongsTo(object, xr))
}

/** Crossplane passes over an object that something else has come to control. */
export function belongsTo(object: KubeObject, xr: KubeObject): boolean {
  return (controllerOf(object) ?? xr.metadata).uid === xr.metadata.uid
}

export function fromCluster(object: KubeObject): Manifest {
  return manifestOf(object, `${describeObject(keyOf(object))} in the cluster`)
}

/** For what is not essential: gives `undefined` where the cluster has no such object or kind, or keeps it from us. */
export async function ifReadable<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call
  } catch (error) {
    if (error instanceof ApiError && (error.code === 403 || error.code === 404)) return undefined
    throw error
  }
}

export const XRD = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'CompositeResourceDefinition' }
