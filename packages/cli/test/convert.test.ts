import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { crossweave, documents, folderWith, root, run } from './support/cli.ts'

const fixture = (name: string) => readFileSync(join(import.meta.dirname, 'fixtures/convert', name), 'utf8')
const FILES = Object.fromEntries(['composition.yaml', 'xrd.yaml', 'xr.yaml'].map((name) => [name, fixture(name)]))
const TYPE = { apiVersion: 'example.org/v1', kind: 'XDatabase' }
const PART = { apiVersion: 'example.org/v1', kind: 'Part', spec: { forProvider: {} } }
const REGION = { fromFieldPath: 'spec.region', toFieldPath: 'spec.forProvider.region' }

const compositionOf = (spec: object, name = 'database') => ({
  apiVersion: 'apiextensions.crossplane.io/v1',
  kind: 'Composition',
  metadata: { name },
  spec: { compositeTypeRef: TYPE, ...spec },
})
const step = (name: string, functionName: string, input?: object) => ({
  step: name,
  functionRef: { name: functionName },
  input,
})
const patching = (...resources: object[]) =>
  step('patch', 'function-patch-and-transform', {
    apiVersion: 'pt.fn.crossplane.io/v1beta1',
    kind: 'Resources',
    resources,
  })

async function convert(files: object, args = 'composition.yaml --no-compare') {
  const cwd = folderWith({ ...FILES, ...files })
  const result = await crossweave(`convert ${args} --out out`, { cwd })
  const out = join(cwd, 'out')
  return { ...result, cwd, out, read: (name: string) => readFileSync(join(out, name), 'utf8') }
}

test('it writes a project that agrees with the original, and that passes its checks and its test', async () => {
  const { code, stdout, out, read } = await convert({}, 'composition.yaml --runs 8')
  expect(stdout).toContain('No difference found.')
  expect(stdout).toContain('db-instance uses vpc')
  expect(stdout).toContain('crossweave bundle out/composition.yaml | kubectl apply -f -')
  expect(stdout).toContain('kubectl apply -f out/rollback/composition.yaml')
  expect(code).toBe(0)
  expect(read('rollback/composition.yaml')).toBe(FILES['composition.yaml'])
  await expect(read('database.ts')).toMatchFileSnapshot('fixtures/convert/database.ts.txt')

  mkdirSync(join(out, 'node_modules/@crossweave'), { recursive: true })
  for (const name of ['authoring', 'cli', 'composite'])
    symlinkSync(join(root, 'packages', name), join(out, 'node_modules/@crossweave', name))
  symlinkSync(join(root, 'packages/authoring/node_modules/@types'), join(out, 'node_modules/@types'))
  const node = (...args: string[]) => run(process.execPath, args, { cwd: out })
  expect(await crossweave('check . --strict', { cwd: out })).toMatchObject({ code: 0 })
  expect(await node(join(root, 'packages/authoring/node_modules/typescript/bin/tsc'))).toMatchObject({
    code: 0,
    stdout: '',
  })
  expect(await node('--test', '--test-reporter=tap')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('# pass 2'),
  })

  const biome = [join(root, 'node_modules/@biomejs/biome/bin/biome'), 'format', '--stdin-file-path=database.ts']
  expect((await run(process.execPath, biome, { input: read('database.ts') })).stdout).toBe(read('database.ts'))
})

test('with no example, it compares on XRs that it makes from the XRD', async () => {
  const { code, stdout, stderr } = await convert({ 'xr.yaml': '' }, 'composition.yaml --runs 2')
  expect(code, stderr).toBe(0)
  expect(stdout).toContain('No difference found.')
})

test('a difference exits 2, keeps the files, and gives no commands for the switch', async () => {
  const format = { type: 'string', string: { fmt: 'account-%s' } }
  const patches = [
    {
      type: 'FromEnvironmentFieldPath',
      fromFieldPath: 'account',
      toFieldPath: 'spec.forProvider.name',
      transforms: [format],
    },
  ]
  const composition = compositionOf({
    environment: { defaultData: { account: 123 } },
    resources: [{ name: 'a', base: PART, patches }],
  })
  const { code, stdout, out } = await convert({ 'composition.yaml': composition }, 'composition.yaml --runs 1')
  expect(stdout).toContain('account-%!s(int64=123)')
  expect(stdout).not.toContain('kubectl')
  expect({ code, isKept: existsSync(join(out, 'database.ts')) }).toEqual({ code: 2, isKept: true })
})

test('a list that is merged with the live one settles, also when it is empty', async () => {
  const patches = [
    {
      fromFieldPath: 'spec.zones',
      toFieldPath: 'spec.forProvider.zones',
      policy: { mergeOptions: { appendSlice: true } },
    },
  ]
  const xr = { ...TYPE, metadata: { name: 'shop' }, spec: { region: 'eu', size: 'small', zones: [] } }
  const files = {
    'composition.yaml': compositionOf({ resources: [{ name: 'a', base: PART, patches }] }),
    'xr.yaml': xr,
  }
  expect(await convert(files, 'composition.yaml --runs 1')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('No difference found.'),
  })
})

test('a null in a base, and a relay from a resource that neither composes, are no differences', async () => {
  const owner = {
    fromFieldPath: 'spec.owner',
    toFieldPath: 'spec.forProvider.owner',
    policy: { fromFieldPath: 'Required' },
  }
  const report = { type: 'ToCompositeFieldPath', fromFieldPath: 'status.atProvider.id', toFieldPath: 'status.vpcId' }
  const resources = [
    { name: 'a', base: { ...PART, spec: { forProvider: { tier: null } } }, patches: [owner, report] },
    { name: 'b', base: PART, patches: [{ fromFieldPath: 'status.vpcId', toFieldPath: 'spec.forProvider.vpcId' }] },
    { name: 'c', base: PART },
  ]
  const { code, stdout } = await convert(
    { 'composition.yaml': compositionOf({ resources }) },
    'composition.yaml --runs 4',
  )
  expect(stdout).toContain('No difference found. Tried 4 XRs in 4 histories (seed 1).')
  expect(code).toBe(0)
})

test('a name that is edited or empty, for which Resources mode makes another object, is no difference', async () => {
  const resources = [
    { name: 'a', base: PART, patches: [{ fromFieldPath: 'spec.region', toFieldPath: 'metadata.name' }] },
  ]
  const [xrd] = documents(FILES['xrd.yaml'])
  xrd.spec.versions[0].schema.openAPIV3Schema.properties.spec = {
    type: 'object',
    required: ['region'],
    properties: { region: { type: 'string', enum: ['', 'a', 'b'] } },
  }
  const xr = { ...TYPE, metadata: { name: 'shop' }, spec: { region: 'a' } }
  const files = { 'composition.yaml': compositionOf({ resources }), 'xrd.yaml': xrd, 'xr.yaml': xr }
  const { code, stdout } = await convert(files, 'composition.yaml --runs 8')
  expect(stdout).toContain('Resources mode makes a second object when a name changes')
  expect(code).toBe(0)
})

test('unnamed resources get keys, and a Composition in Resources mode that gives them those', async () => {
  const resources = [{ base: PART, patches: [REGION] }, { base: PART }]
  const { stdout, read } = await convert({ 'composition.yaml': compositionOf({ resources }) })
  const named = resources.map((each, index) => ({ name: `resource-${index}`, ...each }))
  expect(documents(read('rollback/composition.yaml'))).toEqual([compositionOf({ resources: named })])
  expect(read('database.ts')).toContain("this.resource('resource-1'")
  expect(stdout).toMatch(/kubectl apply -f out\/rollback\/composition.yaml\n.*crossweave bundle/s)
})

describe('the pipeline', () => {
  const stepsIn = (text: string) => documents(text)[0].spec.pipeline
  const kcl = step('kcl', 'function-kcl', {
    apiVersion: 'krm.kcl.dev/v1alpha1',
    kind: 'KCLInput',
    spec: { source: '# hi\n\nitems = []\n' },
  })
  const ready = { step: 'ready', functionRef: { name: 'function-auto-ready' } }

  test('a step that cannot be converted stays in its place, and the verdict says that nothing was compared', async () => {
    const pipeline = [
      patching({ name: 'a', base: PART }),
      kcl,
      { ...patching({ name: 'b', base: PART }), step: 'more' },
      ready,
    ]
    const { code, stdout, read } = await convert(
      { 'composition.yaml': compositionOf({ pipeline }) },
      'composition.yaml',
    )
    const scripts = ['./patch.ts', './more.ts'].map((composite) => ({ input: expect.objectContaining({ composite }) }))
    expect(stepsIn(read('composition.yaml'))).toMatchObject([scripts[0], kcl, scripts[1], ready])
    expect(read('more.ts')).toContain('this.autoReady = false')
    expect(stdout).toContain('Not compared, as step "kcl" needs its function')
    expect(code).toBe(0)
  })

  test.each([
    ['goes where autoReady does the same', PART, ['patch']],
    [
      'stays for a kind that the two judge differently',
      { apiVersion: 'apps/v1', kind: 'Deployment' },
      ['patch', 'ready'],
    ],
  ])('function-auto-ready %s', async (_, base, names) => {
    const { read } = await convert({
      'composition.yaml': compositionOf({ pipeline: [patching({ name: 'a', base }), ready] }),
    })
    expect(stepsIn(read('composition.yaml')).map((each) => each.step)).toEqual(names)
  })

  test("Resources mode's EnvironmentConfigs become a step", async () => {
    const environment = { environmentConfigs: [{ type: 'Reference', ref: { name: 'shared' } }] }
    const patches = [{ type: 'FromEnvironmentFieldPath', fromFieldPath: 'zone', toFieldPath: 'spec.forProvider.zone' }]
    const shared = {
      apiVersion: 'apiextensions.crossplane.io/v1beta1',
      kind: 'EnvironmentConfig',
      metadata: { name: 'shared' },
      data: { zone: 'b' },
    }
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'token', namespace: 'a' },
      data: { token: 'aHVudGVyMg==' },
    }
    const files = {
      'composition.yaml': compositionOf({ environment, resources: [{ name: 'a', base: PART, patches }] }),
      'required.yaml': [shared, secret],
    }
    const { stdout, read } = await convert(files, 'composition.yaml --runs 1')
    expect(stdout).toContain('No difference found.')
    expect(stdout).toContain('crossweave-script function-environment-configs')
    expect(documents(read('required.yaml'))).toEqual([shared])
  })
})

test('a repository becomes one project, and what cannot be converted is an error with its line', async () => {
  const toSpec = { type: 'ToCompositeFieldPath', fromFieldPath: 'status.owner', toFieldPath: 'spec.owner' }
  const { code, stderr, out } = await convert(
    {
      'apis/bad.yaml': compositionOf({ resources: [{ name: 'a', base: PART, patches: [toSpec] }] }, 'bad'),
      'apis/kcl.yaml': compositionOf({ pipeline: [{ step: 'kcl', functionRef: { name: 'function-kcl' } }] }, 'kcl'),
      'apis/deep/types.yaml': compositionOf({ resources: [{ name: 'a', base: PART, patches: [REGION] }] }, 'types'),
    },
    '. --no-compare',
  )
  expect(stderr).toContain('error: apis/bad.yaml:17:7: this patch writes spec.owner of the XR')
  expect(stderr).toContain('apis/kcl.yaml:1:1: left out')
  expect(code).toBe(1)
  expect(readdirSync(join(out, 'rollback'))).toEqual(['database.yaml', 'types-2.yaml'])
  const bundled = await crossweave('bundle .', { cwd: out })
  expect(documents(bundled.stdout).map(({ spec }) => spec.mode ?? spec.group)).toEqual([
    'Pipeline',
    'example.org',
    'Pipeline',
  ])
})

test('Compositions that share a name get no commands, as the last one applied would win', async () => {
  const twin = compositionOf({ resources: [{ name: 'a', base: PART }] }, 'twin')
  const { stdout } = await convert({ 'dev/twin.yaml': twin, 'prod/twin.yaml': twin }, '. --no-compare')
  expect(stdout).toContain('twin: out/twin-2/composition.yaml, from prod/twin.yaml')
  expect(stdout.match(/crossweave bundle \S+/g)).toEqual(['crossweave bundle out/database/composition.yaml'])
})

test('it overwrites nothing, and writes through no link', async () => {
  const cwd = folderWith({ ...FILES, 'out/database.ts': 'mine' })
  symlinkSync(join(cwd, 'elsewhere'), join(cwd, 'out/xr.yaml'))
  writeFileSync(join(cwd, 'out/rollback'), '')
  const { code, stderr } = await crossweave('convert composition.yaml --out out', { cwd })
  expect(stderr).toContain('already has xr.yaml, database.ts, rollback/composition.yaml, so nothing was written')
  expect({ code, files: readdirSync(join(cwd, 'out')) }).toEqual({
    code: 1,
    files: ['database.ts', 'rollback', 'xr.yaml'],
  })
})

test('an example that breaks its XRD is passed over, unless it was named', async () => {
  const files = { 'xr.yaml': FILES['xr.yaml'].replace('small', 'huge') }
  const found = await convert(files)
  expect(found.stderr).toMatch(/xr.yaml:5:\d+: .*, so this example is not used/)
  expect(documents(found.read('xr.yaml'))[0].spec.size).toBe('small')
  expect(await convert(files, 'composition.yaml --xr xr.yaml')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('xr.yaml:5:'),
  })
})

test.each([
  ['package . --out x.xpkg', { 'xrd.yaml': FILES['xrd.yaml'].replace('io/v1', 'io/v2') }],
  [
    'render xr.yaml composition.yaml',
    { 'composition.yaml': compositionOf({ mode: 'Pipeline', resources: [{ base: PART }] }) },
  ],
])('%s names convert where it cannot take Resources mode', async (command, files) => {
  const { code, stderr } = await crossweave(command, { cwd: folderWith({ ...FILES, ...files }) })
  expect(stderr).toMatch(/^error: composition.yaml:\d+:\d+: [^\n]*crossweave convert[^\n]*\n$/)
  expect(code).toBe(1)
})

test("the README's script is what its patches become", async () => {
  const [, before, after] =
    /```yaml\n(resources:.*?)```\s*```ts\n(.*?)```/s.exec(readFileSync(join(root, 'README.md'), 'utf8')) ?? []
  const xrd = FILES['xrd.yaml'].replace('owner:', 'cidr:')
  const { read } = await convert({ 'composition.yaml': compositionOf(documents(before)[0]), 'xrd.yaml': xrd })
  expect(read('database.ts').replace(/^ {4}/gm, '')).toContain(after)
})
