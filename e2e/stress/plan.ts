/** `npm run stress` runs the full form, and `npm test` a short one. */
export const FULL = import.meta.env.MODE === 'stress'
export const SEED = Number(process.env.STRESS_SEED ?? 1)
export const BOUND = { timeout: FULL ? 20 * 60_000 : 120_000 }
export const PATIENTLY = { timeout: 60_000, interval: 20 }

export const sized = <T>(short: T, full: T) => (FULL ? full : short)

export function report(scenario: string, figures: Record<string, unknown>): void {
  if (!FULL) return
  const lines = Object.entries(figures).map(([name, value]) => `  ${name}: ${[value].flat().join(' ')}\n`)
  process.stdout.write(`${scenario}\n${lines.join('')}`)
}

export function median(values: number[]): number {
  return Number(values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(2))
}

/** Makes `count` calls, `callers` at a time. */
export async function inParallel(callers: number, count: number, call: (index: number) => Promise<unknown>) {
  let next = 0
  const caller = async () => {
    while (next < count) await call(next++)
  }
  await Promise.all(Array.from({ length: callers }, caller))
}
