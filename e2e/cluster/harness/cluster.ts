import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, inject } from 'vitest'
import { Kube } from '../../support/kube.ts'

/** What the set-up knows of the running cluster. `v2` is false under Crossplane v1, which has only legacy XRs. */
export const cluster = inject('cluster')

export const kube = new Kube(cluster.access)
afterAll(() => kube.close())

export async function createNamespace(name: string): Promise<string> {
  await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })
  return name
}

export function conditionOf(object, type: string) {
  return object?.status?.conditions?.find((condition) => condition.type === type)
}

export const isTrue = (object, type: string) => conditionOf(object, type)?.status === 'True'

export const USAGE = {
  old: { apiVersion: 'apiextensions.crossplane.io/v1beta1', kind: 'Usage' },
  namespaced: { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' },
  cluster: { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'ClusterUsage' },
}
export const USAGE_TYPES = cluster.v2 ? Object.values(USAGE) : [USAGE.old]

/** Tries to delete an object, and tells whether the Usage webhook refused. */
export async function deletionIsRefused(object): Promise<boolean> {
  try {
    await kube.delete(object)
    return false
  } catch (error) {
    if (error.code === 409 && /in-use|in use/.test(error.message)) return true
    throw error
  }
}

export async function eventsOf({ metadata }) {
  return (await kube.send('GET', `/api/v1/events?fieldSelector=involvedObject.uid=${metadata.uid}`)).items
}

/** What the pods of Crossplane's controller have logged. */
export function crossplaneLog(): string {
  const files = readdirSync(cluster.folder).filter((file) => /^crossplane-\w+-\w+\.log$/.test(file))
  return files.map((file) => readFileSync(join(cluster.folder, file), 'utf8')).join('')
}

/** The lines that Crossplane has logged about an XR. */
export function logOf({ metadata }): string[] {
  const lines = crossplaneLog().split('\n')
  return lines.filter((line) => line.includes(`"name":"${metadata.name}"`))
}

export const reconcilesOf = (xr) => logOf(xr).filter((line) => line.includes('\tReconciling\t')).length
