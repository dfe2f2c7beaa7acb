import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { manifestOf } from '@crossweave/pipeline/files'
import { parse } from 'yaml'
import { closeLanes, openFloor, openLanes } from '../lanes.mjs'
import { lastCalls, readInputs } from '../last-calls.mjs'
import { latencies } from '../measure.mjs'
import { goPatches, pathTo } from '../programs.mjs'

const FOLDER = 'CROSSWEAVE_TO_CONVERT'
const USAGES_STEP = { step: 'protect', functionRef: { name: 'crossweave-usages' } }

/** All the steps of one reconcile of a Ready XR: under patch-and-transform, and as `convert` writes it. */
export async function converted(options) {
  const inputs = goPatches.absent ? undefined : convertedInputs()
  if (!inputs) return void console.error(`skipping converted: it needs ${FOLDER} and ${goPatches.name}`)
  const pipelines = [
    await openPipeline('original', await lastCalls(inputs.original)),
    await openPipeline('converted', await lastCalls(inputs.converted)),
    await openPipeline('converted, and a usages step', await lastCalls(inputs.withUsagesStep)),
  ]
  const { workloads, steps } = pipelines[1]
  assert(
    Object.values(steps.at(-1).answer.desired.resources).some(({ resource }) => resource.kind.endsWith('Usage')),
    'the converted script makes no Usages',
  )
  pipelines.push(await openPipeline('a script that does nothing', [doingNothing(workloads[0])]))
  const floor = await openFloor(steps[0], 'floor for converted')
  const medians = await latencies([...pipelines, floor], options)
  await closeLanes([...pipelines.flatMap((pipeline) => pipeline.steps), floor])
  return medians
}

/** Undefined unless there is a Composition to convert. */
export function convertedInputs() {
  const folder = process.env[FOLDER]
  if (!folder) return undefined
  const original = readInputs(folder)
  const composition = convert(folder)
  const withSteps = (...more) => {
    const spec = { ...composition.spec, pipeline: [...composition.spec.pipeline, ...more] }
    return { ...original, composition: manifestOf({ ...composition, spec }, 'converted') }
  }
  return { original, converted: withSteps(), withUsagesStep: withSteps(USAGES_STEP) }
}

function convert(folder) {
  const crossweave = (...args) =>
    execFileSync(process.execPath, [pathTo('../../packages/cli/bin/crossweave.js'), ...args], { stdio: 'pipe' })
  const project = mkdtempSync(join(tmpdir(), 'crossweave-bench-'))
  try {
    const [composition, xrd] = [join(folder, 'composition.yaml'), join(folder, 'xrd.yaml')]
    crossweave('convert', composition, '--xrd', xrd, '--no-compare', '--out', project)
    return parse(crossweave('bundle', join(project, 'composition.yaml')).toString())
  } finally {
    rmSync(project, { recursive: true })
  }
}

/** The least that any script costs on this request. */
function doingNothing({ request, ...workload }) {
  const input = { ...request.input, composite: 'export default class extends BaseComposite { compose() {} }' }
  return { ...workload, request: { ...request, input }, check: ({ desired }) => assert(!desired.resources) }
}

async function openPipeline(name, workloads) {
  const steps = await openLanes(workloads)
  async function call() {
    let elapsed = 0
    for (const step of steps) elapsed += await step.call()
    return elapsed
  }
  return { name, workloads, steps, call }
}
