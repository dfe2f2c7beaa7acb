import { createHash } from 'node:crypto'
import { load } from '@crossweave/cli/testing'
import { createFunction } from '@crossweave/function-script'
import { requestFromJson, responseToJson } from '@crossweave/proto/json'
import { runHandler } from '@crossweave/runner'
import { describe, expect, test } from 'vitest'

const API = 'example.org/v1'
const TYPE = { apiVersion: API, kind: 'Shop' }
const XR = { ...TYPE, metadata: { name: 'shop', namespace: 'team', uid: 'shop-uid' }, spec: {} }
const LEGACY_XR = { ...TYPE, metadata: { name: 'shop' }, spec: { compositionRef: { name: 'shop' } } }
const EXTERNAL_NAME = 'crossplane.io/external-name'
const OWNER = { ...TYPE, name: 'shop', uid: 'shop-uid', controller: true }
const READY = { conditions: [{ type: 'Ready', status: 'True' }] }

/** In `body`, `add(key)` composes a resource. */
const input = (body) => ({
  apiVersion: 'crossweave.fn.crossplane.io/v1alpha1',
  kind: 'Composite',
  composite: `export default class extends BaseComposite {
    compose() {
      const add = (key) => this.resources[key]('${API}', 'Thing');
      ${body}
    }
  }`,
})

/** One request to the script function. */
async function call(body, { xr = XR, observed = {}, ...rest } = {}, options = {}) {
  const resources = Object.fromEntries(Object.entries(observed).map(([key, resource]) => [key, { resource }]))
  const request = { input: input(body), observed: { composite: { resource: xr }, resources }, ...rest }
  const { handler, close } = createFunction({ isolation: 'none', ...options })
  const response = responseToJson(await runHandler(handler, requestFromJson(request)).finally(close))
  expect(response.results?.filter(({ severity }) => severity === 'SEVERITY_FATAL') ?? []).toEqual([])
  return { resources: response.desired?.resources ?? {}, status: response.desired?.composite?.resource?.status }
}

/** As many requests as Crossplane would send, until the XR settles. */
async function settle(body, { step = {}, fields = {}, ...rest } = {}) {
  const functionRef = { name: 'crossweave-script' }
  const pipeline = [{ step: 'compose', functionRef, input: { ...input(body), ...fields }, ...step }]
  const composition = {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'shop' },
    spec: { compositeTypeRef: TYPE, mode: 'Pipeline', pipeline },
  }
  const run = await load({ xr: XR, composition, ...rest })
  await run.settle()
  return run
}

const object = (kind, name, metadata = {}, rest = {}) => ({
  apiVersion: API,
  kind,
  metadata: { name, namespace: 'team', ...metadata },
  ...rest,
})

describe('lookups', () => {
  test('chain by name, labels and namespace within one reconcile', async () => {
    const run = await settle(
      `const [tenant] = this.requireds.tenant('${API}', 'Tenant', { namespace: 'team', name: 'ours' })
      const zones = this.requireds.zones('${API}', 'Zone', { namespace: tenant.spec.home, labels: { tier: tenant.spec.tier } })
      add('app').spec.zones = zones.map((zone) => zone.metadata.name)`,
      {
        required: [
          object('Tenant', 'ours', {}, { spec: { home: 'north', tier: 'gold' } }),
          object('Zone', 'b', { namespace: 'north', labels: { tier: 'gold' } }),
          object('Zone', 'a', { namespace: 'north', labels: { tier: 'gold' } }),
          object('Zone', 'other-tier', { namespace: 'north', labels: { tier: 'tin' } }),
          object('Zone', 'other-home', { namespace: 'south', labels: { tier: 'gold' } }),
        ],
      },
    )
    expect(run.rounds[0].created).toEqual(['app'])
    expect(run.resources.app.spec).toEqual({ zones: ['a', 'b'] })
  })

  test('read what the step declares, and its credentials', async () => {
    const run = await settle(
      `add('app').spec = { home: this.requireds.tenant[0].spec.home, token: this.credentials.vault.token }`,
      {
        step: {
          requirements: {
            requiredResources: [
              { requirementName: 'tenant', apiVersion: API, kind: 'Tenant', namespace: 'team', name: 'ours' },
            ],
          },
          credentials: [{ name: 'vault', source: 'Secret', secretRef: { namespace: 'team', name: 'vault' } }],
        },
        required: [
          object('Tenant', 'ours', {}, { spec: { home: 'north' } }),
          object('Secret', 'vault', {}, { apiVersion: 'v1', data: { token: btoa('s.123') } }),
        ],
      },
    )
    expect(run.resources.app.spec).toEqual({ home: 'north', token: 's.123' })
  })
})

describe('a selector from the XR', () => {
  const found = (name, metadata = {}) =>
    object('Network', name, { labels: { env: 'prod' }, annotations: { [EXTERNAL_NAME]: `id-${name}` }, ...metadata })
  const parent = { ...OWNER, kind: 'Mall', name: 'mall', uid: 'mall-uid' }
  const required = [found('a'), found('b', { ownerReferences: [parent] }), found('c', { namespace: 'shared' })]
  const matchLabels = { env: 'prod' }

  test.each([
    ["finds the first match in the XR's namespace", { selector: { matchLabels } }, 'id-a'],
    ['looks in the namespace that it names', { selector: { matchLabels, namespace: 'shared' } }, 'id-c'],
    ['can be kept to siblings', { selector: { matchLabels, matchControllerRef: true } }, 'id-b'],
    ['gives way to a value', { value: 'set', selector: { matchLabels } }, 'set'],
    ['beats a value with Always', { value: 'set', selector: { matchLabels, policy: { resolve: 'Always' } } }, 'id-a'],
    ['holds its reader while nothing matches', { selector: { matchLabels: { env: 'dev' } } }, undefined],
  ])('%s', async (_, network, id) => {
    const run = await settle(`add('app').spec.id = this.resolve('network', '${API}', 'Network', this.spec.network)`, {
      xr: { ...XR, metadata: { ...XR.metadata, ownerReferences: [parent] }, spec: { network } },
      required,
    })
    expect(run.resources.app?.spec.id).toBe(id)
    expect(run.held).toEqual(id ? [] : ['app'])
  })
})

test.each([
  [[], []],
  [
    ['CAPABILITIES', 'REQUIRED_RESOURCES', 'CONDITIONS'],
    ['advertised', 'conditions', 'requireds'],
  ],
  [
    ['CAPABILITIES', 'CREDENTIALS', 'REQUIRED_SCHEMAS'],
    ['advertised', 'credentials', 'schemas'],
  ],
])('a script sees the capabilities %j', async (sent, seen) => {
  const { status } = await call(
    'this.status.seen = Object.keys(this.capabilities).filter((name) => this.capabilities[name]).sort()',
    { meta: { capabilities: sent.map((name) => `CAPABILITY_${name}`) } },
  )
  expect(status.seen).toEqual(seen)
})

test.each([
  ['apiextensions.crossplane.io/v1beta1', 'EnvironmentConfig', {}, true],
  ['helm.m.crossplane.io/v1beta1', 'ClusterProviderConfig', {}, true],
  ['v1', 'PersistentVolumeClaim', { status: { phase: 'Bound' } }, true],
  ['v1', 'PersistentVolumeClaim', { status: { phase: 'Pending' } }, false],
  ['v1', 'Service', { spec: { type: 'LoadBalancer' } }, false],
  ['batch/v1', 'Job', { status: { conditions: [{ type: 'Complete', status: 'True' }] } }, true],
  ['batch/v1', 'Job', { status: { conditions: [{ type: 'Failed', status: 'True' }] } }, false],
])('S8: %s %s with %j lets its dependent start: %s', async (apiVersion, kind, rest, ready) => {
  const { resources } = await call(`add('app').addDependency(this.resources.first('${apiVersion}', '${kind}'))`, {
    observed: { first: object(kind, 'first', {}, { apiVersion, ...rest }) },
  })
  expect([resources.first.ready === 'READY_TRUE', 'app' in resources]).toEqual([ready, ready])
})

test.each([
  ['Yaml.parse(text).size', 'size: 3', 3],
  ['Yaml.parseAll(text)', 'a: 1\n---\nb: 2', [{ a: 1 }, { b: 2 }]],
  ['Yaml.stringify({ text })', 'a', 'text: a\n'],
  ['Json.parse(text).size', '{"size":3}', 3],
  ['Json.stringify({ z: text, a: 1 })', 'é', '{"a":1,"z":"é"}'],
  ['B64Encode(text)', 'é', 'w6k='],
  ['B64Decode(text)', 'w6k=', 'é'],
  ['Hash.sha512(text)', 'a', createHash('sha512').update('a').digest('hex')],
  ['Cidr.subnets(text, 1, 2)', '10.8.0.0/16', ['10.8.0.0/17', '10.8.128.0/18']],
  ['Cidr.host(text, 7)', '10.8.0.0/16', '10.8.0.7'],
  ['Cidr.contains(text, "10.9.0.1")', '10.8.0.0/16', false],
])('%s waits for its argument, and protects its source', async (expression, text, value) => {
  const body = `this.usages = true; const { text } = add('source').status; add('app').spec.value = ${expression}`
  expect(Object.keys((await call(body)).resources)).toEqual(['source'])
  const { resources } = await call(body, {
    observed: { source: object('Thing', 'source', {}, { status: { text } }), app: object('Thing', 'app') },
  })
  expect(resources.app.resource.spec).toEqual({ value })
  expect(Object.keys(resources)).toContain('app_Thing_source')
})

describe('a connection Secret', () => {
  const body = `this.connection.url = 'db://' + add('db').status.atProvider.host`
  const status = { db: { status: { atProvider: { host: 'north' } } } }
  const fields = { writeConnectionSecretToRef: { name: 'access', resourceName: 'published' } }

  test("takes its name and key from the step's input", async () => {
    const run = await settle(body, { status, fields })
    expect(run.resources.published).toMatchObject({ metadata: { name: 'access' }, data: { url: btoa('db://north') } })
  })

  test('does not wait for a detail that a settled source lacks', async () => {
    const optional = `${body}; this.connection.replica = this.resources.db.status.atProvider.replica`
    const run = await settle(optional, { status, fields })
    expect(run.resources.published.data).toEqual({ url: btoa('db://north') })
  })

  test("is never somebody else's", async () => {
    const required = [object('Secret', 'access', {}, { apiVersion: 'v1', type: 'Opaque' })]
    const run = await settle(body, { status, fields, required })
    expect(Object.keys(run.resources)).toEqual(['db'])
    expect(run.events.map(({ reason }) => reason)).toContain('ConnectionSecretNotOwned')
  })
})

test('an external name that a script wrote once, to import a resource, stays', async () => {
  const run = await settle(`const db = add('db'); if (!db.externalName) db.externalName = 'found'`)
  await run.advance()
  expect(run.desired.db.metadata.annotations[EXTERNAL_NAME]).toBe('found')
  expect(run.rounds.flatMap(({ changed }) => changed)).toEqual([])
})

test.each([
  [[], false, 'apiextensions.crossplane.io/v1beta1 Usage'],
  [['CAPABILITY_CAPABILITIES'], false, 'protection.crossplane.io/v1beta1 ClusterUsage'],
  [[], true, 'apiextensions.crossplane.io/v1beta1 Usage'],
])('a legacy XR, with capabilities %j and crossplaneV1 %s, gets a %s', async (capabilities, crossplaneV1, type) => {
  const thing = (name) => ({ apiVersion: API, kind: 'Thing', metadata: { name }, status: READY })
  const { resources } = await call(
    `this.usages = true; add('app').addDependency(add('db'))`,
    { xr: LEGACY_XR, observed: { app: thing('app'), db: thing('db') }, meta: { capabilities } },
    { crossplaneV1 },
  )
  const { apiVersion, kind } = resources.app_Thing_db.resource
  expect(`${apiVersion} ${kind}`).toBe(type)
})

describe('a live XR that function-pythonic composed', () => {
  const composed = (key, { metadata, ...rest }) => ({
    status: READY,
    ...rest,
    metadata: {
      ...metadata,
      ownerReferences: [OWNER],
      annotations: { ...metadata.annotations, 'crossplane.io/composition-resource-name': key },
    },
  })
  const end = (kind, name) => ({ apiVersion: API, kind, resourceRef: { name } })
  const usage = (name, of, reason) => ({
    ...object('Usage', name),
    apiVersion: 'protection.crossplane.io/v1beta1',
    spec: { by: end('Thing', 'app'), of, reason, replayDeletion: true },
  })
  const observed = Object.entries({
    db: object('Thing', 'db'),
    app: object('Thing', 'app', { annotations: { 'pythonic.dependency/db': 'db' } }, { spec: { network: 'net-1' } }),
    app_Thing_db: usage('one', end('Thing', 'db'), "metadata.annotations['pythonic.dependency/db'] = metadata.name"),
    app_Network_team_main: usage('two', end('Network', 'main'), 'spec.network = status.id'),
    'connection-secret': {
      ...object('Secret', 'access'),
      apiVersion: 'v1',
      type: 'connection.crossplane.io/v1alpha1',
      data: { port: btoa('5432') },
    },
  }).map(([key, resource]) => composed(key, resource))

  test('keeps its resources, Usages and Secret, and loses only the dependency annotation', async () => {
    const run = await settle(
      `this.usages = true
      const app = add('app')
      app.addDependency(add('db'))
      app.spec.network = this.requireds.network('${API}', 'Network', { namespace: 'team', name: 'main' })[0].status.id
      this.connectionSecret.name = 'access'
      this.connection.port = 5432`,
      { observed, required: [object('Network', 'main', {}, { status: { id: 'net-1' } })] },
    )
    expect(run.ready).toBe(true)
    expect(run.rounds.flatMap(({ created, deleted, refused }) => [...created, ...deleted, ...refused])).toEqual([])
    expect(run.resources.app.metadata.annotations).not.toHaveProperty(['pythonic.dependency/db'])
    expect(run.resources.app_Thing_db.spec.reason).toBe('Declared as a dependency')
    expect(run.resources.app_Network_team_main.spec).toEqual({ ...observed[3].spec, replayDeletion: false })
    expect(run.resources['connection-secret'].data).toEqual(observed[4].data)
  })
})
