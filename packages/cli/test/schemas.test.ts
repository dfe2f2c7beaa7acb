import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { crossweave, documents, folderWith, root, run } from './support/cli.ts'
import { composition, script, xr, xrd } from './support/manifests.ts'
import { CRDS, XRD } from './support/schemas.ts'

const sample = (name) => ({ cwd: join(import.meta.dirname, 'fixtures', name) })
const XC = 'xr.yaml composition.yaml'

async function check(options, flags = '') {
  const { stdout, code } = await crossweave(`check composition.yaml --json ${flags}`.trim(), options)
  const { findings, notes } = JSON.parse(stdout)
  return {
    code,
    notes,
    findings: findings.map(({ file, line, severity, message }) => `${file}:${line} ${severity}: ${message}`),
  }
}
const checkFiles = (files, flags) => check({ cwd: folderWith(files) }, flags)
const holding = (...parts) => parts.map((part) => expect.stringContaining(part))

describe('what Crossplane or an API server would refuse', () => {
  test('in built-in kinds is found with no CRD', async () => {
    const parts = ['data.port must be a string', 'data.password must be base64', 'metadata.labels.owner must be']
    expect(await check(sample('builtin-kinds-unchecked'))).toEqual({ code: 1, notes: [], findings: holding(...parts) })
    const { code, stderr } = await crossweave(`simulate ${XC}`, sample('builtin-kinds-unchecked'))
    expect([code, ...parts.map(() => stderr)]).toEqual([1, ...holding(...parts)])
  })

  test('for its scope is refused', async () => {
    const says = 'a namespaced XR cannot compose a cluster-scoped kind'
    expect(await check(sample('cluster-scoped-child'))).toMatchObject({
      code: 1,
      findings: holding(`(ClusterRole): ${says}`, `(Namespace): ${says}`),
    })
    const simulated = await crossweave(`simulate ${XC}`, sample('cluster-scoped-child'))
    expect(simulated).toMatchObject({ code: 1, stderr: expect.stringContaining(says) })
  })

  test('in an XR stops simulate, and is a warning of render', async () => {
    const stderr = expect.stringMatching(
      /xr.yaml:6:1: .*spec.region is required\n.*xr.yaml:7:9: .*must be one of small, large/,
    )
    const options = sample('render-invalid-xr')
    expect(await crossweave(`simulate ${XC} --xrd xrd.yaml`, options)).toMatchObject({ code: 1, stderr })
    const stdout = expect.stringContaining('size: huge')
    expect(await crossweave(`render ${XC} --xrd xrd.yaml`, options)).toEqual({ code: 0, stdout, stderr })
  })
})

describe('check', () => {
  test('reports a bad name, two mistakes on one line, a later failure and a stray field together', async () => {
    const step = script(`const a = this.resources.a('v1', 'ConfigMap', { name: 'Bad_Name' })
const b = this.resources.b('v1', 'Secret'); b.data = { 'a b': 'YQ==' }; b.metadata.labels.team = 'a team'
if (known(add('c', 'Thing').status.atProvider.id)) throw new Error('too late')`)
    const files = { 'composition.yaml': composition({ ...step, stray: 1 }), 'xrd.yaml': XRD, 'xr.yaml': xr() }
    const { findings, notes } = await checkFiles(files, '--xr xr.yaml')
    expect(findings).toEqual(
      holding(
        'metadata.name must be',
        'has a key that must be',
        'labels.team must be',
        'too late',
        'stray is not a known',
      ),
    )
    expect(notes).toEqual(holding('were not checked: Thing'))
  })

  test('refuses a version that the given CRD does not serve', async () => {
    const step = script("this.resources.a('cloud.example.org/v9', 'Subnet').spec = {}")
    const files = { 'composition.yaml': composition(step), 'xrd.yaml': XRD, 'xr.yaml': xr(), 'crds.yaml': CRDS }
    const { findings } = await checkFiles(files, '--xr xr.yaml --crd crds.yaml')
    expect(findings).toEqual(holding('error: a: Subnet is not served in cloud.example.org/v9'))
  })

  test('goes on without an XRD that is malformed', async () => {
    const files = {
      'composition.yaml': composition(script("this.resources.a('v1', 'Secret').data.a = '!'")),
      'xrd.yaml': xrd({ size: { type: 'int' } }),
    }
    expect((await checkFiles(files)).findings).toEqual(holding('data.a must be base64', 'the type must be one of'))
  })

  test('takes a claim as an example, and CRDs from --include', async () => {
    const legacy = { ...XRD, apiVersion: 'apiextensions.crossplane.io/v1' }
    const files = {
      'composition.yaml': composition(
        script("add('n', 'Network', { region: 'eu', size: this.spec.count }).metadata.namespace = 'a'"),
      ),
      'xrd.yaml': { ...legacy, spec: { ...XRD.spec, claimNames: { kind: 'Shop', plural: 'shops' } } },
      'examples/claim.yaml': { ...xr({ count: 11, size: 'lrage', compositeDeletePolicy: 'Foreground' }), kind: 'Shop' },
      'crds/all.yaml': CRDS,
    }
    expect((await checkFiles(files, '--include crds')).findings).toEqual([
      expect.stringMatching(/^composition.yaml:\d+ error: n \(Network\): spec.forProvider.size must be at most 10/),
      expect.stringMatching(/^examples\/claim.yaml:8 warning: spec.size must be one of small, large/),
    ])
  })

  test('places a finding in the patches that cause it, and says which rule it could not run', async () => {
    const base = { apiVersion: 'v1', kind: 'ConfigMap', immutable: 'yes' }
    const patches = [{ fromFieldPath: 'spec.count', toFieldPath: 'data.count' }]
    const input = {
      apiVersion: 'pt.fn.crossplane.io/v1beta1',
      kind: 'Resources',
      resources: [{ name: 'a', base, patches }],
    }
    const rules = [{ rule: "'%d'.format([self]) != '1'" }]
    const cwd = folderWith({
      'composition.yaml': composition({ step: 'patch', functionRef: { name: 'function-patch-and-transform' }, input }),
      'xrd.yaml': xrd({ count: { type: 'integer', 'x-kubernetes-validations': rules } }),
      'xr.yaml': xr({ count: 1 }),
    })
    const lines = readFileSync(join(cwd, 'composition.yaml'), 'utf8').split('\n')
    const at = (text) => `composition.yaml:${lines.findIndex((line) => line.includes(text)) + 1} error: a (ConfigMap): `
    expect(await check({ cwd })).toEqual({
      code: 1,
      findings: holding(`${at('immutable')}immutable must be`, `${at('fromFieldPath')}data.count must be a string`),
      notes: expect.arrayContaining(holding('of spec.count (format is not supported)')),
    })
  })

  test('fails for a path of replaceOn that no XR could make right', async () => {
    const files = { 'composition.yaml': composition(script("add('a', 'Db').replaceOn('forProvider.region')")) }
    expect(await checkFiles(files)).toMatchObject({
      code: 1,
      findings: holding('Did you mean spec.forProvider.region?'),
    })
  })
})

describe('simulate', () => {
  test('infers no Usage from an id that nobody gave', async () => {
    const { stdout } = await crossweave(`simulate ${XC}`, sample('usages-made-up-id'))
    expect(stdout).toContain('2 resources and 0 Usages')
  })

  test("uses the project's types folder", async () => {
    const body = "add('b', 'Thing', { id: add('a', 'Network').status.atProvider.idd })"
    const cwd = folderWith({ 'composition.yaml': composition(script(body)), 'xr.yaml': xr(), 'crds.yaml': CRDS })
    await crossweave('types crds.yaml', { cwd })
    const { code, stdout, stderr } = await crossweave(`simulate ${XC}`, { cwd })
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('Did you mean status.atProvider.id?')])
  })
})

describe('a text file', () => {
  const policyIn = ({ stdout }) => documents(stdout).find(({ kind }) => kind === 'ConfigMap').data.policy
  const importing = (name, content) => {
    const step = script("this.resources.a('v1', 'ConfigMap').data.policy = text")
    step.input.composite = `import text from './${name}'\n${step.input.composite}`
    return crossweave(`render ${XC}`, {
      cwd: folderWith({ 'composition.yaml': composition(step), 'xr.yaml': xr(), [name]: content }),
    })
  }

  test('is imported as its text, as from a shared module', async () => {
    expect(policyIn(await crossweave(`render ${XC}`, sample('yaml-import')))).toBe('a: 1\n')
    expect(policyIn(await importing('site.css', '\uFEFFa { b: `c` }\r\n'))).toBe('a { b: `c` }\r\n')
  })

  test('must be UTF-8', async () => {
    const { code, stderr } = await importing('notes.txt', Buffer.from([0xff, 0xfe, 0x61, 0]))
    expect([code, stderr]).toEqual([1, expect.stringMatching(/composition.yaml:\d+:\d+: notes.txt is not UTF-8 text/)])
  })
})

test('an editor knows built-in kinds and text files', async () => {
  const files = ['composite/dist/api/globals.d.ts', 'authoring/dist/editor.d.ts'].map((file) =>
    join(root, 'packages', file),
  )
  const typeRoots = [join(root, 'packages/authoring/node_modules/@types')]
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: 'es2023',
    module: 'preserve',
    types: ['node'],
    typeRoots,
  }
  const cwd = folderWith({
    'tsconfig.json': JSON.stringify({ compilerOptions, files: [...files, 'app.ts'] }),
    'app.ts': `import policy from './policy.yaml'
export default class extends BaseComposite {
  compose() {
    const web = this.resources.web('apps/v1', 'Deployment')
    web.spec.template.spec.containers = [{ name: 'web', args: [policy], resources: { limits: { cpu: 1 } } }]
    this.status.count = web.status.readyReplicas + 1
    web.spec.replicas = policy
  }
}`,
  })
  const tsc = join(root, 'packages/authoring/node_modules/typescript/bin/tsc')
  const { stdout } = await run(process.execPath, [tsc, '--pretty', 'false'], { cwd })
  expect(stdout.match(/^\S+(?=: error)/gm)).toEqual(['app.ts(7,5)'])
})
