import type { JsonObject } from '@crossweave/proto'
import { type FieldPath, getField, type KubeObject, keyOf } from '@crossweave/resource'
import { manifestOf } from '../files/manifest.ts'
import { conditionsOf, type StatusCondition, withConditions } from '../host/conditions.ts'
import { connectionSecretKey } from '../host/connection.ts'
import type { Inputs } from '../host/scene.ts'
import { identityOf } from '../host/store.ts'
import { merge, objectAt, without } from '../json.ts'
import { leavesOf } from '../secrets/paths.ts'
import { appliedStatus } from './composite.ts'
import { applied } from './fields.ts'
import type { Handed, Preview } from './preview.ts'

// What passes between an XR and a nested one: the spec goes down, and status and connection details come up.

export const NOTHING_HANDED: Handed = { paths: [], texts: [] }

/** A nested XR once its parent has applied it. */
export function appliedChild(live: KubeObject | undefined, desired: KubeObject, isPatch?: boolean): KubeObject {
  if (!live) return desired
  const xr = applied(live, desired, isPatch)
  // The record of who wrote the status is still needed, and without one all of it counts as the pipeline's.
  const { managedFields } = live.metadata
  const metadata = { ...without(xr.metadata, 'managedFields'), ...(managedFields && { managedFields }) }
  return { ...xr, metadata, ...(live.status && { status: live.status }) }
}

/** The secrets that a parent writes into the nested XR with this key, and those that it wrote there before. */
export async function handedDown(parent: Preview, under: string): Promise<Handed> {
  const mask = await parent.mask()
  const [desired, live] = [parent.reconciled.desired.get(under), parent.live.get(under)]
  const paths = leavesOf(desired).flatMap(([path]) => (mask.covers(['resources', under, ...path]) ? [path] : []))
  return handed(['composite'], paths, [desired, live])
}

/** What a parent would observe of a live nested XR. */
export interface Report {
  live: KubeObject
  status: JsonObject
  secret?: KubeObject
  handed: Handed
}

/** With `ready`, that condition stands in place of the next reconcile's. */
export async function reportOf(
  under: string,
  live: KubeObject,
  child: Preview,
  ready?: StatusCondition,
): Promise<Report> {
  const { reconciled, status: written } = child
  const others = without(objectAt(live, 'status'), ...Object.keys(appliedStatus(live)))
  const conditions = [...conditionsOf(reconciled.xr), ...(ready ? [ready] : [])]
  const status = objectAt(withConditions({ status: merge(others, written) }, conditions), 'status')

  const mask = await child.mask()
  const paths = leavesOf(written, ['status']).flatMap(([path]) => (mask.covers(path) ? [path] : []))
  const key = connectionSecretKey(child.scene.claim ?? child.xr)
  // Crossplane adds to the Secret, and removes nothing from it.
  const details = [...child.connection, ...child.published].map(([name, bytes]) => [
    name,
    Buffer.from(bytes).toString('base64'),
  ])
  const secret = key && {
    apiVersion: key.apiVersion,
    kind: key.kind,
    metadata: { name: key.name, namespace: key.namespace ?? '' },
    data: Object.fromEntries(details),
  }
  return { live, status, ...(secret && { secret }), handed: handed(['resources', under], paths, [{ status }, live]) }
}

/** A parent's inputs once its nested XRs have reported. */
export function withReports(inputs: Inputs, reports: readonly Report[]): Inputs {
  const statuses = new Map(reports.map(({ live, status }) => [identityOf(keyOf(live)), status]))
  const observed = (inputs.observed ?? []).map((manifest) => {
    const status = getField(manifest.value, 'metadata.name') && statuses.get(identityOf(keyOf(manifest.value)))
    return status ? { ...manifest, value: { ...manifest.value, status } } : manifest
  })
  const secrets = reports.flatMap(({ secret }) =>
    secret ? manifestOf(secret, "a nested XR's connection details") : [],
  )
  return { ...inputs, observed: [...observed, ...secrets] }
}

export function together(...all: Handed[]): Handed {
  return { paths: all.flatMap(({ paths }) => paths), texts: all.flatMap(({ texts }) => texts) }
}

function handed(root: FieldPath, paths: FieldPath[], objects: (JsonObject | undefined)[]): Handed {
  const values = objects.flatMap((object) => paths.map((path) => getField(object, path)))
  return { paths: paths.map((path) => [...root, ...path]), texts: values.filter((value) => typeof value === 'string') }
}
