import { encodeRequest, lazy } from '@crossweave/proto'
import { expect, it } from 'vitest'
import { inContainer, NO_CONTAINER } from '../support/container.ts'
import { deployedContainer } from '../support/deployed.ts'
import { entryOf } from '../support/function-process.ts'
import { BOUND, PATIENTLY, report, sized } from './plan.ts'
import { fatalOf, HAS_PROC, HEALTHY, SCRIPT_INPUT, script, scriptRequest, serve, xr } from './servers.ts'

const MIB = 2 ** 20
const THING_BYTES = 40_000

const INPUTS = {
  script: { ...SCRIPT_INPUT, composite: HEALTHY },
  usages: undefined,
  status: {
    apiVersion: 'function-status-transformer.fn.crossplane.io/v1beta1',
    kind: 'StatusTransformation',
    statusConditionHooks: [
      {
        matchers: [{ resources: [{ name: '.*' }], conditions: [{ type: 'Ready', status: 'True' }] }],
        setConditions: [{ target: 'Composite', condition: { type: 'Up', status: 'True', reason: 'Up' } }],
      },
    ],
  },
}

/** Of nearly this size, and full of different identifiers, which the usages function reads. */
function requestOf(name: string, mib: number): Uint8Array {
  const keys = Array.from({ length: Math.floor((mib * MIB) / THING_BYTES) }, (_, i) => `thing-${i}`)
  const thing = { apiVersion: 'example.org/v1', kind: 'Thing' }
  const live = (key: string) => {
    const ids = Array.from({ length: 700 }, (_, i) => [`f${i}Id`, `${key}-${i}-`.padEnd(40, 'x')])
    const status = { atProvider: Object.fromEntries(ids), conditions: [{ type: 'Ready', status: 'True' }] }
    return lazy({ ...thing, metadata: { name: key, namespace: 'default' }, status })
  }
  const wanted = (i: number) => ({ ...thing, spec: { forProvider: { otherId: `thing-${i + 1}-0-`.padEnd(40, 'x') } } })
  return encodeRequest({
    observed: {
      composite: { resource: xr('large') },
      resources: new Map(keys.map((key) => [key, { resource: live(key) }])),
    },
    desired: { resources: new Map(keys.map((key, i) => [key, { resource: wanted(i) }])) },
    input: INPUTS[name],
  })
}

/** Fills its worker nearly to the limit, stays there for a while, and then allocates as fast as it can. */
const hog = (index: number) =>
  script(
    `const { memoryUsage } = createRequire('/')('process'), held = []
    if (!this.spec.mib) return // ${index}
    while (memoryUsage.rss() < this.spec.mib * 2 ** 20) held.push(Buffer.alloc(2 ** 22, 1))
    this.logger.info('full')
    await new Promise((done) => setTimeout(done, this.spec.ms))
    for (;;) held.push(Buffer.alloc(2 ** 24, 1))`,
    "import { createRequire } from 'node:module'",
  )

it.for(sized(['script'], Object.keys(INPUTS)))('%s stays within its memory limit', BOUND, async (name, { skip }) => {
  skip(Boolean(NO_CONTAINER) || !HAS_PROC, NO_CONTAINER || 'there is no /proc')
  const limit = sized(512, deployedContainer(name).memoryMiB)
  const server = await serve([...inContainer(limit), process.execPath, entryOf(name)], {
    env: { CROSSWEAVE_SCRIPT_TIMEOUT: '100' },
  })
  const { maxWorkers = 0, maxScriptMemory, maxRecvMessageSize } = (await server.logged('listening')).sizes
  const flood = [
    [maxRecvMessageSize, 8],
    [1.2, sized(100, 300)],
    [0.5, sized(100, 300)],
    [0, sized(100, 600)],
  ].flatMap(([mib, count]) => Array(count).fill(requestOf(name, mib)))

  // Each script answers once first, as only scripts with a good record may take every worker.
  const hogs = Array.from({ length: maxWorkers }, (_, index) => hog(index))
  for (const text of hogs) await server.ask(text)
  let peak = 0
  const sampler = setInterval(() => (peak = Math.max(peak, server.totalMiB())), 5)
  try {
    const spec = { mib: maxScriptMemory - 16, ms: sized(2000, 15_000) }
    const hogged = Promise.all(hogs.map((text) => server.run(scriptRequest(text, 'xr', spec)).then(fatalOf)))
    await expect.poll(() => server.count('full'), PATIENTLY).toBe(maxWorkers)
    const outcomes = await Promise.all(flood.map((bytes) => server.run(bytes).then(fatalOf, (error) => error.message)))
    expect(await hogged).toEqual(hogs.map(() => expect.stringContaining('ran out of memory')))
    expect(outcomes.filter((message) => message && !message.includes('overloaded'))).toEqual([])
  } finally {
    clearInterval(sampler)
  }
  expect(fatalOf(await server.run(flood[0]))).toBeUndefined()
  expect(Math.max(peak, server.peakMiB())).toBeLessThan(limit)
  report(`Memory of ${name}`, { limit, 'peak MiB in all': peak, "server's peak MiB": server.peakMiB() })
})
