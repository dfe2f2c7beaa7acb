import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { version } from '../src/version.ts'
import { crossweave, documents, folderWith, root, run, yaml } from './support/cli.ts'
import { composition, developmentFunction, script, status, usages, xr } from './support/manifests.ts'
import { APP_SCRIPT, named, repositoryWith, titles } from './support/repository.ts'
import { XRD } from './support/schemas.ts'

const REGISTRY = '--registry registry.example.com/acme'
const calling = (name) => ({ step: name, functionRef: { name } })
const callsOf = ({ spec }) => spec.pipeline.map(({ functionRef }) => functionRef.name)
const onFunction = (source, version = '>=v1.0.0') => {
  return { apiVersion: 'pkg.crossplane.io/v1', kind: 'Function', package: source, version }
}
const describing = (...dependsOn) => ({
  apiVersion: 'meta.pkg.crossplane.io/v1',
  kind: 'Configuration',
  metadata: { name: 'platform', annotations: { 'meta.crossplane.io/license': 'MIT' } },
  spec: { crossplane: { version: '>=v1.20.0' }, dependsOn },
})

/** Makes a package of a folder, and reads it with the system's tar. */
async function pack(folder, flags = REGISTRY) {
  const cwd = folderWith({})
  const result = await crossweave(`package . --out ${cwd}/out.xpkg ${flags}`.trim(), { cwd: folder })
  if (result.code !== 0) return { ...result, left: readdirSync(cwd) }
  await run('tar', ['xf', 'out.xpkg'], { cwd })
  const [{ Layers }] = JSON.parse(readFileSync(join(cwd, 'manifest.json'), 'utf8'))
  return { ...result, objects: documents((await run('tar', ['xzOf', Layers[0], 'package.yaml'], { cwd })).stdout) }
}

test('the network example gives its XRD, both Compositions and the three functions', async () => {
  const { objects, stderr } = await pack(join(root, 'examples/aws-network'))
  expect(titles(objects)).toEqual([
    'Configuration aws-network',
    'Composition aws-network-selectors',
    'Composition aws-network',
    'CompositeResourceDefinition networks.aws.platform.upbound.io',
  ])
  const names = ['crossweave-script', 'crossweave-usages', 'crossweave-status']
  expect(objects[0].spec.dependsOn).toEqual(
    names.map((name) => onFunction(`registry.example.com/acme/${name}`, expect.stringContaining(`>=v${version}, <`))),
  )
  expect(callsOf(objects[2])).toEqual(names.map((name) => `acme-${name}`))
  expect(stderr).toBe('note: left out objects of other kinds: Network (xr.yaml)\n')
})

test('a package of a repository depends on the functions that it uses, and renders anywhere', async () => {
  const { objects } = await pack(repositoryWith(), '--registry localhost:5000/my_team/a.b/')
  expect(objects.map(({ kind }) => kind)).toEqual(['Configuration', 'Composition', 'CompositeResourceDefinition'])
  expect(objects[0].spec.dependsOn).toHaveLength(2)
  expect(callsOf(objects[1])).toEqual(['myteam-a-b-crossweave-script', 'myteam-a-b-crossweave-usages'])
  const cwd = folderWith({ 'package.yaml': objects, 'xr.yaml': xr({ region: 'eu' }) })
  expect(documents((await crossweave('render xr.yaml package.yaml', { cwd })).stdout)[0].status.id).toBe('eu')
})

test('crossplane.yaml is kept, and each step gets the name of its dependency', async () => {
  const metadata = describing(
    { provider: 'xpkg.example.com/contrib/provider-aws', version: 'v2.1.0' },
    { function: 'xpkg.example.com/contrib/function-auto-ready', version: '>=v0.5.0' },
    onFunction('xpkg.example.com/contrib/function-kcl'),
    onFunction('xpkg.example.com/contrib/function-status-transformer'),
    onFunction('registry.example.com/acme/own'),
    onFunction('registry.example.com/acme/not-crossweave-status'),
    onFunction('registry.example.com/tools/crossweave-script', 'v1.2.3'),
  )
  const steps = [
    script(''),
    { ...script('', 'own'), functionRef: { name: 'acme-own' } },
    calling('function-auto-ready'),
    calling('not-crossweave-status'),
    calling('kcl'),
    { ...status('a'), functionRef: { name: 'function-status-transformer' } },
    calling('elsewhere-crossweave-usages'),
  ]
  const declared = {
    ...developmentFunction('kcl', ''),
    spec: { package: 'xpkg.example.com/contrib/function-kcl:v1.0.0' },
  }
  const files = {
    'crossplane.yaml': metadata,
    'app.yaml': composition(...steps),
    'xrd.yaml': XRD,
    'examples/x.yaml': xr(),
    'fn.yaml': declared,
  }
  const { objects, stderr } = await pack(folderWith(files), '')
  const added = onFunction('registry.example.com/tools/crossweave-usages', 'v1.2.3')
  expect(objects[0]).toEqual(describing(...metadata.spec.dependsOn, added))
  expect(callsOf(objects[1])).toEqual([
    'tools-crossweave-script',
    'acme-own',
    'contrib-function-auto-ready',
    'acme-not-crossweave-status',
    'contrib-function-kcl',
    'contrib-function-status-transformer',
    'tools-crossweave-usages',
  ])
  expect(stderr).not.toContain('warning')
})

test('a step that no dependency serves keeps its name, with a warning, whatever its input', async () => {
  const steps = [calling('function-kcl'), { ...script(''), functionRef: { name: 'own' } }]
  const { objects, stderr } = await pack(folderWith({ 'app.yaml': composition(...steps) }))
  expect([objects[0].spec.dependsOn, callsOf(objects[1])]).toEqual([[], ['function-kcl', 'own']])
  expect(stderr.match(/^warning: app.yaml:\d+:\d+: no dependency installs [\w-]+/gm)).toHaveLength(2)
})

test('names can be kept, and a listed function outweighs --registry with a warning', async () => {
  const metadata = describing(onFunction('registry.example.com/tools/crossweave-usages'))
  const folder = folderWith({ 'crossplane.yaml': metadata, 'app.yaml': composition(script(''), usages) })
  const { objects, stderr } = await pack(folder)
  expect(callsOf(objects[1])).toEqual(['acme-crossweave-script', 'tools-crossweave-usages'])
  expect(stderr).toContain('--registry does not apply to registry.example.com/tools/crossweave-usages')
  const kept = await pack(folder, `${REGISTRY} --keep-function-names`)
  expect([kept.objects[0], callsOf(kept.objects[1])]).toEqual([objects[0], ['crossweave-script', 'crossweave-usages']])
})

test('Operations, activation policies and Compositions for Crossplane v1 go in', async () => {
  const spec = { schedule: '0 0 * * *', operationTemplate: { spec: { pipeline: [script('')] } } }
  const { mode, pipeline, ...typeOnly } = composition(usages).spec
  const files = [
    named('nightly', { apiVersion: 'ops.crossplane.io/v1alpha1', kind: 'CronOperation', spec }),
    named('aws', { apiVersion: 'apiextensions.crossplane.io/v1alpha1', kind: 'ManagedResourceActivationPolicy' }),
    named('patches', { ...composition(), spec: { ...typeOnly, resources: [{ base: {} }] } }),
    { ...composition(), spec: { ...typeOnly, pipeline } },
  ]
  const { objects } = await pack(folderWith({ 'all.yaml': files }))
  expect(callsOf(objects[1].spec.operationTemplate)).toEqual(['acme-crossweave-script'])
  expect(objects.slice(2, 4)).toEqual(files.slice(1, 3))
  expect(objects[4].spec.mode).toBe(mode)
})

const app = composition(script(''), status('a'))
const withMetadata = (metadata) => ({ 'app.yaml': app, 'crossplane.yaml': metadata })

test.each([
  ['an empty folder', { 'xr.yaml': xr() }, REGISTRY, 'found no XRD, Composition or Operation in this folder'],
  ['no registry', { 'app.yaml': app }, '', 'app.yaml:13:13: say where crossweave-script was pushed'],
  ['a registry with no host', { 'app.yaml': app }, '--registry acme', "does not start with a registry's host"],
  ['names cut to the same', { 'app.yaml': app }, `--registry a.io/${'a'.repeat(50)}`, 'would install both'],
  ['a misspelt dependsOn', withMetadata({ ...describing(), spec: { dependOn: [] } }), REGISTRY, 'mean dependsOn?'],
  ['a dependency with a tag', withMetadata(describing(onFunction('a.io/b:v1'))), REGISTRY, 'no tag or digest'],
  ['a version that is a number', withMetadata(describing(onFunction('a.io/b', 1.2))), REGISTRY, 'needs a version'],
  ['a dependency with no kind', withMetadata(describing({ package: 'a.io/b' })), REGISTRY, 'needs an apiVersion'],
  ['an empty crossplane.yaml', withMetadata(''), REGISTRY, "crossplane.yaml: expected a package's metadata"],
  ['two packages', { ...withMetadata(describing()), 'b/crossplane.yaml': describing() }, REGISTRY, 'a second package'],
  [
    'a name that no cluster takes',
    { 'app.yaml': named('My_App', app) },
    REGISTRY,
    'app.yaml:4:9: this Composition needs a name',
  ],
  ['a misnamed XRD', { 'xrd.yaml': named('app', XRD) }, REGISTRY, 'its plural and its group: apps.example.org'],
  ['a step with no function', { 'app.yaml': composition({ step: 'a' }) }, REGISTRY, 'functionRef'],
  [
    'a label that is a number',
    { 'app.yaml': { ...app, metadata: { name: 'a', labels: { v: 1 } } } },
    REGISTRY,
    'labels.v',
  ],
  [
    'a script that is missing',
    { 'app.yaml': composition({ ...script(''), input: { ...script('').input, composite: './a.ts' } }) },
    REGISTRY,
    'no such script',
  ],
])('%s is refused, and nothing is written', async (_, files, flags, message) => {
  expect(await pack(folderWith(files), flags)).toMatchObject({
    code: 1,
    left: [],
    stderr: expect.stringContaining(message),
  })
})

test('a wrong folder or output loses no file', async () => {
  const cwd = folderWith({ 'app.yaml': app })
  writeFileSync(join(cwd, 'old.xpkg'), 'earlier')
  const failure = async (line) => (await crossweave(`package ${line} ${REGISTRY}`, { cwd })).stderr
  expect(await failure('apis --out old.xpkg')).toBe('error: apis: no such folder\n')
  expect(await failure('app.yaml --out new.xpkg')).toBe('error: app.yaml: this is a file, and a folder is needed\n')
  expect(await failure('. --out app.yaml')).toContain('app.yaml is one of the inputs')
  expect(await failure('.')).toContain('give --out, --push or both')
  expect([readFileSync(join(cwd, 'old.xpkg'), 'utf8'), existsSync(join(cwd, 'new.xpkg'))]).toEqual(['earlier', false])
})

test('an XRD that has gone missing is told of, and a link that may have led to one is an error', async () => {
  const { stderr } = await pack(repositoryWith({ 'definitions/app.yaml': '' }))
  expect(stderr).toMatch(/warning: the package has Composition \S+, but not the XRD of App\./)

  const folder = repositoryWith()
  symlinkSync('../gone', join(folder, 'databases'))
  expect(await pack(folder)).toMatchObject({
    code: 1,
    left: [],
    stderr: expect.stringContaining('link to ../gone leads nowhere'),
  })
  expect((await pack(folder, `${REGISTRY} --ignore databases`)).code).toBe(0)
  // Types delete nothing.
  expect((await crossweave('types .', { cwd: folder })).code).toBe(0)
})

test("a subfolder's crossplane.yaml describes the whole folder only if it has no objects of its own", async () => {
  const apart = await pack(repositoryWith({ 'package/crossplane.yaml': describing() }))
  expect(titles(apart.objects)[0]).toBe('Configuration platform')
  const among = await pack(repositoryWith({ 'definitions/crossplane.yaml': describing() }))
  expect(among).toMatchObject({ code: 1, stderr: expect.stringContaining('describes the package of its own folder') })
})

const scriptWith = (changes) => composition({ ...script(''), input: { ...script('').input, ...changes } })
const xrdWith = (field) => yaml(XRD).replace(/^( +)type: integer$/m, `$1type: integer\n$1${field}: 9223372036854775807`)

test.each([
  [{ 'a.yaml': scriptWith({ composite: 'a.ts' }) }, 0, 'To bundle the file, write ./a.ts'],
  [{ 'a.yaml': scriptWith({ composite: './a.ts', kind: 'composite' }) }, 1, 'only from an input with apiVersion'],
  [{ 'a.ts': `import fs from 'fs'\nfs.readFileSync('a.json')\n${APP_SCRIPT}` }, 0, "none of this folder's files"],
  [{ 'xrd.yaml': xrdWith('default') }, 1, 'would lose its last digits'],
  [{ 'xrd.yaml': xrdWith('maximum') }, 0, /^$/],
])('what would not work in a cluster as it does here is told of: %#', async (files, code, message) => {
  const folder = folderWith({
    'xrd.yaml': XRD,
    'a.yaml': scriptWith({ composite: './a.ts' }),
    'a.ts': APP_SCRIPT,
    ...files,
  })
  for (const result of [await pack(folder), await crossweave('bundle .', { cwd: folder })]) {
    expect(result.stderr).toMatch(message)
    expect(result.code).toBe(code)
  }
})

test("check names a slip in one of our functions' names, and the steps that it did not run", async () => {
  const pipeline = composition(script(''), calling('acme-crossweave-usage'), calling('function-kcl'))
  const { stdout } = await crossweave('check a.yaml --json', { cwd: folderWith({ 'a.yaml': pipeline }) })
  const { findings, notes } = JSON.parse(stdout)
  expect(findings).toMatchObject([{ severity: 'warning', suggestion: 'acme-crossweave-usages' }])
  expect(notes).toContain('step function-kcl of a.yaml was not run, as it calls function-kcl; pass --function')
})
