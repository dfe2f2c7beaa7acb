import { once } from 'node:events'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createServer as createTlsServer } from 'node:https'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { createAuthority } from '../../../e2e/support/certificates.ts'
import { findProgram, missingPrograms, run } from '../../../e2e/support/programs.js'
import { startRegistry } from '../../../e2e/support/registry.ts'
import { scratchFolders } from '../../../e2e/support/scratch.ts'
import { checkPrefix, checkReference, crane, writeConfigurationPackage } from '../src/xpkg/index.ts'

const scratch = scratchFolders()
const objects = [{ apiVersion: 'meta.pkg.crossplane.io/v1', kind: 'Configuration', metadata: { name: 'on' } }]
const PACKAGE_YAML = '---\napiVersion: meta.pkg.crossplane.io/v1\nkind: Configuration\nmetadata:\n  name: "on"\n'

test('a file needs no crane, and the same objects give the same bytes', async () => {
  vi.stubEnv('CRANE', join(scratch(), 'none'))
  onTestFinished(() => void vi.unstubAllEnvs())
  const [first, second] = [join(scratch(), 'new/folder/a.xpkg'), join(scratch(), 'b.xpkg')]
  await writeConfigurationPackage(objects, { out: first })
  const umask = process.umask(0o077)
  await writeConfigurationPackage(objects, { out: second }).finally(() => process.umask(umask))
  expect(readFileSync(first).equals(readFileSync(second))).toBe(true)
  await expect(writeConfigurationPackage(objects, { push: '127.0.0.1:1/a/b:v1' })).rejects.toThrow('install crane')
})

test.each([
  ['folder', 'it is a folder'],
  ['new/', 'it is a folder'],
  ['file/a.xpkg', 'a part of that path is a file'],
])('the output %s is refused', async (path, message) => {
  const folder = scratch()
  mkdirSync(join(folder, 'folder'))
  writeFileSync(join(folder, 'file'), '')
  await expect(writeConfigurationPackage(objects, { out: join(folder, path) })).rejects.toThrow(message)
  expect(readdirSync(folder, { recursive: true }).sort()).toEqual(['file', 'folder'])
})

test.each([
  ['acme/network:v1', "does not start with a registry's host"],
  ['network:v1', "does not start with a registry's host"],
  ['registry.example.com:5000', 'no path'],
  ['registry.example.com:5000/network', 'no tag'],
  ['https://registry.example.com/network:v1', 'leave out'],
  ['registry.example.com/Acme/network:v1', '"Acme" does not'],
  ['registry.example.com/network:v1+build', 'a tag has'],
  [`registry.example.com/network@sha256:${'0'.repeat(64)}`, 'digest'],
  ['me:secret@registry.example.com/network:v1', 'not "…@registry.example.com/network:v1"'],
])('%s is no reference to push to', (reference, message) => {
  expect(() => checkReference(reference, '--push')).toThrow(message)
})

test('a prefix is a registry, with or without a path', () => {
  const prefixes = ['localhost:5000', 'registry.example.com/a/b/', '[::1]:5000/a']
  expect(prefixes.map((text) => checkPrefix(text, '--push'))).toEqual([
    'localhost:5000',
    'registry.example.com/a/b',
    '[::1]:5000/a',
  ])
  for (const wrong of ['acme', '', 'registry.example.com/a:v1'])
    expect(() => checkPrefix(wrong, '-p')).toThrow('-p takes')
})

const missing = missingPrograms('crane')
if (missing) console.warn(`Skipping the tests of pushing: ${missing}`)

describe.skipIf(missing)('pushing', () => {
  let registry: Awaited<ReturnType<typeof startRegistry>>
  beforeAll(async () => {
    registry = await startRegistry(scratch())
  })
  afterAll(() => registry?.stop())

  async function expectPackageAt(reference) {
    const { layers } = JSON.parse(await crane(['manifest', reference]))
    expect(layers.map((layer) => layer.annotations)).toEqual([{ 'io.crossplane.xpkg': 'base' }])
    const files = join(scratch(), 'files.tar')
    await crane(['export', reference, files])
    expect(await run('tar', '-xOf', files, 'package.yaml')).toBe(PACKAGE_YAML)
    await crane(['validate', `--remote=${reference}`])
  }

  test('the registry has the package under the digest that is given', async () => {
    const push = `${registry.host}/acme/direct:v1`
    expect(await writeConfigurationPackage(objects, { push })).toBe(await crane(['digest', push]))
    await expectPackageAt(push)
  })

  test.for([
    ['crane', (file, to) => ['push', file, to]],
    ['crossplane', (file, to) => ['xpkg', 'push', '-f', file, to]],
    [
      'skopeo',
      (file, to) => ['--insecure-policy', 'copy', '--dest-tls-verify=false', `oci-archive:${file}`, `docker://${to}`],
    ],
  ])('%s pushes the file', async ([program, args], { skip }) => {
    skip(Boolean(missingPrograms(program)), missingPrograms(program))
    const [out, reference] = [join(scratch(), 'a.xpkg'), `${registry.host}/acme/${program}:v1`]
    await writeConfigurationPackage(objects, { out })
    await run(findProgram(program), ...args(out, reference))
    await expectPackageAt(reference)
  })

  const answering = (status) => async () =>
    createServer((_, response) => response.writeHead(status, { 'www-authenticate': 'Basic realm="test"' }).end())

  const withCertificate = (changes) => async () => createTlsServer(await (await createAuthority()).server(changes))

  test.each([
    ['is not trusted', withCertificate({})],
    ['has expired', withCertificate({ from: -2, until: -1 })],
    ['is for another host', withCertificate({ hosts: ['other.example.com'] })],
    ['refused the login', answering(401)],
    ['denied access', answering(403)],
    ['is not a registry', answering(404)],
    ['is unreachable', async () => createServer().on('connection', (socket) => socket.resetAndDestroy())],
  ])('a registry that %s is named, and the earlier file stays', async (message, create) => {
    const server = (await create()).listen(0, '127.0.0.1')
    await once(server, 'listening')
    onTestFinished(() => void server.close())
    const [folder, host] = [scratch(), `127.0.0.1:${server.address().port}`]
    const out = join(folder, 'a.xpkg')
    writeFileSync(out, 'earlier')
    const failure = writeConfigurationPackage(objects, { out, push: `${host}/acme/a:v1` })
    await expect(failure).rejects.toThrow(`${host} ${message}`)
    expect([readdirSync(folder), readFileSync(out, 'utf8')]).toEqual([['a.xpkg'], 'earlier'])
  })
})
