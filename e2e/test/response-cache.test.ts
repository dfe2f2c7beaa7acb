import { createFunction } from '@crossweave/function-script'
import { encodeResponse } from '@crossweave/proto'
import { responseTo } from '@crossweave/runner'
import { afterAll, describe, expect, test } from 'vitest'
import { cachingHost, HOSTS } from '../support/caching-host.ts'

const configMap = (name, data) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data })
const cluster = () => [configMap('pointer', { to: 'a' }), configMap('a', { size: '1' }), configMap('b', { size: '2' })]
const xr = { apiVersion: 'example.org/v1', kind: 'App', metadata: { name: 'app', uid: 'app' } }
const observed = { composite: { resource: xr } }
const outcome = (response) => [response.desired?.composite?.resource?.status?.size, response.meta.ttl]

/** A handler whose `compose` asks for ConfigMaps with `ask(requirement, name)`, and returns the XR's size. */
const handlerOf = (compose) => (request) => {
  const response = responseTo(request, 300)
  const ask = (requirement, matchName) => {
    const selector = { apiVersion: 'v1', kind: 'ConfigMap', matchName }
    response.requirements.resources.set(requirement, selector)
    response.requirements.extraResources.set(requirement, selector)
    const items = request.requiredResources.get(requirement) ?? request.extraResources.get(requirement)
    return items?.[0]?.resource.structAt('data')?.toJSON()
  }
  response.desired.composite = { resource: { status: { size: compose(ask, response, request) } } }
  return response
}

const direct = handlerOf((ask) => ask('sizes', 'a')?.size)
// The second call has an answer under each name, but that of "sizes" is for another selector.
const redirected = handlerOf((ask) => ask('sizes', ask('pointer', 'pointer')?.to ?? 'default')?.size)

const HANDLERS = {
  'asks once': direct,
  'answers with bytes': (request) => encodeResponse(direct(request)),
  'drops the context': (request) => ({ ...direct(request), context: undefined }),
  'asks for more after an answer': handlerOf((ask) => {
    const name = ask('pointer', 'pointer')?.to
    return name && ask('sizes', name)?.size
  }),
  'changes a selector under one name': redirected,
  'asks in another order each time': handlerOf((ask, _, request) => {
    if (request.context) ask('other', 'b')
    const size = ask('sizes', 'a')?.size
    ask('other', 'b')
    return size
  }),
  'also asks for a schema, which an old host never answers': handlerOf((ask, response) => {
    response.requirements.schemas.set('schema', { apiVersion: 'v1', kind: 'ConfigMap' })
    return ask('sizes', 'a')?.size
  }),
}

const scripts = createFunction()
afterAll(scripts.close)

describe.each(Object.keys(HOSTS))('on Crossplane %s', (version) => {
  describe.each([true, false])('with caching %s', (caching) => {
    test.each(Object.keys(HANDLERS))('a handler that %s ends with the answer and its TTL', async (name) => {
      const { runStep } = cachingHost(version, cluster(), { caching })
      expect(outcome(await runStep(HANDLERS[name], { observed }))).toEqual(['1', '300s'])
      expect(outcome(await runStep(HANDLERS[name], { observed }))).toEqual(['1', '300s'])
    })
  })

  test('so does a script that sets its own TTL', async () => {
    const composite = `export default class extends BaseComposite { compose() {
      this.ttl = 300
      const { to } = this.requireds.pointer('v1', 'ConfigMap', { name: 'pointer' })[0].data
      this.status.size = this.requireds.sizes('v1', 'ConfigMap', { name: to })[0].data.size
    } }`
    const input = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Composite', composite }
    const response = await cachingHost(version, cluster()).runStep(scripts.handler, { observed, input })
    expect(outcome(response)).toEqual(['1', '300s'])
  })

  test('so does a step that asks for what the step before did', async () => {
    const { runStep } = cachingHost(version, cluster())
    const { context } = await runStep(direct, { observed })
    expect(outcome(await runStep(direct, { observed, context, input: { step: 2 } }))).toEqual(['1', '300s'])
  })

  test('an object that is missing is looked for again after the TTL', async () => {
    const objects = []
    const { runStep, clock } = cachingHost(version, objects)
    expect(outcome(await runStep(direct, { observed }))).toEqual([undefined, '300s'])
    objects.push(...cluster())
    clock.now = 301
    expect(outcome(await runStep(direct, { observed }))).toEqual(['1', '300s'])
  })

  test('a step that asks for nothing keeps its TTL and context', async () => {
    const { runStep } = cachingHost(version, [])
    const response = await runStep((request) => responseTo(request), { observed, context: { note: 1 } })
    expect([response.meta.ttl, response.context]).toEqual(['60s', { note: 1 }])
  })
})

test('an entry that expires between two calls of a step is not replaced by a question', async () => {
  const objects = cluster()
  const { runStep, clock } = cachingHost('v2.1', objects)
  await runStep(redirected, { observed })
  objects[0].data.to = 'b'
  Object.assign(clock, { now: 300, perCall: 1 })
  expect(outcome(await runStep(redirected, { observed }))).toEqual(['2', '300s'])
})

test('what the Composition requires under the same name is not taken for the answer', async () => {
  const requiredResources = { sizes: { items: [{ resource: configMap('b', { size: '2' }) }] } }
  const response = await cachingHost('v2.1', cluster()).runStep(direct, { observed, requiredResources })
  expect(outcome(response)).toEqual(['1', '300s'])
})
