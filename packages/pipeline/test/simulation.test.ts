import { fatalResponse, LazyStruct, responseTo, Status } from '@crossweave/proto'
import { lastApplied } from '@crossweave/resource'
import { describe, expect, test } from 'vitest'
import { Simulation } from '../src/index.ts'
import { composing, inputs, managed, manifests, observed, thing, usage } from './support.ts'

const simulation = (compose, options = {}) => new Simulation(inputs(composing(compose), options))

async function ready(compose, options = {}) {
  const run = simulation(compose, options)
  await run.runToReady()
  return run
}

describe('made-up values', () => {
  test.each([
    ['id', undefined, /^sg-0[0-9a-f]{7}$/],
    ['arn', undefined, /^arn:aws:ec2:eu-west-1:\d{12}:security-group\/sg-/],
    ['region', undefined, /^eu-west-1$/],
    ['identity[0].oidc[0].issuer', undefined, /^https:\/\//],
    ['privateIp', undefined, /^10(\.\d+){3}$/],
    ['ipv6CidrBlock', undefined, /^2001:db8:.*\/56$/],
    ['port', undefined, /^\d+$/],
    ['weight', 'number', /^\d$/],
    ['multiAz', 'boolean', /^true$/],
    ['policy', 'json', /^{}$/],
    ['subnetIds', undefined, /^subnet-\w+,subnet-\w+$/],
    ['peers', 'list', /^peer-\w+,peer-\w+$/],
    ['constructor', undefined, /^constructor-\w+$/],
  ])('%s looks the part', async (field, usedAs, pattern) => {
    let value: unknown
    await ready(({ read }) => {
      value = read('a', `status.atProvider.${field}`, usedAs)
      return { a: managed('SecurityGroup', { region: 'eu-west-1' }) }
    })
    expect(String(value)).toMatch(pattern)
  })

  test('differ between resources, are the same on every run, and are listed', async () => {
    const compose = ({ read }) => ({ a: thing('a'), b: thing('b', { x: read('a', 'status.atProvider.x') }) })
    const [first, second] = [await ready(compose), await ready(compose)]
    expect(first.madeUp).toEqual(second.madeUp)
    expect(first.madeUp.map(({ key, field }) => `${key} ${field.split('.').at(-1)}`).sort()).toEqual([
      'a id',
      'a x',
      'b id',
    ])
    expect(new Set(first.madeUp.map(({ value }) => value)).size).toBe(3)
  })

  test('a list that the script looks inside holds objects, and has no holes', async () => {
    const { resources } = await ready(({ read }) => {
      for (const index of read('a', 'status.nodes', 'list')?.keys() ?? []) read('a', `status.nodes[${index}].ip`)
      read('a', 'status.disks[2].id')
      return { a: thing('a') }
    })
    expect(resources.a.status.nodes).toEqual([{ ip: expect.any(String) }, { ip: expect.any(String) }])
    expect(resources.a.status.disks).toEqual(Array(3).fill({ id: expect.any(String) }))
  })

  test('a field that is first read in a later wave costs no wave', async () => {
    const { creation } = await ready(({ read }) => {
      const hasB = read('a', 'status.atProvider.id')
      const hasC = read('b', 'status.atProvider.id')
      return {
        a: thing('a'),
        b: hasB && thing('b'),
        c: hasC && read('a', 'status.late') && thing('c'),
        d: hasC && thing('d'),
      }
    })
    expect(creation).toEqual([['a'], ['b'], ['c', 'd']])
  })

  test('connection details arrive, with a warning if no Secret would carry them', async () => {
    const compose =
      (spec) =>
      ({ read }) => ({ a: { ...thing('a'), spec }, b: read('a', 'connection.password') && thing('b') })
    const warnings = ({ rounds }) => rounds.at(-1).events.map(({ message }) => message)
    expect(warnings(await ready(compose({ writeConnectionSecretToRef: { name: 'a' } })))).toEqual([])
    expect(warnings(await ready(compose({})))).toEqual([expect.stringContaining('writeConnectionSecretToRef')])
  })

  test('built-in kinds become ready in their own ways', async () => {
    const kinds = {
      v1: ['ConfigMap', 'Secret', 'Service', 'Pod', 'PersistentVolumeClaim'],
      'apps/v1': ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'],
      'batch/v1': ['Job', 'CronJob'],
      'networking.k8s.io/v1': ['Ingress'],
      'autoscaling/v2': ['HorizontalPodAutoscaler'],
      'aws.example.org/v1': ['ProviderConfig'],
    }
    const spec = { replicas: 3, type: 'LoadBalancer' }
    const all = Object.entries(kinds).flatMap(([apiVersion, names]) =>
      names.map((kind) => [kind, { apiVersion, kind, spec }]),
    )
    const { resources, madeUp } = await ready(() => Object.fromEntries(all), { lenient: true })
    expect(resources.Deployment.status.availableReplicas).toBe(3)
    expect(resources.ConfigMap.status).toBeUndefined()
    expect(new Set(madeUp.map(({ field }) => field.split('.')[1]))).toEqual(
      new Set(['lastScheduleTime', 'lastSuccessfulTime', 'loadBalancer']),
    )
  })
})

describe('supplied state', () => {
  const compose = ({ read }) => {
    const [id, password] = [read('a', 'status.atProvider.id'), read('a', 'connection.password')]
    return { a: thing('a'), b: id && password && thing('b', { id, password }) }
  }

  test('is used as it is', async () => {
    const reports = manifests({ a: { status: { atProvider: { id: 'mine' } }, connection: { password: 'given' } } })
    const { resources, madeUp } = await ready(compose, { reports })
    expect(resources.b.spec.forProvider).toEqual({ id: 'mine', password: 'given' })
    expect(resources.a.metadata.annotations['crossplane.io/external-name']).toBe('mine')
    expect(madeUp.map(({ key }) => key)).toEqual(['b'])
  })

  test.each([
    ['a report', { reports: manifests({ a: { status: { atProvider: { Id: 'x' } } } }) }],
    [
      'an observed resource',
      { observed: manifests(observed('a', { ...thing(), status: { atProvider: { Id: 'x' } } })) },
    ],
  ])('in %s is never added to, so a missing field is named', async (_, options) => {
    await expect(ready(compose, options)).rejects.toThrow(
      /a status\.atProvider\.id, connection\.password, but the state supplied for a lacks that/,
    )
  })

  test('with a stray field is refused', () => {
    expect(() => simulation(compose, { reports: manifests({ a: { atProvider: {} } }) })).toThrow(/not "atProvider"/)
  })
})

describe('references', () => {
  const mine = { matchControllerRef: true }

  test('resolve wave by wave, to the kind that the field names', async () => {
    const run = await ready(() => ({
      vpc: managed('VPC', {}, { name: 'main' }),
      role: managed('Role', {}, { name: 'main' }),
      rt: managed('RouteTable', { vpcIdRef: { name: 'main' } }),
      a: managed('Subnet', { vpcIdSelector: mine }),
      b: managed('Subnet', { vpcIdSelector: mine }),
      rta: managed('RouteTableAssociation', { routeTableIdSelector: mine }),
      cluster: managed('Cluster', { roleArnRef: { name: 'main' }, vpcConfig: [{ subnetIdSelector: mine }] }),
    }))
    const { vpc, role, rt, a, b, rta, cluster } = run.resources
    const id = ({ status }) => status.atProvider.id
    expect(run.rounds.map(({ ready }) => ready).slice(1, 4)).toEqual([
      ['role', 'vpc'],
      ['a', 'b', 'rt'],
      ['cluster', 'rta'],
    ])
    expect(rt.spec.forProvider.vpcId).toBe(id(vpc))
    expect(rta.spec.forProvider).toMatchObject({ routeTableId: id(rt), routeTableIdRef: { name: rt.metadata.name } })
    expect(cluster.spec.forProvider.roleArn).toBe(role.status.atProvider.arn)
    expect(cluster.spec.forProvider.vpcConfig[0].subnetIds).toEqual([id(a), id(b)].sort())
  })

  test('a selector that fits nothing is named', async () => {
    const subnet = managed('Subnet', { vpcIdSelector: { matchLabels: { tier: 'typo' } } })
    await expect(ready(() => ({ vpc: managed('VPC'), subnet }))).rejects.toThrow(
      /subnet is not ready.*vpcId.*tier=typo/,
    )
  })

  test('a kind that is not there is taken to exist elsewhere, and look-alikes are left alone', async () => {
    const alike = { passwordSecretRef: { name: 'a' }, manifest: { podSelector: { matchLabels: {} } } }
    const { resources } = await ready(() => ({ a: managed('Database', { kmsKeyIdRef: { name: 'shared' }, ...alike }) }))
    expect(resources.a.spec.forProvider).toEqual({
      ...alike,
      kmsKeyIdRef: { name: 'shared' },
      kmsKeyId: expect.any(String),
    })
  })
})

test('applying removes what the script stops writing, and keeps what the provider wrote', async () => {
  const compose = ({ spec }) => ({ vpc: managed('VPC'), a: managed('Subnet', { vpcIdSelector: {}, tags: spec.tags }) })
  const run = await ready(compose, { spec: { tags: { x: '1', y: '2' } } })
  run.setSpec({ tags: { x: '1' } })
  expect((await run.advance()).changed).toEqual([
    { key: 'a', fields: [{ path: ['spec', 'forProvider', 'tags', 'y'], before: '2' }] },
  ])
  expect(run.resources.a.spec.forProvider).toMatchObject({ vpcId: expect.any(String) })
  expect(run.resources.a.spec.forProvider.tags).toEqual({ x: '1' })
})

test("functions can tell what was applied from the provider's fields", async () => {
  let applied = {}
  await ready(({ live }) => {
    if (live.a) applied = lastApplied(LazyStruct.from(live.a)).spec
    return { vpc: managed('VPC'), a: managed('Subnet', { vpcIdSelector: { matchControllerRef: true } }) }
  })
  expect(applied).toEqual({ forProvider: { vpcIdSelector: { matchControllerRef: true } } })
})

describe('deletion', () => {
  const things = { a: thing('a'), b: thing('b'), c: thing('c') }

  test('follows the Usages, and nothing else', async () => {
    expect((await ready(() => things)).deletionOrder()).toEqual([['a', 'b', 'c']])
    const run = await ready(() => ({ ...things, ba: usage('b', 'a'), cb: usage('c', 'b') }))
    expect([run.creation, run.deletionOrder()]).toEqual([[['a', 'b', 'c']], [['c'], ['b'], ['a']]])
  })

  test('never finishes in a cycle', async () => {
    const run = await ready(() => ({ ...things, ba: usage('b', 'a'), ab: usage('a', 'b') }))
    expect(run.planDeletion()).toEqual({ waves: [['c']], obstacles: ['a stays in use by b', 'b stays in use by a'] })
    expect(() => run.deletionOrder()).toThrow('never finish')
  })

  test('a Usage protects a cluster-scoped object only with an empty namespace', async () => {
    const orderWith = async (namespace) => {
      const protecting = { ...usage('b', 'a'), metadata: { namespace: 'team' } }
      Object.assign(protecting.spec.of.resourceRef, { namespace })
      const b = managed('Thing', {}, { name: 'b', namespace: 'team' })
      return (await ready(() => ({ a: thing('a'), b, protecting }), { metadata: { name: 'shop' } })).deletionOrder()
    }
    expect(await orderWith('')).toEqual([['b'], ['a']])
    expect(await orderWith(undefined)).toEqual([['a', 'b']])
  })

  test('of a resource in use is refused, applies nothing, and is replayed when the Usage goes', async () => {
    const run = await ready(({ spec }) => ({
      a: !spec.dropA && thing('a'),
      b: thing('b', { size: spec.size }),
      ba: !spec.dropUsage && usage('b', 'a', { replayDeletion: true }),
    }))
    run.setSpec({ dropA: true, size: 2 })
    await expect(run.runToReady()).rejects.toThrow(/a is no longer composed, but a Usage/)
    expect([run.resources.b.spec.forProvider, run.condition('Synced').status]).toEqual([{}, 'False'])
    run.setSpec({ dropUsage: true })
    expect((await run.advance()).deleted).toEqual(['ba', 'a'])
  })

  test('is replayed on what the XR does not compose, when the Usage goes or the XR does', async () => {
    const annotations = { 'usage.crossplane.io/deletion-attempt-with-policy': 'Background' }
    const required = manifests(managed('Thing', {}, { name: 'theirs', namespace: 'team', annotations }))
    const compose = ({ spec }) => ({ b: thing('b'), u: !spec.drop && usage('b', 'theirs', { replayDeletion: true }) })
    const run = await ready(compose, { required })
    expect(run.deletionOrder()).toEqual([['b'], ['Thing "theirs"']])
    run.setSpec({ drop: true })
    expect((await run.advance()).deleted).toEqual(['u', 'Thing "theirs"'])
  })

  test('waits for the resources of a nested XR only if that goes in the foreground', async () => {
    const orderWith = async (finalizers) => {
      const b = { ...managed('Thing', {}, { name: 'b', finalizers }), spec: { crossplane: {} } }
      return (await ready(() => ({ ...things, b, ba: usage('b', 'a'), cb: usage('c', 'b') }))).deletionOrder()
    }
    expect(await orderWith(undefined)).toEqual([['c'], ['a', 'b']])
    expect(await orderWith(['foregroundDeletion'])).toEqual([['c'], ['b'], ['a']])
  })

  test('a Usage of what Crossplane may only read is never ready, and never goes', async () => {
    const type = { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass' }
    const of = { ...type, resourceRef: { name: 'fast', namespace: '' } }
    const granting = (verbs) => {
      const role = {
        apiVersion: 'rbac.authorization.k8s.io/v1',
        kind: 'ClusterRole',
        metadata: { name: 'storage', labels: { 'rbac.crossplane.io/aggregate-to-crossplane': 'true' } },
        rules: [{ apiGroups: ['storage.k8s.io'], resources: ['storageclasses'], verbs }],
      }
      const required = manifests({ ...type, metadata: { name: 'fast' } }, role)
      return simulation(() => ({ b: thing('b'), u: usage('b', '', { of }) }), { required })
    }
    const reading = granting(['get', 'list', 'watch'])
    await expect(reading.runToReady()).rejects.toThrow('u is not ready: Crossplane lacks "update" on StorageClass')
    expect(() => reading.deletionOrder()).toThrow('u cannot be deleted')

    const updating = granting(['get', 'update'])
    await updating.runToReady()
    expect(updating.deletionOrder()).toEqual([['b']])
  })
})

describe('a run that cannot finish says why', () => {
  test.each([
    ['a source that nothing composes', ({ read }) => ({ a: read('vcp', 'status.id') }), /nothing composes "vcp"/],
    [
      'output that keeps changing',
      () => ({ a: thing('a', { at: process.hrtime().join() }) }),
      /a spec.forProvider.at changes/,
    ],
    ['two keys for one object', () => ({ a: thing('x'), b: thing('x') }), /"a" and "b" are the same object/],
  ])('%s', (_, compose, message) => expect(ready(compose)).rejects.toThrow(message))

  test('a resource that no step marks ready', async () => {
    const handler = (request) => ({
      ...responseTo(request),
      desired: { resources: new Map([['a', { resource: thing('a') }]]) },
    })
    await expect(new Simulation(inputs(handler)).runToReady()).rejects.toThrow('a is up, but no step marks it ready')
  })

  test("a provider's error, until it recovers", async () => {
    const run = simulation(() => ({ a: thing('a') }))
    run.fail('a', 'quota exceeded')
    await expect(run.runToReady()).rejects.toThrow('a is not ready: quota exceeded')
    run.recover('a')
    await run.runToReady()
    expect(run.ready).toBe(true)
  })
})

test('a fatal result deletes nothing, and leaves the XR unsynced and its conditions unknown', async () => {
  const check = (request) =>
    request.observed.composite.resource.at('spec', 'broken')
      ? fatalResponse(request, 'no')
      : { ...responseTo(request), conditions: [{ type: 'Checked', status: Status.TRUE, reason: 'Fine' }] }
  const run = new Simulation(inputs([composing(({ spec }) => ({ a: !spec.broken && thing('a') })), check]))
  await run.runToReady()
  run.setSpec({ broken: true })
  await expect(run.advance()).rejects.toThrow('fatal result: no')
  expect(Object.keys(run.resources)).toEqual(['a'])
  expect(['Ready', 'Synced', 'Checked'].map((type) => run.condition(type).status)).toEqual(['True', 'False', 'Unknown'])
})

test("the XR is what a cluster makes of it: defaulted, without nulls, and in its XRD's scope", () => {
  const properties = { size: { default: 1 }, note: { type: 'string' }, free: { type: 'string', nullable: true } }
  const versions = [{ name: 'v1', schema: { openAPIV3Schema: { properties: { spec: { properties } } } } }]
  const [xrd] = manifests({ spec: { group: 'example.org', names: { kind: 'App' }, scope: 'Namespaced', versions } })
  const { composite } = simulation(() => ({}), { xrd, spec: { note: null, free: null }, metadata: { name: 'shop' } })
  expect(composite.spec).toEqual({ size: 1, free: null, crossplane: { compositionRef: { name: 'app' } } })
  expect(composite.metadata.namespace).toBe('default')
})

test('composing applies nothing', async () => {
  const run = simulation(() => ({ a: thing('a') }))
  expect([Object.keys(await run.compose()), run.resources]).toEqual([['a'], {}])
  await expect(run.checkStatusLoss()).rejects.toThrow('run to Ready first')
})

test('wiping each status in turn finds what a careless function would delete or change', async () => {
  const run = await ready(({ read }) => ({
    a: thing('a'),
    b: read('a', 'status.atProvider.id') && thing('b'),
    c: thing('c', { peer: read('b', 'status.atProvider.id') }),
  }))
  expect(await run.checkStatusLoss()).toEqual([
    { wiped: 'a', resource: 'b', effect: 'deleted' },
    { wiped: 'b', resource: 'c', effect: 'changed', fields: ['spec.forProvider.peer'] },
  ])
  expect((await run.advance()).settled).toBe(true)
})
