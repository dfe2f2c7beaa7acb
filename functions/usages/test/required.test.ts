import { EXTRA_RESOURCES_KEY } from '@crossweave/graph'
import { describe, expect, test } from 'vitest'
import { AWS, created, edge, mapValues, object, READY, run, XR } from './support.ts'

const target = (apiVersion, kind, name = 'shared') => ({ apiVersion, kind, name })
const STORAGE = target('storage.k8s.io/v1', 'StorageClass')
const ENVIRONMENT = target('apiextensions.crossplane.io/v1beta1', 'EnvironmentConfig')
const CONFIG = { ...target('v1', 'ConfigMap'), namespace: 'platform' }
const VPC = target(AWS, 'VPC')
const KEYS = ['a', 'b', 'c']
const apps = Object.fromEntries(KEYS.map((key) => [key, object('Thing', key)]))

/** One call in which each of `by` reads a field of `of`. */
function read(of, { by = ['a'], from = 'data.region', usages = {}, ...rest } = {}) {
  const edges = by.map((key) => edge(key, of, 'spec.region', from))
  return run({ observed: { ...apps, ...usages }, graph: { edges }, ...rest })
}
const listing = ({ kind }) => ({ input: { requiredKinds: [{ kind }] } })

describe('a required resource is protected by default', () => {
  // The answers are from the ClusterRole in Crossplane's Helm chart.
  test.each([
    ['v1', 'Secret', true],
    ['v1', 'ConfigMap', true],
    ['v1', 'Service', true],
    ['v1', 'ServiceAccount', true],
    ['apps/v1', 'Deployment', true],
    ['pkg.crossplane.io/v1', 'Provider', true],
    ['ec2.aws.m.upbound.io/v1beta1', 'VPC', true],
    ['cloud.example.net/v1', 'ProviderConfig', true],
    ['example.org/v1', 'App', true],
    ['v1', 'Namespace', false],
    ['v1', 'PersistentVolumeClaim', false],
    ['apps/v1', 'StatefulSet', false],
    ['storage.k8s.io/v1', 'StorageClass', false],
    ['serving.knative.dev/v1', 'Service', false],
    ['cert-manager.io/v1', 'ClusterIssuer', false],
    ['spaces.upbound.io/v1beta1', 'ControlPlane', false],
  ])('%s %s: %s', async (apiVersion, kind, isProtected) => {
    const { keys, messages } = await read(target(apiVersion, kind))
    expect([keys, messages]).toEqual([isProtected ? [`a_${kind}_shared`] : [], []])
  })

  test.each([
    ['a managed resource', { forProvider: {} }, 1],
    ['an XR', { crossplane: { resourceRefs: [] } }, 1],
    ['a legacy XR', { resourceRefs: [] }, 1],
    ['a claim', { compositionRef: { name: 'x' } }, 1],
    ["an operator's resource", { size: 1 }, 0],
  ])('in any group, if it is %s', async (_, spec, count) => {
    const of = target('acme.example.net/v1', 'Network')
    const resource = object(of.kind, of.name, { apiVersion: of.apiVersion, spec })
    expect((await read(of, { requiredResources: { x: { items: [{ resource }] } } })).keys).toHaveLength(count)
    expect((await read(of, { context: { [EXTRA_RESOURCES_KEY]: { x: [resource] } } })).keys).toHaveLength(count)
  })
})

describe('requiredKinds', () => {
  test.each([
    [{ kind: 'StorageClass' }, 1],
    [{ apiGroup: 'storage.k8s.io', kind: 'StorageClass' }, 1],
    [{ apiGroup: '', kind: 'StorageClass' }, 0],
    [{ kind: 'Namespace' }, 0],
  ])('%j', async (kind, count) => {
    expect((await read(STORAGE, { input: { requiredKinds: [kind] } })).keys).toHaveLength(count)
  })

  test.each([
    [{ kind: 'storageclasses' }, /requiredKinds\[0\].kind: expected a kind/],
    [{ apiGroup: 'storage.k8s.io/v1', kind: 'StorageClass' }, /apiGroup: expected a group with no version/],
    [{ apiGroup: 'v1', kind: 'Namespace' }, /apiGroup: expected a group with no version/],
  ])('refuses %j', async (kind, message) => {
    expect((await read(STORAGE, { input: { requiredKinds: [kind] } })).messages).toEqual([
      expect.stringMatching(message),
    ])
  })

  test('is suggested for a declared dependency that gets no Usage', async () => {
    const { keys, messages } = await run({ observed: apps, graph: { edges: [{ by: 'a', of: STORAGE }] } })
    expect([keys, messages]).toEqual([[], [expect.stringMatching(/requiredKinds: a uses StorageClass.storage.k8s.io/)]])
  })
})

test.each([STORAGE, ENVIRONMENT, CONFIG])('Usages of a $kind that exist stay, until they are excluded', async (of) => {
  const made = await Promise.all(KEYS.map((key) => read(of, { by: [key], ...listing(of) })))
  const before = Object.assign({}, ...made.map(({ usages }) => usages))
  expect(Object.keys(before)).toHaveLength(3)
  const usages = created(before)
  expect((await read(of, { by: KEYS, usages })).usages).toEqual(before)
  expect((await read(of, { by: KEYS, usages, input: { exclude: [{ of: `${of.kind}/.*` }] } })).keys).toEqual([])
})

describe('shared settings', () => {
  test('an EnvironmentConfig gets no Usage, unless it is listed or declared', async () => {
    expect((await read(ENVIRONMENT, { by: KEYS })).keys).toEqual([])
    expect((await read(ENVIRONMENT, { by: KEYS, ...listing(ENVIRONMENT) })).keys).toEqual([
      'a_EnvironmentConfig_shared',
    ])
    const declared = await run({ observed: apps, graph: { edges: [{ by: 'b', of: ENVIRONMENT }] } })
    expect(declared.keys).toEqual(['b_EnvironmentConfig_shared'])
  })

  test('those that copy from a ConfigMap share a Usage, and those that name it or use a VPC do not', async () => {
    expect((await read(CONFIG, { by: KEYS })).keys).toEqual(['a_ConfigMap_platform_shared'])
    expect((await read(CONFIG, { by: KEYS, from: 'metadata.name' })).keys).toHaveLength(3)
    expect((await read(VPC, { by: KEYS })).keys).toHaveLength(3)
  })

  test('the shared Usage stays with its dependent, and passes on without a gap', async () => {
    const first = created((await read(CONFIG, { by: ['b'] })).usages)
    const [a, b] = ['a', 'b'].map((key) => `${key}_ConfigMap_platform_shared`)
    expect((await read(CONFIG, { by: KEYS, usages: first })).keys).toEqual([b])

    const passing = await read(CONFIG, { by: ['a', 'c'], usages: first })
    expect(passing.keys).toEqual([a, b])
    const both = created(passing.usages)
    const unready = { ...both, [a]: { ...both[a], status: {} } }
    expect((await read(CONFIG, { by: ['a', 'c'], usages: unready })).keys).toEqual([a, b])
    expect((await read(CONFIG, { by: ['a', 'c'], usages: both })).keys).toEqual([a])
  })
})

describe('a Usage that is not Ready', () => {
  async function unreadySince(of, creationTimestamp, xr = XR.cluster) {
    const usages = mapValues(created((await read(of, listing(of))).usages), ({ status, metadata, ...usage }) => ({
      ...usage,
      metadata: { ...metadata, creationTimestamp },
    }))
    return (await read(of, { usages, xr })).response
  }

  test.each([
    [STORAGE, 'StorageClass shared needs "update" on StorageClass.storage.k8s.io'],
    [VPC, 'VPC shared needs "update" on VPC.ec2.aws.upbound.io'],
  ])('of a $kind is explained, unless it is new', async (of, text) => {
    const message = expect.stringContaining(text)
    expect(await unreadySince(of, '2024-01-01T00:00:00Z')).toMatchObject({
      results: [{ severity: 'SEVERITY_WARNING', reason: 'UsageNotReady', message }],
      conditions: [{ type: 'UsagesReady', status: 'STATUS_CONDITION_FALSE', message }],
    })
    const { results, conditions } = await unreadySince(of, '2999-01-01T00:00:00Z')
    expect([results, conditions]).toEqual([undefined, undefined])
  })

  test('keeps a new XR from being Ready, but takes that from no XR until it has had a minute', async () => {
    const readyXr = { ...XR.cluster, status: READY }
    const secondsAgo = (seconds) => new Date(Date.now() - seconds * 1000).toISOString()
    const responses = [
      (await read(VPC)).response,
      await unreadySince(VPC, secondsAgo(5)),
      (await read(VPC, { xr: readyXr })).response,
      await unreadySince(VPC, secondsAgo(5), readyXr),
      await unreadySince(VPC, secondsAgo(61), readyXr),
    ]
    const verdicts = responses.map(({ desired }) => desired.resources.a_VPC_shared.ready)
    expect(verdicts).toEqual([undefined, undefined, 'READY_TRUE', 'READY_TRUE', undefined])
    expect(new Set(responses.map(({ meta }) => meta.ttl))).toEqual(new Set(['10s']))
  })

  test('leaves no False condition behind', async () => {
    const xr = { ...XR.cluster, status: { conditions: [{ type: 'UsagesReady', status: 'False' }] } }
    const { response } = await read(VPC, { xr, usages: created((await read(VPC)).usages) })
    expect(response.conditions).toMatchObject([{ type: 'UsagesReady', status: 'STATUS_CONDITION_TRUE' }])
  })
})
