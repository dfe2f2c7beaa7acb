import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { load } from '../src/testing.ts'
import { crossweave, documents } from './support/cli.ts'
import { composition, script, xr } from './support/manifests.ts'

const loading = (body, more = {}) => load({ xr: xr(), composition: composition(script(body)), ...more })
const MONITOR = "const monitor = this.resources.monitor('monitoring.coreos.com/v1', 'ServiceMonitor');"
const labels = { app: 'web' }
const PODS = {
  selector: { matchLabels: labels },
  template: { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'nginx' }] } },
}
const DEPLOYMENT = `this.resources.app('apps/v1', 'Deployment').spec = { ...${JSON.stringify(PODS)}, minReadySeconds: this.spec.wait ?? 0 };`
const type = { group: 'monitoring.coreos.com', version: 'v1', kind: 'ServiceMonitor' }
const schemasWith = (more) => ({
  components: {
    schemas: { Monitor: { 'x-kubernetes-group-version-kind': [type], properties: { spec: {}, ...more } } },
  },
})
const up = { updatedReplicas: 1, availableReplicas: 1, conditions: [{ type: 'Available', status: 'True' }] }

test.each([
  ['apps/v1', 'Deployment', PODS],
  ['apps/v1', 'StatefulSet', PODS],
  ['autoscaling/v1', 'HorizontalPodAutoscaler', { scaleTargetRef: { kind: 'Deployment', name: 'a' }, maxReplicas: 2 }],
  ['v1', 'PersistentVolume', { capacity: { storage: '1Gi' } }],
  ['pkg.crossplane.io/v1', 'Provider', { package: 'example.org/provider:v1' }],
  ['gateway.networking.k8s.io/v1', 'Gateway', { gatewayClassName: 'a' }],
  ['gateway.networking.k8s.io/v1', 'HTTPRoute', { parentRefs: [{ name: 'a' }] }],
])('a simulated %s %s comes up with no Ready condition, fails and recovers', async (apiVersion, kind, spec) => {
  const run = await loading(`this.resources.it('${apiVersion}', '${kind}').spec = ${JSON.stringify(spec)}`, {
    xr: xr({}, { name: 'shop' }),
  })
  await run.runToReady()
  run.fail('it', 'out of luck')
  expect(await run.settle()).toEqual(['it is not ready: out of luck'])
  run.recover('it')
  await run.runToReady()
  expect((run.resources.it.status.conditions ?? []).map(({ type }) => type)).not.toContain('Ready')
})

describe('a supplied status', () => {
  test('is about the present generation, unless it names another', async () => {
    const run = await loading(DEPLOYMENT)
    run.setStatus('app', up)
    await run.runToReady()
    run.setSpec({ wait: 5 })
    await run.runToReady()
    run.setStatus('app', { ...up, observedGeneration: 1 })
    expect(await run.settle()).toEqual(['app is not ready'])
  })

  test('gets the conditions that its kind is ready by', async () => {
    const run = await loading("this.resources.it('gateway.networking.k8s.io/v1', 'Gateway')")
    run.setStatus('it', { addresses: [{ value: '192.0.2.1' }] })
    await run.runToReady()
    expect(run.resources.it.status.addresses).toEqual([{ value: '192.0.2.1' }])
  })

  test.each([
    [undefined, undefined, true],
    [4, 4, true],
    [4, 3, false],
  ])(
    'of an observed generation %s, seen as %s, stays as ready as it was',
    async (generation, observedGeneration, ready) => {
      const annotations = { 'crossplane.io/composition-resource-name': 'app' }
      const metadata = { name: 'app', namespace: 'team', annotations, generation }
      const observed = { apiVersion: 'apps/v1', kind: 'Deployment', metadata, status: { ...up, observedGeneration } }
      const run = await loading(DEPLOYMENT, { observed })
      await run.settle()
      expect(run.ready).toBe(ready)
    },
  )
})

describe('a simulated kind whose schema is supplied', () => {
  test('is ready with nothing made up, if it has no status', async () => {
    const run = await loading(`${MONITOR} this.status.x = monitor.status.x`, { schemas: schemasWith({}) })
    await run.runToReady()
    expect([run.resources.monitor.status, run.madeUp]).toEqual([undefined, []])
    expect(run.rounds.flatMap(({ ready }) => ready)).toEqual(['monitor'])
  })

  test('is stuck and explained if it has no conditions, until the script says that it is ready', async () => {
    const schemas = schemasWith({ status: { properties: { bindings: {} } } })
    const run = await loading(`${MONITOR} if (this.spec.told) monitor.ready = true`, { schemas })
    await expect(run.runToReady()).rejects.toThrow('monitor is not ready: the kind ServiceMonitor reports no readiness')
    expect(run.condition('ResourcesComposed').message).toContain('write this.resources.monitor.ready = true')
    run.setSpec({ told: true })
    await run.runToReady()
  })

  test("can be ready by the manual's test of its status", async () => {
    const schemas = schemasWith({ status: { properties: { health: {} } } })
    const run = await loading(`${MONITOR} monitor.ready = known(monitor.status.health.status) === 'Healthy'`, {
      schemas,
    })
    run.setStatus('monitor', { health: { status: 'Degraded' } })
    await run.settle()
    expect(run.ready).toBe(false)
    run.setStatus('monitor', { health: { status: 'Healthy' } })
    await run.runToReady()
  })
})

test('render finds a volume, a webhook and a Provider ready', async () => {
  const sample = join(import.meta.dirname, 'fixtures/never-ready-kinds')
  const { stdout } = await crossweave('render xr.yaml composition.yaml -o observed.yaml', { cwd: sample })
  expect(documents(stdout)[0].status.conditions).toContainEqual(
    expect.objectContaining({ type: 'Ready', status: 'True' }),
  )
})
