import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { requestFromJson, responseToJson } from '@crossweave/proto/json'
import { connect } from '@crossweave/runner'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { startFunction } from '../support/function-process.ts'
import { openCrd } from '../support/kube.ts'

const LABEL = 'crossweave.fn.crossplane.io/module'
const INPUT = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Composite' }
const ENVIRONMENT = { apiVersion: 'apiextensions.crossplane.io/v1beta1', kind: 'EnvironmentConfig' }
const COMPOSITION = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' }
const RBAC = 'rbac.authorization.k8s.io'

const exporting = (value) => `export const value = '${value}'`
const holder = (kind, namespace, folder, rest) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name: folder, namespace, labels: { [LABEL]: folder } },
  ...rest,
})

describe.skipIf(apiServerMissing)('module watches on a real API server', () => {
  let server: ApiServer
  let kubeconfig: string
  beforeAll(async () => {
    server = await startApiServer()
    for (const name of ['ours', 'theirs', 'closed']) {
      await server.kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })
    }
    for (const type of [ENVIRONMENT, COMPOSITION]) await server.kube.define(openCrd(type, 'Cluster'))
    await grant('ours', '', ['configmaps', 'secrets'])
    await grant(undefined, 'apiextensions.crossplane.io', ['environmentconfigs', 'compositions'])
    kubeconfig = join(server.folder, 'user-kubeconfig')
    const config = JSON.parse(readFileSync(server.kubeconfig, 'utf8'))
    writeFileSync(kubeconfig, JSON.stringify({ ...config, 'current-context': 'user' }))
  })
  afterAll(() => server?.stop())

  /** No more than the docs ask for. */
  async function grant(namespace, group, resources) {
    const kind = namespace ? 'Role' : 'ClusterRole'
    const common = { apiVersion: `${RBAC}/v1`, metadata: { name: 'modules', namespace } }
    await server.kube.apply({ ...common, kind, rules: [{ apiGroups: [group], resources, verbs: ['list', 'watch'] }] })
    await server.kube.apply({
      ...common,
      kind: `${kind}Binding`,
      roleRef: { apiGroup: RBAC, kind, name: 'modules' },
      subjects: [{ apiGroup: RBAC, kind: 'User', name: 'user' }],
    })
  }

  /** Starts the function, and gives a way to poll what importing a module comes to. */
  async function serve(...args) {
    const fn = await startFunction('script', { args, env: { KUBECONFIG: kubeconfig } })
    const client = connect(fn.target)
    onTestFinished(async () => {
      client.close()
      expect(await fn.stop()).toBe(0)
    })
    async function load(specifier) {
      const composite = `import { value } from '${specifier}'
        export default class extends BaseComposite { compose() { this.status.value = value } }`
      const resource = { apiVersion: 'example.org/v1', kind: 'App', metadata: { name: 'app' } }
      const request = requestFromJson({ observed: { composite: { resource } }, input: { ...INPUT, composite } })
      const { results, desired } = responseToJson(await client.run(request))
      return results?.[0].message ?? desired.composite.resource.status.value
    }
    return (specifier) => expect.poll(() => load(specifier), { timeout: 30_000 })
  }

  it('follows each kind through creation, an edit, the loss of its label and deletion', async () => {
    const importing = await serve(
      '--watch-modules=configmaps,secrets,environmentconfigs,compositions',
      '--watch-namespace=ours',
    )
    const holders = [
      (files) => holder('ConfigMap', 'ours', 'a', { data: files }),
      (files) => holder('Secret', 'ours', 'b', { data: { 'net.ts': btoa(files['net.ts']) } }),
      (files) => holder('', undefined, 'c', { ...ENVIRONMENT, data: files }),
      (modules) =>
        holder('', undefined, 'd', { ...COMPOSITION, spec: { pipeline: [{ input: { ...INPUT, modules } }] } }),
    ]
    for (const holding of holders) {
      const [first, second] = ['one', 'two'].map((value) => holding({ 'net.ts': exporting(value) }))
      const specifier = `${first.metadata.name}/net`
      await server.kube.apply(first)
      await importing(specifier).toBe('one')
      await server.kube.apply(second)
      await importing(specifier).toBe('two')
      await server.kube.patch(first, { metadata: { labels: { [LABEL]: null } } })
      await importing(specifier).toContain('Cannot find module')
      await server.kube.apply(first)
      await importing(specifier).toBe('one')
      await server.kube.delete(first)
      await importing(specifier).toContain('Cannot find module')
    }
  })

  it('finds what was there before it started, but nothing unlabelled or in another namespace', async () => {
    const data = (value) => ({ data: { 'index.ts': exporting(value) } })
    await server.kube.apply(holder('ConfigMap', 'ours', 'early', data('ours')))
    await server.kube.apply(holder('ConfigMap', 'theirs', 'early', data('theirs')))
    await server.kube.apply(holder('ConfigMap', '', '', { ...data('x'), metadata: { name: 'x', namespace: 'ours' } }))
    const importing = await serve('--watch-modules=configmaps', '--watch-namespace=ours')
    await importing('early').toBe('ours')
    await importing('index').toContain('Cannot find module')
  })

  it('says that it lacks permission, and recovers when it is granted', async () => {
    await server.kube.apply(holder('ConfigMap', 'closed', 'late', { data: { 'index.ts': exporting('granted') } }))
    const importing = await serve('--watch-modules=configmaps', '--watch-namespace=closed')
    await importing('late').toMatch(/watch of ConfigMaps in closed is not synced .*needs to list and watch/)
    await grant('closed', '', ['configmaps'])
    await importing('late').toBe('granted')
  })
})
