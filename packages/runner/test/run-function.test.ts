import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import grpc from '@grpc/grpc-js'
import { expect, onTestFinished, test } from 'vitest'
import { createAuthority, writeIdentity } from '../../../e2e/support/certificates.ts'
import { startFunction } from '../../../e2e/support/function-process.ts'
import { scratchFolders } from '../../../e2e/support/scratch.ts'
import { decodeResponse, encodeRequest } from '../src/index.ts'
import { dial, eventually, MIB, tagged, tagOf } from './support.ts'

const scratch = scratchFolders()
const fixture = fileURLToPath(new URL('fixtures/function.mjs', import.meta.url))
const node = (...args) => spawnSync(process.execPath, args, { encoding: 'utf8' })

async function started(options?) {
  const running = await startFunction(fixture, options)
  onTestFinished(() => running.stop('SIGKILL'))
  return running
}

test('a function gets its own flags, and logs where it listens', async () => {
  const { target, port, logs } = await started({ args: ['--greeting', 'hi'] })
  expect(logs).toMatchObject([{ msg: 'listening', name: 'function-fixture', address: `127.0.0.1:${port}`, tls: false }])
  expect(decodeResponse(await dial(target).run(tagged('a'))).output.toJSON()).toEqual({ greeting: 'hi' })
})

test.each([
  ['flag', { args: ['--max-recv-message-size=1'] }],
  ['environment variable', { env: { CROSSWEAVE_MAX_RECV_MESSAGE_SIZE: '1' } }],
])('S14: the size limit can be set by %s', async (_, options) => {
  const client = dial((await started(options)).target)
  expect(await tagOf(client.run(tagged('a', { pad: 'x'.repeat(MIB - 100) })))).toBe('a')
  await expect(client.run(tagged('a', { pad: 'x'.repeat(MIB) }))).rejects.toThrow('larger than max')
})

test('SIGTERM under load drops no accepted call', async () => {
  const authority = await createAuthority()
  const tlsCertsDir = writeIdentity(scratch(), await authority.server())
  const running = await started({ tlsCertsDir, args: ['--max-concurrent-calls=8'] })
  const client = dial(running.target, { tls: await authority.client() })
  const context = { pad: 'x'.repeat(200_000) }
  const answered = []
  let sent = 0
  const callUntilRefused = async () => {
    for (;;) {
      const request = encodeRequest({ tag: `${++sent}`, input: { delay: sent % 20 }, context })
      answered.push(await tagOf(client.run(request)))
    }
  }
  const callers = Promise.allSettled(Array.from({ length: 32 }, callUntilRefused))
  await eventually(() => answered.length).toBeGreaterThan(100)

  expect(await running.stop('SIGTERM')).toBe(0)
  const refusals = (await callers).map(({ reason }) => reason.code)
  const accepted = running.logs.filter(({ msg }) => msg === 'accepted').map(({ tag }) => tag)
  expect(answered.sort()).toEqual(accepted.sort())
  expect(new Set(refusals)).toEqual(new Set([grpc.status.UNAVAILABLE]))
  const messages = running.logs.map(({ msg }) => msg)
  expect(messages.slice(messages.indexOf('draining'))).toContain('accepted')
  expect(messages.slice(-2)).toEqual(['closed', 'stopped'])
})

test("a handler's stray rejection ends no call, and its stray timer does not outlive the drain", async () => {
  const running = await started()
  expect(await tagOf(dial(running.target).run(tagged('a', { misbehave: true, delay: 10 })))).toBe('a')
  expect((await running.logged('unhandled rejection')).error).toContain('forgotten')
  expect(await running.stop()).toBe(0)
})

test("--help lists the conventional flags and the function's own", () => {
  const { status, stdout } = node(fixture, '--help')
  expect(status).toBe(0)
  expect(stdout).toMatch(/--greeting VALUE .*default hello.*CROSSWEAVE_GREETING/)
  expect(stdout).toMatch(/--max-concurrent-calls N .*default 100/)
  expect(stdout).toMatch(/--tls-certs-dir DIR .*TLS_SERVER_CERTS_DIR/)
})

test.each([
  [['--nope'], 2, "Unknown option '--nope'"],
  [['--tls-certs-dir='], 2, 'no certificates'],
  [['--tls-certs-dir=no-such-folder'], 1, 'cannot read the TLS certificates'],
])('%j exits with %i and a message, not a stack', (args, code, message) => {
  const { status, stderr } = node(fixture, '--address=127.0.0.1:0', ...args)
  expect(status).toBe(code)
  expect(stderr).toContain(`function-fixture: ${message}`)
  expect(stderr).not.toMatch(/^\s+at /m)
})

test('gRPC is loaded only to serve, and prom-client not even then', () => {
  const script = `
    import { createRequire } from 'node:module'
    const loaded = () => ['grpc-js', 'prom-client'].filter((name) =>
      Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes(name)))
    const { serve } = await import('${new URL('../dist/index.js', import.meta.url)}')
    const before = loaded()
    const server = await serve(() => {}, { insecure: true, address: '127.0.0.1:0', metricsAddress: '127.0.0.1:0' })
    console.log(JSON.stringify([before, loaded()]))
    await server.close()`
  expect(JSON.parse(node('--input-type=module', '--eval', script).stdout)).toEqual([[], ['grpc-js']])
})
