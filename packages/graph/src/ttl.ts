import type { FunctionRequest, FunctionResponse } from '@crossweave/proto'
import { findCondition } from '@crossweave/resource'

const SOON_SECONDS = 10

export function runAgainSoon(response: FunctionResponse): void {
  response.ttlSeconds = Math.min(response.ttlSeconds || SOON_SECONDS, SOON_SECONDS)
}

/**
 * A burst of new resources or Usages opens the XR's circuit breaker. For five minutes the host then ignores most
 * changes, and only the TTL keeps creation going.
 */
export function runAgainSoonIfThrottled({ observed }: FunctionRequest, response: FunctionResponse): void {
  const xr = observed.composite?.resource
  if (xr && findCondition(xr, 'Responsive')?.status === 'False') runAgainSoon(response)
}
