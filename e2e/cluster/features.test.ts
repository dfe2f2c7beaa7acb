import { connectionDetailsOf } from '@crossweave/resource'
import { describe, it } from 'vitest'
import { eventually } from '../support/eventually.ts'
import { createApp, scriptStep, usagesStep } from './harness/app.ts'
import { idOf, PASSWORD, QUOTA } from './harness/cloud.ts'
import { cluster, conditionOf, createNamespace, eventsOf, isTrue, kube } from './harness/cluster.ts'

const configMap = (metadata, data?) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data })
const secret = (namespace, name) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { namespace, name } })

const hook = (synced, condition, event?) => ({
  matchers: [{ resources: [{ name: '^database$' }], conditions: [{ type: 'Synced', ...synced }] }],
  setConditions: [{ target: 'CompositeAndClaim', condition: { type: 'DatabaseHealthy', ...condition } }],
  createEvents: event && [{ target: 'CompositeAndClaim', event }],
})
const failure = { reason: 'OverQuota', message: 'The database was refused: {{ .Cause }}' }
const statusStep = {
  step: 'report',
  functionRef: { name: 'crossweave-status' },
  input: {
    apiVersion: 'function-status-transformer.fn.crossplane.io/v1beta1',
    kind: 'StatusTransformation',
    statusConditionHooks: [
      hook(
        { status: 'False', message: 'QuotaExceeded: (?P<Cause>[^,]+)' },
        { status: 'False', ...failure },
        { type: 'Warning', ...failure },
      ),
      hook({ status: 'True' }, { status: 'True', reason: 'Available' }),
    ],
  },
}

describe.concurrent.each(cluster.scopes)('a %s XR', (scope) => {
  it(`shows a provider's error as a condition and an event${scope === 'legacy' ? ', and so does its claim' : ''}`, async ({
    expect,
  }) => {
    const pipeline = [scriptStep('stack.ts'), usagesStep, statusStep]
    const { xr, claim, journal } = await createApp('error', scope, { pipeline, parameters: { size: 500 }, claim: true })
    const message = `The database was refused: 500 GiB is over the quota of ${QUOTA} GiB`
    for (const object of claim ? [xr, claim] : [xr]) {
      await journal.until(async () => {
        expect(conditionOf(await kube.get(object), 'DatabaseHealthy')).toMatchObject({
          status: 'False',
          reason: 'OverQuota',
          message,
        })
        expect(await eventsOf(object)).toContainEqual(
          expect.objectContaining({ type: 'Warning', reason: 'OverQuota', message: expect.stringContaining(message) }),
        )
      })
    }
    expect(journal.xrStates().filter((state) => isTrue(state, 'Ready'))).toEqual([])

    await kube.patch(claim ?? xr, { spec: { parameters: { size: QUOTA } } })
    await journal.untilReady()
    await journal.until(async () => expect(isTrue(await kube.get(claim ?? xr), 'DatabaseHealthy')).toBe(true))
  })

  it('waits for required resources, then publishes its connection details byte for byte', async ({ expect }) => {
    const environment = `connected-${scope}`
    const { name, claim, journal } = await createApp('connected', scope, {
      pipeline: [scriptStep('connected.ts')],
      parameters: { environment },
      spec: scope === 'legacy' ? { writeConnectionSecretToRef: { name: 'app' } } : {},
      claim: true,
    })
    const waitsFor = (text) =>
      journal.until(() => expect(conditionOf(journal.xrStates().at(-1), 'ResourcesComposed').message).toContain(text))

    await waitsFor(environment)
    await kube.apply({
      apiVersion: 'apiextensions.crossplane.io/v1beta1',
      kind: 'EnvironmentConfig',
      metadata: { name },
      data: { sizes: name },
    })
    await waitsFor('sizes')
    expect(journal.live().database).toBeUndefined()
    const sizes = await kube.apply(configMap({ name, namespace: name, labels: { sizes: name } }, { database: '30' }))
    await journal.untilReady()
    expect(journal.live().database.spec.forProvider.size).toBe(30)

    const details = {
      password: PASSWORD,
      url: Buffer.from(`postgres://${idOf(journal.live().database)}.example.org/app`),
    }
    await journal.until(async () => {
      const published = await kube.get(secret(name, 'app'))
      expect(Object.fromEntries(connectionDetailsOf(published))).toEqual(details)
      expect(published.metadata.ownerReferences[0].kind).toBe((claim ?? journal.xrStates()[0]).kind)
    })

    await kube.patch(sizes, { data: { database: '40' } })
    await journal.until(() => expect(journal.live().database.spec.forProvider.size).toBe(40))
  })
})

describe.concurrent.skipIf(!cluster.v2)('an Operation', () => {
  const apiVersion = 'ops.crossplane.io/v1alpha1'

  it('applies its resources and records its output', async ({ expect }) => {
    const namespace = await createNamespace('operation')
    await kube.apply(configMap({ name: 'kept', namespace, labels: { backup: 'true' } }, { key: 'value' }))
    await kube.apply(configMap({ name: 'ignored', namespace }, { key: 'value' }))
    const step = scriptStep('operation.ts')
    step.input.parameters = { namespace }
    const operation = await kube.apply({
      apiVersion,
      kind: 'Operation',
      metadata: { name: 'backup' },
      spec: { mode: 'Pipeline', pipeline: [step] },
    })

    await eventually(async () =>
      expect(conditionOf(await kube.get(operation), 'Succeeded')).toMatchObject({ status: 'True' }),
    )
    expect((await kube.get(operation)).status.pipeline).toEqual([{ step: 'compose', output: { copied: ['kept'] } }])
    expect((await kube.get(configMap({ name: 'kept-backup', namespace }))).data).toEqual({ key: 'value' })
  })

  it('sees the object that a WatchOperation watches', async ({ expect }) => {
    const namespace = await createNamespace('watch-operation')
    const labels = { watched: 'true' }
    await kube.apply({
      apiVersion,
      kind: 'WatchOperation',
      metadata: { name: 'note' },
      spec: {
        watch: { apiVersion: 'v1', kind: 'ConfigMap', namespace, matchLabels: labels },
        operationTemplate: { spec: { mode: 'Pipeline', pipeline: [scriptStep('watch-operation.ts')] } },
      },
    })
    await kube.apply(configMap({ name: 'settings', namespace, labels }, { owner: 'payments' }))
    await eventually(async () =>
      expect(await kube.get(configMap({ name: 'settings-note', namespace }))).toMatchObject({
        data: { owner: 'payments' },
      }),
    )
  })
})
