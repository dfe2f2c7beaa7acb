import { closeLanes, openFloor, openLanes } from '../lanes.mjs'
import { throughputs } from '../measure.mjs'
import { pythonic, script } from '../workloads.mjs'

export async function callers(options) {
  const results = {}
  for (const size of options.sizes) {
    const lanes = await openLanes([script(size), pythonic(size)])
    lanes.push(await openFloor(lanes[0]))
    results[size] = await throughputs(lanes, options)
    await closeLanes(lanes)
  }
  return results
}
