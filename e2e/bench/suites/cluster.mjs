import { execFileSync } from 'node:child_process'
import { closeLanes, openFloor, openLane, openLanes } from '../lanes.mjs'
import { interleave, latencies } from '../measure.mjs'
import { MODULE_PATH } from '../programs.mjs'
import { requestStream } from '../requests.mjs'
import * as workloads from '../workloads.mjs'
import { bySize } from './latency.mjs'

/** Most peers accept no request over 4 MiB, which this many resources stay under with their Usages. */
const MOST_FOR_PEERS = 500
const USUAL_SIZE = 10

/** A script step with the Usages among the observed resources. */
export function cluster(options) {
  return bySize(options, async (size) => {
    const { script, scriptWithUsages, pythonic, pythonicWithUsages, sdk, goTemplating } = workloads
    const peers = size <= MOST_FOR_PEERS ? [pythonic, pythonicWithUsages, sdk, goTemplating] : []
    const lanes = await openLanes([script, scriptWithUsages, ...peers].map((each) => workloads.inCluster(each(size))))
    return [...lanes, await openFloor(lanes[0])]
  })
}

/** What an import from `--module-path` adds to each call, and to the first. */
export async function imports(options) {
  const [plain, lodash, toolkit] = [undefined, 'lodash-es', 'es-toolkit'].map((name) =>
    workloads.merging(USUAL_SIZE, name),
  )
  const lanes = await openLanes([plain, lodash, toolkit])
  const warm = await latencies(lanes, options)
  await closeLanes(lanes)
  const firsts = [
    { name: 'first call with es-toolkit', measure: () => firstCall(plain, toolkit) },
    { name: "Node's import of es-toolkit", measure: () => nodesImport('es-toolkit') },
  ]
  return { ...warm, ...(await interleave(firsts, options.starts, async ({ measure }) => [await measure()])) }
}

/** In a new server that has answered one call of another script, so that its own start is left out. */
async function firstCall(other, workload) {
  const lane = await openLane(other)
  const elapsed = await lane.call(requestStream(workload.request))
  await closeLanes([lane])
  return elapsed
}

function nodesImport(name) {
  const code = `const before = performance.now(); await import('${name}'); console.log(performance.now() - before)`
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', code], { cwd: MODULE_PATH }))
}
