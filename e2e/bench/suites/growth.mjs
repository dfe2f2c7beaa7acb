import { closeLanes, openLane } from '../lanes.mjs'
import { latencies, mean } from '../measure.mjs'
import * as workloads from '../workloads.mjs'
import { usagesWorkload } from './latency.mjs'

export const GROWTH_STEPS = [
  [100, 1000],
  [300, 3000],
]
const SIZES = GROWTH_STEPS.flat().sort((a, b) => a - b)

const WORKLOADS = {
  script: workloads.script,
  'script with Usages': workloads.scriptWithUsages,
  usages: usagesWorkload,
  status: (size) => workloads.statuses(size)[0],
}

/** Time and peak memory by size. Each size has a server of its own, so that its peak is its own. */
export async function growth(options) {
  const [time, memory] = [{}, {}].map(() => Object.fromEntries(SIZES.map((size) => [size, {}])))
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const lanes = []
    for (const size of SIZES) lanes.push({ ...(await openLane(await workload(size))), name: size })
    // A median leaves out the garbage collection of small calls, few of which meet one, and not that of large calls.
    const means = await latencies(lanes, options, mean)
    for (const { name: size, server } of lanes) {
      time[size][name] = means[size]
      memory[size][name] = server.memory().reduce((sum, { peak }) => sum + peak, 0)
    }
    await closeLanes(lanes)
  }
  return { time, memory }
}
