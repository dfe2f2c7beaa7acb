import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import grpc from '@grpc/grpc-js'
import { expect, test, vi } from 'vitest'
import { createAuthority, writeIdentity } from '../../../e2e/support/certificates.ts'
import { scratchFolders } from '../../../e2e/support/scratch.ts'
import { dial, echo, eventually, start, tagged, tagOf } from './support.ts'

const scratch = scratchFolders()
const [ours, theirs] = [await createAuthority(), await createAuthority()]
const [serverIdentity, member, stranger] = [await ours.issue(), await ours.issue(), await theirs.issue()]
const unavailable = { code: grpc.status.UNAVAILABLE }

async function startSecure(tlsCertsDir = writeIdentity(scratch(), serverIdentity)) {
  const handler = vi.fn(echo)
  const { server, logs } = await start(handler, { insecure: false, tlsCertsDir })
  const clientOf = (tls) => dial(`localhost:${server.port}`, { tls })
  return { handler, logs, tlsCertsDir, clientOf, callAs: (tls) => tagOf(clientOf(tls).run(tagged('a'))) }
}

test.each([
  ['no TLS', undefined],
  ['no certificate', { ca: ours.ca }],
  ["another CA's certificate", { ...stranger, ca: ours.ca }],
])('a client with %s gets nothing', async (_, tls) => {
  const { callAs, handler, logs } = await startSecure()
  await expect(callAs(tls)).rejects.toMatchObject(unavailable)
  expect(handler).not.toHaveBeenCalled()
  await eventually(() => logs[0]).toMatchObject({ level: 'warn', msg: 'TLS handshake failed' })
  expect(await callAs(member)).toBe('a')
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

  mount('..second', await theirs.issue())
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
