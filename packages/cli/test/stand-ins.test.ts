import { join } from 'node:path'
import { responseTo, serve } from '@crossweave/runner'
import { expect, onTestFinished, test } from 'vitest'
import { load } from '../dist/testing.js'
import { crossweave, documents, folderWith, yaml } from './support/cli.ts'
import { composition, developmentFunction, script, xr } from './support/manifests.ts'

const XC = 'xr.yaml composition.yaml'
const ready = { step: 'ready', functionRef: { name: 'function-auto-ready' } }
const base = (kind) => ({ apiVersion: 'cloud.example.org/v1', kind, spec: { forProvider: {} } })
const patching = (resources) => ({
  step: 'patch',
  functionRef: { name: 'any' },
  input: { apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources', resources },
})
const listing = (resources, more = {}) => {
  const { spec, ...rest } = composition()
  return { ...rest, spec: { compositeTypeRef: spec.compositeTypeRef, resources, ...more } }
}
const legacyXr = (spec = {}) => xr({ ...spec, resourceRefs: [] }, { name: 'shop' })
const lineOf = (object, text) =>
  yaml(object)
    .split('\n')
    .findIndex((line) => line.includes(text)) + 1

const CHAIN = [
  {
    name: 'network',
    base: base('Network'),
    patches: [{ type: 'ToCompositeFieldPath', fromFieldPath: 'status.atProvider.id', toFieldPath: 'status.networkId' }],
  },
  {
    name: 'db',
    base: base('Database'),
    patches: [
      {
        fromFieldPath: 'status.networkId',
        toFieldPath: 'spec.forProvider.networkId',
        policy: { fromFieldPath: 'Required' },
      },
    ],
  },
]

test("a script between other people's functions simulates and checks, and the output names the stand-ins", async () => {
  const cwd = join(import.meta.dirname, 'fixtures/other-functions')
  const note = 'stand-ins ran in place of the real functions: step "env" (function-environment-configs), step "ready"'
  const simulated = await crossweave(`simulate ${XC} -e required.yaml`, { cwd })
  expect([simulated.code, simulated.stderr]).toEqual([0, expect.stringContaining(note)])
  const rendered = await crossweave(`render ${XC} -e required.yaml`, { cwd })
  expect(documents(rendered.stdout)[1].data).toEqual({ domain: 'example.org' })
  const checked = await crossweave('check composition.yaml --xr xr.yaml --json', { cwd })
  expect(JSON.parse(checked.stdout)).toMatchObject({
    findings: [],
    standIns: [{ composition: 'thing', step: 'env', function: 'function-environment-configs' }, { step: 'ready' }],
  })
})

test('a Function annotated Development runs for real', async () => {
  const handler = (request) => ({ ...responseTo(request), context: { real: true } })
  const server = await serve(handler, { insecure: true, address: '127.0.0.1:0', metricsAddress: '' })
  onTestFinished(() => server.close())
  const declared = developmentFunction('function-auto-ready', `127.0.0.1:${server.port}`)
  const cwd = folderWith({ 'xr.yaml': xr(), 'composition.yaml': composition(ready), 'functions.yaml': declared })
  const { stdout, stderr } = await crossweave(`render ${XC} functions.yaml -c`, { cwd })
  expect([documents(stdout).at(-1).fields, stderr]).toEqual([{ real: true }, ''])
})

test.each([
  ['the function', xr(), composition(patching(CHAIN))],
  ['Resources mode', legacyXr(), listing(CHAIN)],
])('with %s, a Required patch waits for the resource that fills its field', async (_, given, written) => {
  const simulation = await load({ xr: given, composition: written })
  await simulation.advance()
  expect([simulation.held, simulation.waits]).toMatchObject([['db'], [{ by: 'db', of: { resource: 'network' } }]])
  expect(await simulation.settle()).toEqual([])
  expect(simulation.creation).toEqual([['network'], ['db']])
  const { network, db } = simulation.resources
  expect(db.spec.forProvider.networkId).toBe(network.status.atProvider.id)
})

test('a later step sees no graph from a stand-in, so it makes no Usage that a cluster would lack', async () => {
  const usages = { step: 'protect', functionRef: { name: 'crossweave-usages' } }
  const held = [
    CHAIN[0],
    {
      ...CHAIN[1],
      patches: [
        {
          ...CHAIN[1].patches[0],
          toFieldPath: 'spec.forProvider.size',
          transforms: [{ type: 'string', string: { type: 'Convert', convert: 'ToAdler32' } }],
        },
      ],
    },
  ]
  const simulation = await load({ xr: xr(), composition: composition(patching(held), usages) })
  await simulation.settle()
  expect(Object.keys(simulation.resources).sort()).toEqual(['db', 'network'])
})

test("Resources mode has v1's defaults, keys for unnamed entries, and whole numbers", async () => {
  const transforms = [
    { type: 'math', math: { multiply: 2 } },
    { type: 'string', string: { fmt: '%dGi' } },
  ]
  const patches = [{ fromFieldPath: 'spec.size', toFieldPath: 'spec.forProvider.size', transforms }]
  const named = { ...base('Disk'), metadata: { name: 'ignored' } }
  const cwd = folderWith({
    'xr.yaml': legacyXr({ size: 5 }),
    'composition.yaml': listing([{ base: named, patches }, { base: named }]),
  })
  const { stdout, stderr } = await crossweave(`render ${XC}`, { cwd })
  const [, first, second] = documents(stdout)
  expect(first).toMatchObject({
    metadata: { name: expect.stringMatching(/^shop-/) },
    spec: { forProvider: { size: '10Gi' } },
  })
  expect(Object.values(second.metadata.annotations)).toEqual(['resource-1'])
  expect(stderr).toContain('step "resources" (Resources mode)')
  expect((await crossweave('check composition.yaml --xr xr.yaml', { cwd })).stdout).toContain('No problems')
})

test('in Resources mode a live resource whose patch fails is kept as it is, and the XR is not Synced', async () => {
  const sized = (map) => {
    const patches = [
      { fromFieldPath: 'spec.size', toFieldPath: 'spec.forProvider.gb', transforms: [{ type: 'map', map }] },
    ]
    return listing([{ name: 'disk', base: base('Disk'), patches }])
  }
  const simulation = await load({ xr: legacyXr({ size: 'small' }), composition: sized({ small: 1 }) })
  await simulation.settle()
  await simulation.setComposition(sized({ large: 9 }))
  const { deleted, conditions, events } = await simulation.advance()
  expect([deleted, simulation.resources.disk.spec.forProvider]).toEqual([[], { gb: 1 }])
  expect(conditions).toContainEqual(expect.objectContaining({ type: 'Synced', message: 'Unsynced resources: disk' }))
  expect(events[0].message).toContain('key small is not found in map')
})

test("Resources mode reads the environment, and may patch the XR's own spec", async () => {
  const patches = [
    { type: 'FromEnvironmentFieldPath', fromFieldPath: 'region', toFieldPath: 'spec.forProvider.region' },
    { type: 'FromEnvironmentFieldPath', fromFieldPath: 'zone', toFieldPath: 'spec.forProvider.zone' },
    { type: 'ToCompositeFieldPath', fromFieldPath: 'spec.forProvider.region', toFieldPath: 'spec.region' },
  ]
  const environment = { environmentConfigs: [{ ref: { name: 'prod' } }], defaultData: { region: 'us', zone: 'a' } }
  const type = { apiVersion: 'apiextensions.crossplane.io/v1alpha1', kind: 'EnvironmentConfig' }
  const simulation = await load({
    xr: legacyXr(),
    composition: listing([{ name: 'disk', base: base('Disk'), patches }], { environment }),
    required: { ...type, metadata: { name: 'prod' }, data: { region: 'eu' } },
  })
  await simulation.settle()
  expect(simulation.resources.disk.spec.forProvider).toEqual({ region: 'eu', zone: 'a' })
  expect(simulation.composite.spec.region).toBe('eu')
})

test.each([
  ['the function', composition(patching([{ name: 'a', base: base('A'), patches: [{ type: 'FromComposite' }] }]))],
  ['Resources mode', listing([{ base: base('A'), patches: [{ type: 'FromComposite' }] }])],
])('a mistake in the input of %s is reported at its line, by check with no XR too', async (_, written) => {
  const cwd = folderWith({ 'xr.yaml': xr(), 'composition.yaml': written })
  const message = new RegExp(
    `composition.yaml:${lineOf(written, 'FromComposite')}:.*patches\\[0\\].type must be one of`,
  )
  expect((await crossweave(`render ${XC}`, { cwd })).stderr).toMatch(message)
  const checked = await crossweave('check composition.yaml', { cwd: folderWith({ 'composition.yaml': written }) })
  expect([checked.code, checked.stdout]).toEqual([1, expect.stringMatching(message)])
})

const combining = (combine) => ({
  patches: [{ type: 'CombineFromComposite', toFieldPath: 'spec.a', combine: { strategy: 'string', ...combine } }],
})

test.each([
  ['toFieldpath', 'is not a field', { patches: [{ fromFieldPath: 'spec.a', toFieldpath: 'spec.b' }] }],
  ['fromFieldPath', 'is an invalid field path', { patches: [{ fromFieldPath: 'spec.list[' }] }],
  ['toFieldPath', 'is empty', { patches: [{ fromFieldPath: 'spec.a', toFieldPath: '' }] }],
  ['variables', 'is required', combining({ string: { fmt: 'a' }, variables: [] })],
  ['string', 'is required', combining({ variables: [{ fromFieldPath: 'spec.a' }] })],
  ['value', 'is required', { connectionDetails: [{ name: 'a', type: 'FromValue' }] }],
])('check warns of a mistake that v1 would store: %s %s', async (field, problem, more) => {
  const cwd = folderWith({ 'composition.yaml': listing([{ base: base('A'), ...more }]) })
  const { findings } = JSON.parse((await crossweave('check composition.yaml --json', { cwd })).stdout)
  expect(findings).toMatchObject([
    { severity: 'warning', rule: 'input', message: expect.stringContaining(`.${field} ${problem}`) },
  ])
})

test('a refusal stops render, and is only a note for check, which goes on with the script', async () => {
  const input = { celHealthCheckCustomization: { a: 'true' } }
  const steps = [script(`add('a', 'Thing').metadata.name = 'Not_A_Name'`), { ...ready, input }]
  const cwd = folderWith({ 'xr.yaml': xr(), 'composition.yaml': composition(...steps) })
  const refusal = 'the stand-in for function-auto-ready does not support celHealthCheckCustomization'
  const rendered = await crossweave(`render ${XC}`, { cwd })
  expect([rendered.code, rendered.stdout, rendered.stderr]).toEqual([1, '', expect.stringContaining(refusal)])
  const { findings, notes } = JSON.parse(
    (await crossweave('check composition.yaml --xr xr.yaml --json', { cwd })).stdout,
  )
  expect(notes).toContainEqual(expect.stringContaining(`step ready of composition.yaml was not run: ${refusal}`))
  expect(findings).toMatchObject([{ message: expect.stringContaining('a (Thing): metadata.name must be') }])
})
