import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parse } from 'yaml'
import { closeLanes, openLanes } from '../lanes.mjs'
import { lastCalls, readInputs } from '../last-calls.mjs'
import { latencies } from '../measure.mjs'
import { goPatches, pathTo } from '../programs.mjs'

const FOLDER = 'CROSSWEAVE_TO_CONVERT'
const USAGES_STEP = { step: 'protect', functionRef: { name: 'crossweave-usages' } }

/** All the steps of one reconcile of a Ready XR: under patch-and-transform, and converted, with a usages step. */
export async function converted(options) {
  const folder = process.env[FOLDER]
  if (!folder || goPatches.absent)
    return void console.error(`skipping converted: it needs ${FOLDER} and ${goPatches.name}`)
  const project = mkdtempSync(join(tmpdir(), 'crossweave-bench-'))
  try {
    convert(folder, project)
    const pipelines = []
    for (const [name, inputs] of Object.entries({ original: folder, 'converted, with Usages': project })) {
      const steps = await openLanes(await lastCalls(readInputs(inputs)))
      pipelines.push({ name, steps, call: () => callEach(steps) })
    }
    const medians = await latencies(pipelines, options)
    await closeLanes(pipelines.flatMap(({ steps }) => steps))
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
  const composition = parse(crossweave('bundle', file).toString())
  const { pipeline } = composition.spec
  if (!pipeline.some(({ functionRef }) => functionRef.name === USAGES_STEP.functionRef.name)) pipeline.push(USAGES_STEP)
  writeFileSync(file, JSON.stringify(composition))
  copyFileSync(join(folder, 'xr.yaml'), join(project, 'xr.yaml'))
}

async function callEach(steps) {
  let elapsed = 0
  for (const step of steps) elapsed += await step.call()
  return elapsed
}
