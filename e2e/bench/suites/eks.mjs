import { closeLanes, openFloor, openLane } from '../lanes.mjs'
import { lastCalls, readInputs } from '../last-calls.mjs'
import { latencies } from '../measure.mjs'
import { pathTo } from '../programs.mjs'

/** Each step of the EKS example, on the request that it gets once the XR is Ready. */
export async function eks(options) {
  const lanes = []
  for (const workload of await lastCalls(readInputs(pathTo('../../examples/eks')))) {
    const lane = await openLane(workload)
    lanes.push(lane, await openFloor(lane))
  }
  const medians = await latencies(lanes, options)
  await closeLanes(lanes)
  return medians
}
