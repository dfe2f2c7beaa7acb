import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { folderWith, script, start, writeFiles } from './support.ts'

const showing = (head) => script('this.status.value = value', head)
const importing = (specifier) => showing(`import { value } from '${specifier}'`)
const exporting = (value) => `export const value = ${JSON.stringify(value)}`
const serve = (files, options = {}) => {
  const folder = folderWith(files)
  return { folder, ...start({ isolation: 'none', modulePaths: [folder], ...options }) }
}

describe('an import from --module-path finds', () => {
  const manifest = JSON.stringify
  it.each([
    ['a TypeScript file by bare name', 'vpc', { 'vpc.ts': "export const value: string = 'ok'" }],
    ['a relative path', './lib/vpc.ts', { 'lib/vpc.ts': exporting('ok') }],
    ['a .ts file by its .js name', 'lib/vpc.js', { 'lib/vpc.ts': exporting('ok') }],
    ['the source before its compiled form', 'vpc', { 'vpc.ts': exporting('ok'), 'vpc.js': exporting('stale') }],
    ["a folder's index", 'lib', { 'lib/index.js': "export * from '../b'", 'b.mjs': exporting('ok') }],
    ['a sibling by bare name', 'a/a', { 'a/a.ts': "export * from 'b'", 'b.ts': exporting('ok') }],
    ['a file saved with a BOM and CRLF', 'vpc', { 'vpc.ts': `\uFEFF// a\r\n${exporting('ok')}\r\n` }],
    ['JSON saved with a BOM', 'a', { 'a.ts': "export { default as value } from './v.json'", 'v.json': '\uFEFF"ok"' }],
    ['any other file as text', 'a', { 'a.ts': "export { default as value } from './v.txt'", 'v.txt': 'ok' }],
    [
      'a folder with # and a space in its name',
      'a',
      { 'a.ts': "export * from './c# x/b'", 'c# x/b.ts': exporting('ok') },
    ],
    [
      'a CommonJS package by its main, with its own dependencies',
      'pkg',
      {
        'node_modules/pkg/package.json': manifest({ main: 'lib/main' }),
        'node_modules/pkg/lib/main.js':
          "try { require('absent') } catch (e) { if (e.code === 'MODULE_NOT_FOUND') exports.value = require('dep') }",
        'node_modules/pkg/node_modules/dep/index.js': "module.exports = 'ok'",
        'node_modules/dep/index.js': "module.exports = 'hoisted'",
      },
    ],
    [
      'a scoped package by its exports and imports',
      '@acme/pkg/sub',
      {
        'node_modules/@acme/pkg/package.json': manifest({
          exports: { './sub': { require: './no.cjs', import: './sub.js' } },
          imports: { '#inner': './inner.js' },
        }),
        'node_modules/@acme/pkg/sub.js': "export * from '#inner'",
        'node_modules/@acme/pkg/inner.js': exporting('ok'),
      },
    ],
  ])('%s', async (_, specifier, files) => {
    const { fatal, status } = await serve(files).call(importing(specifier))
    expect(fatal ?? status).toEqual({ value: 'ok' })
  })

  it('a package that pnpm has linked, and what is linked beside it', async () => {
    const { folder, call } = serve({
      'node_modules/.pnpm/a@1/node_modules/a/index.js': "export * from 'b'",
      'node_modules/.pnpm/a@1/node_modules/b/index.js': exporting('ok'),
    })
    symlinkSync('.pnpm/a@1/node_modules/a', join(folder, 'node_modules/a'))
    expect((await call(importing('a'))).status).toEqual({ value: 'ok' })
  })

  it('a class by module#Export, or as the default export', async () => {
    const named = (name) => `class extends BaseComposite { compose() { this.status.value = '${name}' } }`
    const { call } = serve({ 'acme/apps.ts': `export const Web = ${named('web')}\nexport default ${named('default')}` })
    expect((await call('acme/apps#Web')).status).toEqual({ value: 'web' })
    expect((await call('./acme/apps.ts\n')).status).toEqual({ value: 'default' })
    expect((await call('acme/apps#Missing')).fatal).toContain('Missing')
  })
})

describe('with no restart', () => {
  it.each(['vpc.ts', 'node_modules/vpc/index.js'])(
    'an edit to %s counts, and breaking it fails the step',
    async (path) => {
      const { folder, call } = serve({ [path]: exporting('one') }, { isolation: 'pool' })
      expect((await call(importing('vpc'))).status).toEqual({ value: 'one' })
      writeFiles(folder, { [path]: exporting('two') })
      expect((await call(importing('vpc'))).status).toEqual({ value: 'two' })
      writeFiles(folder, { [path]: '\nexport const = 3' })
      expect((await call(importing('vpc'))).fatal).toContain(`${path}:2`)
      rmSync(join(folder, path))
      expect((await call(importing('vpc'))).fatal).toContain(`Cannot find module 'vpc' in ${folder}`)
    },
  )

  const swap = (folder, target, link) => {
    symlinkSync(target, join(folder, 'next'))
    renameSync(join(folder, 'next'), join(folder, link))
  }
  it.each([
    ['an edit deep in a package', (folder) => writeFiles(folder, { 'node_modules/pkg/one.js': exporting('later') })],
    ['a new main', (folder) => writeFiles(folder, { 'node_modules/pkg/package.json': '{"main":"later.js"}' })],
    [
      'a file that now comes first',
      (folder) => {
        writeFiles(folder, { 'node_modules/pkg/dep.js': exporting('later') })
      },
    ],
    ['a link to another version', (folder) => swap(folder, '.pnpm/2/node_modules/pkg', 'node_modules/pkg')],
  ])('%s counts, after files have long been at rest', async (_, change) => {
    const { folder, call } = serve({
      'node_modules/.pnpm/1/node_modules/pkg/package.json': '{"main":"index.js"}',
      'node_modules/.pnpm/1/node_modules/pkg/index.js': "export * from './dep'",
      'node_modules/.pnpm/1/node_modules/pkg/dep/index.js': "export * from '../one.js'",
      'node_modules/.pnpm/1/node_modules/pkg/one.js': exporting('first one'),
      'node_modules/.pnpm/1/node_modules/pkg/later.js': exporting('later'),
      'node_modules/.pnpm/2/node_modules/pkg/index.js': exporting('later'),
    })
    swap(folder, '.pnpm/1/node_modules/pkg', 'node_modules/pkg')
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_000)
    onTestFinished(() => clock.mockRestore())
    for (const _ of [1, 2]) expect((await call(importing('pkg'))).status).toEqual({ value: 'first one' })
    change(folder)
    expect((await call(importing('pkg'))).status).toEqual({ value: 'later' })
  })

  it('a mounted ConfigMap is followed as the kubelet swaps its files', async () => {
    const { folder, call } = serve({ '..1/vpc.ts': exporting('one'), '..2/vpc.ts': exporting('two') })
    symlinkSync('..1', join(folder, '..data'))
    symlinkSync('..data/vpc.ts', join(folder, 'vpc.ts'))
    expect((await call(importing('vpc'))).status).toEqual({ value: 'one' })
    symlinkSync('..2', join(folder, '..next'))
    renameSync(join(folder, '..next'), join(folder, '..data'))
    expect((await call(importing('vpc'))).status).toEqual({ value: 'two' })
  })
})

describe('an import fails, and says why, for', () => {
  it.each([
    ['a file that is not UTF-8', 'vpc', { 'vpc.ts': Buffer.from('\uFEFFexport {}', 'utf16le') }, 'is not UTF-8 text'],
    ['a file over the limit', 'vpc', { 'vpc.js': Buffer.alloc(2 ** 24 + 1, ' ') }, 'over the limit of 16 MiB'],
    ['a native addon', 'a.node', { 'a.node': '' }, '--native-module'],
    ['an absolute path', '/vpc.ts', {}, 'use a name or a relative path'],
    ['a missing import of a module', 'a', { 'a.ts': "export * from './b'" }, "Cannot find module './b', imported by"],
    ['a broken package.json', 'p', { 'node_modules/p/package.json': '{' }, 'package.json is not valid JSON'],
    [
      'a path that a package hides',
      'p/x',
      { 'node_modules/p/package.json': '{"exports":{".":"./i.js"}}' },
      'not exported',
    ],
  ])('%s', async (_, specifier, files, message) => {
    expect((await serve(files).call(importing(specifier))).fatal).toContain(message)
  })

  it('a name that two folders provide, unless both lead to one file', async () => {
    const [one, two] = [folderWith({ 'vpc.ts': exporting(1) }), folderWith({ 'vpc/index.js': exporting(2) })]
    const { fatal } = await start({ isolation: 'none', modulePaths: [one, two] }).call(importing('vpc'))
    for (const part of ['more than one source', `${one}/vpc.ts`, `${two}/vpc/index.js`]) expect(fatal).toContain(part)

    const links = join(folderWith({}), 'links')
    mkdirSync(links)
    symlinkSync(join(one, 'vpc.ts'), join(links, 'vpc.ts'))
    const { status } = await start({ isolation: 'none', modulePaths: [one, links] }).call(importing('vpc'))
    expect(status).toEqual({ value: 1 })
  })

  it('a function with nowhere to look', async () => {
    expect((await start({ isolation: 'none' }).call(importing('vpc'))).fatal).toContain('neither --module-path nor')
  })
})

it('a helper from npm holds back a resource whose input is unknown', async () => {
  const { call } = serve({ 'node_modules/arn/index.js': "module.exports = (id) => id ? 'arn:' + id : 'none'" })
  const body = `
    const a = this.resources.a('example.org/v1', 'A')
    this.resources.b('example.org/v1', 'B').spec.arn = arn(a.status.id)`
  const composite = script(body, "import arn from 'arn'")
  expect(Object.keys((await call(composite)).desired.resources)).toEqual(['a'])
  const a = { resource: { apiVersion: 'example.org/v1', kind: 'A', metadata: { name: 'a' }, status: { id: '7' } } }
  expect((await call(composite, { resources: { a } })).desired.resources.b.resource.spec).toEqual({ arn: 'arn:7' })
})

it('a package is evaluated afresh on each call, unless --native-module names it', async () => {
  const counter = 'let n = 0; exports.next = () => ++n'
  const files = { 'node_modules/@sdk/s3/index.js': counter, 'node_modules/plain/index.js': counter }
  const { call } = serve(files, { isolation: 'pool', nativeModules: ['@sdk/*', 'pla'] })
  const composite = showing(
    "import { next } from '@sdk/s3'; import plain from 'plain'; const value = [next(), plain.next()]",
  )
  expect((await call(composite)).status).toEqual({ value: [1, 1] })
  expect((await call(composite)).status).toEqual({ value: [2, 1] })
})

it("a worker's first load of each module does not count against the time limit, and later ones do", async () => {
  const names = [...'abcdefgh']
  const slow = 'for (const end = Date.now() + 500; Date.now() < end; );'
  const files = Object.fromEntries(names.map((name) => [`${name}.ts`, slow]))
  const { call } = serve(files, { isolation: 'pool', timeoutSeconds: 3 })
  const composite = showing(`${names.map((name) => `import '${name}'`).join('\n')}\nconst value = 'ok'`)
  expect((await call({ composite })).status).toEqual({ value: 'ok' })
  expect((await call({ composite })).fatal).toContain('timed out')
})

it('loading one native package does not count against the time limit, however long it takes', async () => {
  const slow = "for (const end = Date.now() + 2500; Date.now() < end; ); exports.value = 'ok'"
  const options = { isolation: 'pool', timeoutSeconds: 2, nativeModules: ['slow'] }
  const { call } = serve({ 'node_modules/slow/index.js': slow }, options)
  expect((await call(importing('slow'))).status).toEqual({ value: 'ok' })
})
