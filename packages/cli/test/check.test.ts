import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { crossweave, folderWith, root, yaml } from './support/cli.ts'
import { composition, script, status, usages, xr } from './support/manifests.ts'
import { CRDS, XRD } from './support/schemas.ts'

/** The findings of `check`, each as `rule severity: message`, then the source text that it points at. */
async function check(files, flags = '') {
  const cwd = folderWith(files)
  const { stdout, code } = await crossweave(`check composition.yaml --json ${flags}`.trim(), { cwd })
  const { findings, notes } = JSON.parse(stdout)
  const at = ({ frame, column }) => /^> +\d+ \| (.*)$/m.exec(frame ?? '')?.[1].slice(column - 1)
  return { code, notes, findings: findings.map((f) => [`${f.rule} ${f.severity}: ${f.message}`, at(f)]) }
}
const starting = (text) => expect.stringMatching(new RegExp(`^${text.replace(/[^\w ]/g, '\\$&')}`))

test('a finding has its place, a code frame and the likely field, and an error fails the command', async () => {
  const text = yaml(composition(script('    this.status.id = this.spec.regoin')))
  const cwd = folderWith({ 'api/composition.yaml': `\uFEFF${text.replaceAll('\n', '\r\n')}`, 'api/xrd.yaml': XRD })
  expect(await crossweave('check api/composition.yaml', { cwd })).toEqual({
    code: 1,
    stderr: '',
    stdout: `api/composition.yaml:25:40: error: App has no field spec.regoin. Did you mean region?
  24 |             }
> 25 |             this.status.id = this.spec.regoin
     |                                        ^^^^^^
  26 |           }

1 error, 0 warnings.
`,
  })
})

test('a warning fails only with --strict, and a comment silences a finding', async () => {
  const body = "add('db', 'Database')\n// crossweave-ignore\nthis.status.at = Date.now() > 0"
  const files = { 'composition.yaml': composition(script(body), status('bd')) }
  const findings = [[`matcher warning: the pattern "bd" fits no resource's key. Did you mean db?`, 'bd']]
  expect(await check(files)).toMatchObject({ code: 0, findings })
  expect(await check(files, '--strict')).toMatchObject({ code: 1, findings })
})

test('the Composition and the inputs of all three functions are checked', async () => {
  const [first, report] = [script(''), status('(')]
  first.input.paramters = {}
  report.input.statusConditionHooks[0].setConditions[0].condition.message = '{{ .Error'
  const type = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Usages' }
  const steps = [
    first,
    { ...usages, input: { ...type, replayDeleteion: true } },
    report,
    { step: 'report', functionRef: { name: 'mine' }, input: { ...type, kind: 'Composit' } },
    { step: 'other', functionRef: { name: 'function-kcl' }, inptu: {} },
  ]
  const { findings } = await check({ 'composition.yaml': composition(...steps) })
  expect(findings).toEqual([
    ['input error: paramters is not a known field. Did you mean parameters?', 'paramters: {}'],
    ['input error: replayDeleteion is not a known field. Did you mean replayDeletion?', 'replayDeleteion: true'],
    [expect.stringMatching(/^input error: .*missing closing \)/), '('],
    [expect.stringMatching(/^input error: .*unclosed action/), expect.stringMatching(/^['"]{{ .Error/)],
    ['composition error: two steps are named "report"', 'report'],
    ['input error: kind must be Composite or Usages. Did you mean Composite?', 'Composit'],
    ['composition error: spec.pipeline[4].inptu is not a known field. Did you mean input?', 'inptu: {}'],
  ])
})

test('rendered resources are held to their CRDs, but not for values that a simulated provider made up', async () => {
  const body = `const network = add('network', 'Network', { regoin: 'eu', size: this.spec.count })
for (const zone of ['a', 'BB', 'CC']) add(\`subnet-\${zone}\`, 'Subnet', { zone, networkId: network.status.atProvider.id })
add('bare', 'Subnet', { networkId: network.status.atProvider.id })
add('typo', 'Subnte')`
  const files = { 'composition.yaml': composition(script(body)), 'xrd.yaml': XRD, 'crds/all.yaml': CRDS }
  const { findings } = await check({ ...files, 'xr.yaml': xr({ count: 11 }) }, '--crd crds')
  expect(findings).toEqual([
    [
      'schema error: network (Network): spec.forProvider.regoin is not a known field. Did you mean region?',
      starting('regoin'),
    ],
    ['schema error: network (Network): spec.forProvider.size must be at most 10', starting('size')],
    ['schema error: subnet-BB (Subnet): spec.forProvider.zone must match ^[a-z]$', starting('zone, ')],
    ['schema error: bare (Subnet): spec.forProvider.zone is required', starting("'bare'")],
    ['schema warning: typo: cloud.example.org/v1 has no known kind Subnte. Did you mean Subnet?', "'Subnte')"],
  ])
})

test('a cycle is found with no XR and no XRD', async () => {
  const body = `const a = add('a', 'A', { region: this.spec.parameters.region.toLowerCase() })
const b = add('b', 'B', { aId: a.status.atProvider.id })
a.spec.forProvider.bId = b.status.atProvider.id`
  const { findings, code } = await check({ 'composition.yaml': composition(script(body)) })
  expect(findings).toEqual([[expect.stringMatching(/^cycle error: cycle a → b → a .*bId reads b /), starting('bId')]])
  expect(code).toBe(1)
})

test('a matcher is not blamed for keys that another XR or another function could make', async () => {
  const body =
    "add('db', 'Database').metadata.name = 'main'\nif (this.spec.no === 1) this.resources[`replica-${1}`]('v1', 'A')"
  const steps = [script(body), status('replica-[0-9]+'), { ...status('^main$'), step: 'by-name' }]
  expect((await check({ 'composition.yaml': composition(...steps) })).findings).toEqual([
    [expect.stringContaining('fits the metadata.name of "db"'), '^main$'],
  ])
  const other = { step: 'kcl', functionRef: { name: 'function-kcl' } }
  expect((await check({ 'composition.yaml': composition(other, ...steps) })).findings).toEqual([])
})

test('a script that fails is an error for a given XR, and only a note for a made-up one', async () => {
  const files = { 'composition.yaml': composition(script("throw new Error('no zones')")), 'xrs/one.yaml': xr() }
  expect(await check(files, '--xr xrs')).toMatchObject({
    code: 1,
    findings: [
      [
        expect.stringMatching(/^render error: with xrs\/one.yaml: .*no zones/),
        expect.stringContaining("Error('no zones')"),
      ],
    ],
  })
  expect(await check(files)).toMatchObject({
    code: 0,
    findings: [],
    notes: [starting('no XRD'), expect.stringContaining('pass --xr')],
  })
})

test('connection details that a modern XR would drop get a warning', async () => {
  const files = (body) => ({ 'composition.yaml': composition(script(body)), 'xrd.yaml': XRD })
  expect((await check(files('this.connection.port = 5432'))).findings).toEqual([
    [starting('render warning: these connection details go nowhere'), 'this.connection.port = 5432'],
  ])
  expect((await check(files("this.connection.port = 5432; this.connectionSecret.name = 'db'"))).findings).toEqual([])
})

test('findings in a script file and in what it imports are placed in those files', async () => {
  const step = script('')
  step.input.composite = './src/app.ts'
  const cwd = folderWith({
    'composition.yaml': composition(step),
    'xrd.yaml': XRD,
    'src/app.ts': `import { BaseComposite } from '@crossweave/composite'
import { suffix } from './names.ts'
export default class extends BaseComposite {
  compose() { this.status.id = this.spec.regoin + suffix() }
}`,
    'src/names.ts': '\nexport const suffix = (): string => String(Math.random())',
  })
  const { stdout } = await crossweave('check composition.yaml', { cwd })
  expect(stdout.match(/^\S+: error/gm)).toEqual(['src/app.ts:4:42: error', 'src/names.ts:2:44: error'])
})

test('a file that cannot be used is a finding, and the other files are still checked', async () => {
  const wrongKind = composition(script(''))
  wrongKind.spec = { ...wrongKind.spec, compositeTypeRef: { apiVersion: 'example.org/v2', kind: 'App' } }
  const cwd = folderWith({ 'a.yaml': 'a: [', 'b.yaml': xr(), 'c.yaml': wrongKind, 'xrd.yaml': XRD })
  const { stdout, code } = await crossweave('check a.yaml b.yaml c.yaml d.yaml --xrd xrd.yaml', { cwd })
  expect(stdout.match(/^\S+: error.*/gm)).toEqual([
    starting('a.yaml:1:5: error: invalid YAML'),
    'b.yaml:2:7: error: found no Composition or Operation, only App',
    'c.yaml:7:17: error: xrd.yaml defines App in example.org/v1, not App in example.org/v2',
    'd.yaml:1:1: error: no such file or folder',
  ])
  expect(code).toBe(1)
})

test('every example is clean', async () => {
  const folders = readdirSync(join(root, 'examples')).map((name) => join('examples', name))
  const examples = folders.filter((folder) => !folder.endsWith('.md'))
  const { stdout } = await crossweave(['check', ...examples, '--json'])
  const { findings, checked } = JSON.parse(stdout)
  expect(findings).toEqual([])
  expect(checked).toBeGreaterThanOrEqual(examples.length)
})
