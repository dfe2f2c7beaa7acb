import { lazy, Ready, responseTo, Severity, Status, Target } from '@crossweave/proto'
import { serve } from '@crossweave/runner'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { crossweave, documents, folderWith, run } from './support/cli.ts'
import { composition, developmentFunction, xr, xrd } from './support/manifests.ts'

const { CROSSPLANE, CROSSPLANE_CORE } = process.env
const missing = !CROSSPLANE || !CROSSPLANE_CORE
if (missing) console.warn('Skipping the comparison with crossplane render: set CROSSPLANE and CROSSPLANE_CORE')

const texts = (map) => Object.fromEntries([...map].map(([key, bytes]) => [key, Buffer.from(bytes).toString()]))
const each = (map, change) => Object.fromEntries([...map].map(([key, value]) => [key, change(value)]))

/** Answers as its input says, and reports what it was sent, so that the requests are compared too. */
function puppet(request) {
  const { resources = {}, ready = [], ask = {}, schemas = {}, ...rest } = request.input.toJSON().answer
  const response = Object.assign(responseTo(request), rest)
  for (const [key, resource] of Object.entries(resources)) {
    response.desired.resources.set(key, { resource, ready: ready.includes(key) ? Ready.TRUE : Ready.UNSPECIFIED })
  }
  response.requirements.resources = new Map(Object.entries(ask))
  response.requirements.schemas = new Map(Object.entries(schemas))
  const { metadata, spec, status } = lazy(request.observed.composite?.resource).toJSON()
  const seen = {
    capabilities: [...request.capabilities],
    xr: metadata && {
      labels: metadata.labels,
      uid: metadata.uid,
      spec,
      types: status.conditions.map(({ type }) => type),
    },
    observed: each(request.observed.resources, (it) => [
      it.resource.at('metadata', 'name'),
      texts(it.connectionDetails),
    ]),
    required: each(request.requiredResources, (items) => items.map(({ resource }) => resource.at('metadata', 'name'))),
    schemas: each(request.requiredSchemas, (schema) => schema ?? 'none'),
    credentials: each(request.credentials, texts),
  }
  response.desired.composite = { resource: { status: { seen } }, ready: rest.xrReady }
  response.output = { seen }
  return response
}

const step = (answer, more = {}) => ({
  step: 'one',
  functionRef: { name: 'puppet' },
  input: { apiVersion: 'example.org/v1', kind: 'Input', answer },
  ...more,
})
const thing = (metadata, more = {}) => ({ apiVersion: 'cloud.example.org/v1', kind: 'Thing', metadata, ...more })
const core = (kind, metadata, more = {}) => ({ apiVersion: 'v1', kind, metadata, ...more })
const keyed = (key) => ({ 'crossplane.io/composition-resource-name': key })
const words = ['on', 'No', 'y', '1.10', '010', '0x1F', '1e3', '1_000', '~', '', '12:30', '2024-01-01', 'a: b', 'x\ny\n']

const resources = {
  plain: thing({}, { spec: { words, numbers: [0, 1.5, -3, 1e6], empty: {}, none: [] } }),
  named: thing({ name: 'given', labels: { a: 'b' } }),
  prefixed: thing({ generateName: 'p'.repeat(60) }),
  elsewhere: thing({ namespace: 'other' }),
  ready: thing({}),
}
const reporting = {
  results: [
    { severity: Severity.NORMAL, message: 'hello' },
    { severity: Severity.WARNING, message: 'careful', reason: 'Custom' },
  ],
  conditions: [
    { type: 'Database', status: Status.FALSE, reason: 'Down', message: 'no', target: Target.COMPOSITE_AND_CLAIM },
    { type: 'Ready', status: Status.TRUE, reason: 'Ignored' },
  ],
}
const properties = {
  size: { type: 'integer', default: 3 },
  rules: { type: 'array', items: { type: 'object', properties: { port: { type: 'integer', default: 80 } } } },
  backup: { type: 'object', properties: { days: { type: 'integer', default: 7 } } },
}
const openApi = {
  openapi: '3.0.0',
  components: {
    schemas: {
      Meta: { type: 'object', properties: { name: { type: 'string' } } },
      Map: {
        type: 'object',
        properties: { metadata: { allOf: [{ $ref: '#/components/schemas/Meta' }] } },
        'x-kubernetes-group-version-kind': [{ group: '', version: 'v1', kind: 'ConfigMap' }],
      },
    },
  },
}
const operation = (kind, spec) => ({ apiVersion: 'ops.crossplane.io/v1alpha1', kind, metadata: { name: 'op' }, spec })
const operationSpec = {
  mode: 'Pipeline',
  pipeline: [step({ resources: { a: thing({ name: 'a', namespace: 'n' }) }, results: reporting.results })],
}

const compositions = {
  'a namespaced XR': { flags: '-r', 'xr.yaml': xr(), step: step({ resources, ready: ['ready'], ...reporting }) },
  'a cluster-scoped XR that is set not ready': {
    flags: '-x',
    'xr.yaml': xr({ a: 1 }, { name: 'shop', labels: { team: 'a' } }),
    step: step({ resources, xrReady: Ready.FALSE }),
  },
  'an XR with nothing composed': { flags: '-r', 'xr.yaml': xr(), step: step({}) },
  "an XRD's defaults": {
    flags: '-x --xrd xrd.yaml',
    'xr.yaml': xr({ size: null, rules: [{}, { port: 1 }] }),
    'xrd.yaml': xrd(properties),
    step: step({}),
  },
  'a legacy XR of a claim': {
    flags: '-r --xrd xrd.yaml',
    'xr.yaml': xr(
      {},
      { name: 'shop-x', labels: { 'crossplane.io/claim-name': 'shop', 'crossplane.io/claim-namespace': 'team' } },
    ),
    'xrd.yaml': { ...xrd(properties), apiVersion: 'apiextensions.crossplane.io/v1' },
    step: step({ resources, ...reporting }),
  },
  'observed resources, requirements, schemas and credentials': {
    flags: '-o observed.yaml -e required -s schemas --function-credentials secret.yaml',
    'xr.yaml': { ...xr(), status: { old: 1, conditions: [{ type: 'Old', status: 'True', reason: 'Kept' }] } },
    'observed.yaml': [
      thing({ name: 'dropped', namespace: 'team', annotations: keyed('dropped') }),
      thing(
        { name: 'live', namespace: 'team', annotations: keyed('named') },
        { spec: { writeConnectionSecretToRef: { name: 'details' } } },
      ),
    ],
    'required/maps.yaml': ['b', 'a'].map((name) => core('ConfigMap', { name, namespace: name, labels: { x: 'y' } })),
    'required/details.yml': core('Secret', { name: 'details', namespace: 'team' }, { data: { user: 'YWRtaW4=' } }),
    'secret.yaml': core('Secret', { name: 'token', namespace: 'system' }, { data: { token: 'czNjcmV0' } }),
    'schemas/core/v1.json': JSON.stringify(openApi),
    step: step(
      {
        resources,
        ask: {
          byLabel: { apiVersion: 'v1', kind: 'ConfigMap', matchLabels: { x: 'y' } },
          absent: { apiVersion: 'v1', kind: 'ConfigMap', matchName: 'a' },
        },
        schemas: { map: { apiVersion: 'v1', kind: 'ConfigMap' }, other: { apiVersion: 'v1', kind: 'Pod' } },
      },
      {
        credentials: [{ name: 'api', source: 'Secret', secretRef: { name: 'token', namespace: 'system' } }],
        requirements: {
          requiredResources: [
            { requirementName: 'first', apiVersion: 'v1', kind: 'ConfigMap', name: 'a', namespace: 'a' },
          ],
        },
      },
    ),
  },
}
const operations = {
  'an Operation': { flags: '-r', 'op.yaml': operation('Operation', operationSpec) },
  'a CronOperation, in full': {
    flags: '--include-full-operation',
    'op.yaml': operation('CronOperation', { schedule: '* * * * *', operationTemplate: { spec: operationSpec } }),
  },
  'a WatchOperation': {
    flags: '-w watched.yaml',
    'op.yaml': operation('WatchOperation', {
      watch: { apiVersion: 'v1', kind: 'ConfigMap' },
      operationTemplate: { spec: operationSpec },
    }),
    'watched.yaml': core('ConfigMap', { name: 'settings', namespace: 'team' }),
  },
}

describe.skipIf(missing)('render prints what crossplane render prints', () => {
  let server = { port: 0, close: async () => {} }
  beforeAll(async () => {
    server = await serve(puppet, { insecure: true, address: '127.0.0.1:0', metricsAddress: '' })
  })
  afterAll(() => server.close())

  async function compare(realCommand, line, files) {
    const cwd = folderWith({ ...files, 'functions.yaml': developmentFunction('puppet', `127.0.0.1:${server.port}`) })
    const args = [...line.split(' '), '--crossplane-binary', CROSSPLANE_CORE]
    const [real, ours] = await Promise.all([
      run(CROSSPLANE, [...realCommand, ...args], { cwd }),
      crossweave(['render', ...args], { cwd }),
    ])
    expect(real).toMatchObject({ code: 0 })
    expect(ours).toMatchObject({ code: 0 })
    // Crossplane lists unready resources in the random order of a Go map, and gives an Operation the real time.
    const inOrder = (text) => {
      const all = documents(text.replace(/(lastTransitionTime:) .*/g, '$1 "2024-01-01T00:00:00Z"'))
      const unready = all.filter(({ message }) => message?.endsWith('not yet ready'))
      return [
        ...all.filter((it) => !unready.includes(it)),
        ...unready.sort((a, b) => a.message.localeCompare(b.message)),
      ]
    }
    expect(inOrder(ours.stdout)).toEqual(inOrder(real.stdout))
  }

  test.each(Object.entries(compositions))('for %s', (_, { flags, step, ...files }) =>
    compare(['render'], `xr.yaml composition.yaml functions.yaml ${flags}`, {
      ...files,
      'composition.yaml': composition(step),
    }),
  )

  test.each(Object.entries(operations))('for %s', (_, { flags, ...files }) =>
    compare(['operation', 'render'], `op.yaml functions.yaml ${flags}`, files),
  )
})
