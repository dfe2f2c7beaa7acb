import { once } from 'node:events'
import { connect as connectHttp2 } from 'node:http2'
import { connect as connectTcp, createServer } from 'node:net'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createAuthority, writeIdentity } from '../../../e2e/support/certificates.ts'
import { scratchFolders } from '../../../e2e/support/scratch.ts'
import { RUN_FUNCTION_PATHS } from '../src/protocol.ts'
import { dial, echo, eventually, gated, MIB, start, tagged, tagOf } from './support.ts'

const scratch = scratchFolders()
const authority = await createAuthority()
const [serverIdentity, clientIdentity] = [await authority.server(), await authority.client()]

/** A network on which the server's bytes can be held up, so that a call crosses them on the way. */
async function slowLink(port) {
  const link = { hold: () => link.upstream.pause(), release: () => link.upstream.resume() }
  const proxy = createServer((client) => {
    link.upstream = connectTcp(port, '127.0.0.1').on('error', () => {})
    link.upstream.on('data', (chunk) => client.write(chunk)).on('close', () => client.end())
    client.on('error', () => {}).pipe(link.upstream)
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => proxy.close() && link.upstream?.destroy())
  return Object.assign(link, { port: proxy.address().port })
}

/** One call on Node's own HTTP/2 client, which never repeats one. Gives its gRPC status. */
async function callOnce(session, message) {
  const prefix = Buffer.alloc(5)
  prefix.writeUInt32BE(message.length, 1)
  const headers = { ':method': 'POST', ':path': RUN_FUNCTION_PATHS[0], 'content-type': 'application/grpc' }
  const stream = session.request(headers).end(Buffer.concat([prefix, message]))
  return (await once(stream.resume(), 'trailers'))[0]['grpc-status']
}

describe.each(['http', 'https'])('over %s', (scheme) => {
  const security = () =>
    scheme === 'https' && { insecure: false, tlsCertsDir: writeIdentity(scratch(), serverIdentity) }

  async function open(port) {
    const session = connectHttp2(`${scheme}://localhost:${port}`, { ...clientIdentity, rejectUnauthorized: false })
    onTestFinished(() => session.destroy())
    await once(session, 'remoteSettings')
    expect(await callOnce(session, tagged('first'))).toBe('0')
    return session
  }

  test.each([
    ['its age', { maxConnectionAge: 2 }, () => {}],
    ['a drain', {}, (server) => void server.close()],
  ])('a large call that crosses the end of a connection for %s is answered', async (_, options, end) => {
    const { server } = await start(echo, { ...security(), ...options })
    const link = await slowLink(server.port)
    const session = await open(link.port)
    link.hold()
    end(server)
    await eventually(() => link.upstream.readableLength).toBeGreaterThan(0)

    const status = callOnce(session, tagged('crossing', { pad: 'x'.repeat(2 * MIB) }))
    const sentBefore = link.upstream.bytesWritten
    await eventually(() => link.upstream.bytesWritten).toBeGreaterThan(sentBefore)
    const notice = once(session, 'goaway')
    link.release()
    expect((await notice).slice(0, 2)).toEqual([0, 2 ** 31 - 1])
    expect(await status).toBe('0')
    await eventually(() => session.destroyed).toBe(true)
  })

  test('no call fails while connections come and go under load', async () => {
    const { server } = await start(echo, { ...security(), maxConnectionAge: 0.1 })
    const link = await slowLink(server.port)
    const client = dial(`localhost:${link.port}`, scheme === 'https' ? { tls: clientIdentity } : {})
    const request = tagged('a', { pad: 'x'.repeat(1.5 * MIB) })
    const seen = new Set()
    const caller = async () => {
      for (let calls = 0; seen.size < 8 && calls < 5000; calls++) {
        expect(await tagOf(client.run(request))).toBe('a')
        seen.add(link.upstream)
      }
    }
    await Promise.all([caller(), caller(), caller()])
    expect(seen.size).toBeGreaterThanOrEqual(8)
  })
})

test('a call may outlast its connection by any time', async () => {
  const { handler, calls } = gated()
  const { server } = await start(handler, { maxConnectionAge: 1 })
  const session = connectHttp2(`http://${server.address}`)
  const status = callOnce(session, tagged('slow'))
  await once(session, 'goaway')
  await eventually(() => calls.has('slow')).toBe(true)
  calls.get('slow').release()
  expect(await status).toBe('0')
})

test('by default connections last about three minutes, and not all the same time', async () => {
  const timers = vi.spyOn(globalThis, 'setTimeout')
  onTestFinished(() => timers.mockRestore())
  const { server } = await start()
  for (let count = 0; count < 10; count++) await dial(server.address).run(tagged('a'))
  const lives = timers.mock.calls.map(([, ms]) => ms).filter((ms) => ms >= 144_000 && ms <= 216_000)
  expect(new Set(lives).size).toBe(10)
})
