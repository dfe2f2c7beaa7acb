import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { BOUND, inParallel, median, PATIENTLY, report, SEED, sized } from './plan.ts'
import { HAS_PROC, HEALTHY, LOOP, script, serve, sleeping } from './servers.ts'

const MEMORY = /memory limit of 192 MiB/
const FAILING: [source: string, cause: RegExp][] = [
  [LOOP, /time limit/],
  [script('for (;;) await null'), /time limit/],
  [script('await new Promise(() => setInterval(() => {}, 50))'), /time limit/],
  [script('const f = () => f() + 1; f()'), /call stack/],
  [script('const all = []; for (;;) all.push(new Array(1e5).fill(0.5))'), MEMORY],
  [script('const all = []; for (;;) all.push(Buffer.alloc(1e6, 1))'), MEMORY],
  [script('await new Promise(() => {})'), /never finishes/],
  [script("Promise.resolve().then(() => { throw new Error('late') })"), /did not await.*late/s],
  [script('setInterval(() => {}, 5)'), /timer|setInterval/],
  [script('process.exit(1)'), /exit/],
  [
    script('real.exit(0)', "import { createRequire } from 'node:module'; const real = createRequire('/')('process')"),
    /exit/,
  ],
]

/** Keeps healthy calls coming until `work` is done, and gives their times. */
async function whileCalling(server, composite: string, work: () => Promise<unknown>): Promise<number[]> {
  const times = []
  let done = false
  const caller = async () => {
    while (!done) {
      const [name, start] = [`healthy-${Math.floor(performance.now() * 1000)}`, performance.now()]
      expect(await server.ask(composite, name)).toBe(name)
      times.push(performance.now() - start)
      await sleep(5)
    }
  }
  await Promise.all([work().finally(() => (done = true)), ...Array.from({ length: 4 }, caller)])
  return times
}

const figures = (times: number[]) => ({
  'healthy calls': times.length,
  'median ms': median(times),
  'slowest ms': Math.round(times.reduce((a, b) => Math.max(a, b))),
})

it('each failing script is told its cause, and no healthy call among them fails', BOUND, async () => {
  const server = await serve('script', { args: [`--script-timeout=${sized(6, 10)}`, '--max-script-memory=192'] })
  const shuffled = fc.shuffledSubarray(FAILING, { minLength: FAILING.length })
  const plan = fc.sample(shuffled, { seed: SEED, numRuns: sized(1, 10) }).flat()
  const times = await whileCalling(server, HEALTHY, () =>
    inParallel(4, plan.length, async (index) => {
      const [source, cause] = plan[index]
      expect(await server.ask(source, `failing-${index}`), source).toMatch(cause)
    }),
  )
  report('Failing scripts', { 'failing calls': plan.length, ...figures(times) })
})

it('a script that loops for 100 XRs at once does not hold up the others', BOUND, async () => {
  const server = await serve('script', { args: ['--script-timeout=100'] })
  const cancel = new AbortController()
  setMaxListeners(0, cancel.signal)
  const stuck = Array.from({ length: 100 }, (_, i) =>
    server.ask(LOOP, `stuck-${i}`, cancel.signal).catch(() => 'cancelled'),
  )
  await server.logged('looping')
  const times = await whileCalling(server, HEALTHY, () => sleep(sized(500, 15_000)))
  cancel.abort()
  expect(new Set(await Promise.all(stuck))).toEqual(new Set(['cancelled']))
  report('100 looping calls', figures(times))
})

it.runIf(HAS_PROC)('no call is lost to workers that are killed in mid-call', BOUND, async () => {
  const server = await serve('script')
  const retried = () => server.count('A script worker was killed; running the call again')
  let kills = 0
  const times = await whileCalling(server, sleeping(20), async () => {
    for (const pick of fc.sample(fc.nat(), { seed: SEED, numRuns: 500 })) {
      if (retried() >= sized(2, 40)) break
      // Killing faster than workers start would only show that attempts are bounded.
      expect(await server.ask(HEALTHY, 'recovered')).toBe('recovered')
      await sleep(200)
      const workers = server.workers()
      if (workers.length > 0 && process.kill(workers[pick % workers.length], 'SIGKILL')) kills++
    }
  })
  await expect.poll(retried, PATIENTLY).toBeGreaterThanOrEqual(sized(2, 40))
  report('Killed workers', { kills, 'calls run again': retried(), ...figures(times) })
})
