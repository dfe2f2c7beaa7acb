import { responseToJson } from '@crossweave/proto/json'
import { requestStream, STAMP } from './requests.mjs'
import { floorFor, start } from './servers.mjs'

/** A running server with its stream of requests. Its first answer has been checked, and later ones are held to it. */
export async function openLane({ name, program, request, check }) {
  const requests = requestStream(request)
  const server = await start(program)
  const first = requests.next()
  const response = await server.run(first.bytes)
  const firstAnswerMs = performance.now() - server.startedAt
  const answer = answerOf(response, first.stamp)
  try {
    const fatal = answer.results?.find(({ severity }) => severity === 'SEVERITY_FATAL')
    if (fatal) throw new Error(fatal.message)
    check(answer)
  } catch (error) {
    await server.stop()
    throw new Error(`${name} gave a wrong answer: ${error.message.slice(0, 2000)}`)
  }

  async function call(stream = requests) {
    const { bytes, stamp } = stream.next()
    const before = performance.now()
    const reply = await server.run(bytes)
    const elapsed = performance.now() - before
    if (reply.length !== response.length || !reply.includes(stamp)) throw new Error(`${name} changed its answer`)
    return elapsed
  }
  return { name, isPeer: 'variable' in program, server, requests, response, answer, firstAnswerMs, call }
}

/** A response as a workload's `check` takes it: JSON, without the number of its request. */
export function answerOf(response, stamp) {
  return JSON.parse(JSON.stringify(responseToJson(response)).replaceAll(stamp, STAMP))
}

/** A server that takes the requests of `lane`, and gives its answer back without looking at them. */
export async function openFloor(lane, name = `floor for ${lane.name}`) {
  const server = await start(floorFor(lane.response))
  async function call(stream = lane.requests) {
    const { bytes } = stream.next()
    const before = performance.now()
    await server.run(bytes)
    return performance.now() - before
  }
  await call()
  return { name, server, requests: lane.requests, firstAnswerMs: performance.now() - server.startedAt, call }
}

/** One at a time, and without the peers that are absent. */
export async function openLanes(workloads) {
  const lanes = []
  for (const workload of workloads) if (!workload.program.absent) lanes.push(await openLane(workload))
  return lanes
}

export function closeLanes(lanes) {
  return Promise.all(lanes.map(({ server }) => server.stop()))
}
