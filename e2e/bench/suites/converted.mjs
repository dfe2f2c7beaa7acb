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
  const folder = process.env[FOLDER]
  if (!folder || goPatches.absent)
    return void console.error(`skipping converted: it needs ${FOLDER} and ${goPatches.name}`)
  const project = mkdtempSync(join(tmpdir(), 'crossweave-bench-'))
  try {
    const inputs = readInputs(folder)
    const composition = convert(folder, project)
    const { pipeline } = composition.spec
    const withStep = { ...composition, spec: { ...composition.spec, pipeline: [...pipeline, USAGES_STEP] } }
    const pipelines = [
      await openPipeline('original', inputs),
      await openPipeline('converted', { ...inputs, composition: manifestOf(composition, 'converted') }),
      await openPipeline('converted, and a usages step', { ...inputs, composition: manifestOf(withStep, 'converted') }),
    ]
    const made = Object.values(pipelines[1].steps.at(-1).answer.desired.resources)
    assert(
      made.some(({ resource }) => resource.kind.endsWith('Usage')),
      `the script for ${folder} makes no Usages`,
    )
    const floor = await openFloor(pipelines[1].steps[0], 'floor for converted')
    const medians = await latencies([...pipelines, floor], options)
    await closeLanes([...pipelines.flatMap(({ steps }) => steps), floor])
    return medians
  } finally {
    rmSync(project, { recursive: true })
  }
}

function convert(folder, project) {
  const crossweave = (...args) =>
    execFileSync(process.execPath, [pathTo('../../packages/cli/bin/crossweave.js'), ...args], { stdio: 'pipe' })
  const file = join(project, 'composition.yaml')
  crossweave(
    'convert',
    join(folder, 'composition.yaml'),
    '--xrd',
    join(folder, 'xrd.yaml'),
    '--no-compare',
    '--out',
    project,
  )
  return parse(crossweave('bundle', file).toString())
}

async function openPipeline(name, inputs) {
  const steps = await openLanes(await lastCalls(inputs))
  async function call() {
    let elapsed = 0
    for (const step of steps) elapsed += await step.call()
    return elapsed
  }
  return { name, steps, call }
}
