import { it } from 'vitest'
import { createApp, scriptStep, usagesStep } from './harness/app.ts'
import { cluster, conditionOf, deletionIsRefused, isTrue, kube } from './harness/cluster.ts'
import { usagesIn } from './harness/stack.ts'

const scope = cluster.scopes[0]

const grant = (name, apiGroup, resource, verbs) =>
  kube.apply({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name, labels: { 'rbac.crossplane.io/aggregate-to-crossplane': 'true' } },
    rules: [{ apiGroups: [apiGroup], resources: [resource], verbs }],
  })
const READ = ['get', 'list', 'watch']

function readersOf({ apiVersion, kind, metadata: { name, namespace } }, path, test, { input, ...parameters } = {}) {
  const source = { apiVersion, kind, name, namespace, path }
  const pipeline = [scriptStep('readers.ts'), ...(parameters.inScript ? [] : [{ ...usagesStep, input }])]
  return createApp(test, scope, { pipeline, parameters: { source, ...parameters } })
}

it.concurrent.for([false, true])(
  'an XR that reads a StorageClass becomes Ready and can be deleted, with Usages from the script: %s',
  async (inScript, { expect }) => {
    await grant('read-storage', 'storage.k8s.io', 'storageclasses', READ)
    const metadata = { name: `fast-${inScript}` }
    const fast = await kube.apply({ apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass', metadata, provisioner: 'a' })
    const { xr, journal } = await readersOf(fast, ['provisioner'], `storage-${inScript}`, { inScript })
    await journal.untilReady()
    expect(Object.keys(journal.live())).toEqual(['subnet-0'])
    await kube.delete(xr, 'Foreground')
    await journal.until(async () => expect(await kube.get(xr)).toBeUndefined())
  },
)

it.concurrent('the XR names the verb that a Usage of a listed kind lacks, until it is granted', async ({ expect }) => {
  await grant('read-runtime', 'node.k8s.io', 'runtimeclasses', READ)
  const metadata = { name: 'sandbox' }
  const sandbox = await kube.apply({ apiVersion: 'node.k8s.io/v1', kind: 'RuntimeClass', metadata, handler: 'a' })
  const requiredKinds = [{ apiGroup: 'node.k8s.io', kind: 'RuntimeClass' }]
  const input = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Usages', requiredKinds }
  const { journal } = await readersOf(sandbox, ['handler'], 'listed-kind', { input })
  await journal.until(() => {
    const { message } = conditionOf(journal.xrStates().at(-1), 'UsagesReady')
    expect(message).toContain('RuntimeClass sandbox needs "update" on RuntimeClass.node.k8s.io')
  })
  expect(usagesIn(journal.live()).map((usage) => isTrue(usage, 'Ready'))).toEqual([false])

  await grant('update-runtime', 'node.k8s.io', 'runtimeclasses', ['update', 'patch'])
  expect(isTrue(await journal.untilReady(), 'UsagesReady')).toBe(true)
  expect(await deletionIsRefused(sandbox)).toBe(true)
})

it.concurrent('readers of an EnvironmentConfig make no Usage', async ({ expect }) => {
  const type = { apiVersion: 'apiextensions.crossplane.io/v1beta1', kind: 'EnvironmentConfig' }
  const shared = await kube.apply({ ...type, metadata: { name: 'platform' }, data: { region: 'north' } })
  const { journal } = await readersOf(shared, ['data', 'region'], 'environment-readers', { count: 3 })
  await journal.untilReady()
  expect(Object.keys(journal.live()).sort()).toEqual(['subnet-0', 'subnet-1', 'subnet-2'])
})

it.concurrent.runIf(cluster.v2)('readers of a ConfigMap share one Usage', async ({ expect }) => {
  const metadata = { name: 'platform', namespace: 'default' }
  const shared = await kube.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { region: 'north' } })
  const { journal } = await readersOf(shared, ['data', 'region'], 'config-readers', { count: 3 })
  await journal.untilReady()
  expect(usagesIn(journal.live())).toHaveLength(1)
  expect(await deletionIsRefused(shared)).toBe(true)
})
