import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { promisify } from 'node:util'
import { decodeRequest } from '@crossweave/proto'
import { expect, test } from 'vitest'
import { chart } from '../bench/chart.mjs'
import { openLane } from '../bench/lanes.mjs'
import { pathTo } from '../bench/programs.mjs'
import { requestStream } from '../bench/requests.mjs'
import { stolenShare } from '../bench/setting.mjs'
import { judge } from '../bench/targets.mjs'
import { script, statuses } from '../bench/workloads.mjs'

const bench = (...args) =>
  promisify(execFile)(process.execPath, [pathTo('run.mjs'), ...args], { env: { PATH: process.env.PATH } })

const results = {
  script: { 100: { script: 5, 'function-pythonic': 60, 'TypeScript SDK, by hand': 9, 'floor for script': 2 } },
}

test.runIf(existsSync('/proc/stat'))(
  'the benchmark runs our three functions, and says which peers it skips',
  async () => {
    const { stdout, stderr } = await bench('--quick', '--only', 'script,usages,status', '--sizes', '4')
    for (const name of ['script', 'script with Usages', 'usages', 'status', 'floor for script']) {
      expect(stdout).toMatch(new RegExp(`^\\| ${name} +\\| +[\\d.]+ \\|$`, 'm'))
    }
    expect(stderr).toContain('skipping function-pythonic: CROSSWEAVE_PYTHONIC is not set')
  },
)

test.runIf(existsSync('/proc/stat'))(
  'it paces calls, and profiles them by part',
  async () => {
    const { stdout } = await bench('--quick', '--only', 'paced,profile')
    expect(stdout).toMatch(/^\| script, paced ÷ back to back +\| +[\d.]+ \|/m)
    const [, plain, importing] = /^\| checking module files for edits +\| +(\S+) \| +(\S+) \|/m.exec(stdout)
    expect(Number(plain)).toBe(0)
    expect(Number(importing)).toBeGreaterThan(0)
  },
  180_000,
)

test('an unknown suite is refused', async () => {
  await expect(bench('--only', 'scirpt')).rejects.toThrow('there is no suite "scirpt"')
})

test('a contender with a wrong answer is not timed', async () => {
  const [status] = statuses(4)
  const request = { ...status.request, input: { statusConditionHooks: [] } }
  await expect(openLane({ ...status, request })).rejects.toThrow('status gave a wrong answer')
})

test('requests differ in their tag, their XR and their order', () => {
  const stream = requestStream(script(20).request)
  const seen = Array.from({ length: 6 }, () => {
    const { tag, observed } = decodeRequest(stream.next().bytes)
    const revision = observed.composite.resource.stringAt('spec', 'tags', 'revision')
    return { tag, revision, order: [...observed.resources.keys()].join() }
  })
  const distinct = (field) => new Set(seen.map((request) => request[field])).size
  expect(['tag', 'revision', 'order'].map(distinct)).toEqual([6, 6, 3])
})

test('a target is met, missed, or skipped with its peer', () => {
  expect(judge(results).map(({ ratio, verdict }) => [ratio, verdict])).toEqual([
    [12, 'met'],
    [Number.NaN, 'skipped'],
    [1.8, 'missed'],
    [Number.NaN, 'skipped'],
    [2.5, 'met'],
  ])
})

test('the share of CPU time that the host took is that of the run alone', () => {
  expect(stolenShare('cpu  100 0 0 100 0 0 0 500 0 0\ncpu0 1', 'cpu  150 0 10 115 0 0 0 525 7 0\ncpu0 9')).toBe(0.25)
})

test("the chart's bars are in proportion", () => {
  const widths = [...chart({ cluster: results.script }).matchAll(/width="(\d+)" height="17"/g)].map(([, width]) =>
    Number(width),
  )
  expect(widths.map((width) => Math.round((60 * width) / Math.max(...widths)))).toEqual([5, 9, 60, 2])
})
