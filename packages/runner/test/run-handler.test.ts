import { runInNewContext } from 'node:vm'
import { Capability, encodeResponse } from '@crossweave/proto'
import { responseToJson } from '@crossweave/proto/json'
import { describe, expect, test } from 'vitest'
import { encodeRequest, responseTo, runHandler } from '../src/index.ts'
import { echo, MIB, recordingLogger } from './support.ts'

const request = encodeRequest({
  tag: 't',
  desired: { resources: new Map([['db', { resource: { kind: 'Database' } }]]) },
  context: { note: 1 },
})
const carried = {
  meta: { tag: 't', ttl: '60s' },
  desired: { resources: { db: { resource: { kind: 'Database' } } } },
  context: { note: 1 },
}
const run = async (handler, bytes = request) => responseToJson(await runHandler(handler, bytes))
const fatal = (message) => [{ severity: 'SEVERITY_FATAL', message }]
const noResponse = expect.stringContaining('returned no response')

test('a handler may answer with a response or its bytes, now or later', async () => {
  expect(await run(echo)).toEqual(carried)
  expect(await run(async (received) => encodeResponse(responseTo(received)))).toEqual(carried)
})

test.each([
  ['throws', () => JSON.parse('{'), expect.stringContaining('JSON')],
  ['rejects with text', () => Promise.reject('no luck'), 'no luck'],
  ['rejects with nothing', () => Promise.reject(), 'undefined'],
  ['throws in another realm', () => runInNewContext('throw new Error("far away")'), 'far away'],
  ['throws a very long message', () => Promise.reject('x'.repeat(5 * MIB)), `${'x'.repeat(8192)}…`],
  ['returns nothing', () => {}, noResponse],
  ['returns an empty object', () => ({}), noResponse],
  ['returns no bytes', () => new Uint8Array(0), noResponse],
  ['returns the request', (received) => received, noResponse],
  [
    'returns what JSON cannot hold',
    (received) => ({ ...responseTo(received), context: { when: new Date() } }),
    'cannot write when of the context: a value of type Date is not a JSON value',
  ],
])('a handler that %s gives a fatal result and keeps the desired state', async (_, handler, message) => {
  expect(await run(handler)).toEqual({ ...carried, results: fatal(message) })
})

test('a request that is cut short gives a fatal result that says so', async () => {
  const { results } = await run(echo, request.subarray(0, -1))
  expect(results).toEqual(fatal(expect.stringMatching(/^cannot read the request: .*truncated/)))
})

test('a request whose desired state is unreadable is still answered', async () => {
  const brokenEntry = Uint8Array.of(0x1a, 4, 0x12, 2, 0x0a, 9)
  expect((await run(echo, brokenEntry)).results).toEqual(fatal(expect.stringContaining('truncated')))
})

test('a failure is logged with its stack', async () => {
  const { logs, logger } = recordingLogger()
  await runHandler(() => Promise.reject(new Error('oh')), request, { logger })
  expect(logs).toMatchObject([{ level: 'error', tag: 't', error: expect.stringContaining('run-handler.test.ts') }])
})

describe("the host's limit of 4 MiB", () => {
  const padded = (size) => (received) => ({ ...responseTo(received), output: { pad: 'x'.repeat(size) } })

  test('is met to the byte', async () => {
    const overhead = (await runHandler(padded(3 * MIB), request)).length - 3 * MIB
    expect((await runHandler(padded(4 * MIB - overhead), request)).length).toBe(4 * MIB)
    expect((await run(padded(4 * MIB - overhead + 1))).results).toEqual(fatal(expect.stringContaining('4.1 MiB')))
  })

  test('is explained by what is large, and by no value', async () => {
    const { results } = await run((received) => {
      const response = responseTo(received)
      response.desired.resources.set('blob', { resource: { data: 's'.repeat(3 * MIB) } })
      return { ...response, context: { small: 1, cache: 's'.repeat(1.5 * MIB) } }
    })
    expect(results[0].message).toBe(
      'the response is 4.6 MiB, and Crossplane accepts at most 4 MiB; ' +
        '3.1 MiB is 2 desired resources (largest: "blob" 3.1 MiB, "db" 20 B); ' +
        '1.6 MiB is the context (largest: "cache" 1.6 MiB, "small" 20 B)',
    )
  })

  test('holds for the fatal response too, when earlier steps already made too much', async () => {
    const bytes = await runHandler(echo, encodeRequest({ tag: 't', context: { big: 'x'.repeat(5 * MIB) } }))
    expect(bytes.length).toBeLessThan(1024)
    expect(responseToJson(bytes)).toMatchObject({
      meta: { tag: 't' },
      results: fatal(expect.stringContaining('"big"')),
    })
  })
})

test.each([
  ['resources', 'requiredResources', []],
  ['extraResources', 'extraResources', []],
  ['schemas', 'requiredSchemas', undefined],
])('on a host with capabilities, a response has no TTL until its %s are answered', async (asked, answered, nothing) => {
  const handler = (received) => {
    const response = responseTo(received)
    response.requirements[asked].set('it', { apiVersion: 'v1', kind: 'Secret' })
    return response
  }
  const metaWith = async (answers) =>
    (await run(handler, encodeRequest({ tag: 't', capabilities: [Capability.CAPABILITIES], ...answers }))).meta
  expect(await metaWith({})).toEqual({ tag: 't' })
  expect(await metaWith({ [answered]: new Map([['it', nothing]]) })).toEqual({ tag: 't', ttl: '60s' })
})
