import { expect } from 'vitest'
import { FULL, median, report } from './plan.ts'

export const PARTS = 10

/** Runs a workload in ten equal parts, and in the full form holds the last parts to the earlier ones. */
export async function expectNoDecay(
  scenario: string,
  servers: Record<string, { residentMiB(): number }>,
  part: (timed: <T>(name: string, call: () => Promise<T>) => Promise<T>, index: number) => Promise<void>,
): Promise<void> {
  const trends = Object.entries(servers).map(([name, server]) => ({ name, server, ms: [], mebibytes: [] }))
  for (let index = 0; index < PARTS; index++) {
    const times = new Map(trends.map(({ name }) => [name, []]))
    await part(async (name, call) => {
      const start = performance.now()
      const result = await call()
      times.get(name).push(performance.now() - start)
      return result
    }, index)
    for (const { name, server, ms, mebibytes } of trends) {
      ms.push(median(times.get(name)))
      mebibytes.push(server.residentMiB())
    }
  }
  // The short form ends before memory has settled, and shares the machine with other tests.
  if (!FULL) return
  for (const { name, ms, mebibytes } of trends) {
    report(`${scenario}: ${name}, by tenths`, { 'median ms': ms, 'resident MiB': mebibytes })
    const [early, late] = [(values) => values.slice(1, 5), (values) => values.slice(-3)]
    expect.soft(median(late(ms)), `${name}'s late calls`).toBeLessThan(1.5 * median(early(ms)))
    expect.soft(Math.min(...late(mebibytes)), `${name}'s memory`).toBeLessThan(1.2 * Math.max(...early(mebibytes)))
  }
}
