import { closeLanes, openFloor, openLane, openLanes } from '../lanes.mjs'
import { latencies } from '../measure.mjs'
import * as workloads from '../workloads.mjs'

export function script(options) {
  return bySize(options, async (size) => {
    const { script, pythonic, sdk, goTemplating, scriptWithUsages, pythonicWithUsages } = workloads
    const all = [script, pythonic, sdk, goTemplating, scriptWithUsages, pythonicWithUsages]
    const lanes = await openLanes(all.map((workload) => workload(size)))
    return [...lanes, await openFloor(lanes[0])]
  })
}

export function usages(options) {
  return bySize(options, async (size) => {
    const lane = await openLane(await usagesWorkload(size))
    return [lane, await openFloor(lane)]
  })
}

export function status(options) {
  return bySize(options, async (size) => {
    const lanes = await openLanes(workloads.statuses(size))
    return [...lanes, await openFloor(lanes[0])]
  })
}

export async function usagesWorkload(size) {
  const earlier = await openLane(workloads.script(size))
  await closeLanes([earlier])
  return workloads.usages(size, earlier.answer)
}

export async function bySize(options, open) {
  const results = {}
  for (const size of options.sizes) {
    const lanes = await open(size)
    results[size] = await latencies(lanes, options)
    await closeLanes(lanes)
  }
  return results
}
