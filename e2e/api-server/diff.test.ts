import { isDeepStrictEqual } from 'node:util'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { composition, script } from '../../packages/cli/test/support/manifests.ts'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { openCrd } from '../support/kube.ts'
import { condition, define, letUserRead, plant, READY, runAsUser, THING, type } from './live-objects.ts'

const [APP, NET, XDB, DB] = ['App', 'Net', 'XDb', 'Db'].map((kind) => type(kind))
const DISK = type('Disk', 'cloud.example.org')
const COMPOSED = [...READY, condition('ResourcesComposed', 'True', 'AllComposed', 'All resources are composed')]
const thing = (forProvider, kind = THING) => ({ ...kind, spec: { forProvider }, status: { conditions: READY } })

function compositionOf(compositeTypeRef, name, body) {
  const { spec, ...rest } = composition(script(body))
  return { ...rest, metadata: { name }, spec: { ...spec, compositeTypeRef } }
}
const xrOf = (kind, name, composition, spec, resources, status = {}) => ({
  ...kind,
  metadata: { name, namespace: 'team' },
  spec: { ...spec, crossplane: { compositionRef: { name: composition }, ...spec.crossplane } },
  status: { ...status, conditions: COMPOSED },
  resources,
})

describe.skipIf(apiServerMissing)('diff against an API server', () => {
  let server: ApiServer
  const json = async (line, files) => {
    const { stdout, stderr } = await runAsUser(server, `${line} --json`, files)
    return stdout ? JSON.parse(stdout) : expect.fail(stderr)
  }

  beforeAll(async () => {
    server = await startApiServer()
    const { kube } = server
    for (const kind of [APP, NET, DB, THING]) await define(kube, kind, 'Namespaced')
    for (const kind of [XDB, DISK]) await define(kube, kind, 'Cluster')
    await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'team' } })
    await letUserRead(server, [{ apiGroups: ['*'], resources: ['*'], verbs: ['get', 'list'] }])
  })
  afterAll(() => server?.stop())

  it('finds no change where the server has rewritten a quantity, and one where it has not', async () => {
    const limits = { cpu: 0.5, memory: '2048Mi', 'ephemeral-storage': '1.5Gi' }
    const container = { name: 'app', image: 'app', resources: { limits }, env: [{ name: 'HEAP', value: '2048Mi' }] }
    const volumes = [{ name: 'tmp', emptyDir: { sizeLimit: '1024Mi' } }]
    const labels = { app: 'app' }
    const spec = {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [container], volumes } },
    }
    const resources = { app: { apiVersion: 'apps/v1', kind: 'Deployment', spec }, db: thing({ memory: '2048Mi' }) }
    await plant(server.kube, xrOf(APP, 'sized', 'sized', {}, resources))
    const stored = await server.kube.get({ ...resources.app, metadata: { name: 'sized-app', namespace: 'team' } })
    expect(stored.spec.template.spec.containers[0].resources.limits).toEqual({
      cpu: '500m',
      memory: '2Gi',
      'ephemeral-storage': '1536Mi',
    })

    const body = `this.resources.app('apps/v1', 'Deployment').spec = ${JSON.stringify(spec)}; add('db', 'Thing', { memory: '2048Mi' })`
    const changesWith = async (text) => {
      const { changed } = await json('diff team/sized c.yaml', { 'c.yaml': compositionOf(APP, 'sized', text) })
      return changed.flatMap(({ fields }) => fields.map(({ path }) => path))
    }
    expect(await changesWith(body)).toEqual([])
    expect(await changesWith(body.replaceAll('2048Mi', '2Gi'))).toEqual([
      'spec.template.spec.containers[0].env[0].value',
      'spec.forProvider.memory',
    ])
  })

  it("takes a claim by name or as a file, and compares its XR's status and connection details", async () => {
    const { kube } = server
    const claim = { ...DB, metadata: { name: 'orders', namespace: 'team' }, spec: { size: 1 } }
    const labels = { 'crossplane.io/claim-name': 'orders', 'crossplane.io/claim-namespace': 'team' }
    const secret = { name: 'orders-x1', namespace: 'team' }
    const xr = await plant(kube, {
      ...XDB,
      metadata: { name: 'orders-x1', labels },
      spec: {
        size: 1,
        claimRef: { ...DB, ...claim.metadata },
        compositionRef: { name: 'db' },
        writeConnectionSecretToRef: secret,
      },
      status: { host: 'db.internal', conditions: COMPOSED },
      resources: { disk: thing({ size: 1 }, DISK) },
    })
    await kube.patch(xr, { status: { auditedBy: 'someone else' } }, 'status')
    await kube.apply({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: secret,
      stringData: { kubeconfig: 'hunter2-config' },
    })

    const files = {
      'c.yaml': compositionOf(XDB, 'db', "add('disk', 'Disk', { size: this.spec.size })"),
      'claim.yaml': { ...claim, spec: { size: 2 } },
    }
    const composite = {
      name: 'orders-x1',
      status: [{ path: 'status.host' }],
      connection: [{ key: 'kubeconfig', before: '(secret)' }],
    }
    expect(await json('diff team/orders c.yaml', files)).toMatchObject({ changed: [], composite })
    expect(await json('diff claim.yaml c.yaml', files)).toMatchObject({
      created: [],
      changed: [{ fields: [{ before: 1, after: 2 }] }],
      composite,
    })
    expect((await json('diff --all c.yaml', files)).xrs).toMatchObject([
      { name: 'orders-x1', claim: 'team/orders', diff: { composite } },
    ])
  })

  it('agrees with the server on a null that is added to the status', async () => {
    const { kube } = server
    const kind = type('Note')
    const fields = {
      plain: { type: 'string' },
      nullable: { type: 'string', nullable: true },
      preset: { type: 'string', default: 'a' },
    }
    const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }
    const status = { type: 'object', properties: { ...fields, open, conditions: { type: 'array', items: open } } }
    const crd = openCrd(kind, 'Namespaced')
    crd.spec.versions[0].schema.openAPIV3Schema.properties.status = status
    await kube.define(crd)
    const { group, names, versions } = crd.spec
    const xrd = {
      apiVersion: 'apiextensions.crossplane.io/v2',
      kind: 'CompositeResourceDefinition',
      metadata: crd.metadata,
      spec: { group, names, versions: [{ name: 'v1', served: true, referenceable: true, schema: versions[0].schema }] },
    }

    const verdicts = {}
    for (const written of [{ plain: null }, { nullable: null }, { preset: null }, { open: { a: null } }]) {
      const [name] = Object.keys(written)
      const xr = xrOf(kind, name, 'note', {}, {})
      const before = await kube.get(await plant(kube, xr))
      const body = `this.status = ${JSON.stringify(written).replace(':null', ':Null')}`
      const files = { 'c.yaml': compositionOf(kind, 'note', body), 'xrd.yaml': xrd }
      const { fails, composite } = await json(`diff team/${name} c.yaml --xrd xrd.yaml`, files)
      const real = await plant(kube, xrOf(kind, name, 'note', {}, {}, written)).then(
        async () => (isDeepStrictEqual((await kube.get(before)).status, before.status) ? 'same' : 'changed'),
        () => 'refused',
      )
      expect(fails ? 'refused' : composite.status.length > 0 ? 'changed' : 'same', name).toBe(real)
      verdicts[name] = real
    }
    expect(verdicts).toEqual({ plain: 'refused', nullable: 'changed', preset: 'same', open: 'changed' })
  })

  it('tells an object that the files lack from one that is gone, in a nested XR too', async () => {
    const { kube } = server
    const net = xrOf(NET, 'gap-net', 'gap-net', {}, { vpc: thing({ region: 'eu' }), nat: thing({ region: 'eu' }) })
    await plant(kube, xrOf(APP, 'gap', 'gap', {}, { net, db: thing({ region: 'eu' }) }))
    const named = (name, kind = THING) => ({ ...kind, metadata: { name, namespace: 'team' } })
    const saved = await Promise.all([named('gap-net', NET), named('gap-net-vpc')].map((each) => kube.get(each)))
    const body =
      "this.resources.net('example.org/v1', 'Net').spec = { crossplane: { compositionRef: { name: 'gap-net' } } }"
    const files = {
      'app.yaml': compositionOf(APP, 'gap', body),
      'net.yaml': compositionOf(NET, 'gap-net', "add('vpc', 'Thing')"),
      'saved.yaml': saved,
    }
    const guarded = (flags) =>
      runAsUser(server, `diff team/gap app.yaml --include net.yaml ${flags}--fail-on-delete`, files)

    expect(await guarded('')).toMatchObject({ code: 2, stderr: expect.stringContaining('deletes db, net/nat') })
    expect(await guarded('-o saved.yaml ')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('lack Thing team/gap-db, Thing team/gap-net-nat,'),
    })
    await kube.delete(named('gap-db'))
    // Crossplane passes over an object that something else controls.
    await kube.patch(named('gap-net-nat'), {
      metadata: { ownerReferences: [{ ...APP, name: 'other', uid: 'other', controller: true }] },
    })
    for (const flags of ['', '-o saved.yaml ']) expect(await guarded(flags)).toMatchObject({ code: 0, stderr: '' })
  })

  describe('with many XRs', () => {
    const BODY = "add('vpc', 'Thing', { cidr: this.spec.cidr, tier: 'basic' })"
    const netOf = (name, spec = {}) =>
      xrOf(NET, name, 'net', { cidr: 'a', ...spec }, { vpc: thing({ cidr: 'a', tier: 'basic' }) })
    const files = { 'net.yaml': compositionOf(NET, 'net', BODY.replace('basic', 'gold')) }

    beforeAll(async () => {
      const pinned = { crossplane: { compositionUpdatePolicy: 'Manual', compositionRevisionRef: { name: 'net-1' } } }
      const nets = [...Array.from({ length: 55 }, (_, index) => netOf(`net-${index}`)), netOf('pinned', pinned)]
      await Promise.all(nets.map((net) => plant(server.kube, net)))
      await plant(server.kube, xrOf(APP, 'parent', 'parent', {}, { net: netOf('nested') }))
    })

    it('compares each, nested ones too, and leaves the cluster as it was', async () => {
      const before = await server.kube.list(THING)
      const { xrs, groups } = await json('diff --all net.yaml', files)
      expect(groups.map(({ xrs }) => xrs.length)).toEqual([56])
      expect(xrs).toContainEqual(
        expect.objectContaining({ name: 'team/nested', parent: 'App parent', outcome: 'changed' }),
      )
      expect(xrs).toContainEqual(expect.objectContaining({ name: 'team/pinned', outcome: 'skipped', reason: 'pinned' }))
      expect(await server.kube.list(THING)).toEqual(before)
    })

    it("follows a parent's change into its nested XR", async () => {
      const body =
        "this.resources.net('example.org/v1', 'Net').spec = { cidr: 'b', crossplane: { compositionRef: { name: 'net' } } }"
      const { children } = await json('diff team/parent app.yaml --include net.yaml', {
        ...files,
        'app.yaml': compositionOf(APP, 'parent', body),
      })
      expect(children.net.changed[0].fields.map(({ after }) => after)).toEqual(['b', 'gold'])
    })

    it('gets resources one by one where it may not list them, and fails where it may not get them', async () => {
      const nets = { apiGroups: ['example.org'], resources: ['*'], verbs: ['get', 'list'] }
      await letUserRead(server, [nets, { apiGroups: ['cloud.example.org'], resources: ['*'], verbs: ['get'] }])
      expect((await json('diff --all net.yaml', files)).groups[0].xrs).toHaveLength(56)
      await letUserRead(server, [nets])
      expect(await runAsUser(server, 'diff --all net.yaml --fail-on-delete', files)).toMatchObject({
        code: 1,
        stdout: expect.stringContaining('is forbidden'),
        stderr: expect.stringContaining('56 of 57 XRs could not be compared'),
      })
    })
  })
})
