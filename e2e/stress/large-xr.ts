import { decodeResponse, encodeRequest, lazy, Ready } from '@crossweave/proto'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { BOUND, SEED, sized } from './plan.ts'
import { SCRIPT_INPUT, script, serve, xr } from './servers.ts'
import { expectNoDecay, PARTS } from './trend.ts'

const COUNT = 300
const READY = { conditions: ['Ready', 'Synced'].map((type) => ({ type, status: 'True', reason: 'Available' })) }

const INPUTS = {
  script: {
    ...SCRIPT_INPUT,
    composite: script(`
      const root = this.resources['thing-0']('example.org/v1', 'Thing')
      for (let i = 1; i < this.spec.count; i++) {
        this.resources[\`thing-\${i}\`]('example.org/v1', 'Thing').spec.rootId = root.status.id
      }`),
  },
  usages: undefined,
  status: {
    apiVersion: 'function-status-transformer.fn.crossplane.io/v1beta1',
    kind: 'StatusTransformation',
    statusConditionHooks: [
      {
        matchers: [{ resources: [{ name: 'thing-.*' }], conditions: [{ type: 'Synced', status: 'True' }] }],
        setConditions: [{ target: 'Composite', condition: { type: 'Healthier', status: 'True', reason: 'Synced' } }],
      },
    ],
  },
}

function live(key: string, object, index: number, status = {}) {
  const metadata = { ...object.metadata, name: `live-${index}`, namespace: 'default', uid: `uid-${index}` }
  return [key, { resource: { ...object, metadata, status: { ...READY, ...status } } }] as const
}

function things() {
  const details = Object.fromEntries(Array.from({ length: 400 }, (_, i) => [`field-${i}`, 'x'.repeat(90)]))
  return Array.from({ length: COUNT }, (_, i) => {
    const thing = { apiVersion: 'example.org/v1', kind: 'Thing', spec: i ? { rootId: 'id-0' } : {} }
    return live(`thing-${i}`, thing, i, { id: `id-${i}`, details })
  })
}

/** Encoded once, as the test's own encoding would otherwise take most of its time. */
const encoded = (entries) => entries.map(([key, { resource }]) => [key, { resource: lazy(resource) }])
const observing = (entries) => ({ composite: { resource: xr('large', { count: COUNT }) }, resources: new Map(entries) })

it('S14: three functions answer a 12 MB XR again and again, always alike', BOUND, async () => {
  const servers = { script: await serve('script'), usages: await serve('usages'), status: await serve('status') }

  async function reconcile(entries, timed = (_, call) => call()) {
    const responses = []
    for (const [name, input] of Object.entries(INPUTS)) {
      const { desired, context } = responses.length > 0 ? decodeResponse(responses.at(-1)) : {}
      const request = encodeRequest({ tag: 'large', observed: observing(entries), input, desired, context })
      expect(request.length).toBeGreaterThan(12e6)
      responses.push(await timed(name, () => servers[name].run(request)))
    }
    return responses
  }

  const entries = encoded(things())
  const desired = [...decodeResponse((await reconcile(entries)).at(-1)).desired.resources]
  const usages = desired.filter(([key]) => !/^thing-\d+$/.test(key))
  expect(usages).toHaveLength(COUNT - 1)
  entries.push(...encoded(usages.map(([key, { resource }], i) => live(key, lazy(resource).toJSON(), COUNT + i))))

  const settled = await reconcile(entries)
  expect(settled.flatMap((bytes) => decodeResponse(bytes).results)).toEqual([])
  const last = decodeResponse(settled.at(-1))
  expect([...last.desired.resources.values()].filter(({ ready }) => ready === Ready.TRUE)).toHaveLength(2 * COUNT - 1)
  expect(last.conditions.map(({ type }) => type)).toContain('Healthier')

  const rounds = sized(1, 30)
  const shuffled = fc.shuffledSubarray([...entries.keys()], { minLength: entries.length })
  const orders = fc.sample(shuffled, { seed: SEED, numRuns: rounds * PARTS })
  await expectNoDecay('S14', servers, async (timed) => {
    for (const order of orders.splice(0, rounds)) {
      const responses = await reconcile(
        order.map((index) => entries[index]),
        timed,
      )
      expect(responses.map((bytes, i) => Buffer.compare(bytes, settled[i]))).toEqual([0, 0, 0])
    }
  })
})

it.each([
  ['a flag', { args: ['--max-recv-message-size=8'] }],
  ['an environment variable', { env: { CROSSWEAVE_MAX_RECV_MESSAGE_SIZE: '8' } }],
])('S14: %s changes the limit on size', async (_, options) => {
  const server = await serve('script', options)
  const request = encodeRequest({ observed: observing(things()), input: INPUTS.script })
  await expect(server.run(request)).rejects.toThrow(/RESOURCE_EXHAUSTED.*8388608/)
})
