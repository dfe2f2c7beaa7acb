import { createHash } from 'node:crypto'
import type { JsonObject, LazyStruct } from '@crossweave/proto'

export interface UsageOptions {
  usageVersion?: string | null | undefined
  replayDeletion?: boolean | null | undefined
}

const V1 = 'apiextensions.crossplane.io/v1beta1'
const V2 = 'protection.crossplane.io/v1beta1'
const MAX_NAME = 63

export function usageOf(used: LazyStruct, user: LazyStruct, options: UsageOptions): JsonObject {
  const [of, by] = [referenceTo(used), referenceTo(user)]
  const isV1 = options.usageVersion === 'v1'
  const namespace = isV1 ? undefined : used.structAt('metadata')?.stringAt('namespace')
  const name = usageName([by.kind, by.resourceRef.name, of.kind, of.resourceRef.name].join('-').toLowerCase())
  return {
    apiVersion: isV1 ? V1 : V2,
    kind: isV1 || namespace ? 'Usage' : 'ClusterUsage',
    metadata: { name, ...(namespace && { namespace }) },
    spec: { by, of, reason: 'dependency', replayDeletion: options.replayDeletion ?? false },
  }
}

export function isOwnUsage(object: LazyStruct, { usageVersion }: UsageOptions): boolean {
  const { apiVersion, kind } = referenceTo(object)
  if (usageVersion === 'v1') return apiVersion === V1 && kind === 'Usage'
  return apiVersion === V2 && (kind === 'Usage' || kind === 'ClusterUsage')
}

function referenceTo(object: LazyStruct) {
  return {
    apiVersion: object.stringAt('apiVersion') ?? '',
    kind: object.stringAt('kind') ?? '',
    resourceRef: { name: object.structAt('metadata')?.stringAt('name') ?? '' },
  }
}

function usageName(name: string): string {
  const suffix = `${createHash('sha256').update(name).digest('hex').slice(0, 6)}-dependency`
  const room = MAX_NAME - suffix.length - 1
  return `${name.length > room ? name.slice(0, room).replace(/-$/, '') : name}-${suffix}`
}
