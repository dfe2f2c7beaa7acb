import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { load } from '../../packages/cli/src/testing.ts'
import { readyWith } from '../../packages/cli/test/support/lifecycle.ts'
import { composition, script, xr } from '../../packages/cli/test/support/manifests.ts'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { condition, define, letUserRead, plant, READY, runAsUser, THING, type } from './live-objects.ts'

const [APP, NET, XDB, DB] = ['App', 'Net', 'XDb', 'Db'].map((kind) => type(kind))
const USAGE = { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' }
const ALL = [{ apiGroups: ['*'], resources: ['*'], verbs: ['get', 'list'] }]

const thing = (conditions = READY, more = {}) => ({
  ...THING,
  spec: { forProvider: {} },
  status: { conditions },
  ...more,
})
const failing = (message, more = {}) =>
  thing([condition('Synced', 'False', 'ReconcileError', message), condition('Ready', 'False', 'Creating')], more)
const unready = (message?, ...more) => ({
  conditions: [READY[0], condition('Ready', 'False', 'Creating', message), ...more],
})
const inTeam = (name, more = {}) => ({ name, namespace: 'team', ...more })
const usage = (of, by?) => {
  const end = (name) => ({ ...THING, resourceRef: { name } })
  return {
    ...USAGE,
    spec: { of: end(of), ...(by ? { by: end(by) } : { reason: 'keep it' }) },
    status: { conditions: READY },
  }
}

/** The status that a real script leaves on its XR while `live` are as they are. */
async function statusFrom(body, live = {}) {
  const observed = Object.entries(live).map(([key, object]) => ({
    ...object,
    metadata: inTeam(key, { annotations: { 'crossplane.io/composition-resource-name': key } }),
  }))
  const run = await load({ xr: xr(), composition: composition(script(body)), observed })
  await run.advance()
  return run.composite.status
}

describe.skipIf(apiServerMissing)('explain', () => {
  let server: ApiServer
  const app = (name, status, resources, metadata = {}) =>
    plant(server.kube, { ...APP, metadata: inTeam(name, metadata), spec: {}, status, resources })
  const explain = (what) => runAsUser(server, `explain ${what}`)
  const causes = async (what) => {
    const { stdout, stderr } = await explain(`${what} --json`)
    return stdout ? JSON.parse(stdout).causes : expect.fail(stderr)
  }

  beforeAll(async () => {
    server = await startApiServer()
    const { kube } = server
    for (const kind of [APP, NET]) await define(kube, kind, 'Namespaced', 'composite')
    await define(kube, XDB, 'Cluster', 'composite')
    await define(kube, DB, 'Namespaced', 'claim')
    for (const kind of [THING, USAGE]) await define(kube, kind, 'Namespaced', 'crossplane')
    await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'team' } })
    await letUserRead(server, ALL)
  })
  afterAll(() => server?.stop())

  it('takes no XR or resource for a claim because it has a field named resourceRef', async () => {
    const spec = { resourceRef: { apiVersion: 'v1', kind: 'ConfigMap', name: 'settings' } }
    const resources = { db: failing('quota exceeded', { spec }) }
    await plant(server.kube, { ...APP, metadata: inTeam('referring'), spec, status: unready(), resources })
    expect(await causes('team/referring')).toMatchObject([{ reason: 'provider', path: ['db'] }])
  })

  it("follows waits and a nested XR down to a provider's error, and masks what that quotes", async () => {
    await server.kube.apply({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: inTeam('psk'),
      stringData: { key: 'hunter2-psk' },
    })
    const vpc = failing('create failed: bad key hunter2-psk', {
      spec: { forProvider: { keySecretRef: { name: 'psk', key: 'key' } } },
    })
    const subnet = failing('cannot resolve references: mg.Spec.ForProvider.VPCID: referenced field was empty')
    const net = { ...NET, spec: {}, status: unready('Unready resources: subnet, vpc'), resources: { subnet, vpc } }
    const body = `const net = this.resources.net('example.org/v1', 'Net'); add('bucket', 'Thing')
      add('alarm', 'Thing', { of: add('db', 'Thing', { vpcId: net.status.vpcId }).status.atProvider.arn })`
    await app('shop', await statusFrom(body, { net: { ...NET, status: net.status }, bucket: thing() }), {
      net,
      bucket: thing(),
    })
    const { code, stdout } = await explain('team/shop')
    expect(code).toBe(0)
    expect(stdout).toMatchInlineSnapshot(`
      "Root cause: Thing team/shop-net-vpc (net/vpc) gets an error from its provider
        create failed: bad key (secret)
        It holds up alarm, db.

      Also
        Thing team/shop-net-subnet (net/subnet) refers to something that is not there yet
          cannot resolve references: mg.Spec.ForProvider.VPCID: referenced field was empty
          It holds up alarm, db.

      App team/shop  not Ready
        net  Net team/shop-net  not Ready
          subnet  Thing team/shop-net-subnet  not Ready
          vpc  Thing team/shop-net-vpc  not Ready
        alarm  not created yet: waits for db
        db  not created yet: waits for net
        1 other resource Ready
      "
    `)
    for (const other of ['app/shop -n team', 'apps.example.org/team/shop', 'shop -n team'])
      expect((await explain(other)).stdout).toBe(stdout)
  })

  it('names a missing requirement, and a field that a ready source lacks', async () => {
    const required =
      "add('db', 'Thing', { x: this.requireds.s('v1', 'ConfigMap', { namespace: 'team', name: 'settings' })[0].data.x })"
    await app('needy', await statusFrom(required), {})
    expect(await causes('team/needy')).toMatchObject([
      { reason: 'requirement', summary: 'waits for the required ConfigMap team/settings (not found)', holdsUp: ['db'] },
    ])
    const net = { ...NET, spec: { crossplane: {} }, status: { conditions: READY } }
    const reading = "add('db', 'Thing', { x: this.resources.net('example.org/v1', 'Net').status.vpcId })"
    await app('lacking', await statusFrom(reading, { net }), { net })
    expect(await causes('team/lacking')).toMatchObject([
      { reason: 'lacking', path: ['net'], summary: 'is ready, but does not report status.vpcId' },
    ])
  })

  it('follows a required object', async () => {
    await plant(server.kube, { ...failing('no quota'), metadata: inTeam('shared') })
    const body =
      "add('db', 'Thing', { x: this.requireds.s('cloud.example.org/v1', 'Thing', { namespace: 'team', name: 'shared' })[0].status.id })"
    const run = await load({
      xr: xr(),
      composition: composition(script(body)),
      required: { ...failing('no quota'), metadata: inTeam('shared') },
    })
    await run.advance()
    await app('reader', run.composite.status, {})
    expect((await causes('team/reader'))[0]).toMatchObject({
      reason: 'provider',
      object: { name: 'shared' },
      holdsUp: ['db'],
    })
  })

  it('goes from a claim to its XR, and finds a pause or a failing pipeline', async () => {
    const { kube } = server
    const message = 'cannot compose resources: pipeline step "compose" returned a fatal result: boom'
    const status = { conditions: [condition('Synced', 'False', 'ReconcileError', message)] }
    const claim = {
      ...DB,
      metadata: inTeam('orders'),
      spec: { resourceRef: { ...XDB, name: 'orders-x1' } },
      status: unready(),
    }
    await plant(kube, claim)
    const bound = await plant(kube, { ...XDB, metadata: { name: 'orders-x1' }, spec: {}, status, resources: {} })
    expect(await causes('team/orders')).toMatchObject([{ reason: 'pipeline', object: { name: 'orders-x1' }, message }])
    await kube.patch(bound, { metadata: { annotations: { 'crossplane.io/paused': 'true' } } })
    expect(
      JSON.parse((await runAsUser(server, 'explain claim.yaml --json', { 'claim.yaml': claim })).stdout).causes,
    ).toMatchObject([{ reason: 'paused' }])
  })

  it('says that an XR is Ready, and what is wrong all the same', async () => {
    await app('fine', { conditions: READY }, { db: thing() })
    expect((await explain('team/fine')).stdout).toBe('App team/fine is Ready.\n')
    await app(
      'drifting',
      { conditions: READY },
      { db: thing([condition('Synced', 'False', 'ReconcileError', 'update failed'), READY[1]]) },
    )
    expect((await explain('team/drifting')).stdout).toMatch(
      /^App team\/drifting is Ready, but: Thing team\/drifting-db \(db\) gets an error/,
    )
  })

  it('tells a resource that no step marks from one that nothing reconciles', async () => {
    await app('plain', unready('Unready resources: a, b'), { a: thing(), b: thing(undefined, { status: undefined }) })
    expect((await causes('team/plain')).map(({ reason, path }) => `${path} ${reason}`)).toEqual([
      'a unmarked',
      'b unattended',
    ])
  })

  it("follows Usages to a provider's error, and to another's Usage, also once the XR has gone", async () => {
    const { kube } = server
    const db = failing('delete failed: deletion protection is on', {
      metadata: { finalizers: ['example.org/provider'] },
    })
    const resources = { db, vpc: thing(), zone: thing(), use: usage('going-vpc', 'going-db') }
    const going = await app('going', { conditions: READY }, resources, { finalizers: ['foregroundDeletion'] })
    await plant(kube, { ...thing(), metadata: inTeam('theirs') })
    await plant(kube, { ...usage('going-zone', 'theirs'), metadata: inTeam('their-use') })
    await kube.delete(going, 'Foreground')
    await kube.delete({ ...THING, metadata: inTeam('going-db') })
    const expected = [
      {
        reason: 'usage',
        path: ['zone'],
        summary: 'is used by Thing team/theirs, so Usage team/their-use refuses its deletion',
      },
      { reason: 'provider', path: ['db'], holdsUp: ['vpc'] },
    ]
    expect(await causes('team/going')).toMatchObject(expected)
    await kube.patch(going, { metadata: { finalizers: null } })
    expect(await kube.get(going)).toBeUndefined()
    expect(await causes('team/going')).toMatchObject(expected)
  })

  it('finds a circle of Usages', async () => {
    const resources = { a: thing(), b: thing(), ab: usage('round-a', 'round-b'), ba: usage('round-b', 'round-a') }
    await server.kube.delete(await app('round', { conditions: READY }, resources), 'Foreground')
    expect((await causes('team/round'))[0]).toMatchObject({
      reason: 'cycle',
      summary: expect.stringContaining('a → b → a'),
    })
  })

  it('names the protected resource for which a deletion was refused', async () => {
    const run = await readyWith("add('db', 'Thing').protect = true")
    const annotations = { 'usage.crossplane.io/deletion-attempt-with-policy': 'Background' }
    const { metadata } = run.resources.db
    const guard = {
      ...USAGE,
      metadata: { annotations: { 'lifecycle.crossweave.fn.crossplane.io/guard': 'true' } },
      spec: { of: { ...APP, resourceRef: { name: 'kept' } } },
    }
    await app(
      'kept',
      { conditions: READY },
      { db: thing(READY, { metadata: { annotations: metadata.annotations } }), guard },
      { annotations },
    )
    expect((await causes('team/kept'))[0]).toMatchObject({ reason: 'protected', path: ['db'] })
  })

  it.each([
    ['team/nobody', 'there is no XR or claim team/nobody in the cluster'],
    ['widget/team/shop', 'the cluster serves no kind "widget"'],
    ['a/b/c/d', 'is neither a file nor a [kind/][namespace/]name'],
    ['team/twin', 'give one of app.example.org/team/twin, net.example.org/team/twin'],
  ])('refuses %s', async (what, message) => {
    for (const kind of [APP, NET]) await server.kube.apply({ ...kind, metadata: inTeam('twin') })
    expect(await explain(what)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) })
  })

  it('says what it may not read', async () => {
    await app('hidden', unready('Unready resources: db'), { db: failing('no quota') })
    await letUserRead(server, [{ ...ALL[0], apiGroups: ['example.org'] }])
    expect(await causes('team/hidden')).toMatchObject([
      { reason: 'unreadable', message: expect.stringContaining('forbidden') },
    ])
  })
})
