import { execFile } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { closeLanes, openFloor, openLane, openLanes } from '../lanes.mjs'
import { interleave, latencies, throughputs } from '../measure.mjs'
import { pathTo } from '../programs.mjs'
import * as workloads from '../workloads.mjs'
import { usagesWorkload } from './latency.mjs'

const SIZE = 10
const IDLE_MS = 2000
const EXAMPLE = ['xr.yaml', 'composition.yaml'].map((file) => pathTo(`../../examples/aws-network/${file}`))
const COMMANDS = [
  { name: 'crossweave render', args: [pathTo('../../packages/cli/bin/crossweave.js'), 'render', ...EXAMPLE] },
  { name: 'Node with grpc-js and yaml', args: ['--input-type=module', '-e', "import '@grpc/grpc-js'; import 'yaml'"] },
]

async function servers() {
  const all = [workloads.script(SIZE), await usagesWorkload(SIZE), ...workloads.statuses(SIZE)]
  all.push(workloads.pythonic(SIZE), workloads.sdk(SIZE), workloads.goTemplating(SIZE))
  return all.filter(({ program }) => !program.absent)
}

/** Milliseconds from starting a server to its first right answer, and from starting a command to its exit. */
export async function startup({ starts }) {
  const all = await servers()
  const model = await openLane(all[0])
  await closeLanes([model])
  const firstAnswer = await interleave([...all, { name: 'floor' }], starts, async (workload) => {
    const lane = await (workload.program ? openLane(workload) : openFloor(model))
    await closeLanes([lane])
    return [lane.firstAnswerMs]
  })
  const commands = await interleave(COMMANDS, 2 * starts, async ({ args }) => {
    const before = performance.now()
    await promisify(execFile)(process.execPath, args, { cwd: pathTo('.') })
    return [performance.now() - before]
  })
  return { ...firstAnswer, ...commands }
}

/** Resident MiB of each process after one answer and a rest, and the size of the script function's pool. */
export async function memory(options) {
  const lanes = await openLanes(await servers())
  const [script] = lanes
  lanes.push(await openFloor(script, 'floor'))
  await sleep(IDLE_MS)
  const resident = {}
  for (const { name, server } of lanes) {
    const [main, ...pool] = server.memory().map(({ resident }) => resident)
    resident[name] = main
    if (pool.length > 0) resident[`${name}, pool process`] = Math.max(...pool)
  }

  const poolSize = () => script.server.memory().length - 1
  const pool = { idle: poolSize() }
  await latencies([script], { ...options, rounds: 1 })
  pool['one caller'] = poolSize()
  await throughputs([script], { ...options, loadRounds: 1 })
  pool['32 callers'] = poolSize()
  await closeLanes(lanes)
  return { resident, pool }
}
