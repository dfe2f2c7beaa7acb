import { expect, it } from 'vitest'
import { openCrd } from '../support/kube.ts'
import { createApp, scriptStep } from './harness/app.ts'
import { cluster, conditionOf, kube } from './harness/cluster.ts'

const GROUP = 'readiness.example.org'

async function define(kind, more = {}) {
  const crd = openCrd({ apiVersion: `${GROUP}/v1`, kind }, 'Namespaced')
  const spec = { type: 'object', properties: { on: { type: 'boolean' } } }
  crd.spec.versions[0].schema.openAPIV3Schema = { type: 'object', properties: { spec, ...more } }
  await kube.define(crd)
}

it.skipIf(!cluster.advertises)('a kind with no status is ready, and one with no conditions is explained', async () => {
  await define('Silent')
  await define('Reporting', { status: { type: 'object', properties: { phase: { type: 'string' } } } })
  await kube.apply({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: GROUP, labels: { 'rbac.crossplane.io/aggregate-to-crossplane': 'true' } },
    rules: [{ apiGroups: [GROUP], resources: ['*'], verbs: ['*'] }],
  })
  const { xr, journal } = await createApp('readiness', 'namespaced', { pipeline: [scriptStep('readiness.ts')] })
  await journal.until(async () => {
    const live = await kube.get(xr)
    expect(conditionOf(live, 'Ready').message).toBe('Unready resources: reporting')
    expect(conditionOf(live, 'ResourcesComposed').message).toContain(
      'the kind Reporting reports no readiness, so write',
    )
  })
  await kube.patch(xr, { spec: { parameters: { told: true } } })
  await journal.untilReady()
})
