import { fatalResponse, lazy, responseTo } from '@crossweave/proto'
import { ApiError } from '@crossweave/resource'
import { describe, expect, test } from 'vitest'
import { PipelineError, render, renderOperation } from '../src/index.ts'
import { composing, inputs, managed, manifests, observed, thing } from './support.ts'

const configMap = (name, data = {}) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data })
const byName = (matchName) => ({ apiVersion: 'v1', kind: 'ConfigMap', matchName })

test('a resource is named, placed, labelled and owned as by Crossplane', async () => {
  const { resources } = await render(inputs(composing(() => ({ plain: managed('Thing') }))))
  expect(resources[0].metadata).toEqual({
    annotations: { 'crossplane.io/composition-resource-name': 'plain' },
    generateName: 'shop-',
    labels: { 'crossplane.io/composite': 'shop' },
    name: 'shop-21916d91a3ad',
    namespace: 'team',
    ownerReferences: [
      {
        apiVersion: 'example.org/v1',
        kind: 'App',
        name: 'shop',
        uid: '085da42c-a8a5-576a-a095-3843e729690c',
        controller: true,
        blockOwnerDeletion: true,
      },
    ],
  })
})

test('a null label or annotation is applied as empty text', async () => {
  const metadata = { labels: { zone: null }, annotations: { note: null } }
  const { resources } = await render(inputs(composing(() => ({ plain: managed('Thing', {}, metadata) }))))
  expect(resources[0].metadata).toMatchObject({ labels: { zone: '' }, annotations: { note: '' } })
})

test('a live resource keeps its name, and a long prefix is cut to fit', async () => {
  const handler = composing(() => ({ a: thing('new'), b: managed('Thing', {}, { generateName: 'x'.repeat(70) }) }))
  const { resources } = await render(inputs(handler, { observed: manifests(observed('a', thing(), { name: 'old' })) }))
  expect(resources.map(({ metadata }) => metadata.name)).toEqual(['old', expect.stringMatching(/^x{50}-[0-9a-f]{12}$/)])
})

test('the XR is Ready only when every desired resource is', async () => {
  const readyOf = async (keys) => {
    const { subject } = await render(inputs(composing(() => Object.fromEntries(keys.map((key) => [key, thing(key)])))))
    return subject.status.conditions.find(({ type }) => type === 'Ready')
  }
  expect(await readyOf([])).toMatchObject({ status: 'True', reason: 'Available' })
  expect(await readyOf(['b', 'a'])).toMatchObject({ status: 'False', message: 'Unready resources: a, b' })
  expect(await readyOf([...'edcba'])).toMatchObject({ message: 'Unready resources: a, b, c, and 2 more' })
})

test('its own output, given back, is observed state and changes nothing', async () => {
  let seen = []
  const handler = composing(({ live }) => {
    seen = Object.keys(live)
    return { a: managed('Thing') }
  })
  const first = await render(inputs(handler))
  const output = [first.subject, ...first.resources, ...first.results, first.context]
  const second = await render(inputs(handler, { observed: manifests(...output) }))
  expect(seen).toEqual(['a'])
  expect([second.subject, second.resources]).toEqual([first.subject, first.resources])
})

test('resources saved from a cluster give an XR file its uid', async () => {
  const ownerReferences = [{ apiVersion: 'example.org/v1', kind: 'App', name: 'shop', uid: 'real', controller: true }]
  const state = manifests(observed('a', thing(), { ownerReferences }))
  const { resources } = await render(
    inputs(
      composing(() => ({ b: thing('b') })),
      { observed: state },
    ),
  )
  expect(resources[0].metadata.ownerReferences[0].uid).toBe('real')
})

describe('requirements', () => {
  test('a chain of lookups is followed, with one tag and the latest context', async () => {
    const calls = []
    const handler = (request) => {
      const response = responseTo(request)
      calls.push([request.tag, lazy(request.context).get('calls') ?? 0])
      response.context = { calls: calls.length }
      response.requirements.resources.set('first', byName('a'))
      const next = request.requiredResources.get('first')?.[0].resource.stringAt('data', 'next')
      if (next) response.requirements.extraResources.set('second', byName(next))
      const value = request.extraResources.get('second')?.[0].resource.stringAt('data', 'value')
      if (value) response.desired.resources.set('a', { resource: thing(value) })
      return response
    }
    const required = manifests(configMap('a', { next: 'b' }), configMap('b', { value: 'found' }))
    const { resources } = await render(inputs(handler, { required }))
    expect(resources[0].metadata.name).toBe('found')
    expect(calls).toEqual([0, 1, 2].map((count) => [calls[0][0], count]))
  })

  test('a step that never stops asking fails after six calls', async () => {
    let calls = 0
    const handler = (request) => {
      const response = responseTo(request)
      response.requirements.resources.set('again', byName(`n${calls++}`))
      return response
    }
    await expect(render(inputs(handler))).rejects.toThrow(/"s0" still asked for new requirements after 6 calls/)
    expect(calls).toBe(6)
  })

  test('a missing credential names its Secret', async () => {
    const credentials = [{ name: 'api', source: 'Secret', secretRef: { name: 'token', namespace: 'system' } }]
    await expect(render(inputs(responseTo, { step: { credentials } }))).rejects.toThrow('"system/token"')
  })
})

test('a fatal result stops the pipeline', async () => {
  let reached = false
  const later = (request) => {
    reached = true
    return responseTo(request)
  }
  const error = await render(inputs([(request) => fatalResponse(request, 'no'), later])).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(PipelineError)
  expect([error.message, error.step.name, reached]).toEqual([
    'pipeline step "s0" returned a fatal result: no',
    's0',
    false,
  ])
})

test.each([
  ['an invalid name', { a: thing('Not_Valid') }, {}, /"a" has the invalid name "Not_Valid"/],
  [
    'a required object with an impossible name',
    {},
    { required: manifests(thing('my thing')) },
    /not a Kubernetes name/,
  ],
  [
    'a required object with an impossible kind',
    {},
    { required: manifests({ ...thing('a'), kind: 'Thing.' }) },
    /not a kind/,
  ],
  ['no kind', { a: { apiVersion: 'v1' } }, {}, /"a" has no kind/],
  ['an observed resource with no key', {}, { observed: manifests(thing('a')) }, /needs its key/],
  [
    'a key observed twice',
    {},
    { observed: manifests(observed('a', thing()), observed('a', thing())) },
    /already observed/,
  ],
  ['another namespace', {}, { observed: manifests(observed('a', thing(), { namespace: 'x' })) }, /XR's namespace/],
  [
    "another XR's resource",
    {},
    {
      observed: manifests(observed('a', thing(), { ownerReferences: [{ kind: 'App', name: 'x', controller: true }] })),
    },
    /controlled by App "x"/,
  ],
  [
    'a selector that the Composition does not fit',
    {},
    { spec: { crossplane: { compositionSelector: { matchLabels: { cloud: 'aws' } } } } },
    /labelled cloud=aws/,
  ],
])('%s is an error', async (_, resources, options, message) => {
  await expect(
    render(
      inputs(
        composing(() => resources),
        options,
      ),
    ),
  ).rejects.toThrow(message)
})

test("a WatchOperation's steps get the watched resource, and their output is kept", async () => {
  const handler = (request) => {
    const [{ resource }] = request.requiredResources.get('ops.crossplane.io/watched-resource')
    const response = { ...responseTo(request), output: { saw: resource.stringAt('metadata', 'name') } }
    response.desired.resources.set('a', { resource: thing('made') })
    return response
  }
  const { run, composition } = inputs(handler)
  const spec = { operationTemplate: { spec: { pipeline: composition.value.spec.pipeline } } }
  const [operation, watched] = manifests(
    { apiVersion: 'ops.crossplane.io/v1alpha1', kind: 'WatchOperation', metadata: { name: 'op' }, spec },
    configMap('settings'),
  )
  const { subject, resources } = await renderOperation({ run, operation, watched })
  expect(subject.status.pipeline).toEqual([{ step: 's0', output: { saw: 'settings' } }])
  expect(resources).toEqual([thing('made')])
})

test.each([
  ['Crossplane v1', ['apiextensions'], false],
  ['Crossplane v2', ['apiextensions', 'protection'], true],
  ['no Crossplane', [], true],
])('a cluster with %s decides whether capabilities are advertised', async (_, groups, isAdvertised) => {
  async function openApi(apiVersion) {
    const [group, version] = apiVersion.split('/')
    if (!groups.includes(group.split('.')[0])) throw new ApiError('not served', { code: 404, reason: 'NotFound' })
    const Usage = { type: 'object', 'x-kubernetes-group-version-kind': [{ group, version, kind: 'Usage' }] }
    return { components: { schemas: { Usage } } }
  }
  const seen = []
  const handler = (request) => {
    seen.push(request.capabilities.length > 0)
    return responseTo(request)
  }
  await render(inputs(handler, { cluster: { openApi } }))
  expect(seen).toEqual([isAdvertised])
})
