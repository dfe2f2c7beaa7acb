import { once } from 'node:events'
import { connect as connectHttp2 } from 'node:http2'
import { connect as connectTcp } from 'node:net'
import { join } from 'node:path'
import grpc from '@grpc/grpc-js'
import { describe, expect, onTestFinished, test } from 'vitest'
import { scratchFolders } from '../../../e2e/support/scratch.ts'
import { decodeResponse, encodeRequest, Severity } from '../src/index.ts'
import { dial, echo, eventually, gated, MIB, rawClient, scrape, start, tagged, tagOf } from './support.ts'

const scratch = scratchFolders()
const pathOf = (version) => `/apiextensions.fn.proto.${version}.FunctionRunnerService/RunFunction`
const sized = (size) => encodeRequest({ tag: 'big', observed: { composite: { resource: { pad: 'x'.repeat(size) } } } })
const withMetrics = { metricsAddress: '127.0.0.1:0' }

test.each(['v1', 'v1beta1'])('serves %s', async (version) => {
  const { server } = await start()
  expect(await tagOf(rawClient(server.address).unary(pathOf(version), tagged('a')))).toBe('a')
})

test('serves on a Unix socket', async () => {
  const { client } = await start(echo, { network: 'unix', address: join(scratch(), 'function.sock') })
  expect(await tagOf(client.run(tagged('a')))).toBe('a')
})

test('the client falls back to v1beta1', async () => {
  const old = new grpc.Server()
  old.register(pathOf('v1beta1'), (call, respond) => respond(null, call.request), Buffer.from, Buffer.from, 'unary')
  const port = await new Promise((resolve) => {
    old.bindAsync('127.0.0.1:0', grpc.ServerCredentials.createInsecure(), (_, bound) => resolve(bound))
  })
  onTestFinished(() => old.forceShutdown())
  expect(await tagOf(dial(`127.0.0.1:${port}`).run(tagged('a')))).toBe('a')
})

test("a handler's failure is a fatal result, not a gRPC error", async () => {
  const { client } = await start(() => Promise.reject(new Error('oh')))
  expect(decodeResponse(await client.run(tagged('a'))).results).toEqual([{ severity: Severity.FATAL, message: 'oh' }])
})

test('a port in use, or no address at all, is named', async () => {
  const { server } = await start()
  await expect(start(echo, { address: server.address })).rejects.toThrow(/^cannot serve gRPC: .*EADDRINUSE/)
  await expect(start(echo, { metricsAddress: server.address })).rejects.toThrow(/^cannot serve metrics: .*EADDRINUSE/)
  await expect(start(echo, { address: '9443' })).rejects.toThrow('"9443" is not an address')
})

describe('size', () => {
  test('S14: a request of 64 MiB is the largest accepted by default', async () => {
    const { client, logs } = await start()
    expect(await tagOf(client.run(sized(64 * MIB - 100)))).toBe('big')
    await expect(client.run(sized(64 * MIB))).rejects.toMatchObject({ code: grpc.status.RESOURCE_EXHAUSTED })
    await eventually(() => logs).toMatchObject([{ details: expect.stringContaining('raise --max-recv-message-size') }])
    expect(await tagOf(client.run(tagged('after')))).toBe('after')
  })

  test('flow control lets a large request through without waiting at every 64 KiB', async () => {
    const { server } = await start()
    const session = connectHttp2(`http://${server.address}`)
    onTestFinished(() => session.close())
    await once(session, 'remoteSettings')
    expect(session.remoteSettings.initialWindowSize).toBe(MIB)
    await eventually(() => session.state.remoteWindowSize).toBe(16 * MIB)
  })
})

describe('cancellation', () => {
  test("reaches the handler's signal, and frees its place", async () => {
    const { handler, calls } = gated()
    const { client } = await start(handler, { maxConcurrentCalls: 1 })
    const controller = new AbortController()
    const first = client.run(tagged('first'), { signal: controller.signal })
    await eventually(() => calls.has('first')).toBe(true)
    const second = client.run(tagged('second'))
    controller.abort('enough')
    await expect(first).rejects.toBe('enough')
    await eventually(() => calls.has('second')).toBe(true)
    calls.get('second').release()
    expect(await tagOf(second)).toBe('second')
    expect([...calls.values()].map(({ signal }) => signal.aborted)).toEqual([true, false])
  })

  test('follows from a deadline', async () => {
    const { handler, calls } = gated()
    const { server } = await start(handler)
    const call = rawClient(server.address).unary(pathOf('v1'), tagged('a'), { deadline: Date.now() + 1000 })
    await expect(call).rejects.toMatchObject({ code: grpc.status.DEADLINE_EXCEEDED })
    await eventually(() => calls.get('a').signal.aborted).toBe(true)
  })
})

describe('overload', () => {
  test('queues in order within a bound, refuses the rest, and recovers', async () => {
    const { handler, calls } = gated()
    const { client, server } = await start(handler, { maxConcurrentCalls: 1, maxQueuedCalls: 2, ...withMetrics })
    const accepted = ['a', 'b', 'c'].map((tag) => tagOf(client.run(tagged(tag))))
    await expect(client.run(tagged('d'))).rejects.toMatchObject({
      code: grpc.status.RESOURCE_EXHAUSTED,
      details: expect.stringContaining('overloaded with calls (1 running and 2 waiting)'),
    })
    expect(await scrape(server)).toMatch(/^crossweave_calls_running 1$.*^crossweave_calls_queued 2$/ms)
    expect([...(await rawClient(server.address).unary('/grpc.health.v1.Health/Check', []))]).toEqual([8, 1])

    for (const tag of ['a', 'b', 'c', 'e']) {
      if (tag === 'e') accepted.push(tagOf(client.run(tagged(tag))))
      await eventually(() => [...calls.keys()].at(-1)).toBe(tag)
      calls.get(tag).release()
    }
    expect(await Promise.all(accepted)).toEqual(['a', 'b', 'c', 'e'])
  })

  test('a call cancelled while it waits never runs', async () => {
    const { handler, calls } = gated()
    const { client, server } = await start(handler, { maxConcurrentCalls: 1, ...withMetrics })
    const controller = new AbortController()
    const first = client.run(tagged('first'))
    const second = client.run(tagged('second'), { signal: controller.signal })
    await eventually(() => scrape(server)).toContain('crossweave_calls_queued 1')
    controller.abort('enough')
    await expect(second).rejects.toBe('enough')
    await eventually(() => scrape(server)).toContain('crossweave_calls_queued 0')
    calls.get('first').release()
    await first
    expect([...calls.keys()]).toEqual(['first'])
  })

  test('large requests that wait do not starve the one that runs', async () => {
    const { client } = await start(echo, { maxConcurrentCalls: 1 })
    const request = sized(2 * MIB)
    const tags = await Promise.all(Array.from({ length: 24 }, () => tagOf(client.run(request))))
    expect(tags).toEqual(Array(24).fill('big'))
  })
})

describe('health', () => {
  const named = (service) => [0x0a, service.length, ...Buffer.from(service)]

  test('knows the function services and no other', async () => {
    const raw = rawClient((await start()).server.address)
    const check = (service) => raw.unary('/grpc.health.v1.Health/Check', named(service))
    expect([...(await check('apiextensions.fn.proto.v1.FunctionRunnerService'))]).toEqual([8, 1])
    await expect(check('other')).rejects.toMatchObject({ code: grpc.status.NOT_FOUND })
  })

  test('a watch hears of the shutdown, and does not hold it up', async () => {
    const { server } = await start()
    const statuses = []
    for await (const message of rawClient(server.address).stream('/grpc.health.v1.Health/Watch', [])) {
      statuses.push(message[1])
      server.close()
    }
    await server.close()
    expect(statuses).toEqual([1, 2])
  })

  test('is also served over HTTP, for the kubelet', async () => {
    const { server } = await start(echo, withMetrics)
    const statusOf = async (path) => (await fetch(`http://${server.metricsAddress}${path}`)).status
    expect([await statusOf('/healthz'), await statusOf('/other')]).toEqual([200, 404])
  })
})

test('metrics count calls from before the first scrape and after it, refused ones too', async () => {
  const { client, server } = await start(echo, { maxRecvMessageSize: 1, ...withMetrics })
  const labels =
    'grpc_type="unary",grpc_service="apiextensions.fn.proto.v1.FunctionRunnerService",grpc_method="RunFunction"'
  await client.run(tagged('a'))
  await scrape(server)
  await client.run(tagged('b'))
  await expect(client.run(sized(MIB))).rejects.toThrow('larger than max')
  await eventually(async () => (await scrape(server)).split('\n')).toEqual(
    expect.arrayContaining([
      `grpc_server_started_total{${labels}} 3`,
      `grpc_server_msg_received_total{${labels}} 2`,
      `grpc_server_msg_sent_total{${labels}} 2`,
      `grpc_server_handled_total{${labels},grpc_code="OK"} 2`,
      `grpc_server_handled_total{${labels},grpc_code="ResourceExhausted"} 1`,
      `grpc_server_handling_seconds_count{${labels}} 3`,
      expect.stringMatching(/^process_resident_memory_bytes \d+$/),
    ]),
  )
})

test("metrics have the event loop's lag at a scrape, and no summary of samples that were never taken", async () => {
  const { server } = await start(echo, withMetrics)
  expect((await scrape(server)).match(/^nodejs_eventloop\w+/gm)).toEqual(['nodejs_eventloop_lag_seconds'])
})

describe('closing', () => {
  test('answers running and waiting calls, and takes no new one', async () => {
    const { handler, calls } = gated()
    const { client, server } = await start(handler, { maxConcurrentCalls: 1, ...withMetrics })
    const accepted = ['a', 'b'].map((tag) => tagOf(client.run(tagged(tag))))
    await eventually(() => scrape(server)).toContain('crossweave_calls_queued 1')
    const closed = server.close()
    await expect(dial(server.address).run(tagged('late'))).rejects.toMatchObject({ code: grpc.status.UNAVAILABLE })
    for (const tag of ['a', 'b']) {
      await eventually(() => calls.has(tag)).toBe(true)
      calls.get(tag).release()
    }
    await closed
    expect(await Promise.all(accepted)).toEqual(['a', 'b'])
  })

  test('is not held up by a connection that says nothing', async () => {
    const { server, client } = await start()
    const silent = connectTcp({ port: server.port, host: '127.0.0.1', allowHalfOpen: true }).resume()
    onTestFinished(() => silent.destroy())
    await client.run(tagged('a'))
    await expect(server.close()).resolves.toBeUndefined()
  })
})
