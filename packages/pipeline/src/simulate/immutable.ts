import { isDeepStrictEqual } from 'node:util'
import { ApiError, type KubeObject } from '@crossweave/resource'

const FROZEN_FIELDS = ['immutable', 'data', 'binaryData']

/** Throws as the API server does on an update to what an immutable Secret or ConfigMap holds. */
export function checkImmutable(current: KubeObject, next: KubeObject): void {
  const { apiVersion, kind, immutable, metadata } = current
  if (apiVersion !== 'v1' || (kind !== 'Secret' && kind !== 'ConfigMap') || immutable !== true) return
  const field = FROZEN_FIELDS.find((name) => !isDeepStrictEqual(current[name] ?? {}, next[name] ?? {}))
  if (field === undefined) return
  const message = `${kind} "${metadata.name}" is invalid: ${field}: Forbidden: field is immutable when \`immutable\` is set`
  throw new ApiError(message, { code: 422, reason: 'Invalid' })
}
