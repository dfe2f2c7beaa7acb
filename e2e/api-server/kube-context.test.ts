import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { crossweave, documents, folderWith } from '../../packages/cli/test/support/cli.ts'
import { composition, script, xr } from '../../packages/cli/test/support/manifests.ts'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { openCrd } from '../support/kube.ts'
import { letUserRead } from './live-objects.ts'

const APP = { apiVersion: 'example.org/v1', kind: 'App' }
const THING = { apiVersion: 'cloud.example.org/v1', kind: 'Thing' }
const inTeam = (name) => ({ name, namespace: 'team' })

const BODY = `
    const settings = this.requireds.settings('v1', 'ConfigMap', { namespace: 'team', name: 'settings' })[0]
    const db = add('db', 'Thing', { size: this.spec.size, region: settings.data.region })
    db.spec.writeConnectionSecretToRef = { name: 'db' }
    if (this.spec.app) add('app', 'Thing', { url: db.status.host + '/' + db.connection.password })`

describe.skipIf(apiServerMissing)('--kube-context', () => {
  let server: ApiServer
  const run = (line, files = {}, body = BODY) =>
    crossweave(`${line} --kube-context user`, {
      cwd: folderWith({ 'composition.yaml': composition(script(body)), ...files }),
      env: { KUBECONFIG: server.kubeconfig },
    })

  beforeAll(async () => {
    server = await startApiServer()
    const { kube } = server
    for (const type of [APP, THING]) await kube.define(openCrd(type, 'Namespaced'))
    await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'team' } })
    await kube.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: inTeam('settings'), data: { region: 'eu' } })
    await kube.apply({ apiVersion: 'v1', kind: 'Secret', metadata: inTeam('db'), stringData: { password: 'hunter2!' } })

    const resourceRefs = ['db', 'app', 'gone'].map((key) => ({ ...THING, name: `live-${key}` }))
    const { metadata } = await kube.apply(xr({ size: 1, app: true, crossplane: { resourceRefs } }))
    const ownerReferences = [{ ...APP, name: 'shop', uid: metadata.uid, controller: true }]
    const specs = {
      db: { forProvider: { size: 1, region: 'eu' }, writeConnectionSecretToRef: { name: 'db' } },
      app: { forProvider: { url: 'db.internal/hunter2!' } },
    }
    for (const [key, spec] of Object.entries(specs)) {
      const annotations = { 'crossplane.io/composition-resource-name': key }
      const thing = { ...THING, metadata: { ...inTeam(`live-${key}`), annotations, ownerReferences }, spec }
      await kube.apply(thing, 'apiextensions.crossplane.io/composed/1f')
      await kube.patch(thing, { spec: { forProvider: { lateInitialised: true } } })
      await kube.patch(
        thing,
        { status: { host: 'db.internal', conditions: [{ type: 'Ready', status: 'True' }] } },
        'status',
      )
    }

    const rules = [{ apiGroups: ['*'], resources: ['apps', 'things', 'configmaps', 'secrets'], verbs: ['get', 'list'] }]
    await letUserRead(server, rules)
  })
  afterAll(() => server?.stop())

  it('renders an XR by name, with its resources, their connection details and its requirements', async () => {
    const { stdout, stderr } = await run('render team/shop composition.yaml')
    expect(stderr).toBe('')
    expect(documents(stdout).slice(1)).toMatchObject([
      { metadata: { name: 'live-app' }, spec: { forProvider: { url: 'db.internal/hunter2!' } } },
      { metadata: { name: 'live-db' }, spec: { forProvider: { region: 'eu' } } },
    ])
  })

  it("finds no change in a provider's own fields", async () => {
    expect(await run('diff team/shop composition.yaml')).toMatchObject({
      code: 0,
      stdout: 'No changes: 2 unchanged.\n',
    })
  })

  it('compares an edited XR with the live one', async () => {
    const { code, stdout } = await run('diff xr.yaml composition.yaml --json --fail-on-delete', {
      'xr.yaml': xr({ size: 2 }),
    })
    expect(code).toBe(2)
    expect(JSON.parse(stdout)).toMatchObject({
      changed: [{ key: 'db', fields: [{ path: 'spec.forProvider.size', before: 1, after: 2 }] }],
      deleted: [{ key: 'app', name: 'live-app', when: 'now' }],
    })
  })

  it('masks a secret that was read from the cluster', async () => {
    const { stdout } = await run('diff team/shop composition.yaml', {}, BODY.replace("'/'", "':'"))
    expect(stdout).toContain('spec.forProvider.url: (secret) → (secret)')
    expect(stdout).not.toContain('hunter2')
  })

  it('simulates on from the live state, and leaves the cluster as it was', async () => {
    const before = await server.kube.list(THING)
    const body = `${BODY}; add('extra', 'Thing', { type: this.schemas.thing('${THING.apiVersion}', 'Thing').type })`
    const { stdout, stderr } = await run(
      'simulate xr.yaml composition.yaml --json',
      { 'xr.yaml': xr({ size: 2 }) },
      body,
    )
    expect(stderr).toBe('')
    const { ready, creation, resources } = JSON.parse(stdout)
    expect([ready, creation, Object.keys(resources)]).toEqual([true, [['extra']], ['db', 'extra']])
    expect(resources.extra.spec.forProvider.type).toBe('object')
    expect(await server.kube.list(THING)).toEqual(before)
  })

  it('says so when there is no such XR', async () => {
    const { code, stderr } = await run('graph shop composition.yaml')
    expect([code, stderr]).toEqual([1, 'error: there is no App default/shop in the cluster\n'])
  })
})
