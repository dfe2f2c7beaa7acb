import assert from 'node:assert/strict'
import { measureCommand } from '../command.mjs'
import { pathTo } from '../programs.mjs'

const RENDERS = 60
const [FEW, MANY] = [200, 1000]
const example = (file) => pathTo(`../../examples/aws-network/${file}`)

/** `explore` on the aws-network example, between two halves of the `render` commands that it is held against. */
export async function explore() {
  const before = await secondsOfRenders(RENDERS / 2)
  const few = await search(FEW)
  const after = await secondsOfRenders(RENDERS / 2)
  const many = await search(MANY)
  return {
    '60 renders, seconds': before + after,
    '200 histories, seconds': few.Seconds,
    '200 histories, CPU seconds': few['CPU seconds'],
    '200 histories, peak MiB': few['Peak MiB'],
    '1000 histories, seconds': many.Seconds,
    '1000 histories, peak MiB': many['Peak MiB'],
  }
}

async function search(runs) {
  const args = ['explore', example('composition.yaml'), '--runs', String(runs), '--json']
  const { stdout, ...figures } = await measureCommand(args)
  const { histories, findings } = JSON.parse(stdout)
  assert.deepEqual({ histories, findings }, { histories: runs, findings: [] }, 'explore gave a wrong answer')
  return figures
}

async function secondsOfRenders(count) {
  const args = ['render', example('xr.yaml'), example('composition.yaml'), '--xrd', example('xrd.yaml')]
  let seconds = 0
  for (let done = 0; done < count; done++) seconds += (await measureCommand(args)).Seconds
  return seconds
}
