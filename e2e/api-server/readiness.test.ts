import { join } from 'node:path'
import { LazyStruct } from '@crossweave/proto'
import { awaitsStatus, hasNoStatus, hasReadinessRule, isReady, reportsReadiness } from '@crossweave/resource'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { findSchema } from '../../packages/pipeline/src/host/schemas.ts'
import { withReadyStatus } from '../../packages/pipeline/src/providers/ready-status.ts'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { startDaemon } from '../support/daemon.ts'
import { eventually } from '../support/eventually.ts'
import { openCrd } from '../support/kube.ts'
import { findProgram, missingPrograms } from '../support/programs.js'

const lazy = (object) => LazyStruct.from(object)
const named = (type, name, fields) => {
  const [apiVersion, kind] = type.split(' ')
  return { apiVersion, kind, metadata: { name, namespace: 'default' }, ...fields }
}
const containers = [{ name: 'app', image: 'app' }]
const pods = (app) => ({
  selector: { matchLabels: { app } },
  template: { metadata: { labels: { app } }, spec: { containers } },
})
const storage = { accessModes: ['ReadWriteOnce'], storageClassName: 'manual' }
const scaling = { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'idle' }, maxReplicas: 2 }

/** Objects that Kubernetes' controllers bring up with no node to run pods on. */
const COMING_UP = [
  named('apps/v1 Deployment', 'idle', { spec: { replicas: 0, ...pods('a') } }),
  named('apps/v1 ReplicaSet', 'idle', { spec: { replicas: 0, ...pods('b') } }),
  named('apps/v1 StatefulSet', 'idle', { spec: { replicas: 0, ...pods('c') } }),
  named('apps/v1 DaemonSet', 'idle', { spec: pods('d') }),
  named('v1 ReplicationController', 'idle', { spec: { ...pods('e'), replicas: 0, selector: { app: 'e' } } }),
  named('policy/v1 PodDisruptionBudget', 'budget', { spec: { minAvailable: 1, selector: pods('a').selector } }),
  named('autoscaling/v1 HorizontalPodAutoscaler', 'first', { spec: scaling }),
  named('autoscaling/v2 HorizontalPodAutoscaler', 'second', { spec: scaling }),
  named('v1 PersistentVolume', 'volume', {
    spec: { ...storage, capacity: { storage: '1Gi' }, hostPath: { path: '/data' } },
  }),
  named('v1 PersistentVolumeClaim', 'claim', { spec: { ...storage, resources: { requests: { storage: '1Gi' } } } }),
]
const WAITING = [
  named('v1 Pod', 'pod', { spec: { containers } }),
  named('v1 Service', 'balanced', { spec: { type: 'LoadBalancer', ports: [{ port: 80 }] } }),
  named('networking.k8s.io/v1 Ingress', 'ingress', {
    spec: { defaultBackend: { service: { name: 'a', port: { number: 80 } } } },
  }),
  named('batch/v1 Job', 'job', { spec: { template: { spec: { containers, restartPolicy: 'Never' } } } }),
]

describe.skipIf(apiServerMissing)('readiness on a real API server', () => {
  let server: ApiServer
  beforeAll(async () => {
    server = await startApiServer()
  })
  afterAll(() => server?.stop())

  async function openApi(path = '') {
    const answer = await server.kube.send('GET', `/openapi/v3${path}`)
    return typeof answer === 'string' ? JSON.parse(answer) : answer
  }

  it('has a rule for every kind that is served, which knows whether it has a status, and a made-up status', async () => {
    const paths = Object.keys((await openApi()).paths).filter((path) => /^(api\/v1|apis\/.+\/.+)$/.test(path))
    const faults = []
    let count = 0
    for (const path of paths) {
      const { groupVersion: apiVersion, resources } = await server.kube.send('GET', `/${path}`)
      const document = await openApi(`/${path}`)
      for (const { kind } of resources.filter(({ name, verbs }) => !name.includes('/') && verbs.includes('get'))) {
        const object = { apiVersion, kind, metadata: { generation: 1 } }
        const { status } = findSchema([document], object).properties
        if (!hasReadinessRule(lazy(object))) faults.push(`${kind} has no rule`)
        if (status && hasNoStatus(lazy(object))) faults.push(`${kind} has a status`)
        if (!status && !isReady(lazy(object))) faults.push(`${kind} has no status to wait for`)
        if (!isReady(lazy(withReadyStatus(object)))) faults.push(`a simulated ${kind} is not ready`)
        count++
      }
    }
    expect(faults).toEqual([])
    expect(count).toBeGreaterThan(50)
  })

  it.each([
    ['Closed', true, { type: 'object', properties: { spec: { type: 'object' } } }],
    ['Reporting', false, { type: 'object', properties: { status: { type: 'object' } } }],
    ['Open', false, { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }],
    [
      'Ajar',
      false,
      { type: 'object', 'x-kubernetes-preserve-unknown-fields': true, properties: { spec: { type: 'object' } } },
    ],
  ])('reads the published schema of a CRD that is %s', async (kind, expected, openAPIV3Schema) => {
    const type = { apiVersion: 'example.org/v1', kind }
    const crd = openCrd(type, 'Cluster')
    crd.spec.versions[0].schema = { openAPIV3Schema }
    await server.kube.define(crd)
    const schema = await eventually(async () => {
      const found = findSchema([await openApi('/apis/example.org/v1')], type)
      expect(found).toBeDefined()
      return found
    })
    expect(isReady(lazy(type), lazy(schema))).toBe(expected)
  })

  it.each([...COMING_UP, ...WAITING])('takes a $kind that no controller has seen for silent', async (object) => {
    const live = lazy(await server.kube.apply(object))
    expect([isReady(live), reportsReadiness(live), awaitsStatus(live)]).toEqual([false, false, true])
  })

  it.skipIf(missingPrograms('kube-controller-manager'))('follows the real controllers', async () => {
    const { kube, kubeconfig, folder } = server
    for (const object of [...COMING_UP, ...WAITING]) await kube.apply(object)
    const flags = [
      `--kubeconfig=${kubeconfig}`,
      '--leader-elect=false',
      '--secure-port=0',
      `--flex-volume-plugin-dir=${join(folder, 'volume-plugins')}`,
    ]
    const log = join(folder, 'kube-controller-manager.log')
    const controllers = startDaemon(findProgram('kube-controller-manager'), flags, { log })
    const readyAmong = async (objects) =>
      (await Promise.all(objects.map((object) => kube.get(object))))
        .filter((live) => isReady(lazy(live)))
        .map(({ kind }) => kind)
    try {
      await eventually(async () => expect(await readyAmong(COMING_UP)).toEqual(COMING_UP.map(({ kind }) => kind)))
      expect(await readyAmong(WAITING)).toEqual([])
      // The answer to a change has the new generation, and still the old status.
      const changed = await kube.patch(COMING_UP[0], { spec: { minReadySeconds: 1 } })
      expect([isReady(lazy(changed)), reportsReadiness(lazy(changed))]).toEqual([false, true])
      await eventually(async () => expect(await readyAmong([changed])).toEqual(['Deployment']))
    } finally {
      await controllers.kill()
    }
  })
})
