import { once } from 'node:events'
import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { connect as connectTls } from 'node:tls'
import grpc from '@grpc/grpc-js'
import { expect, test, vi } from 'vitest'
import { createAuthority, writeIdentity } from '../../../e2e/support/certificates.ts'
import { scratchFolders } from '../../../e2e/support/scratch.ts'
import { dial, echo, eventually, start, tagged, tagOf } from './support.ts'

const scratch = scratchFolders()
const [ours, theirs] = [await createAuthority(), await createAuthority()]
const [serverIdentity, member, stranger] = [await ours.server(), await ours.client(), await theirs.client()]
const EXPIRED = { from: -2, until: -1 }
const unavailable = { code: grpc.status.UNAVAILABLE }

async function startSecure(tlsCertsDir = writeIdentity(scratch(), serverIdentity)) {
  const handler = vi.fn(echo)
  const { server, logs } = await start(handler, { insecure: false, tlsCertsDir })
  const clientOf = (tls) => dial(`localhost:${server.port}`, { tls })
  return { server, handler, logs, tlsCertsDir, clientOf, callAs: (tls) => tagOf(clientOf(tls).run(tagged('a'))) }
}

test("Crossplane's certificates, which OpenSSL takes for self-signed, are accepted at both ends", async () => {
  const { callAs, server } = await startSecure()
  expect(await callAs(member)).toBe('a')
  const socket = connectTls({ ...member, port: server.port, host: '127.0.0.1' })
  expect((await once(socket, 'error'))[0].code).toBe('DEPTH_ZERO_SELF_SIGNED_CERT')
})

test('so are certificates with names of their own, as other issuers make them', async () => {
  const { callAs } = await startSecure(writeIdentity(scratch(), await ours.server({ subject: 'CN=function' })))
  expect(await callAs(await ours.client({ subject: 'CN=caller' }))).toBe('a')
})

test.each([
  ['no TLS', undefined, /./],
  ['no certificate', { ca: ours.ca }, /sent no certificate/],
  ['a leaf of another CA of the same name', stranger, /not signed by a trusted CA/],
  ['a leaf of another CA, sent with that CA', { ...stranger, cert: stranger.cert + theirs.ca }, /not signed by/],
  ['a leaf of another CA, sent with ours', { ...stranger, cert: stranger.cert + ours.ca }, /not signed by/],
  ["another CA's leaf with a name of its own", await theirs.client({ subject: 'CN=caller' }), /SIGNATURE/],
  ['the CA itself', ours.itself, /that of a CA/],
  ["a server's leaf", serverIdentity, /not for a client/],
  ['an expired leaf', await ours.client(EXPIRED), /valid only from/],
  ['a leaf that is not valid yet', await ours.client({ from: 1, until: 2 }), /valid only from/],
  ['a self-signed leaf', await ours.client({ selfSigned: true }), /not signed by a trusted CA/],
])('a client with %s gets nothing', async (_, identity, problem) => {
  const { callAs, handler, logs } = await startSecure()
  await expect(callAs(identity && { ...identity, ca: ours.ca })).rejects.toMatchObject(unavailable)
  expect(handler).not.toHaveBeenCalled()
  await eventually(() => logs[0]).toMatchObject({ level: 'warn', msg: 'TLS handshake failed' })
  expect(logs[0].problem).toMatch(problem)
  expect(await callAs(member)).toBe('a')
})

test('a CA that has expired vouches for nobody, and one beside it in ca.crt still does', async () => {
  const old = await createAuthority(EXPIRED)
  const { callAs, logs } = await startSecure(writeIdentity(scratch(), { ...serverIdentity, ca: old.ca + ours.ca }))
  await expect(callAs({ ...(await old.client()), ca: ours.ca })).rejects.toMatchObject(unavailable)
  expect(logs[0].problem).toMatch(/CA that is out of date/)
  expect(await callAs(member)).toBe('a')
})

test.each([
  ['a leaf of another CA of the same name', await theirs.server(), /not signed by a trusted CA/],
  ['a leaf for another host', await ours.server({ hosts: ['other.example.org'] }), /altnames/],
  ['an ordinary leaf for another host', await ours.server({ subject: 'CN=a', hosts: ['a.example.org'] }), /ALTNAME/],
  ["a client's leaf", member, /not for a server/],
  ['the CA itself', ours.itself, /that of a CA/],
  ['an expired leaf', await ours.server(EXPIRED), /valid only from/],
])('connect sends nothing to a server with %s', async (_, identity, problem) => {
  const { callAs, handler } = await startSecure(writeIdentity(scratch(), { ...identity, ca: ours.ca }))
  await expect(callAs(member)).rejects.toThrow(problem)
  expect(handler).not.toHaveBeenCalled()
})

test('connect does not take an empty CA to mean the public ones', async () => {
  const { callAs } = await startSecure()
  await expect(callAs({ ...member, ca: '' })).rejects.toThrow('tls.ca holds no PEM certificate')
})

/** Makes a handshake, and tells whether HTTP/2 then spoke. `session` is what a next handshake could resume. */
async function shakeHands(port, options) {
  const socket = connectTls({ ...options, port, host: '127.0.0.1', ALPNProtocols: ['h2'], rejectUnauthorized: false })
  const outcome = { served: false, resumed: false, session: undefined }
  socket.on('error', () => {})
  socket.on('session', (session) => Object.assign(outcome, { session }))
  socket.on('secureConnect', () => Object.assign(outcome, { resumed: socket.isSessionReused() }))
  socket.on('data', () => Object.assign(outcome, { served: true }) && socket.destroy())
  await new Promise((resolve) => socket.on('close', resolve))
  return outcome
}

test.each(['TLSv1.2', 'TLSv1.3'])(
  'no %s session stands in for a certificate, before or after a rotation',
  async (maxVersion) => {
    const { server, tlsCertsDir } = await startSecure()
    const refused = { served: false, resumed: false }
    for (const authority of [ours, theirs]) {
      writeIdentity(tlsCertsDir, await authority.server())
      const anonymous = await shakeHands(server.port, { maxVersion })
      const trusted = await shakeHands(server.port, { maxVersion, ...(await authority.client()) })
      expect([anonymous.served, trusted.served]).toEqual([false, true])
      if (maxVersion === 'TLSv1.3') expect(trusted.session).toBeDefined()
      for (const { session } of [anonymous, trusted]) {
        expect(await shakeHands(server.port, { maxVersion, session })).toMatchObject(refused)
      }
    }
  },
)

test('a client that renegotiates loses its connection', async () => {
  const { server } = await startSecure()
  const options = { ...member, maxVersion: 'TLSv1.2', rejectUnauthorized: false }
  const socket = connectTls({ ...options, port: server.port, host: '127.0.0.1' }).on('error', () => {})
  await once(socket, 'data')
  socket.renegotiate({ rejectUnauthorized: false }, () => {})
  await eventually(() => socket.destroyed).toBe(true)
})

test('certificates rotated as Kubernetes does it serve the next connection, and break no open one', async () => {
  const folder = scratch()
  const mount = (version, identity) => {
    writeIdentity(join(folder, version), identity)
    symlinkSync(version, join(folder, '..data_tmp'))
    renameSync(join(folder, '..data_tmp'), join(folder, '..data'))
  }
  mount('..first', serverIdentity)
  for (const name of ['ca.crt', 'tls.crt', 'tls.key']) symlinkSync(join('..data', name), join(folder, name))
  const { callAs, clientOf } = await startSecure(folder)
  const open = clientOf(member)
  await open.run(tagged('before'))

  mount('..second', await theirs.server())
  expect(await callAs(stranger)).toBe('a')
  await expect(callAs({ ...member, ca: theirs.ca })).rejects.toMatchObject(unavailable)
  expect(await tagOf(open.run(tagged('after')))).toBe('after')
})

const damage = [
  ['a missing file', (folder) => rmSync(join(folder, 'tls.crt')), /ENOENT.*tls\.crt/],
  ['an empty CA', (folder) => writeFileSync(join(folder, 'ca.crt'), ''), /ca\.crt holds no PEM certificate/],
  ['a garbled key', (folder) => writeFileSync(join(folder, 'tls.key'), 'x'), /tls\.key holds no PEM private key/],
  [
    'a key of another pair',
    (folder) => writeFileSync(join(folder, 'tls.key'), member.key),
    /tls\.key is not the key of/,
  ],
]

test.each(damage)('%s stops the server from starting', async (_, spoil, message) => {
  const folder = writeIdentity(scratch(), serverIdentity)
  spoil(folder)
  await expect(startSecure(folder)).rejects.toThrow(message)
})

test.each(damage)('%s in a rotation leaves the previous certificates in use', async (_, spoil, message) => {
  const { callAs, logs, tlsCertsDir } = await startSecure()
  spoil(tlsCertsDir)
  expect([await callAs(member), await callAs(member)]).toEqual(['a', 'a'])
  expect(logs).toMatchObject([{ level: 'warn', problem: expect.stringMatching(message) }])
})

test('files saved with CRLF and a BOM serve like clean ones', async () => {
  const saved = Object.entries(serverIdentity).map(([name, pem]) => [name, `\uFEFF${pem.replaceAll('\n', '\r\n')}`])
  const { callAs } = await startSecure(writeIdentity(scratch(), Object.fromEntries(saved)))
  expect(await callAs(member)).toBe('a')
})

test('there is no serving without certificates or a choice to do without', async () => {
  await expect(start(echo, { insecure: false })).rejects.toThrow('no certificates')
})
