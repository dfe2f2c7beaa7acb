import { describe, expect, test } from 'vitest'
import { API, compose, live, things } from './support.ts'

// Both sources report the same values, so only provenance can tell them apart.
const atProvider = { id: 'same', list: ['same'], map: { key: 'same' } }
const observed = { a: live('a', { atProvider }), c: live('c', { atProvider }) }
const start = `${things('a', 'b', 'c')} const p = a.status.atProvider, q = c.status.atProvider;`

describe('edges follow data', () => {
  test.each([
    'const both = [q.id, p.id]; b.spec.x = both[1]',
    'const both = { p: p.id, q: q.id }; b.spec.x = both.p',
    'const both = { ...q.map, p: p.id }; b.spec.x = both.p',
    'const [, second] = [q.id, p.id].map((id) => id + "!"); b.spec.x = second',
    'b.spec.x = [q.id, p.id].reverse()[0]',
    'b.spec.x = [q.id].concat([p.id])[1]',
    'const pick = (first, second) => second; b.spec.x = pick(q.id, p.id)',
    'const map = new Map([["p", p.id], ["q", q.id]]); b.spec.x = map.get("p")',
    'this.status.p = p.id; this.status.q = q.id; b.spec.x = this.status.p',
    'this.context.p = p.id; this.context.q = q.id; b.spec.x = this.context.p',
    'this.mine = p.id; this.other = q.id; b.spec.x = this.mine',
    'let x = q.id; x = p.id; b.spec.x = x',
    'b.spec.x = q.id; b.spec.x = p.id',
    'this.logger.info(q.id); b.spec.x = p.id',
    'this.connection.q = q.id; this.events.info("Seen", q.id); b.spec.x = p.id',
    'if (q.id) this.status.up = true; b.spec.x = p.id',
    'for (const r of [c, a]) { if (r === c && q.id) continue; b.spec.x = r.status.atProvider.id }',
    'const [, x] = await Promise.all([c, a].map(async (r) => r.status.atProvider.id)); b.spec.x = x',
    'b.spec.x = structuredClone({ p: p.id, q: q.id }).p',
    'b.spec.x = Base64.encode(Yaml.stringify({ id: p.id })); b.spec.y = "same"',
    'const pattern = /s/; pattern.test(q.id); b.spec.x = pattern.test(p.id)',
  ])('%s', async (body) => {
    expect((await compose(`${start} ${body}`, { observed })).edges).toEqual(['b>a'])
  })

  test('a value that passes through a resource keeps its source', async () => {
    expect((await compose(`${start} c.spec.x = p.id; b.spec.x = c.spec.x`, { observed })).edges).toEqual(['b>a', 'c>a'])
  })

  test('each field is listed once, the same whether known or not', async () => {
    const body = `${start} b.spec = { one: p.id, both: p.id + p.map.key, list: p.list.map((x) => ({ x })), items: [p.id] }`
    const fields = [
      { to: 'spec.both', from: 'status.atProvider.id' },
      { to: 'spec.both', from: 'status.atProvider.map.key' },
      { to: 'spec.items[0]', from: 'status.atProvider.id' },
      { to: 'spec.list', from: 'status.atProvider.list' },
      { to: 'spec.one', from: 'status.atProvider.id' },
    ]
    for (const state of [{ observed }, {}])
      expect((await compose(body, state)).graph.edges).toEqual([{ by: 'b', of: { resource: 'a' }, fields }])
  })

  test('the graph holds no value, not even as a key', async () => {
    const result = await compose(
      `${start} b.spec.x[p.id] = q.id; b.spec.y = { [p.id]: q.id }; b.spec.z = q.map[p.id] ?? 1; this.status.s[p.id] = q.id`,
      { observed },
    )
    expect(result.resources.b.spec).toEqual({ x: { same: 'same' }, y: { same: 'same' }, z: 1 })
    expect(JSON.stringify(result.graph)).not.toContain('same')
  })

  test('effects happen once, and debug logs every edge', async () => {
    const { logs } = await compose(`${start} console.log('id is', p.id, this.resources.d.status.id); b.spec.x = p.id`, {
      observed,
    })
    expect(logs).toEqual(['info: id is same <unknown: d status.id>', 'debug: b uses a: spec.x = status.atProvider.id'])
  })
})

describe('addDependency', () => {
  const parts = {
    config: { apiVersion: 'aws.m.upbound.io/v1beta1', kind: 'ProviderConfig', metadata: { name: 'c' } },
    map: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'm' } },
    web: {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'w' },
      spec: { replicas: 3 },
      status: { replicas: 3, updatedReplicas: 3, availableReplicas: 1 },
    },
  }
  const body = `${things('app', 'fresh')}
    for (const [key, { apiVersion, kind }] of Object.entries(${JSON.stringify(parts)})) app.addDependency(this.resources[key](kind, apiVersion));`

  test('S8: waits for kinds that have no Ready condition', async () => {
    const result = await compose(body, { observed: { ...parts, fresh: live('fresh') } })
    expect(result.ready).toEqual({ config: 'READY_TRUE', map: 'READY_TRUE', web: undefined, fresh: undefined })
    expect(result.condition.message).toBe('Held back: app waits for the readiness of web')
    expect(result.edges).toEqual(['app>config', 'app>map', 'app>web'])
  })

  test('S8: follows an override, and never drops what is live', async () => {
    expect((await compose(`${body} this.resources.web.ready = true`, { observed: parts })).held).toEqual([])
    const result = await compose(body, { observed: { ...parts, app: live('app') } })
    expect(result.resources.app).toBeDefined()
    expect(result.condition.reason).toBe('AllComposed')
  })

  test('can wait for a field instead', async () => {
    const waiting = `${things('a', 'b')} b.addDependency(a, a.status.atProvider.id)`
    expect((await compose(waiting, { observed: { a: live('a', { ready: true }) } })).held).toEqual(['b'])
    expect((await compose(waiting, { observed: { a: live('a', { atProvider, ready: false }) } })).held).toEqual([])
  })
})

describe('usages', () => {
  const body = `${start} b.spec.x = p.id; c.spec.x = p.id;`
  const all = { observed: { ...observed, b: live('b') } }
  const usagesOf = async (code) =>
    Object.keys((await compose(body + code, all)).resources).filter((key) => key.includes('_'))

  test('come from the script step when the composite or a resource asks', async () => {
    expect(await usagesOf('')).toEqual([])
    expect(await usagesOf('this.usages = true')).toEqual(['b_Thing_xr-a', 'c_Thing_xr-a'])
    expect(await usagesOf('b.usages = true')).toEqual(['b_Thing_xr-a'])
    expect(await usagesOf('this.usages = true; b.usages = false')).toEqual(['c_Thing_xr-a'])
  })
})

describe('two script steps behave as one', () => {
  const first = `${things('a', 'b')} b.spec.x = this.context.id = this.status.id = a.status.atProvider.id`
  const second = `${things('c', 'd', 'e', 'f')}
    c.spec.x = this.context.id; d.spec.x = this.status.id; e.spec.x = this.resources.b.spec.x
    f.spec.x = this.resources.b.status.id ?? 'none'
    this.resources.b.spec.y = 1`

  test('what is unknown or held in the first is so in the second', async () => {
    const result = await compose(second, { after: await compose(first) })
    expect(Object.keys(result.resources)).toEqual(['a'])
    expect(result.held.sort()).toEqual(['b', 'c', 'd', 'e', 'f'])
    expect(result.condition.message).toContain('b spec.x waits for status.atProvider.id of a')
    expect(result.xrReady).toBe('READY_FALSE')
  })

  test('known values keep their sources', async () => {
    const state = { observed: { a: observed.a, b: live('b', { ready: true }) } }
    const result = await compose(second, { ...state, after: await compose(first, state) })
    expect(result.resources.b.spec).toEqual({ x: 'same', y: 1 })
    expect(result.edges).toEqual(['b>a', 'c>a', 'd>a', 'e>a', 'f>b'])
    expect(result.condition.reason).toBe('AllComposed')
  })

  test("the first one's draft binds the second", async () => {
    const state = { observed: { a: live('a'), old: live('old'), mine: live('mine') } }
    const after = await compose(`${things('a')} if (a.status.up) this.ttl = 1`, state)
    const result = await compose(`${things('mine')} delete this.resources.old`, { ...state, after })
    expect(Object.keys(result.resources)).toEqual(['a', 'mine', 'old'])
    expect(result.graph.postponed).toEqual(['old'])
  })

  test('resources of an earlier step can be read, changed and removed, and the others pass through', async () => {
    const resource = (spec) => ({ resource: { apiVersion: API, kind: 'Thing', spec } })
    const desired = {
      resources: {
        x: resource({ n: 1, none: null }),
        y: resource({ n: 2 }),
        z: { ...resource({ none: null }), ready: 'READY_FALSE' },
      },
    }
    const result = await compose(
      `const { x, y } = this.resources
      x.spec.n += y.spec.n
      delete this.resources.y
      this.status.keys = [...Object.keys(this.resources), 'y' in this.resources]
      for (const [key, { kind }] of this.resources) this.status.kinds[key] = kind`,
      { desired, context: { theirs: { none: null } } },
    )
    expect(result.response.desired.resources).toEqual({ x: resource({ n: 3, none: null }), z: desired.resources.z })
    expect(result.status).toEqual({ keys: ['x', 'z', false], kinds: { x: 'Thing', z: 'Thing' } })
    expect(result.response.context.theirs).toEqual({ none: null })
  })
})
