import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { load } from '../src/testing.ts'
import { crossweave, folderWith } from './support/cli.ts'
import { composition, xr } from './support/manifests.ts'
import { compositionOf } from './support/platform.ts'

const PASSWORD = 'hunter2-Kq7x'
const sha = (text) => createHash('sha256').update(text).digest('hex')
const metadata = { name: 'login', namespace: 'team' }
const required = { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { pw: PASSWORD } }

/** A template in which `$pw` is the password. */
function templating(...documents) {
  const template = ['{{ $pw := (getCredentialData . "login").pw | toString }}', ...documents].join('\n---\n')
  const type = { apiVersion: 'gotemplating.fn.crossplane.io/v1beta1', kind: 'GoTemplate' }
  const step = {
    step: 'template',
    functionRef: { name: 'function-go-templating' },
    credentials: [{ name: 'login', source: 'Secret', secretRef: metadata }],
    input: { ...type, source: 'Inline', inline: { template } },
  }
  return composition(step, { step: 'ready', functionRef: { name: 'function-auto-ready' } })
}
const resource = (key, kind, spec) => `apiVersion: example.org/v1
kind: ${kind}
metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: ${key}}}
spec: ${spec}`
const condition = (message) => `apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
kind: ClaimConditions
conditions: [{type: Login, status: "True", reason: Set, target: Composite, message: "${message}"}]`

const BOX = resource('box', 'Box', '{region: eu-west-9}')
const DERIVING = templating(
  resource(
    'box',
    'Box',
    '{region: eu-west-9, sum: "{{ sha256sum $pw }}", cut: "{{ trunc 7 $pw }}", by: {"{{ sha256sum $pw }}": a}}',
  ),
  'apiVersion: example.org/v1\nkind: App\nstatus: {sum: "{{ sha256sum $pw }}"}',
  condition('logged in as {{ trunc 5 $pw }} with {{ sha256sum $pw }}'),
)

function expectNoSecret(output, ...more) {
  for (const text of ['hunte', sha(PASSWORD).slice(0, 8), ...more]) expect(output).not.toContain(text)
}

async function run(line, files) {
  const { stdout, stderr } = await crossweave(`${line} -e required.yaml`, {
    cwd: folderWith({ 'xr.yaml': xr(), 'required.yaml': required, ...files }),
  })
  return stdout + stderr
}

test('simulate hides what a template made of a secret, in fields, keys and conditions', async () => {
  const files = { 'c.yaml': DERIVING }
  const [text, json] = await Promise.all(['', ' --json'].map((flag) => run(`simulate xr.yaml c.yaml${flag}`, files)))
  expect(text).toContain('logged in as (secret) with (secret)')
  expect(json).toContain('"region": "eu-west-9"')
  expectNoSecret(text + json)
})

test('a round hides the value that a derived one replaces', async () => {
  const sum = '{sum: "{{ print $pw .observed.composite.resource.spec.salt | sha256sum }}"}'
  const simulation = await load({
    xr: xr({ salt: 'a' }),
    composition: templating(resource('box', 'Box', sum)),
    required,
  })
  await simulation.runToReady()
  await simulation.setComposition(templating(BOX))
  const { changed } = await simulation.advance()
  expect(changed[0].fields).toContainEqual({ path: ['spec', 'sum'], before: '(secret)' })
})

test('a derived value stays hidden in a nested XR, with what that makes of it and hands back', async () => {
  const include = compositionOf(
    'Net',
    "add('a', 'Thing', { copy: this.spec.sum, part: this.spec.sum.slice(20, 40), zone: 'zone-a' }); this.status.by = this.spec.sum.slice(40)",
  )
  const parent = templating(resource('net', 'Net', '{sum: "{{ sha256sum $pw }}"}'))
  const json = await run('simulate xr.yaml c.yaml --include net.yaml --json', { 'c.yaml': parent, 'net.yaml': include })
  expect(json).toContain('"zone": "zone-a"')
  expectNoSecret(json, sha(PASSWORD).slice(20, 40), sha(PASSWORD).slice(40))
})

test("simulate hides what a template's error quotes of a secret", async () => {
  const output = await run('simulate xr.yaml c.yaml', {
    'c.yaml': templating('{{ fail (print "bad " (trunc 5 $pw)) }}'),
  })
  expect(output).toContain('bad (secret)')
  expectNoSecret(output)
})

test('diff hides it in a condition that comes, and in one that goes', async () => {
  const diffs = [
    [templating(BOX), templating(BOX, condition('with {{ sha256sum $pw }}'))],
    [templating(BOX, condition('with {{ sha256sum $pw }}')), templating(BOX)],
  ].map(async ([old, next]) => {
    const simulation = await load({ xr: xr(), composition: old, required })
    await simulation.runToReady()
    const live = [simulation.composite, simulation.resources.box]
    return run('diff xr.yaml c.yaml -o live.yaml --json', { 'c.yaml': next, 'live.yaml': live })
  })
  for (const output of await Promise.all(diffs)) {
    expect(output).toContain('with (secret)')
    expectNoSecret(output)
  }
})
