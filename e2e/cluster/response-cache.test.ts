import { beforeAll, it } from 'vitest'
import { createApp, scriptStep } from './harness/app.ts'
import { cluster, createNamespace, crossplaneLog, kube } from './harness/cluster.ts'
import { installCrossplane } from './harness/crossplane.ts'

beforeAll(() => installCrossplane(['--enable-function-response-cache']))

it("with Crossplane's response cache on, a script gets the resources that it asks for", async ({ expect }) => {
  const cache = await createNamespace('cache-inputs')
  for (const [role, data] of Object.entries({ pointer: { to: 'sizes' }, sizes: { size: '30' } })) {
    const metadata = { name: role, namespace: cache, labels: { cache, role } }
    await kube.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data })
  }
  const { journal } = await createApp('cache', cluster.scopes[0], {
    pipeline: [scriptStep('cached.ts')],
    parameters: { cache },
  })
  expect((await journal.untilReady()).status.outputs).toEqual({ size: '30' })
  // No reconcile ended on a response that was still waiting.
  const reasons = journal
    .xrStates()
    .flatMap(({ status }) => status?.conditions?.filter(({ type }) => type === 'ResourcesComposed') ?? [])
  expect(new Set(reasons.map(({ reason }) => reason))).toEqual(new Set(['AllComposed']))
  expect(crossplaneLog()).toMatch(/EnableAlphaFunctionResponseCache/)

  // The last response has kept its TTL, which on most versions is all that makes Crossplane look again.
  const sizes = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'sizes', namespace: cache } }
  await kube.patch(sizes, { data: { size: '40' } })
  await journal.until(() => expect(journal.xrStates().at(-1).status.outputs).toEqual({ size: '40' }))
})
