import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { responseTo } from '@crossweave/proto'
import { serve } from '@crossweave/runner'
import { expect, onTestFinished, test, vi } from 'vitest'
import { bin, crossweave, documents, folderWith, yaml } from './support/cli.ts'
import { CHAIN, composition, developmentFunction, script, status, usages, xr, xrd } from './support/manifests.ts'

const keysOf = (text) =>
  documents(text).flatMap(({ metadata }) => metadata?.annotations?.['crossplane.io/composition-resource-name'] ?? [])
const render = (files, flags = '', options = {}) =>
  crossweave(`render xr.yaml composition.yaml ${flags}`.trim(), {
    cwd: folderWith({ 'xr.yaml': xr(), ...files }),
    ...options,
  })

test('the output shows what is held, and can be given back as observed state', async () => {
  const files = { 'composition.yaml': composition(script(CHAIN), usages), 'xrd.yaml': xrd({ cidr: { default: 'no' } }) }
  const first = await render(files, '--xrd xrd.yaml --render-unknowns -r -c')
  const [, network, db, subnet] = documents(first.stdout)
  expect(first.stdout).toContain('cidr: "no"')
  expect(subnet.spec.forProvider.networkId).toBe('<unknown: network status.atProvider.id>')
  expect(db.metadata.annotations['crossweave.fn.crossplane.io/held']).toBe('true')

  const observed = documents(first.stdout).with(1, { ...network, status: { atProvider: { id: 'net-1' } } })
  const second = await render({ ...files, 'observed.yaml': observed }, '-o observed.yaml')
  expect(keysOf(second.stdout)).toEqual(['network', 'subnet'])
  expect(documents(second.stdout)[2].spec.forProvider.networkId).toBe('net-1')
})

test('the context is seeded from files and values, values first, and logs stay off stdout', async () => {
  const body = `console.log('printed'); this.logger.info('logged'); add('a', 'Thing', { ...this.context.one, two: this.context.two })`
  const { stdout, stderr } = await render(
    { 'composition.yaml': composition(script(body)), 'one.yaml': 'size: 1', 'two.json': '"file"' },
    '--context-files one=one.yaml --context-files two=two.json --context-values two=[1,2]',
  )
  expect(documents(stdout)[1].spec.forProvider).toEqual({ size: 1, two: [1, 2] })
  expect(stderr).toMatch(/printed[\s\S]*logged/)
})

test("a legacy XR's connection details are printed only when asked for", async () => {
  const files = {
    'xr.yaml': xr({}, { name: 'shop' }),
    'xrd.yaml': xrd({}, { scope: 'LegacyCluster' }),
    'composition.yaml': composition(script(`this.connection.password = 'hunter2'`)),
  }
  const [plain, asked] = await Promise.all(
    ['', '--include-connection-xr'].map((flag) => render(files, `--xrd xrd.yaml ${flag}`)),
  )
  expect(plain.stdout).not.toContain('hunter2')
  expect(documents(asked.stdout)[1]).toMatchObject({ kind: 'Connection', values: { password: 'hunter2' } })
})

test('S12: a matcher written for a name, and not a key, is pointed out', async () => {
  const files = (pattern) => ({ 'composition.yaml': composition(script(`add('user-a', 'User')`), status(pattern)) })
  const [mistaken, right] = await Promise.all([render(files('shop-.*')), render(files('user-.*'))])
  expect(mistaken).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^hint: composition\.yaml:\d+:\d+: .*user-a/),
  })
  expect([right.stderr, right.stdout]).toEqual(['', mistaken.stdout])
})

test("a script's error is given once, at its line in the Composition, with nothing on stdout", async () => {
  const text = yaml(composition(script(`    throw new Error('no such size')`)))
  const line = text.split('\n').findIndex((each) => each.includes('no such size')) + 1
  const { code, stdout, stderr } = await render({ 'composition.yaml': text })
  expect([code, stdout]).toEqual([1, ''])
  expect(stderr).toMatch(new RegExp(`^error: composition.yaml:${line}:\\d+: .*no such size`))
  expect(stderr).not.toMatch(/log:|node_modules|dist\//)
})

test('a script that never returns is stopped', async () => {
  const { code, stderr } = await render(
    { 'composition.yaml': composition(script('for (;;);')) },
    '--script-timeout 0.3',
  )
  expect([code, stderr]).toEqual([1, expect.stringContaining('time limit of 0.3 s')])
})

test("our functions are recognised under any name, and another's is called at its address", async () => {
  const handler = (request) =>
    request.input ? new Promise(() => {}) : { ...responseTo(request), context: { remote: 1 } }
  const server = await serve(handler, { insecure: true, address: '127.0.0.1:0', metricsAddress: '' })
  onTestFinished(() => server.close())
  const remote = { step: 'remote', functionRef: { name: 'other' } }
  const guard = { ...developmentFunction('guard', 'unused'), spec: { package: 'example.org/crossweave-usages:v1' } }
  const steps = [
    { ...script(`add('a', 'Thing')`), functionRef: { name: 'mine' } },
    { step: 'b', functionRef: { name: 'guard' } },
  ]
  const functions = { 'functions.yaml': [guard, developmentFunction('other', `127.0.0.1:${server.port}`)] }

  const [called, undeclared, slow] = await Promise.all([
    render({ ...functions, 'composition.yaml': composition(...steps, remote) }, 'functions.yaml -c'),
    render({ 'composition.yaml': composition(remote) }),
    render(
      { ...functions, 'composition.yaml': composition({ ...remote, input: {} }) },
      'functions.yaml --timeout 200ms',
    ),
  ])
  expect([keysOf(called.stdout), documents(called.stdout).at(-1).fields]).toEqual([['a'], { remote: 1 }])
  expect(undeclared.stderr).toMatch(/composition.yaml:\d+:\d+: "other" is not a Crossweave function/)
  expect(slow.stderr).toBe('error: step "remote" did not answer within 0.2 s (--timeout)\n')
})

test('an Operation is rendered with no XR', async () => {
  const pipeline = [script(`add('a', 'Thing').metadata.name = 'made'; this.output.done = true`)]
  const operation = {
    apiVersion: 'ops.crossplane.io/v1alpha1',
    kind: 'Operation',
    metadata: { name: 'op' },
    spec: { pipeline },
  }
  const { stdout } = await crossweave('render -', { input: yaml(operation) })
  expect(documents(stdout)).toMatchObject([
    { status: { pipeline: [{ output: { done: true } }] } },
    { metadata: { name: 'made' } },
  ])
})

test.each([
  ['a missing file', {}, '--xrd nope.yaml', 'nope.yaml: no such file or folder'],
  ['bad YAML', { 'xr.yaml': 'a: 1\n\tb: 2' }, '', 'xr.yaml:2:1: this line is indented with a tab; YAML needs spaces'],
  ['swapped arguments', { 'composition.yaml': xr() }, '', 'composition.yaml:2:7: found no Composition, only App'],
  [
    'another kind of XR',
    { 'xr.yaml': { ...xr(), kind: 'Shop' } },
    '',
    'composition.yaml:8:11: this Composition is for the kind App, but the XR in xr.yaml has Shop; if that is a claim, give its XRD',
  ],
])('%s gets its file, line and cause, and no stack trace', async (_, files, flags, message) => {
  const result = await render({ 'composition.yaml': composition(usages), ...files }, flags)
  expect(result).toEqual({ code: 1, stdout: '', stderr: `error: ${message}\n` })
})

test('--watch follows the files of an unbundled project, through a mistake and back', async () => {
  const step = script('')
  const source = (key) => script(`this.resources[name('${key}')]('v1', 'ConfigMap')`).input.composite
  const cwd = folderWith({
    'xr.yaml': xr(),
    'composition.yaml': composition({ ...step, input: { ...step.input, composite: './app.ts' } }),
    'app.ts': `import { name } from './name.ts'\n${source('a')}`,
    'name.ts': 'export const name = (key: string) => `${key}-first`',
  })
  const child = spawn(process.execPath, [bin, 'render', 'xr.yaml', 'composition.yaml', '--watch'], { cwd })
  onTestFinished(async () => void (child.kill() && (await once(child, 'close'))))
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
  const shows = async (text) => {
    await vi.waitFor(() => expect(output).toContain('Watching for changes'), { timeout: 60_000 })
    await vi.waitFor(() => expect(output).toContain(text))
    output = ''
  }

  await shows('a-first')
  writeFileSync(join(cwd, 'name.ts'), 'export const name = (')
  await shows('name.ts:1')
  writeFileSync(join(cwd, 'name.ts'), 'export const name = (key: string) => `${key}-second`')
  await shows('a-second')
})

test("an XR with no spec gets its XRD's defaults", async () => {
  const { spec, ...bare } = xr()
  const files = {
    'composition.yaml': composition(script(CHAIN)),
    'xrd.yaml': xrd({ cidr: { default: '10.1.0.0/16' } }),
  }
  const { stdout } = await render({ ...files, 'xr.yaml': bare }, '--xrd xrd.yaml')
  expect(documents(stdout)[1].spec.forProvider.cidr).toBe('10.1.0.0/16')
})

test('flags may be spelt as for crossplane render', async () => {
  const files = { 'composition.yaml': composition(script(CHAIN)) }
  const flags = '--verbose --config none.yaml --include-context=true --include-function-results=false'
  const kinds = documents((await render(files, flags)).stdout).map(({ kind }) => kind)
  expect(kinds.slice(1)).toEqual(['Network', 'Context'])
})

test('one flag may hold several annotations', async () => {
  const step = { step: 'other', functionRef: { name: 'other' } }
  const server = await serve((request) => responseTo(request), {
    insecure: true,
    address: '127.0.0.1:0',
    metricsAddress: '',
  })
  onTestFinished(() => server.close())
  const runtime = 'render.crossplane.io/runtime'
  const flags = `-a ${runtime}=Development,${runtime}-development-target=127.0.0.1:${server.port}`
  const { stdout } = await render({ 'composition.yaml': composition(step) }, flags)
  expect(documents(stdout)).toHaveLength(1)
})

test.each([
  'op.yaml functions.yaml -r -o',
  'op.yaml functions.yaml -o -r',
  'op.yaml -o functions.yaml -r',
  '-o op.yaml functions.yaml -r',
  'op.yaml functions.yaml -or',
  '-ro op.yaml functions.yaml',
])('for an Operation -o takes no path: render %s', async (line) => {
  const pipeline = [{ ...script(`this.results.warning('Seen', 'ran')`), functionRef: { name: 'mine' } }]
  const cwd = folderWith({
    'op.yaml': {
      apiVersion: 'ops.crossplane.io/v1alpha1',
      kind: 'Operation',
      metadata: { name: 'op' },
      spec: { pipeline },
    },
    'functions.yaml': {
      ...developmentFunction('mine', 'unused'),
      spec: { package: 'example.org/crossweave-script:v1' },
    },
  })
  const { stdout } = await crossweave(`render ${line}`, { cwd })
  expect(documents(stdout)).toMatchObject([{ spec: { pipeline } }, { kind: 'Result' }])
})

test('-o may come before a lone Operation, and for an XR it needs its path', async () => {
  const lone = await crossweave('render -o examples/operation/operation.yaml -e examples/operation/required.yaml')
  expect(documents(lone.stdout)[0].spec.pipeline).toHaveLength(1)
  const { stderr } = await render({ 'composition.yaml': composition(script('')) }, '-o')
  expect(stderr).toBe('error: for an XR, -o needs the path of the observed resources\n')
  expect((await crossweave('render -o')).stderr).toContain("missing required argument 'xr'")
})
