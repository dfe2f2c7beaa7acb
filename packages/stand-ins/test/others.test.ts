import { standInFor } from '@crossweave/stand-ins'
import { describe, expect, test } from 'vitest'
import { call, standIn, XR } from './call.ts'
import { both } from './real/both.ts'

const ENVIRONMENT = 'apiextensions.crossplane.io/environment'
const condition = (type, status = 'True') => ({ conditions: [{ type, status }] })

describe.each(both('function-auto-ready'))('%s', (_, run) => {
  test.each([
    ['example.org/v1', 'Part', condition('Ready'), true],
    ['example.org/v1', 'Part', condition('Synced'), undefined],
    ['v1', 'ConfigMap', undefined, true],
    ['rbac.authorization.k8s.io/v1', 'Role', undefined, undefined],
    ['apps/v1', 'Deployment', { updatedReplicas: 1, availableReplicas: 1, ...condition('Available') }, true],
    ['apps/v1', 'Deployment', { updatedReplicas: 0, availableReplicas: 1, ...condition('Available') }, undefined],
    ['batch/v1', 'CronJob', {}, undefined],
  ])('%s %s with %j is ready: %s', async (apiVersion, kind, status, ready) => {
    const observed = { a: { resource: { apiVersion, kind, status } } }
    expect((await call(run, { observed, desired: { a: {} } })).resources.a.ready).toBe(ready)
  })

  test("an earlier step's word stands", async () => {
    const observed = { a: { resource: { status: condition('Ready') } } }
    expect((await call(run, { observed, desired: { a: { ready: false } } })).resources.a.ready).toBe(false)
  })
})

describe.each(both('function-environment-configs'))('%s', (_, run) => {
  const selector = { mode: 'Multiple', matchLabels: [{ key: 'tier', valueFromFieldPath: 'spec.tier' }] }
  const environmentConfigs = [{ ref: { name: 'base' } }, { type: 'Selector', selector }]
  const given = {
    xr: { ...XR, spec: { tier: 'gold' } },
    input: { spec: { environmentConfigs, defaultData: { a: 0, d: 0 } } },
  }
  const config = (name, data) => ({ metadata: { name }, data })

  test('asks first, and then merges in order over the defaults', async () => {
    expect((await call(run, given)).requirements).toMatchObject({
      'environment-config-0': { kind: 'EnvironmentConfig', matchName: 'base' },
      'environment-config-1': { matchLabels: { tier: 'gold' } },
    })
    const required = {
      'environment-config-0': [config('base', { a: 1, m: { x: 1, y: 1 } })],
      'environment-config-1': [config('z', { m: { y: 3 } }), config('b', { m: { y: 2 } })],
    }
    const type = { apiVersion: 'internal.crossplane.io/v1alpha1', kind: 'Environment' }
    const { context } = await call(run, { ...given, required })
    expect(context[ENVIRONMENT]).toEqual({ ...type, a: 1, d: 0, m: { x: 1, y: 3 } })
  })

  test('a missing one is fatal', async () => {
    const { fatal } = await call(run, { ...given, required: { 'environment-config-0': [] } })
    expect(fatal).toContain('Required environment config "base" not found')
  })
})

describe.each(both('function-extra-resources'))('%s', (_, run) => {
  test('sorts and cuts what a selector finds, and leaves out an optional reference', async () => {
    const selector = { sortByFieldPath: 'n', maxMatch: 2, matchLabels: [{ type: 'Value', key: 'a', value: 'b' }] }
    const extraResources = [
      { into: 'some', type: 'Selector', selector },
      { into: 'one', ref: { name: 'x' } },
    ]
    const input = { spec: { extraResources, policy: { resolution: 'Optional' } } }
    const { context } = await call(run, { input, required: { some: [{ n: 10 }, { n: 9 }, {}], one: [] } })
    expect(context).toEqual({ 'apiextensions.crossplane.io/extra-resources': { some: [{}, { n: 9 }] } })
  })
})

describe.each(both('function-sequencer'))('%s', (_, run) => {
  const rules = [{ sequence: ['net-.*', 'db'] }]
  const live = (name) => ({ resource: { apiVersion: 'example.org/v1', kind: 'Part', metadata: { name } } })

  test('delays a new resource', async () => {
    const desired = { 'net-a': { ready: true }, 'net-b': {}, db: {} }
    const { resources, notes } = await call(run, { input: { rules }, desired })
    expect(Object.keys(resources).sort()).toEqual(['net-a', 'net-b'])
    expect(notes).toEqual([
      'Delaying creation of resource(s) matching "db" because "net-.*" is not fully ready (1 of 2)',
    ])
  })

  test('keeps a live one, and orders its deletion', async () => {
    const input = { rules, enableDeletionSequencing: true }
    const { resources } = await call(run, {
      input,
      desired: { 'net-a': {}, db: {} },
      observed: { 'net-a': live('n'), db: live('d') },
    })
    expect(Object.keys(resources).sort()).toEqual(['db', 'db-net-a-usage', 'net-a'])
    expect(resources['db-net-a-usage'].resource).toMatchObject({
      kind: 'ClusterUsage',
      spec: { by: { resourceRef: { name: 'd' } }, of: { resourceRef: { name: 'n' } }, replayDeletion: false },
    })
  })
})

test.each([
  [
    'function-sequencer',
    { rules: [{ sequence: ['a'], condition: '[1].all(n, n > 0)' }] },
    'the function all in the condition',
  ],
  ['function-auto-ready', { celHealthCheckCustomization: { a: 'true' } }, 'celHealthCheckCustomization'],
] as const)('%s refuses %j by name', async (name, input, what) => {
  expect((await call(standIn(name), { input })).fatal).toContain(`the stand-in for ${name} does not support ${what}`)
})

test.each([
  ['function-auto-ready', undefined, undefined, 'function-auto-ready'],
  ['auto-ready', undefined, undefined, 'function-auto-ready'],
  ['crossplane-contrib-function-auto-ready', undefined, undefined, 'function-auto-ready'],
  ['mine', undefined, 'localhost:5000/mirror/function-sequencer:v1@sha256:0', 'function-sequencer'],
  ['mine', 'pt.fn.crossplane.io/v1beta1', undefined, 'function-patch-and-transform'],
  ['function-auto-ready', undefined, 'example.org/acme/function-kcl:v1', undefined],
  ['function-auto-ready-plus', undefined, undefined, undefined],
  ['function-kcl', 'krm.kcl.dev/v1alpha1', undefined, undefined],
])(
  'the function %s with the input %s and the package %s has the stand-in %s',
  (functionName, apiVersion, source, name) => {
    expect(standInFor({ functionName, input: apiVersion ? { apiVersion } : undefined }, source)).toBe(name)
  },
)
