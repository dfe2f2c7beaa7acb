import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchFolders } from '../../../e2e/support/scratch.ts'
import { findPackageCache, generateTypes, readPackageFile } from '../src/index.ts'

const scratch = scratchFolders()

function definition(field, kind = 'CustomResourceDefinition') {
  const spec = { type: 'object', properties: { [field]: { type: 'string' } } }
  const versions = [{ name: 'v1', schema: { openAPIV3Schema: { type: 'object', properties: { spec } } } }]
  return `---\n${JSON.stringify({ kind, spec: { group: 'cloud.example.org', names: { kind: 'Disk' }, versions } })}\n`
}

function declared(...paths) {
  const out = scratch()
  generateTypes({ paths, out })
  return readFileSync(join(out, 'cloud.example.org/v1/Disk.d.ts'), 'utf8')
}

test('of two versions in the cache the last one fetched counts, however large it is', () => {
  const cache = scratch()
  const padding = `---\n# ${'x'.repeat(17 * 2 ** 20)}\n`
  writeFileSync(join(cache, 'a-sha256-00000.gz'), gzipSync(padding + definition('newer', 'ManagedResourceDefinition')))
  writeFileSync(join(cache, 'a-sha256-fffff.gz'), gzipSync(definition('older')))
  utimesSync(join(cache, 'a-sha256-fffff.gz'), 1, 1)
  writeFileSync(join(cache, 'unrelated.gz'), 'not even gzip')
  expect(declared(cache)).toContain('get newer()')

  writeFileSync(join(cache, 'b-sha256-12345.gz'), gzipSync(definition('cut')).subarray(0, 30))
  expect(() => declared(cache)).toThrow('b-sha256-12345.gz: cannot unpack this cached package')
})

test('a cache that is not there is named', () => {
  vi.stubEnv('CROSSPLANE_XPKG_CACHE', join(scratch(), 'none'))
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(findPackageCache).toThrow("none: Crossplane's CLI has no package cache here")
})

test("a CRD outweighs a project's schema of the same kind, in either order", () => {
  const [schemas, crd] = [join(scratch(), 'json'), join(scratch(), 'crd.yaml')]
  mkdirSync(schemas)
  const properties = {
    apiVersion: { type: 'string', default: 'cloud.example.org/v1' },
    kind: { type: 'string', default: 'Disk' },
    spec: { type: 'object', properties: { port: { anyOf: [{ type: 'integer' }, { type: 'string' }] } } },
  }
  writeFileSync(join(schemas, 'org-example-cloud-v1-Disk.schema.json'), JSON.stringify({ type: 'object', properties }))
  writeFileSync(crd, definition('exact'))
  expect(declared(schemas)).toContain('get port(): number | string')
  expect([declared(schemas, crd), declared(crd, schemas)]).toEqual([declared(crd), declared(crd)])
})

test('a file that is no package is named', async () => {
  const file = join(scratch(), 'a.xpkg')
  writeFileSync(file, 'kind: Provider\n')
  await expect(readPackageFile(file)).rejects.toThrow(`${file}: this is not a Crossplane package`)
})
