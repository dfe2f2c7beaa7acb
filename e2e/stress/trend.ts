import { expect } from 'vitest'
import { FULL, median, report } from './plan.ts'
import { HAS_PROC } from './servers.ts'

export const PARTS = 10

/** Runs a workload in ten equal parts, and in the full form holds the last parts to the earlier ones. */
export async function expectNoDecay(
  scenario: string,
  servers: Record<string, { residentMiB(): number; cpuMs(): number }>,
  part: (timed: <T>(name: string, call: () => Promise<T>) => Promise<T>, index: number) => Promise<void>,
): Promise<void> {
  const trends = Object.entries(servers).map(([name, server]) => ({ name, server, ms: [], cpu: [], mebibytes: [] }))
  for (let index = 0; index < PARTS; index++) {
    const times = new Map(trends.map(({ name }) => [name, []]))
    const cpuBefore = new Map(trends.map(({ name, server }) => [name, server.cpuMs()]))
    await part(async (name, call) => {
      const start = performance.now()
      const result = await call()
      times.get(name).push(performance.now() - start)
      return result
    }, index)
    for (const { name, server, ms, cpu, mebibytes } of trends) {
      ms.push(median(times.get(name)))
      cpu.push(Number(((server.cpuMs() - cpuBefore.get(name)) / times.get(name).length).toFixed(2)))
      mebibytes.push(server.residentMiB())
    }
  }
  // The short form ends before memory has settled, and shares the machine with other tests.
  if (!FULL || !HAS_PROC) return
  for (const { name, ms, cpu, mebibytes } of trends) {
    report(`${scenario}: ${name}, by tenths`, { 'median ms': ms, 'CPU ms a call': cpu, 'resident MiB': mebibytes })
    const [early, late] = [(values) => values.slice(1, 5), (values) => values.slice(-3)]
    // By the clock, calls also slow down when something else on the machine gets busy.
    expect.soft(median(late(cpu)), `${name}'s late calls`).toBeLessThan(1.5 * median(early(cpu)))
    expect.soft(Math.min(...late(mebibytes)), `${name}'s memory`).toBeLessThan(1.2 * Math.max(...early(mebibytes)))
  }
}
