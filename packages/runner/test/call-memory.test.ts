import { connect } from 'node:http2'
import { gzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { responseTo } from '../src/index.ts'
import { RUN_FUNCTION_PATHS } from '../src/protocol.ts'
import { echo, eventually, gated, MIB, scrape, start, tagged, tagOf } from './support.ts'

// One request of 3 MiB runs at a time: held twice, two would take more than half of the memory.
const SMALL_SERVER = { maxCallMemory: 16, metricsAddress: '127.0.0.1:0' }
const sized = (tag, mib) => tagged(tag, { text: 'x'.repeat(mib * MIB) })
const load = (server, running, waiting) =>
  eventually(() => scrape(server)).toMatch(
    new RegExp(`^crossweave_calls_running ${running}$.*^crossweave_calls_queued ${waiting}$`, 'ms'),
  )

function framed(message, compressed = 0) {
  const prefix = Buffer.of(compressed, 0, 0, 0, 0)
  prefix.writeUInt32BE(message.length, 1)
  return Buffer.concat([prefix, message])
}

/** Opens calls over plain HTTP/2, so that a test decides when their bytes are sent and read. */
function rawCalls(server) {
  const session = connect(`http://${server.address}`)
  onTestFinished(() => session.destroy())
  return (headers = {}) => {
    const path = { ':method': 'POST', ':path': RUN_FUNCTION_PATHS[0], 'content-type': 'application/grpc' }
    const stream = session.request({ ...path, ...headers })
    const status = new Promise((resolve) => {
      const read = (received) => 'grpc-status' in received && resolve(Number(received['grpc-status']))
      stream.on('response', read).on('trailers', read)
    })
    return { stream, status }
  }
}

test('large requests take turns within the memory, and a small one passes them', async () => {
  const { handler, calls } = gated()
  const { client, server } = await start(handler, SMALL_SERVER)
  const tags = ['a', 'b', 'c']
  const answers = []
  for (const [index, tag] of tags.entries()) {
    answers.push(tagOf(client.run(sized(tag, 3))))
    await load(server, 1, index)
  }
  answers.push(tagOf(client.run(tagged('small'))))
  await eventually(() => [...calls.keys()].sort()).toEqual(['a', 'small'])
  for (const tag of ['small', ...tags]) {
    await eventually(() => calls.has(tag)).toBe(true)
    calls.get(tag).release()
  }
  expect(await Promise.all(answers)).toEqual([...tags, 'small'])
})

test('calls that wait are refused once their windows fill the memory, and all of it comes back', async () => {
  let open = Promise.resolve()
  const { client, server } = await start((request) => open.then(() => responseTo(request)), SMALL_SERVER)
  for (let round = 0; round < 2; round++) {
    let release = () => {}
    open = new Promise((resolve) => (release = resolve))
    const refusals = []
    const calls = Array.from({ length: 14 }, () => client.run(sized('a', 3)).catch((error) => refusals.push(error)))
    // Just over 6 MiB for the one that runs leaves room for nine windows.
    await eventually(() => refusals.length).toBe(4)
    await load(server, 1, 9)
    expect(refusals[0].message).toMatch(/RESOURCE_EXHAUSTED.*overloaded.*--max-call-memory.*16 MiB/)
    release()
    await Promise.all(calls)
    await load(server, 0, 0)
  }
})

test('responses that their caller does not read count too', async () => {
  const { server } = await start((request) => ({ ...echo(request), context: { a: 'x'.repeat(3 * MIB) } }), SMALL_SERVER)
  const call = rawCalls(server)
  const calls = Array.from({ length: 3 }, () => call())
  for (const { stream } of calls) stream.end(framed(tagged('a')))
  expect(await calls[2].status).toBe(8)
  for (const { stream } of calls) stream.resume()
  expect(await Promise.all(calls.map(({ status }) => status))).toEqual([0, 0, 8])
})

test('a compressed request counts as the largest', async () => {
  const { handler, calls } = gated()
  const { server } = await start(handler, SMALL_SERVER)
  const call = rawCalls(server)
  const sent = ['a', 'b'].map((tag) => {
    const { stream, status } = call({ 'grpc-encoding': 'gzip' })
    stream.resume().end(framed(gzipSync(tagged(tag)), 1))
    return status
  })
  await load(server, 1, 1)
  for (const tag of ['a', 'b']) {
    await eventually(() => calls.has(tag)).toBe(true)
    calls.get(tag).release()
  }
  expect(await Promise.all(sent)).toEqual([0, 0])
})

test('a call that is slow to give its length holds up no other, and one with no message ends', async () => {
  const { server, client } = await start(echo, { ...SMALL_SERVER, maxConcurrentCalls: 1 })
  const call = rawCalls(server)
  const slow = call()
  const bytes = framed(tagged('slow'))
  slow.stream.resume().write(bytes.subarray(0, 2))
  await eventually(() => scrape(server)).toMatch(/^grpc_server_started_total\S* 1$/m)
  expect(await tagOf(client.run(tagged('other')))).toBe('other')
  slow.stream.end(bytes.subarray(2))
  expect(await slow.status).toBe(0)

  const empty = call()
  empty.stream.resume().end()
  expect(await empty.status).toBe(12)
})
