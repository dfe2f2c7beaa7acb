import { expect, it } from 'vitest'
import { BOUND, PATIENTLY, report, sized } from './plan.ts'
import { HAS_PROC, HEALTHY, LOOP, serve, sleeping } from './servers.ts'

const names = (count: number) => Array.from({ length: count }, (_, i) => `xr-${i}`)

async function acceptedCalls({ metricsAddress }): Promise<number> {
  const metrics = await (await fetch(`http://${metricsAddress}/metrics`)).text()
  return [...metrics.matchAll(/^grpc_server_started_total\S* (\d+)/gm)].reduce(
    (sum, [, count]) => sum + Number(count),
    0,
  )
}

it('SIGTERM under load drops no accepted call', BOUND, async () => {
  const calls = names(sized(30, 300))
  const server = await serve('script', { args: ['--metrics-address=127.0.0.1:0'] })
  let answered = 0
  const answers = calls.map((name) => server.ask(sleeping(50), name).finally(() => answered++))
  await expect.poll(() => acceptedCalls(server), PATIENTLY).toBe(calls.length)
  const unanswered = calls.length - answered
  const stopped = server.stop('SIGTERM')
  expect(await Promise.all(answers)).toEqual(calls)
  expect(await stopped).toBe(0)
  expect(unanswered).toBeGreaterThan(0)
  report('SIGTERM', { 'unanswered at the signal': unanswered, dropped: 0 })
})

it('a cancelled call frees the only worker', BOUND, async () => {
  const server = await serve('script', { args: ['--max-workers=1', '--script-timeout=1000'] })
  for (const [round, name] of names(sized(2, 50)).entries()) {
    const cancel = new AbortController()
    const stuck = server.ask(LOOP, name, cancel.signal)
    await expect.poll(() => server.count('looping'), PATIENTLY).toBe(round + 1)
    cancel.abort(new Error('no longer wanted'))
    await expect(stuck).rejects.toThrow('no longer wanted')
    expect(await server.ask(HEALTHY, name)).toBe(name)
    if (HAS_PROC) await expect.poll(server.workers, PATIENTLY).toHaveLength(1)
  }
})

it('overload queues within a bound, then refuses clearly, and passes', BOUND, async () => {
  const bound = sized(20, 512)
  const server = await serve('script', { args: [`--max-waiting-scripts=${bound}`] })
  const calls = names(bound * 4)
  const outcomes = await Promise.all(
    calls.map((name) => server.ask(sleeping(30), name).catch((error) => error.message)),
  )
  const refusals = outcomes.filter((outcome, i) => outcome !== calls[i])
  expect(refusals.length).toBeGreaterThan(0)
  expect(refusals.filter((message) => !/overloaded.*--max-/.test(message))).toEqual([])
  expect(calls.length - refusals.length).toBeGreaterThanOrEqual(bound)
  expect(await server.ask(HEALTHY, 'later')).toBe('later')
  report('Overload', { calls: calls.length, refused: refusals.length, "server's peak MiB": server.peakMiB() })
})
