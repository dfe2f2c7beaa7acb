import { describe, expect, it } from 'vitest'
import { API, compose, READY, run, script, things, xr } from './support.ts'

const TYPE = { apiVersion: 'monitoring.coreos.com/v1', kind: 'ServiceMonitor' }
const MONITOR = `const monitor = this.resources.monitor('${TYPE.apiVersion}', '${TYPE.kind}');`
const monitor = { ...TYPE, metadata: { name: 'm' }, spec: {} }
const schemaWith = (more = {}) => ({ type: 'object', properties: { spec: { type: 'object' }, ...more } })
const withStatus = (...fields) =>
  schemaWith({ status: { type: 'object', properties: Object.fromEntries(fields.map((field) => [field, {}])) } })
const asked = ({ response }) => response.requirements?.schemas ?? {}
const app = (forProvider) => ({ apiVersion: API, kind: 'Thing', metadata: { name: 'app' }, spec: { forProvider } })

/** Both calls of a step, as Crossplane makes them, with this answer to every request for a schema. */
async function answered(body, schema, state = {}) {
  const first = await compose(body, { observed: { monitor }, ...state })
  const requiredSchemas = Object.fromEntries(Object.keys(asked(first)).map((name) => [name, { openapiV3: schema }]))
  const { context } = first.response
  const second = await compose(body, { observed: { monitor }, ...state, context, request: { requiredSchemas } })
  expect(asked(second)).toEqual(asked(first))
  return { first, ...second }
}

describe('a kind with no Ready condition', () => {
  it('is ready, and settled, once its schema shows that it has no status', async () => {
    const body = `${MONITOR} ${things('app')} app.addDependency(monitor); app.spec.x = monitor.status.x ?? 'none'`
    const { first, ready, resources, condition } = await answered(body, schemaWith())
    expect(Object.values(asked(first))).toEqual([TYPE])
    expect([first.ready.monitor, first.held]).toEqual([undefined, ['app']])
    expect([ready.monitor, resources.app.spec.x]).toEqual(['READY_TRUE', 'none'])
    expect(condition.message).toBe('All resources are composed')
  })

  it('is not ready when it may have lost its status, and nothing changes for it', async () => {
    const body = `${MONITOR} ${things('app')} app.spec.forProvider.x = monitor.status.x ?? 'none'`
    const { ready, resources } = await answered(body, withStatus('x'), {
      observed: { monitor, app: app({ x: 'old' }) },
    })
    expect([ready.monitor, resources.app.spec.forProvider.x]).toEqual([undefined, 'old'])
  })

  it('is explained, with what to write, when its status can have no conditions', async () => {
    expect((await answered(MONITOR, withStatus('bindings'))).condition.message).toBe(
      'All resources are composed. Not ready: monitor cannot have a Ready condition (the kind ServiceMonitor reports no readiness, so write this.resources.monitor.ready = true, or a test of its status)',
    )
  })

  it.each([withStatus('conditions'), undefined])('is only suspected when it may yet report: %j', async (schema) => {
    const { first, condition } = await answered(MONITOR, schema)
    expect(first.condition.message).toBe('All resources are composed')
    expect(condition.message).toContain('monitor has no Ready condition so far (if the kind ServiceMonitor reports no')
  })

  it.each([
    ['the host cannot answer', { request: { meta: { tag: 'tag' } } }],
    ['it has a status', { observed: { 'my-monitor': { ...monitor, status: { bindings: [] } } } }],
  ])('is explained with no schema when %s', async (_, state) => {
    const body = MONITOR.replace('.monitor(', "['my-monitor'](")
    const result = await compose(body, { observed: { 'my-monitor': monitor }, ...state })
    expect(asked(result)).toEqual({})
    expect(result.condition.message).toContain('write this.resources["my-monitor"].ready = true')
  })

  it.each(['monitor.ready = true', 'monitor.ready = false', 'monitor.autoReady = false', 'this.autoReady = false'])(
    'costs no call and no word after %s',
    async (line) => {
      const result = await compose(`${MONITOR} ${line}`, { observed: { monitor } })
      expect([asked(result), result.condition.message]).toEqual([{}, 'All resources are composed'])
    },
  )

  it('is not blamed on an XR that is Ready', async () => {
    const composite = xr({}, { status: { conditions: [READY] } })
    expect((await answered(MONITOR, undefined, { composite })).condition.message).toBe('All resources are composed')
  })

  it('is asked about once for each kind, and all kinds at once, apart from the schemas of the script', async () => {
    const observed = { monitor, twin: monitor, rule: { ...monitor, kind: 'PrometheusRule' } }
    const body = `${MONITOR} if (monitor.ready) this.resources.rule('${TYPE.apiVersion}', 'PrometheusRule'); this.status.names = Object.keys(this.schemas)`
    const { first, ready, status } = await answered(body, schemaWith(), { observed })
    expect(Object.values(asked(first)).map(({ kind }) => kind)).toEqual(['PrometheusRule', 'ServiceMonitor'])
    expect([ready, status.names]).toEqual([{ monitor: 'READY_TRUE', rule: 'READY_TRUE' }, []])
  })

  it.each([
    "monitor.status.x ?? 'none'",
    "monitor.ready ? 'none' : 'other'",
    "['other', 'none'][Number(monitor.ready)]",
    "String(monitor.ready).replace('true', 'none')",
  ])('does not fail the step under unknownsFatal before the host has answered: %s', async (value) => {
    const body = `this.unknownsFatal = true; ${MONITOR} ${things('app')} app.spec.forProvider.x = ${value}`
    const { resources } = await answered(body, schemaWith(), { observed: { monitor, app: app({ x: 'old' }) } })
    expect(resources.app.spec.forProvider.x).toBe('none')
  })
})

describe('a new resource of a kind that does report', () => {
  it.each([
    ['a managed resource', { ...monitor, spec: { forProvider: {} } }],
    ['an XR', { ...monitor, spec: { crossplane: {} } }],
    ['a legacy XR', { ...monitor, spec: { compositionUpdatePolicy: 'Automatic' } }],
    ['a Usage', { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' }],
    ['a Deployment', { apiVersion: 'apps/v1', kind: 'Deployment' }],
  ])('is neither ready, nor asked about, nor blamed: %s', async (_, live) => {
    const result = await compose(`this.resources.it('${live.apiVersion}', '${live.kind}')`, { observed: { it: live } })
    expect([result.ready.it, asked(result), result.condition.message]).toEqual([
      undefined,
      {},
      'All resources are composed',
    ])
  })

  it('is known for an XR by its schema, before Crossplane has come to it', async () => {
    const schema = schemaWith({ spec: { properties: { crossplane: {} } }, status: {} })
    const { ready, condition } = await answered(MONITOR, schema)
    expect([ready.monitor, condition.message]).toEqual([undefined, 'All resources are composed'])
  })
})

describe('the blank status that a restored object has', () => {
  const waiting = { type: 'Programmed', status: 'Unknown', lastTransitionTime: '1970-01-01T00:00:00Z' }
  const restored = [
    ['v1', 'Service', { spec: { type: 'LoadBalancer' }, status: { loadBalancer: {} } }],
    ['v1', 'PersistentVolumeClaim', { status: { phase: 'Pending' } }],
    ['apps/v1', 'StatefulSet', { spec: { replicas: 0 }, status: { replicas: 0 } }],
    ['policy/v1', 'PodDisruptionBudget', { status: { disruptionsAllowed: 0 } }],
    ['gateway.networking.k8s.io/v1', 'Gateway', { status: { conditions: [waiting] } }],
    ['batch/v1', 'CronJob', { status: {} }],
    ['v1', 'ResourceQuota', { status: {} }],
    ['aws.upbound.io/v1beta1', 'ProviderConfig', {}],
  ].map(([apiVersion, kind, fields]) => ({ apiVersion, kind, metadata: { name: 'it', generation: 1 }, ...fields }))
  const use = `${things('app')} app.spec.forProvider.x = it.status.x ?? 'none'`

  it.each(restored)('settles nothing on a composed $kind', async (live) => {
    const body = `const it = this.resources.it('${live.apiVersion}', '${live.kind}'); ${use}`
    const { resources } = await compose(body, { observed: { it: live, app: app({ x: 'old' }) } })
    expect(resources.app.spec.forProvider.x).toBe('old')
  })

  it.each(restored)('settles nothing on a required $kind', async (live) => {
    const body = `const it = this.requireds.it('${live.apiVersion}', '${live.kind}', { name: 'it' })[0]; ${use}`
    const { resources } = await compose(body, { observed: { app: app({ x: 'old' }) }, required: { it: [live] } })
    expect(resources.app.spec.forProvider.x).toBe('old')
  })

  it.each(restored.slice(0, 5))('makes the readiness of a $kind a guess', async (live) => {
    const body = `const it = this.resources.it('${live.apiVersion}', '${live.kind}'); ${things('app')} app.spec.forProvider.x = it.ready ? 'old' : 'none'`
    const { resources, ready } = await compose(body, { observed: { it: live, app: app({ x: 'old' }) } })
    expect([ready.it, resources.app.spec.forProvider.x]).toEqual([undefined, 'old'])
  })
})

it('holds what depends on a required object until the rule for its kind finds it ready', async () => {
  const body = `${things('app')} app.addDependency(this.requireds.it('batch/v1', 'Job', { name: 'it' })[0])`
  const heldWith = async (status) =>
    (
      await run(script(body), {
        required: { it: [{ apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'it' }, status }] },
      })
    ).held
  expect(await heldWith({ active: 1 })).toEqual(['app'])
  expect(await heldWith({ conditions: [{ type: 'Complete', status: 'True' }] })).toEqual([])
})
