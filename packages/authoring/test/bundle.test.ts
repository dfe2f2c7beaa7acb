import { SourceMap } from 'node:module'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bundleFiles, loadProject } from '../src/index.ts'
import { folderWith } from './support.ts'

function composition(composite, annotations = {}) {
  const input = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Composite', composite }
  const pipeline = [{ step: 'compose', functionRef: { name: 'crossweave-script' }, input }]
  return { kind: 'Composition', metadata: { name: 'app', annotations }, spec: { pipeline } }
}

async function bundle(composite, files = {}, annotations = {}) {
  const folder = folderWith({ ...files, 'composition.json': composition(composite, annotations) })
  const project = await loadProject(join(folder, 'composition.json'))
  const read = project.files.map((file) => file.slice(folder.length + 1)).sort()
  return { code: project.composition.spec.pipeline[0].input.composite, files: read }
}

async function compose(code) {
  const script = `class BaseComposite {}\n${code}`
  const { default: Script } = await import(`data:text/javascript;base64,${Buffer.from(script).toString('base64')}`)
  return new Script().compose()
}

const PACKAGE = {
  'node_modules/digest/package.json': { name: 'digest' },
  'node_modules/digest/index.js':
    "exports.md5 = (text) => require('crypto').createHash('md5').update(text).digest('hex')",
}
const PROJECT = {
  ...PACKAGE,
  'src/app.ts': `import { md5 } from 'digest'
import { name } from './name.ts'
export default class extends BaseComposite { compose(): string { return md5(name()).slice(0, 6) } }`,
  'src/name.ts': "type Name = string\n\nexport const name = (): Name =>\n  String('a')",
}

test('a bundle holds the script, its local imports and a CommonJS package that requires a built-in', async () => {
  const { code, files } = await bundle('./src/app.ts', PROJECT)
  expect(await compose(code)).toBe('0cc175')
  expect(files).toEqual(['composition.json', 'src/app.ts', 'src/name.ts'])
})

test('its source map leads back to the original line, and it is the same in any folder', async () => {
  const { code } = await bundle('./src/app.ts', PROJECT)
  const map = new SourceMap(JSON.parse(atob(/base64,(.*)\n$/.exec(code)[1])))
  const lines = code.split('\n')
  const line = lines.findIndex((text) => text.includes('String("a")'))
  expect(map.findEntry(line, lines[line].indexOf('String'))).toMatchObject({
    originalSource: 'src/name.ts',
    originalLine: 3,
    originalColumn: 2,
  })
  expect((await bundle('./src/app.ts', PROJECT)).code).toBe(code)
})

test.each([
  ['is not exported', './a.ts', 'class App extends BaseComposite { compose() { return 1 } }'],
  ['is a named export', './a.ts', 'export class App extends BaseComposite { compose() { return 1 } }'],
  [
    'has a base class and an error beside it',
    './a.ts',
    'class E extends Error {}\nclass B extends BaseComposite {}\nclass App extends B { compose() { return 1 } }',
  ],
  [
    'is named by the step',
    './a.ts#Two',
    'export class One extends BaseComposite {}\nexport class Two extends BaseComposite { compose() { return 1 } }',
  ],
  [
    'is inline and imports a file',
    "import { one } from './a.ts'\nclass App extends BaseComposite { compose() { return one } }",
    'export const one = 1',
  ],
])('the class is found when it %s', async (_, composite, source) => {
  expect(await compose((await bundle(composite, { 'a.ts': source })).code)).toBe(1)
})

test.each([
  'export default class extends BaseComposite { compose() {} } // as written',
  "import { x } from 'on-the-module-path'\nimport 'node:crypto'",
  'platform/network#Network',
])('a step that needs nothing from the project is left alone: %s', async (composite) => {
  expect(await bundle(composite, PACKAGE)).toEqual({ code: composite, files: ['composition.json'] })
})

test('what the function provides stays an import', async () => {
  const source = `import { BaseComposite } from '@crossweave/composite'
import { tags } from 'platform/tags'
export default class extends BaseComposite { compose() { return tags } }`
  const { code } = await bundle('./a.ts', { 'a.ts': source }, { 'crossweave.fn.crossplane.io/external': 'x, platform' })
  expect(code.match(/from ".*"/g)).toEqual(['from "@crossweave/composite"', 'from "platform/tags"'])
})

test.each([
  ['./gone.ts', '', /composition\.json:\d+:\d+: no such script: .*gone\.ts$/, 'gone.ts'],
  ['./a.ts', "const é = 'é' +* 1", /a\.ts:1:16: Unexpected "\*"$/, 'a.ts'],
  [
    './a.ts',
    "import x from 'nowhere'\nexport default x",
    /a\.ts:1:15: Could not resolve "nowhere": install it/,
    'a.ts',
  ],
  ['./a.ts#Gone', 'export class App {}', /composition\.json:\d+:\d+: No matching export .* "Gone"/, 'a.ts'],
  ['./a.ts', 'class A extends BaseComposite {}\nclass B extends BaseComposite {}', /cannot tell which class/, 'a.ts'],
])('a failure names its place and the file to watch: %s %s', async (composite, source, message, file) => {
  await expect(bundle(composite, { 'a.ts': source })).rejects.toMatchObject({
    message: expect.stringMatching(message),
    files: expect.arrayContaining([expect.stringMatching(`${file}$`)]),
  })
})

test('a bundle that kubectl or the cluster would refuse for its size says so', async () => {
  const sized = (kib) => {
    const source = `export default class extends BaseComposite { text = '${'x'.repeat(kib * 1024)}' }`
    const folder = folderWith({ 'a.ts': source, 'c.json': composition('./a.ts') })
    return bundleFiles([join(folder, 'c.json')])
  }
  expect((await sized(200)).warnings).toEqual([])
  expect((await sized(300)).warnings).toEqual([expect.stringContaining('--server-side')])
  await expect(sized(1600)).rejects.toThrow('at most 1536 KiB')
})
