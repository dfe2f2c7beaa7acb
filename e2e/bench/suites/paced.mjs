import { setTimeout as sleep } from 'node:timers/promises'
import { closeLanes, openFloor, openLanes } from '../lanes.mjs'
import { latencies, median } from '../measure.mjs'
import { requestStream } from '../requests.mjs'
import * as workloads from '../workloads.mjs'

const [XRS, COMPOSITIONS, SIZE] = [200, 20, 10]

/** 200 XRs over 20 Compositions, each reconciled once a period, beside the same calls made back to back. */
export async function paced({ periodMs, ...options }) {
  const contenders = [workloads.script, workloads.pythonic].map((workload) => workloads.inCluster(workload(SIZE)))
  // Without one, function-pythonic names the step by a hash, whose length changes that of its answer.
  for (const { request } of contenders) request.input = { ...request.input, step: 'compose' }
  const opened = await openLanes(contenders)
  const floor = await openFloor(opened[0], 'floor')
  const lanes = [...opened.map((lane, at) => inTurn(lane, contenders[at].request)), floor]
  const warm = await latencies(lanes, options)

  // The first period lets whatever cools down do so.
  await pace(lanes, periodMs, 1)
  const before = lanes.map(({ server }) => server.cpuSeconds())
  const serverBefore = lanes[0].server.ownCpuSeconds()
  const times = await pace(lanes, periodMs, 2)
  const figures = lanes.flatMap(({ name, server }, at) => [
    [`${name}, back to back`, warm[name]],
    [`${name}, paced`, median(times[at])],
    [`${name}, paced, CPU a call`, (1000 * (server.cpuSeconds() - before[at])) / times[at].length],
  ])
  const serverMs = (1000 * (lanes[0].server.ownCpuSeconds() - serverBefore)) / times[0].length
  await closeLanes(lanes)
  return { ...Object.fromEntries(figures), 'script, paced, CPU a call without the pool': serverMs }
}

/** Each call is for the next XR. The Compositions differ in a comment, so that each is compiled by itself. */
function inTurn(lane, request) {
  const comment = lane.isPeer ? '#' : '//'
  const streams = Array.from({ length: XRS }, (_, xr) => {
    const { observed, input } = structuredClone(request)
    observed.composite.resource.metadata.uid = `uid-${xr}`
    input.composite += `${comment} Composition ${xr % COMPOSITIONS}\n`
    return requestStream({ ...request, observed, input })
  })
  let turn = 0
  return { ...lane, call: () => lane.call(streams[turn++ % XRS]) }
}

/** The lanes are called at even intervals, and never at once. */
async function pace(lanes, periodMs, periods) {
  const times = lanes.map(() => [])
  const interval = periodMs / XRS / lanes.length
  let due = performance.now()
  for (let call = 0; call < XRS * periods; call++) {
    for (const [at, lane] of lanes.entries()) {
      due += interval
      await sleep(Math.max(0, due - performance.now()))
      times[at].push(await lane.call())
    }
  }
  return times
}
