import { load } from '@crossweave/cli/testing'
import { describe, expect, test } from 'vitest'
import { APP, compositionOf, definitionOf, NETWORK, objectOf } from './support/platform.ts'

const start = (composition, include, more = {}) => load({ xr: objectOf('App'), composition, include, ...more })
const app = (body, more = {}) => compositionOf('App', body, more)

async function ready(...args) {
  const run = await start(...args)
  await run.runToReady()
  return run
}

describe('a nested XR', () => {
  test('gives its parent its real status, and the two have one order', async () => {
    const run = await ready(APP, NETWORK)
    const { net } = run.children
    expect(run.resources.server.spec.forProvider.subnetId).toBe(net.resources.subnet.status.atProvider.id)
    expect(run.madeUp.map(({ key }) => key)).not.toContain('net')
    expect([run.creation, net.creation]).toEqual([
      [['net'], ['server']],
      [['vpc'], ['subnet']],
    ])
    expect(run.overall.creation).toEqual([['net', 'net/vpc'], ['net/subnet'], ['server']])
    expect(run.overall.deletion.waves).toEqual([['server'], ['net', 'net/subnet'], ['net/vpc']])
    expect([run.deletionOrder(), net.deletionOrder()]).toEqual([
      [['server'], ['net']],
      [['subnet'], ['vpc']],
    ])
    expect(net.resources.vpc.metadata).toMatchObject({
      namespace: 'team',
      labels: { 'crossplane.io/composite': 'shop' },
    })
    expect(await run.checkStatusLoss()).toEqual([])
  })

  test('has values of its own, beside another of its kind', async () => {
    const { children } = await ready(app(`nest('a', 'Net'); nest('b', 'Net')`), NETWORK)
    expect(children.a.composite.status.subnetId).not.toBe(children.b.composite.status.subnetId)
  })

  test('gets the defaults of its XRD, and follows a change to its spec', async () => {
    const child = compositionOf('Net', `add('vpc', 'VPC', { cidr: this.spec.cidr })`)
    const xrd = definitionOf('Net', { scope: 'Namespaced', properties: { cidr: { type: 'string', default: 'usual' } } })
    const run = await ready(app(`nest('net', 'Net', { cidr: this.spec.cidr })`), [child, xrd])
    for (const cidr of [undefined, 'other', undefined]) {
      run.setSpec(cidr ? { cidr } : {})
      await run.runToReady()
      expect(run.children.net.resources.vpc.spec.forProvider.cidr).toBe(cidr ?? 'usual')
    }
  })

  test('has lists made up in the shape in which its parent reads them', async () => {
    const child = compositionOf('Net', `this.status.peers = add('vpc', 'VPC').status.atProvider.peers`)
    const run = await ready(app(`add('route', 'Route', { to: nest('net', 'Net').status.peers[1].cidr })`), child)
    expect(run.resources.route.spec.forProvider.to).toBe(run.children.net.resources.vpc.status.atProvider.peers[1].cidr)
  })

  test("resolves a selector to another XR's resource", async () => {
    const roles = compositionOf('Roles', `add('role', 'Role').metadata.labels = { use: 'nodes' }`)
    const nodes = compositionOf(
      'Nodes',
      `add('group', 'Group', { roleArnSelector: { matchLabels: { use: 'nodes' } } })`,
    )
    const { children } = await ready(app(`nest('a', 'Roles'); nest('b', 'Nodes')`), [roles, nodes])
    expect(children.b.resources.group.spec.forProvider.roleArn).toBe(children.a.resources.role.status.atProvider.arn)
  })

  test('takes its resources along when it is dropped', async () => {
    const run = await ready(app(`if (!this.spec.empty) nest('net', 'Net')`), NETWORK)
    run.setSpec({ empty: true })
    const { deleted, children } = await run.advance()
    expect([deleted, children.net.deleted.slice(0, 2)]).toEqual([['net'], ['subnet', 'vpc']])
    expect([await run.settle(), run.children]).toEqual([[], {}])
  })

  test('is not dropped while it has a protected resource', async () => {
    const child = compositionOf('Net', `add('vpc', 'VPC').protect = true`)
    const run = await ready(app(`if (!this.spec.empty) nest('net', 'Net')`), child)
    expect([run.overall.protected, run.overall.deletion.waves]).toEqual([['net/vpc'], [['net', 'net/vpc']]])
    run.setSpec({ empty: true })
    expect(await run.settle()).not.toEqual([])
    expect(Object.keys(run.children.net.resources)).toEqual(['vpc'])
  })

  test('goes on under a changed Composition', async () => {
    const run = await ready(APP, NETWORK)
    await run.setComposition(compositionOf('Net', `add('gateway', 'Gateway'); this.status.subnetId = 'fixed'`))
    await run.runToReady()
    expect(Object.keys(run.children.net.resources)).toEqual(['gateway'])
    expect(run.resources.server.spec.forProvider.subnetId).toBe('fixed')
  })

  test('carries on from observed resources, or stays as observed if they are not given', async () => {
    const { overall, resources } = await ready(APP, NETWORK)
    for (const [observed, children] of [
      [overall.resources, ['net']],
      [resources, []],
    ]) {
      const run = await ready(APP, NETWORK, { observed: Object.values(observed) })
      expect([run.overall.creation, Object.keys(run.children)]).toEqual([[], children])
      expect(run.resources.server.spec).toEqual(resources.server.spec)
    }
  })

  test('is not run while its status is supplied', async () => {
    const run = await ready(APP, NETWORK, { status: { net: { status: { subnetId: 'given' } } } })
    expect([run.resources.server.spec.forProvider.subnetId, run.children]).toEqual(['given', {}])
  })

  test('hides a generated value of its parent when printed', async () => {
    const child = compositionOf('Net', `add('vpn', 'VPN', { key: this.spec.key })`)
    const { children } = await ready(app(`nest('net', 'Net', { key: this.generate('key') })`), child)
    const { key } = children.net.resources.vpn.spec.forProvider
    expect(key).toMatch(/^\S{16,}$/)
    expect(JSON.stringify(children.net.withheld)).not.toContain(key)
  })
})

describe('a path', () => {
  test('reaches a resource before its XR exists', async () => {
    const run = await ready(APP, NETWORK, { status: { 'net/subnet': { status: { atProvider: { id: 'subnet-1' } } } } })
    expect(run.resources.server.spec.forProvider.subnetId).toBe('subnet-1')
  })

  test('reaches one whose XR is at rest, and the cause is told first', async () => {
    const run = await ready(APP, NETWORK)
    run.fail('net/vpc', 'VpcLimitExceeded')
    expect(await run.settle()).toEqual(['in net: vpc is not ready: VpcLimitExceeded'])
    run.recover('net/vpc')
    await run.runToReady()
    await run.patch('net/vpc', { spec: { forProvider: { region: 'us' } } })
    await run.runToReady()
    expect(run.children.net.resources.vpc.spec.forProvider.region).toBe('eu')
  })
})

describe('what a parent reads and never gets', () => {
  test('makes it stuck, with the fields that the child does write', async () => {
    const run = await start(app(`add('server', 'Instance', { vpcId: nest('net', 'Net').status.vpcId })`), NETWORK)
    expect(await run.settle()).toEqual([
      'server waits for net status.vpcId (for spec.forProvider.vpcId), but the Composition "net" never writes that (it writes status.subnetId)',
    ])
  })

  test('is listed though only its status lacks it, and not if it has a fallback', async () => {
    const body = `const net = nest('net', 'Net'); this.status.a = net.status.vpcId; this.status.b = net.status.zone ?? 'a'`
    const { unwritten } = await ready(app(body), NETWORK)
    expect(unwritten).toMatchObject([{ child: 'net', field: 'status.vpcId', to: 'status.a' }])
  })

  const WRITES = `this.connection = { password: 'a', user: 'b' }`
  const NAMESPACE = { writeConnectionSecretsToNamespace: 'system' }
  test.each([
    ['', NAMESPACE, {}, 'the Composition "db" never writes that'],
    [WRITES, {}, {}, 'has no complete spec.writeConnectionSecretToRef'],
    [WRITES, NAMESPACE, { connectionSecretKeys: ['user'] }, 'connectionSecretKeys lets only user through'],
    [WRITES, NAMESPACE, { scope: 'Cluster' }, 'only a legacy XR publishes connection details'],
  ])('may be a connection detail (%#)', async (body, spec, definition, cause) => {
    const run = await load({
      xr: objectOf('App', {}, { name: 'shop' }),
      composition: app(`add('server', 'Instance', { password: nest('db', 'Db').connection.password })`),
      include: [compositionOf('Db', body, spec), definitionOf('Db', definition)],
    })
    expect((await run.settle()).join()).toContain(cause)
  })
})

describe('a failure in a nested XR', () => {
  const child = compositionOf('Net', `if (!this.spec.zone) throw new Error('no zone yet')`)

  test('is an obstacle that says where it is', async () => {
    const [obstacle] = await (await start(app(`nest('net', 'Net')`), child)).settle()
    expect(obstacle).toMatch(/^in net: .*step "compose" returned a fatal result: .*no zone yet/)
  })

  test('is got past, as on a cluster, once the parent gives what was missing', async () => {
    const body = `nest('net', 'Net', { zone: known(add('zone', 'Zone').status.atProvider.id) })`
    const run = await ready(app(body), child)
    expect(run.children.net.rounds[0].conditions).toContainEqual(expect.objectContaining({ reason: 'ReconcileError' }))
  })

  test('is what two XRs get for composing one object', async () => {
    const named = compositionOf('Net', `add('vpc', 'VPC').metadata.name = 'main'`)
    const [obstacle] = await (await start(app(`nest('a', 'Net'); nest('b', 'Net')`), named)).settle()
    expect(obstacle).toMatch(/^in b: .*cannot apply "vpc": .*is controlled by Net/)
  })
})

// As the chain of selectors in internal/controller/apiextensions/definition/reconciler.go of Crossplane.
describe('the Composition of a nested XR', () => {
  const all = ['aws', 'azure', 'gcp'].map((name) =>
    compositionOf('Net', `this.status.by = '${name}'`, { name, labels: { cloud: name } }),
  )
  const ref = (name) => ({ compositionRef: { name } })
  const selector = (cloud) => ({ compositionSelector: { matchLabels: { cloud } } })
  const choose = (crossplane, definition = {}) =>
    start(app(`nest('net', 'Net', ${JSON.stringify({ crossplane })})`), [
      ...all,
      definitionOf('Net', { scope: 'Namespaced', ...definition }),
    ])

  test.each([
    ['named', { ...ref('gcp'), ...selector('aws') }, { defaultCompositionRef: { name: 'azure' } }, 'gcp'],
    ['selected', selector('gcp'), { defaultCompositionRef: { name: 'azure' } }, 'gcp'],
    ['the default', undefined, { defaultCompositionRef: { name: 'azure' } }, 'azure'],
    ['enforced', { ...ref('gcp'), ...selector('aws') }, { enforcedCompositionRef: { name: 'azure' } }, 'azure'],
  ])('is the one that is %s', async (_, crossplane, definition, expected) => {
    const run = await choose(crossplane, definition)
    await run.runToReady()
    expect(run.resources.net.status.by).toBe(expected)
    expect(run.resources.net.spec.crossplane.compositionRef.name).toBe(expected)
  })

  test('is the first by name, with a warning, where Crossplane would take any', async () => {
    const run = await choose(undefined)
    await run.runToReady()
    expect(run.rounds[0].events[0].message).toContain('at random among the Compositions aws, azure, gcp')
  })

  test.each([
    [ref('ibm'), 'it names the Composition "ibm", and none of that name is for Net'],
    [selector('ibm'), 'no Composition for Net in example.org/v1 is labelled cloud=ibm; there are aws, azure, gcp'],
  ])('may not exist, and the run is then stuck (%#)', async (crossplane, cause) => {
    expect(await (await choose(crossplane)).settle()).toEqual([expect.stringContaining(cause)])
  })
})

describe('an XR that composes its own kind', () => {
  test('runs if that ends', async () => {
    const body = `const { depth = 20 } = this.spec
      this.status.id = depth > 0 ? nest('next', 'App', { depth: depth - 1 }).status.id : add('end', 'VPC').status.atProvider.id`
    const run = await ready(app(body), [])
    expect(run.composite.status.id).toBe(run.overall.resources[`${'next/'.repeat(20)}end`].status.atProvider.id)
  })

  test.each([
    [`nest('a', 'App'); nest('b', 'App')`, [], 'runs again for a/a, which is the same as a'],
    [`nest('a', 'App').metadata.name = this.metadata.name`, [], /the same as the XR at the top/],
    [`nest('net', 'Net')`, compositionOf('Net', `nest('app', 'App')`), 'which is the same as net'],
    [`for (const key of 'ab') nest(key, 'App', { depth: (this.spec.depth ?? 0) + 1 })`, [], 'the limit is 64'],
  ])('is refused if it does not (%#)', async (body, include, reason) => {
    const settled = (await start(app(body), include)).settle()
    await expect(settled).rejects.toThrow('composes itself without end')
    await expect(settled).rejects.toThrow(reason)
  })
})

describe('deletion', () => {
  const USER = compositionOf('User', `add('client', 'Client', { id: this.spec.id })`)
  const PARENT = `nest('user', 'User', { id: add('zone', 'Zone').status.atProvider.id })`

  test('keeps what a nested XR uses until its resources have gone', async () => {
    const { overall } = await ready(app(PARENT), USER)
    expect(overall.deletion.waves).toEqual([['user', 'user/client'], ['zone']])
  })

  test("follows a Usage of one XR's resource by another's", async () => {
    const keys = compositionOf('Keys', `add('key', 'Key').metadata.name = 'main'`)
    const reader = compositionOf(
      'User',
      `const [key] = this.requireds.key('cloud.example.org/v1', 'Key', { name: 'main', namespace: 'team' })
      add('disk', 'Disk', { key: key.status.atProvider.arn })`,
    )
    const run = await ready(app(`nest('a', 'Keys'); nest('b', 'User')`), [keys, reader])
    expect(run.children.b.resources.disk.spec.forProvider.key).toBe(run.children.a.resources.key.status.atProvider.arn)
    expect(run.overall.deletion.waves).toEqual([['a', 'b', 'b/disk'], ['a/key']])
  })
})

test('a paused XR is not reconciled, at the top or below it', async () => {
  const annotations = { 'crossplane.io/paused': 'true' }
  const top = await load({ xr: objectOf('App', {}, { name: 'shop', annotations }), composition: APP })
  expect([await top.settle(), top.resources]).toEqual([[expect.stringMatching(/^the XR is paused/)], {}])
  const below = await start(app(`nest('net', 'Net').metadata.annotations = ${JSON.stringify(annotations)}`), NETWORK)
  expect(await below.settle()).toEqual([expect.stringMatching(/^net is not ready: .*crossplane.io\/paused/)])
  expect(Object.keys(below.overall.resources)).toEqual(['net'])
})
