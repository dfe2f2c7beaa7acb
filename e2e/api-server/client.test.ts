import { type ClusterClient, connectCluster, connectReadOnly } from '@crossweave/kubernetes'
import { LazyStruct } from '@crossweave/proto'
import { isNotFound, keyOf, lastApplied } from '@crossweave/resource'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { clientContract, WIDGET } from '../../packages/resource/test/client-contract.ts'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { openCrd } from '../support/kube.ts'

describe.skipIf(apiServerMissing)('with a real API server', () => {
  let server: ApiServer
  let client: ClusterClient
  beforeAll(async () => {
    server = await startApiServer()
    await server.kube.define(openCrd(WIDGET, 'Cluster'))
    for (const name of ['a', 'b']) await server.kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })
    client = await connectCluster({ kubeconfig: server.kubeconfig })
  })
  afterAll(() => server?.stop())

  clientContract(() => client)

  describe('the cluster client', () => {
    it('discovers kinds and their scope, also one installed later', async () => {
      const type = { apiVersion: WIDGET.apiVersion, kind: 'Latecomer' }
      const missing = await client.list(type).catch((error) => error)
      expect(missing).toMatchObject({ reason: 'NoKindMatch', message: expect.stringContaining('Latecomer') })
      expect(isNotFound(missing)).toBe(false)

      await server.kube.define(openCrd(type, 'Namespaced'))
      expect(await client.kindInfo(type.apiVersion, type.kind)).toEqual({
        ...type,
        plural: 'latecomers',
        namespaced: true,
      })
      expect(await client.kinds()).toContainEqual({
        apiVersion: 'v1',
        kind: 'Namespace',
        plural: 'namespaces',
        namespaced: false,
        shortNames: ['ns'],
      })
      expect((await client.openApi('v1')).components.schemas).toHaveProperty(['io.k8s.api.core.v1.Secret'])
      await expect(client.openApi('absent.example.org/v1')).rejects.toMatchObject({ reason: 'NotFound' })
    })

    it('keeps the fields of built-in kinds as they are on the wire', async () => {
      const limits = [{ type: 'Container', default: { cpu: '1' } }]
      const metadata = { name: 'limits', namespace: 'a' }
      const stored = await client.create({ apiVersion: 'v1', kind: 'LimitRange', metadata, spec: { limits } })
      expect(stored.spec.limits).toMatchObject(limits)
      expect(stored.metadata.creationTimestamp).toBeTypeOf('string')
    })

    it('lists past one page', async () => {
      const labels = { batch: 'large' }
      const create = (_, index) =>
        client.create({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: `m${index}`, namespace: 'a', labels } })
      await Promise.all(Array.from({ length: 520 }, create))
      const listed = await client.list({ apiVersion: 'v1', kind: 'ConfigMap', matchLabels: labels })
      expect(new Set(listed.map(({ metadata }) => metadata.name)).size).toBe(520)
    })

    it('refuses names and labels that would address something else', async () => {
      const type = { apiVersion: 'v1', kind: 'ConfigMap' }
      for (const name of ['', '..', 'x/status']) {
        await expect(client.delete({ ...type, namespace: 'a', name })).rejects.toThrow('is not a Kubernetes name')
      }
      await expect(client.get({ ...type, name: 'm1' })).rejects.toThrow('no namespace was given')
      await expect(client.list({ ...type, matchLabels: { a: 'b,c!=d' } })).rejects.toThrow('is not a Kubernetes label')
    })

    it('acts as the named context', async () => {
      const user = await connectReadOnly({ kubeconfig: server.kubeconfig, context: 'user' })
      await expect(user.list({ apiVersion: 'v1', kind: 'Secret' })).rejects.toMatchObject({
        code: 403,
        reason: 'Forbidden',
      })
    })

    it('offers a view that only reads', async () => {
      const view = await connectReadOnly({ kubeconfig: server.kubeconfig })
      expect(Object.keys(view).sort()).toEqual(['get', 'kindInfo', 'kinds', 'list', 'namespace', 'openApi', 'pages'])
      expect(await view.get({ apiVersion: 'v1', kind: 'Namespace', name: 'a' })).toMatchObject({
        metadata: { name: 'a' },
      })
    })
  })

  describe('lastApplied', () => {
    const metadata = { name: 'applied', namespace: 'a', labels: { team: 'x' } }
    const container = { name: 'app', image: 'app:1', args: ['-v'], ports: [{ containerPort: 80 }], resources: {} }
    const pod = {
      metadata: { labels: { app: 'x' } },
      spec: { containers: [container], volumes: [{ name: 'tmp', emptyDir: {} }] },
    }
    const sidecar = {
      spec: {
        containers: [
          { name: 'proxy', image: 'proxy:1' },
          { name: 'app', resources: { limits: { cpu: '1' } } },
        ],
      },
    }

    it.each([
      [
        {
          apiVersion: 'apps/v1',
          kind: 'Deployment',
          metadata,
          spec: { selector: { matchLabels: { app: 'x' } }, template: pod },
        },
        { spec: { replicas: 3, template: sidecar } },
      ],
      [
        { apiVersion: 'v1', kind: 'Service', metadata, spec: { ports: [{ port: 80 }] } },
        { spec: { selector: { a: 'b' } } },
      ],
      [
        { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { text: 'pä$$' }, data: { bytes: '/wA=' } },
        { data: { other: 'eA==' } },
      ],
      [
        {
          ...WIDGET,
          metadata: { name: 'applied', finalizers: ['example.org/ours'] },
          spec: { forProvider: { rules: [{ port: 1 }], tags: {} } },
        },
        { metadata: { finalizers: ['example.org/theirs'] }, spec: { forProvider: { size: 3, tags: { late: 'x' } } } },
      ],
    ])('gives back the $kind that was applied, without defaults or what others wrote', async (applied, others) => {
      const { apiVersion, kind, name, namespace } = keyOf(applied)
      await server.kube.apply(applied, 'apiextensions.crossplane.io/composed/0123')
      const live = await server.kube.apply(
        { apiVersion, kind, ...others, metadata: { ...others.metadata, name, namespace } },
        'other',
      )
      expect(lastApplied(LazyStruct.from(live))).toEqual(applied)
    })
  })
})
