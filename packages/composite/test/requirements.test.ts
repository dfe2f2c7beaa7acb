import { describe, expect, test } from 'vitest'
import { API, compose, fatalOf, live, run, script, things, xr } from './support.ts'

const configMap = (name, data, labels) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'team', labels },
  data,
})
const selector = { apiVersion: 'v1', kind: 'ConfigMap', matchName: 'settings', namespace: 'team' }
const ask = "const settings = this.requireds.settings('v1', 'ConfigMap', { namespace: 'team', name: 'settings' });"

describe('S6: a required resource, from the first call', () => {
  const body = `${ask} ${things('network', 'subnet')} network.spec.cidr = settings[0].data.cidr; subnet.spec.id = network.status.id`
  const found = { settings: [configMap('settings', { cidr: '10.0.0.0/16' })] }

  test.each([
    ['not fetched yet', undefined],
    ['not found', { settings: [] }],
  ])('%s: holds what is new and keeps what is live', async (state, required) => {
    const fresh = await compose(body, { required })
    expect(fresh.response.requirements).toEqual({ resources: { settings: selector } })
    expect(fresh.held).toEqual(['network', 'subnet'])
    expect(fresh.xrReady).toBe('READY_FALSE')
    expect(fresh.condition.message).toContain(`data.cidr of required ConfigMap team/settings (${state})`)
    const kept = await compose(body, { required, observed: { network: live('network', { spec: { cidr: 'old' } }) } })
    expect(kept.resources.network.spec).toEqual({ cidr: 'old' })
  })

  test('supplied: gives the value and an edge', async () => {
    const result = await compose(body, { required: found })
    expect(result.response.requirements).toEqual({ resources: { settings: selector } })
    expect(result.resources.network.spec).toEqual({ cidr: '10.0.0.0/16' })
    expect(result.held).toEqual(['subnet'])
    expect(result.graph.edges[0].of).toEqual({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      namespace: 'team',
      name: 'settings',
    })
  })

  test('a repeated call forgets what the first one held', async () => {
    const first = await compose(body)
    const second = await compose(body, { required: found, context: first.response.context })
    expect(second.response).toEqual((await compose(body, { required: found })).response)
  })

  test('what an older selector found is not used', async () => {
    expect((await compose(body, { required: { settings: [configMap('older', { cidr: 'x' })] } })).held).toContain(
      'network',
    )
  })

  test('an older host is asked on both channels, and either answer counts', async () => {
    const request = { meta: {}, extraResources: { settings: { items: [{ resource: found.settings[0] }] } } }
    const result = await compose(body, { request })
    expect(result.response.requirements).toEqual({
      resources: { settings: selector },
      extraResources: { settings: selector },
    })
    expect(result.held).toEqual(['subnet'])
    expect((await compose(body, { request, options: { crossplaneV1: true } })).response.requirements).toEqual({
      extraResources: { settings: selector },
    })
  })
})

describe('lookups', () => {
  test('by labels read as a sorted list, whose length is known once fetched', async () => {
    const body = `${things('a')} const all = this.requireds.all('ConfigMap', 'v1', { labels: { team: 'x' } })
      a.spec = { names: all.map((item) => item.metadata.name), count: all.length, first: all[0]?.data.n ?? 'none' }
      for (const { data } of all) a.spec.each.push(data.n)`
    const all = [configMap('z', { n: '1' }, { team: 'x' }), configMap('y', { n: '2' }, { team: 'x' })]
    const result = await compose(body, { required: { all } })
    expect(result.response.requirements.resources.all).toEqual({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      matchLabels: { labels: { team: 'x' } },
    })
    expect(result.resources.a.spec).toEqual({ names: ['y', 'z'], count: 2, first: '2', each: ['2', '1'] })
    expect((await compose(body, { required: { all: [] } })).resources.a.spec).toEqual({
      names: [],
      count: 0,
      first: 'none',
    })
    expect((await compose(body)).held).toEqual(['a'])
  })

  test.each(['const first = settings[0]', 'const [first] = settings', 'const first = settings.at(0)'])(
    '%s is unknown when not found',
    async (pick) => {
      const result = await compose(`${ask} ${things('a')} ${pick}; a.spec.x = first?.data.x`, {
        required: { settings: [] },
      })
      expect(result.condition.message).toContain(
        'a spec.x waits for data.x of required ConfigMap team/settings (not found)',
      )
    },
  )

  test('can be optional', async () => {
    const result = await compose(`${ask} ${things('a')} a.spec.x = settings.length ? settings[0].data.x : 'default'`, {
      required: { settings: [] },
    })
    expect(result.resources.a.spec).toEqual({ x: 'default' })
    expect(result.condition.reason).toBe('AllComposed')
  })

  test('chain: one whose selector is unknown is not asked yet', async () => {
    const body = `${ask} const next = this.requireds.next('v1', 'ConfigMap'); next.matchName = settings[0].data.next; this.status.x = next[0].data.x`
    expect(Object.keys((await compose(body)).response.requirements.resources)).toEqual(['settings'])
    const required = { settings: [configMap('settings', { next: 'n' })] }
    expect((await compose(body, { required })).response.requirements.resources.next.matchName).toBe('n')
    expect((await compose(body, { required: { ...required, next: [configMap('n', { x: '1' })] } })).status).toEqual({
      x: '1',
    })
  })

  test.each(["throw new Error('none')", "this.events.fatal('None', 'none')"])(
    '%s waits for the answer',
    async (failure) => {
      const body = `${ask} ${things('half')} if (!settings.length) ${failure}`
      const first = await compose(body, { observed: { old: live('old') } })
      expect(Object.keys(first.resources)).toEqual(['old'])
      expect(first.response.requirements.resources.settings).toEqual(selector)
      expect(first.xrReady).toBe('READY_FALSE')
      expect(await fatalOf(body, { required: { settings: [] } })).toContain('none')
    },
  )

  test.each([
    ["this.requireds.x('v1', 'Secret', { name: this.spec.absent })", 'would match too much, as its name is undefined'],
    ["this.requireds.x('v1', 'Secret', { labels: { team: this.spec.absent } })", 'its label team is undefined'],
    ["this.requireds.x('v1', 'Secret', { nmae: 'x' })", 'There is no option "nmae"'],
    ["this.requireds.x('v1', 'Secret', { name: 'x' }).data", 'read [0].data'],
  ])('%s is refused', async (body, message) => {
    expect(await fatalOf(body)).toContain(message)
  })

  test('a schema is unknown until it is fetched', async () => {
    const body = `${things('a')} a.spec.fields = Object.keys(this.schemas.s('v1', 'Pod').properties)`
    const first = await compose(body)
    expect(first.response.requirements).toEqual({ schemas: { s: { apiVersion: 'v1', kind: 'Pod' } } })
    expect(first.held).toEqual(['a'])
    const request = { requiredSchemas: { s: { openapiV3: { properties: { spec: {} } } } } }
    expect((await compose(body, { request })).resources.a.spec).toEqual({ fields: ['spec'] })
  })
})

describe('references', () => {
  const vpc = (name, id) =>
    live(name, {
      atProvider: { arn: `arn:${id}` },
      metadata: { labels: { env: 'prod' }, annotations: { 'crossplane.io/external-name': id } },
    })
  const body = `${things('a')} a.spec.id = this.resolve('vpc', '${API}', 'Thing', this.spec)`

  test('a reference is unknown until found, and then tracked', async () => {
    const spec = { ref: { name: 'xr-one' } }
    const first = await compose(body, { spec })
    expect(first.response.requirements.resources.vpc).toEqual({
      apiVersion: API,
      kind: 'Thing',
      matchName: 'xr-one',
      namespace: 'team',
    })
    expect(first.held).toEqual(['a'])
    expect((await compose(body, { spec, required: { vpc: [] } })).condition.message).toContain('xr-one')
    const result = await compose(body, { spec, required: { vpc: [vpc('one', 'vpc-1')] } })
    expect(result.resources.a.spec).toEqual({ id: 'vpc-1' })
    expect(result.edges).toEqual(['a>xr-one'])
  })

  test('a value that is set, or an optional reference, needs no object', async () => {
    expect((await compose(body, { spec: { value: 'set', ref: { name: 'x' } } })).resources.a.spec).toEqual({
      id: 'set',
    })
    const optional = await compose(body, {
      spec: { ref: { name: 'x', policy: { resolution: 'Optional' } } },
      required: { vpc: [] },
    })
    expect(optional.resources.a).toEqual({ apiVersion: API, kind: 'Thing' })
  })

  test.each(["'status.atProvider.arn'", '(vpc) => vpc.status.atProvider.arn'])(
    'a selector gives all matches, through %s',
    async (extract) => {
      const all = `${things('a')} a.spec.arns = this.resolveAll('vpc', '${API}', 'Thing', { selector: { matchLabels: { env: 'prod' } }, extract: ${extract} })`
      const result = await compose(all, { required: { vpc: [vpc('one', '2'), vpc('two', '1')] } })
      expect(result.resources.a.spec).toEqual({ arns: ['arn:1', 'arn:2'] })
      expect(result.edges).toEqual(['a>xr-one', 'a>xr-two'])
    },
  )
})

describe('connection details', () => {
  const SECRET = 'crossweave.fn.crossplane.io/connection-secret'
  const bytes = Buffer.from([0, 255, 195, 40, 10])
  const body = `${things('db')} this.connection = { key: db.connection.key, raw: db.connectionBytes.key, url: 'db://' + db.connection.host, port: 5432 };`
  const named = `${body} this.connectionSecret.name = 'conn'`
  const state = { observed: { db: live('db') }, connections: { db: { key: bytes, host: 'h' } } }
  const data = { key: bytes.toString('base64'), raw: bytes.toString('base64'), url: btoa('db://h'), port: btoa('5432') }
  const legacy = {
    kind: 'XThing',
    metadata: { name: 'xr' },
    spec: { writeConnectionSecretToRef: { name: 'conn', namespace: 'ns' } },
  }
  const existing = (rest) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    ...rest,
    metadata: { name: 'conn', namespace: 'team', ...rest.metadata },
  })

  test('a legacy XR publishes them itself, byte for byte', async () => {
    const result = await compose(body, { ...state, composite: legacy })
    expect(result.response.desired.composite.connectionDetails).toEqual(data)
    expect(Object.keys(result.resources)).toEqual(['db'])
  })

  test('a half-known value is left out, or keeps its last value', async () => {
    const result = await compose(body, { composite: legacy, published: { url: 'db://last' } })
    expect(result.response.desired.composite.connectionDetails).toEqual({ url: btoa('db://last'), port: data.port })
  })

  test('a modern XR gets a Secret, once it is known that there is none to overwrite', async () => {
    const first = await compose(named, state)
    expect(first.held).toEqual(['connection-secret'])
    expect(first.response.requirements.resources[SECRET]).toEqual({
      apiVersion: 'v1',
      kind: 'Secret',
      matchName: 'conn',
      namespace: 'team',
    })
    const result = await compose(named, { ...state, required: { [SECRET]: [] } })
    expect(result.resources['connection-secret']).toEqual({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'conn' },
      type: 'connection.crossplane.io/v1alpha1',
      data,
    })
    expect(result.edges).toEqual([])
  })

  test('a detail that will never come does not keep back the others, and a second step adds to them', async () => {
    const settled = { ...state, observed: { db: live('db', { ready: true }) }, required: { [SECRET]: [] } }
    const after = await compose(`${named}; this.connection.optional = db.connection.absent`, settled)
    expect(after.condition.message).toContain('Left out: connection.optional waits for connection.absent of db')
    const result = await compose("this.connection.more = 'x'", { ...settled, after })
    expect(result.resources['connection-secret'].data).toEqual({ ...data, more: btoa('x') })
  })

  test('a live Secret keeps what is unknown', async () => {
    const result = await compose(named, { observed: { 'connection-secret': existing({ data: { url: 'bGFzdA==' } }) } })
    expect(result.resources['connection-secret'].data).toEqual({ url: 'bGFzdA==', port: data.port })
  })

  test.each([
    existing({ type: 'Opaque' }),
    existing({
      type: 'connection.crossplane.io/v1alpha1',
      metadata: { ownerReferences: [{ uid: 'other', controller: true }] },
    }),
  ])("somebody else's Secret is never taken over", async (secret) => {
    const result = await compose(named, { ...state, required: { [SECRET]: [secret] } })
    expect(result.resources['connection-secret']).toBeUndefined()
    expect(result.warnings[0]).toContain('Secret team/conn exists and does not belong to this XR')
  })

  test('a cluster-scoped XR must give a namespace', async () => {
    expect(await fatalOf(named, { composite: xr({ crossplane: {} }, { metadata: { name: 'xr' } }) })).toContain(
      'needs a namespace',
    )
  })
})

describe('secrets stay out of logs, conditions, events, errors and the graph', () => {
  const state = {
    observed: { db: live('db', { ready: true }) },
    connections: { db: { password: 'hunter2-hunter2' } },
    required: {
      s: [{ apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, data: { password: btoa('hunter2-hunter2') } }],
    },
    request: { credentials: { vault: { credentialData: { data: { password: btoa('hunter2-hunter2') } } } } },
  }
  const sources = [
    'db.connection.password',
    'Base64.decode(this.requireds.s[0].data.password)',
    'this.credentials.vault.password',
  ]
  const sinks = [
    'this.logger.info("is", secret, { secret }, btoa(secret), this.requireds.s[0], this.credentials, db.connection, this.request)',
    'this.events.warning("Bad", `is ${secret}`); this.conditions.X(secret, secret, true)',
    'throw new Error("is " + btoa(secret))',
    'secret.replace(/.+/, (match) => { console.log(match); this.events.info("X", match) })',
    'JSON.parse(secret)',
    'this.spec.absent[secret]',
    'this.resources[secret]("v1", "Pod")',
    'this.status.x = Unknown(secret)',
  ]

  test.each(sources.flatMap((source) => sinks.map((sink) => [source, sink])))('%s in %s', async (source, sink) => {
    const { response, logs } = await run(script(`${things('db')} const secret = ${source}; ${sink}`), state)
    const shown = JSON.stringify([response, logs])
    expect(shown).toMatch(/withheld|cannot be made from a secret/)
    expect(shown).not.toMatch(/hunter2|aHVudGVy/)
  })
})

describe('an Operation', () => {
  test('reads the watched object, and has an output but no XR', async () => {
    const result = await compose(
      `this.resources.copy('v1', 'ConfigMap', { namespace: 'team', name: this.watched.metadata.name + '-copy' }).data = this.watched.data
      this.output.copied = Object.keys(this.watched.data)`,
      { composite: null, required: { 'ops.crossplane.io/watched-resource': [configMap('one', { a: 'b' })] } },
    )
    expect(result.resources.copy).toEqual(configMap('one-copy', { a: 'b' }))
    expect(result.response.output).toEqual({ copied: ['a'] })
    expect(result.response.desired.composite).toBeUndefined()
    expect(result.response.conditions).toBeUndefined()
    expect(result.response.requirements).toBeUndefined()
  })
})
