import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { crossweave, documents, folderWith, yaml } from './support/cli.ts'
import { composition, script, xr } from './support/manifests.ts'
import { APP, APP_SCRIPT, named, repositoryWith, titles } from './support/repository.ts'
import { XRD } from './support/schemas.ts'

const WHOLE = ['Composition app', 'CompositeResourceDefinition apps.example.org']
const other = named('other', composition(script('')))

test('bundle takes the XRDs and Compositions of a repository, and says what else it saw', async () => {
  const { stdout, stderr } = await crossweave('bundle .', { cwd: repositoryWith() })
  expect(titles(documents(stdout))).toEqual(WHOLE)
  expect(documents(stdout)[0].spec.pipeline[0].input.composite).toContain('this.status.id = this.spec.region')
  expect(stderr).toMatch(
    /^note: left out objects of other kinds: .*Namespace \(definitions\/app.yaml\), App \(exam.*\n$/,
  )
})

test('check finds the XRD and the example of a Composition anywhere in the folder', async () => {
  const cwd = repositoryWith({
    'compositions/a/b/c/d/e/app.ts': APP_SCRIPT.replace('region', 'regoin'),
    'examples/app/xr.yaml': xr({ region: 1 }),
  })
  const { findings, checked, notes } = JSON.parse((await crossweave('check . --json', { cwd })).stdout)
  expect([checked, notes]).toEqual([1, []])
  expect(findings.map(({ file, message }) => [file, message])).toEqual([
    ['compositions/a/b/c/d/e/app.ts', 'App has no field spec.regoin. Did you mean region?'],
    ['examples/app/xr.yaml', 'spec.region must be a string, not a number'],
  ])
})

test.each([
  ['chart/templates/other.yaml', yaml(other).replace('other', '{{ .Release.Name }}'), 'a Helm template'],
  ['patch.yaml', { ...APP, spec: { mode: 'Pipeline' } }, 'a Kustomize patch'],
  ['examples/other.yaml', other, 'in a folder of examples or tests'],
  ['tests/other.yaml', other, 'in a folder of examples or tests'],
  ['apis/dist/other.yaml', other, 'in a dist folder'],
])('the Composition in %s is left out, with a warning', async (file, content, reason) => {
  const { stdout, stderr } = await crossweave('bundle .', { cwd: repositoryWith({ [file]: content }) })
  expect(titles(documents(stdout))).toEqual(WHOLE)
  expect(stderr).toMatch(new RegExp(`warning: left out ${file} \\(Composition.*\\), as it is ${reason}\n`))
})

test.each([
  ['broken YAML', `${yaml(other)}<<<<<<< HEAD\n`, /x\.yaml:\d+:\d+: /],
  ['UTF-16', Buffer.from(`\uFEFF${yaml(other)}`, 'utf16le'), /x\.yaml.*not UTF-8/],
  ['a misspelt kind', { ...other, kind: 'Compositon' }, /x\.yaml:2:7: .*Did you mean Composition\?/],
  ['a misspelt group', { ...other, apiVersion: 'apiextension.crossplane.io/v1' }, /x\.yaml:1:13: .*the apiVersion/],
])('a Composition with %s is an error, unless it is ignored', async (_, content, message) => {
  const cwd = repositoryWith({ 'apis/x.yaml': content })
  expect(await crossweave('bundle .', { cwd })).toMatchObject({ code: 1, stderr: expect.stringMatching(message) })
  expect(await crossweave('check .', { cwd })).toMatchObject({ code: 1, stdout: expect.stringMatching(message) })
  expect(titles(documents((await crossweave('bundle . --ignore apis/', { cwd })).stdout))).toEqual(WHOLE)
})

test('a copy is taken once, but two Compositions of one name are refused', async () => {
  const copied = await crossweave('bundle .', { cwd: repositoryWith({ 'vendor/xrd.yaml': XRD }) })
  expect(titles(documents(copied.stdout))).toEqual(WHOLE)
  const { stderr } = await crossweave('bundle .', {
    cwd: repositoryWith({ 'v2/app.yaml': APP, 'v2/app.ts': APP_SCRIPT }),
  })
  expect(stderr).toContain('error: v2/app.yaml:1:1: Composition app is also in compositions/a/b/c/d/e/app.yml:1:1')
})

test('a bundle gives way to its sources, is taken where there are none, and replaces no other file', async () => {
  const cwd = repositoryWith()
  await crossweave('bundle . --out build/all.yaml', { cwd })
  const first = readFileSync(join(cwd, 'build/all.yaml'), 'utf8')
  expect(await crossweave('bundle . --out build/all.yaml', { cwd })).toMatchObject({ code: 0 })
  expect((await crossweave('bundle .', { cwd })).stdout).toBe(first)
  expect((await crossweave('bundle . --out list.yaml', { cwd })).stderr).toContain('list.yaml is one of the inputs')

  const vendored = await crossweave('bundle .', { cwd: folderWith({ 'all.yaml': first, 'other.yaml': other }) })
  expect(titles(documents(vendored.stdout))).toEqual(['Composition other', ...WHOLE])
})

test('a link to a folder elsewhere is followed', async () => {
  const cwd = repositoryWith()
  symlinkSync(folderWith({ 'other.yaml': other }), join(cwd, 'shared'))
  expect(titles(documents((await crossweave('bundle .', { cwd })).stdout))).toEqual([...WHOLE, 'Composition other'])
})

test('a folder with nothing to take says what was passed over', async () => {
  const { stderr } = await crossweave('bundle .', { cwd: folderWith({ 'examples/other.yaml': other }) })
  expect(stderr).toMatch(/^error: \.: found no Composition or Operation in this folder; left out examples\/other.yaml/)
})

test('XRDs and Compositions may be in two folders that are named apart', async () => {
  const cwd = repositoryWith()
  const { stdout } = await crossweave('bundle compositions definitions', { cwd })
  expect(titles(documents(stdout))).toEqual(WHOLE)
  expect((await crossweave('check definitions compositions', { cwd })).stdout).toBe('No problems in 1 pipeline.\n')
})

test('an --ignore that names nothing is an error, as what was meant would be shipped', async () => {
  const { stdout, stderr } = await crossweave('bundle . --ignore typo', { cwd: repositoryWith() })
  expect([stdout, stderr]).toEqual(['', expect.stringContaining('error: --ignore typo names no file or folder')])
})
