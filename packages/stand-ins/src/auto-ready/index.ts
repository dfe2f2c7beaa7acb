import { Ready, responseTo } from '@crossweave/proto'
import { conditionStatus } from '../conditions.ts'
import type { StandIn } from '../stand-in.ts'
import { isHealthy } from './health-checks.ts'

/** function-auto-ready: marks ready each live resource that no earlier step has judged, if it looks it. */
export const autoReady: StandIn = async (request) => {
  // Most steps have no input, and then need not wait for a schema to load.
  if (request.input) (await import('./input.ts')).checkInput(request)
  const response = responseTo(request)
  for (const [key, desired] of request.desired.resources) {
    const live = desired.ready === Ready.UNSPECIFIED && request.observed.resources.get(key)?.resource.toJSON()
    if (live && (isHealthy(live) || conditionStatus(live, 'Ready') === 'True')) {
      response.desired.resources.set(key, { ...desired, ready: Ready.TRUE })
    }
  }
  return response
}
