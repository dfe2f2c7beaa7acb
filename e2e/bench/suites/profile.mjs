import assert from 'node:assert/strict'
import { Session } from 'node:inspector/promises'
import { createFunction } from '@crossweave/function-script'
import { runHandler } from '@crossweave/runner'
import { answerOf } from '../lanes.mjs'
import { lastCalls, readInputs } from '../last-calls.mjs'
import { MODULE_PATH, pathTo } from '../programs.mjs'
import { requestStream } from '../requests.mjs'
import * as workloads from '../workloads.mjs'
import { convertedInputs } from './converted.mjs'

/** A sample counts for the innermost function on its stack whose file, or else whose name, one of these matches. */
const PARTS = {
  'checking module files for edits': /^node:fs$/,
  'resolving and linking modules': /functions\/script\/dist\/modules\/|packages\/compiler\/dist\//,
  "the script's and its imports' own code": /^crossweave-module-/,
  'tracking values': /packages\/tracking\/dist\//,
  'the API, and deciding': /packages\/(composite|resource)\/dist\//,
  'Usages and the graph': /packages\/graph\/dist\//,
  'reading and writing protobuf': /packages\/proto\/dist\//,
  'collecting garbage': /^\(garbage collector\)$/,
  'the rest': /^\(root\)$/,
}

/** Where the time of a script's call goes, without gRPC and the pool. */
export async function profile(options) {
  const inputs = convertedInputs()
  const profiled = {
    'N = 10': workloads.merging(10),
    'with lodash-es': workloads.merging(10, 'lodash-es'),
    EKS: (await lastCalls(readInputs(pathTo('../../examples/eks'))))[0],
    ...(inputs && { converted: (await lastCalls(inputs.converted))[0] }),
  }
  const figures = {}
  for (const [name, workload] of Object.entries(profiled)) figures[name] = await profileOf(workload, options)
  return figures
}

async function profileOf({ request, check }, { warmUpMs }) {
  const { handler, close } = createFunction({ isolation: 'none', modulePaths: [MODULE_PATH] })
  const requests = requestStream(request)
  const { bytes, stamp } = requests.next()
  check(answerOf(await runHandler(handler, bytes), stamp))

  async function callAWhile() {
    const start = performance.now()
    let calls = 0
    for (; performance.now() - start < warmUpMs; calls++) await runHandler(handler, requests.next().bytes)
    return (performance.now() - start) / calls
  }
  await callAWhile()
  const session = new Session()
  session.connect()
  await session.post('Profiler.enable')
  await session.post('Profiler.start')
  const callMs = await callAWhile()
  const { nodes } = (await session.post('Profiler.stop')).profile
  session.disconnect()
  await close()

  const hits = hitsByPart(nodes)
  const total = Object.values(hits).reduce((sum, count) => sum + count)
  assert(total > 0, 'the profiler took no samples')
  const parts = Object.entries(hits).map(([part, count]) => [part, (callMs * count) / total])
  return { ...Object.fromEntries(parts), all: callMs }
}

function hitsByPart(nodes) {
  const byId = new Map(nodes.map((node) => [node.id, node]))
  const hits = Object.fromEntries(Object.keys(PARTS).map((part) => [part, 0]))
  function visit({ callFrame, hitCount, children = [] }, above) {
    const part = Object.keys(PARTS).find((name) => PARTS[name].test(callFrame.url || callFrame.functionName)) ?? above
    hits[part] += hitCount
    for (const id of children) visit(byId.get(id), part)
  }
  visit(nodes[0])
  return hits
}
