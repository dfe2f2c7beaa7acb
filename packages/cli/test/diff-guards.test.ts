import { expect, test } from 'vitest'
import { load } from '../src/testing.ts'
import { crossweave, folderWith } from './support/cli.ts'
import { composing, readyWith } from './support/lifecycle.ts'
import { composition, script, xr, xrd } from './support/manifests.ts'

const diff = (live, next, observed, flags = '') =>
  crossweave(`diff ${live ? 'xr.yaml' : '--all'} new.yaml -o live.yaml ${flags}`.trim(), {
    cwd: folderWith({ 'xr.yaml': live ?? xr(), 'new.yaml': next, 'live.yaml': observed }),
  })
const liveOf = (run) => Object.values(run.resources)

test('no guard passes while the observed resources lack an object that the XR refers to', async () => {
  const run = await readyWith("add('a', 'Thing'); add('db', 'Database')")
  const [next, { a, db }] = [composing("add('a', 'Thing')"), run.resources]
  const results = await Promise.all([
    diff(run.composite, next, [a], '--fail-on-delete'),
    diff(xr(), next, [run.composite, a], '--fail-on-change'),
    diff(run.composite, next, [run.composite], '--fail-on-delete'),
    diff(undefined, next, [run.composite, a], '--fail-on-delete'),
    diff(run.composite, next, [a]),
  ])
  expect(results.map(({ code }) => code)).toEqual([1, 1, 1, 1, 0])
  for (const { stdout } of results) {
    expect(stdout).toContain(`Database team/${db.metadata.name}`)
    expect(stdout).not.toContain('No changes')
  }
})

test('an added null is a change, unless it is there or was dropped before', async () => {
  const { a } = (await readyWith("add('a', 'Release', { x: 1 })")).resources
  const next = composing("add('a', 'Release', { x: 1, probe: Null })")
  const fieldsV1 = { 'f:spec': { 'f:forProvider': { 'f:x': {}, 'f:probe': {} } } }
  const managedFields = [{ manager: 'apiextensions.crossplane.io/composed/a', operation: 'Apply', fieldsV1 }]
  const stored = { ...a, spec: { forProvider: { x: 1, probe: null } } }
  const dropped = { ...a, metadata: { ...a.metadata, managedFields } }
  const results = await Promise.all([a, stored, dropped].map((each) => diff(xr(), next, [each], '--fail-on-change')))
  expect(results.map(({ code }) => code)).toEqual([2, 0, 0])
  expect(results[0].stdout).toContain('+ spec.forProvider.probe: null')
})

test('a resource that changes a reconcile later is under Changed', async () => {
  const run = await readyWith("add('db', 'Database', { keyId: 'old' })")
  const next = composing("add('db', 'Database', { keyId: add('key', 'Key').status.atProvider.arn })")
  const { stdout } = await diff(xr(), next, liveOf(run))
  expect(stdout).toMatch(/Changed\n {2}~ db .*\n +~ spec.forProvider.keyId {2}in a later reconcile/)
  expect(stdout).toContain('0 unchanged')
})

test('a reconcile that would fail on a schema is a change, although no field differs', async () => {
  const run = await readyWith("add('a', 'Thing')")
  const next = composing("add('a', 'Thing'); this.status.undeclared = 'x'")
  const definition = folderWith({ 'xrd.yaml': xrd({}) })
  const { code, stdout } = await diff(xr(), next, liveOf(run), `--fail-on-change --xrd ${definition}/xrd.yaml`)
  expect([code, stdout]).toEqual([2, expect.stringContaining('1 unchanged; a reconcile would fail.')])
})

test('a new object that is invalid cannot be created', async () => {
  const run = await readyWith("add('a', 'Thing')")
  const next = composing("add('a', 'Thing'); this.resources.m('v1', 'ConfigMap').data = { 'a b': 'c' }")
  expect((await diff(xr(), next, liveOf(run))).stdout).toContain('m cannot be created')
})

test('a patch that fails in Resources mode is the reason why the XR is not Ready', async () => {
  const listing = (patches) => {
    const resources = [{ name: 'a', base: { apiVersion: 'cloud.example.org/v1', kind: 'Thing', spec: {} }, patches }]
    return { ...composition(), spec: { compositeTypeRef: composition().spec.compositeTypeRef, resources } }
  }
  const run = await load({ xr: xr({}, { name: 'shop' }), composition: listing([]) })
  await run.runToReady()
  const transforms = [{ type: 'map', map: { other: 'x' } }]
  const next = listing([{ fromFieldPath: 'metadata.name', toFieldPath: 'spec.z', transforms }])
  expect((await diff(run.composite, next, liveOf(run))).stdout).toMatch(/Ready: True → False.*Unsynced resources: a/)
})

test("a script's new value is masked for its form or its name", async () => {
  const run = await readyWith("add('a', 'Thing')")
  const fields = `{ url: 'pg://u:S3cret@h/d', DB_PASS: 'S3cret', passwords: ['S3cret'], password: { value: 'S3cret' },
    tokens: { ci: 'S3cret' }, bypass: 'shown', secret: { name: 'shown' }, maxTokens: 'shown' }`
  const { stdout } = await diff(xr(), composing(`add('a', 'Thing', ${fields})`), liveOf(run))
  expect(stdout).not.toContain('S3cret')
  expect(stdout.match(/: shown/g)).toHaveLength(3)
})

const PASSWORD = 'Zq8hunterTwo9Lm'
const LEAK = new RegExp(`Zq8hunt|${btoa(PASSWORD).slice(0, 10)}`, 'i')
const DB = script("add('db', 'Database').spec.writeConnectionSecretToRef = { name: 'c' }")
const status = { db: { connection: { password: PASSWORD } } }
const object = (kind, body) =>
  `{apiVersion: v1, kind: ${kind}, metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: u}}, ${body} }`

function templating(body) {
  const template = `{{ $p := dig "resources" "db" "connectionDetails" "password" "" .observed | b64dec }}{{ if $p }}\n${body}\n{{ end }}`
  const input = {
    apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
    kind: 'GoTemplate',
    source: 'Inline',
    inline: { template },
  }
  const ready = { step: 'ready', functionRef: { name: 'function-auto-ready' } }
  return composition(DB, { step: 'template', functionRef: { name: 'function-go-templating' }, input }, ready)
}

test.each([
  [object('ConfigMap', 'data: { {{ $p | trunc 10 }}: a }'), 0],
  [object('ConfigMap', '{{ $p }}: a'), 0],
  ['{{ fail (upper $p) }}', 1],
  ['{{ fail (printf "bad %s" (trunc 10 $p)) }}', 1],
])('diff masks what a template makes of a secret: %s', async (body, exit) => {
  const run = await load({ xr: xr(), composition: composition(DB), status })
  await run.runToReady()
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'c', namespace: 'team' },
    stringData: status.db.connection,
  }
  const { code, stdout, stderr } = await diff(xr(), templating(body), [run.resources.db, secret])
  expect([code, stdout + stderr]).toEqual([exit, expect.stringContaining('(secret)')])
  expect(stdout + stderr).not.toMatch(LEAK)
})

test.each([
  object('ConfigMap', 'data: {a: {{ $p }}, b: {{ upper $p }}, {{ $p }}: c}'),
  object('Secret', 'data: {a: {{ b64enc $p }} }'),
  '{{ fail (upper $p) }}',
])('withheld holds no connection detail: %s', async (body) => {
  const run = await load({ xr: xr(), composition: templating(body), status })
  await run.settle().catch(() => {})
  expect(JSON.stringify([run.composite, run.resources])).toMatch(LEAK)
  expect(JSON.stringify(run.withheld)).not.toMatch(LEAK)
  expect(run.withheld.resources.db.spec.forProvider.region).toBe('eu')
})

test('another name is no change to the live object, and gets a warning', async () => {
  const run = await readyWith("add('a', 'Thing').metadata.name = 'one'")
  const { code, stdout } = await diff(
    xr(),
    composing("add('a', 'Thing').metadata.name = 'two'"),
    liveOf(run),
    '--fail-on-change',
  )
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^warning: a is given another name.*No changes/s)])
})
