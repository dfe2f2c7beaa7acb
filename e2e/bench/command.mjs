import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { pathTo } from './programs.mjs'
import { cpuSecondsOf, memoryOf } from './servers.mjs'

const SAMPLE_MS = 200

/** The command with its script workers. Memory is the sum of their peaks. */
export async function measureCommand(args, env = {}) {
  const options = { env: { ...process.env, ...env }, maxBuffer: 2 ** 30 }
  const start = performance.now()
  const running = promisify(execFile)(
    process.execPath,
    [pathTo('../../packages/cli/bin/crossweave.js'), ...args],
    options,
  )
  const { pid } = running.child
  const samples = new Map()
  const sampler = setInterval(() => {
    try {
      const childrenOf = (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').split(' ')
      const workers = readdirSync(`/proc/${pid}/task`).flatMap(childrenOf).filter(Boolean)
      for (const each of [pid, ...workers]) {
        const sample = { peak: memoryOf(each).peak, seconds: cpuSecondsOf(each) }
        if (sample.peak > 0) samples.set(each, sample)
      }
    } catch (error) {
      // A process may end between two reads.
      if (error.code !== 'ENOENT' && error.code !== 'ESRCH') throw error
    }
  }, SAMPLE_MS)
  const { stdout } = await running.finally(() => clearInterval(sampler))
  const sum = (field) => [...samples.values()].reduce((total, sample) => total + sample[field], 0)
  return { stdout, Seconds: (performance.now() - start) / 1000, 'CPU seconds': sum('seconds'), 'Peak MiB': sum('peak') }
}
