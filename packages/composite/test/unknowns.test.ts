import { describe, expect, test } from 'vitest'
import { API, compose, fatalOf, live, READY, run, script, things } from './support.ts'

const network = `${things('network', 'subnet')}
  subnet.spec.networkId = network.status.atProvider.id
  subnet.spec.tag = this.spec.tag`

describe('a new resource with an unknown is held', () => {
  test('S1: the XR is not ready, and its condition names resource, field and source', async () => {
    const result = await compose(`${network}; this.ready = true`, {
      observed: { network: live('network', { ready: true }) },
    })
    expect(Object.keys(result.resources)).toEqual(['network'])
    expect(result.xrReady).toBe('READY_FALSE')
    expect(result.condition).toMatchObject({
      status: 'STATUS_CONDITION_FALSE',
      reason: 'DesiredUnknowns',
      message:
        'Held back: subnet spec.networkId waits for status.atProvider.id of network, but network is ready and lacks it',
    })
  })

  test('S1: with the value there, nothing is held and both are ready', async () => {
    const observed = {
      network: live('network', { atProvider: { id: 'n-1' } }),
      subnet: live('subnet', { ready: true }),
    }
    const result = await compose(network, { observed })
    expect(result.ready).toEqual({ network: 'READY_TRUE', subnet: 'READY_TRUE' })
    expect(result.xrReady).toBeUndefined()
    expect(result.condition).toMatchObject({ status: 'STATUS_CONDITION_TRUE', reason: 'AllComposed' })
    expect(result.response.results).toBeUndefined()
    expect(result.graph).toEqual({
      edges: [
        { by: 'subnet', of: { resource: 'network' }, fields: [{ to: 'spec.networkId', from: 'status.atProvider.id' }] },
      ],
    })
  })

  test.each([
    '`${arn}/*`',
    "arn + '/*'",
    "[arn, 'x'].join()",
    'JSON.stringify({ arn })',
    "Buffer.from(arn).toString('base64')",
    'Base64.encode(arn)',
    'Yaml.stringify({ arn })',
    'Json.stringify([arn])',
    'Hash.sha256(arn)',
    'Cidr.subnet(arn, 8, 1)',
  ])('S5: %s never becomes text', async (text) => {
    const result = await compose(`${things('bucket', 'policy')}
      const arn = bucket.status.atProvider.arn
      const text = ${text}
      policy.spec.text = this.status.text = this.context.text = this.connection.text = text
      this.events.info('Made', text)
      this.conditions.Made('Made', text, true)`)
    expect(result.held).toEqual(['policy'])
    expect(result.edges).toEqual(['policy>bucket'])
    expect(result.response.desired.composite).toEqual({ ready: 'READY_FALSE' })
    expect(result.response.context.text).toBeUndefined()
    expect(result.response.results).toBeUndefined()
    expect(JSON.stringify(result.response)).not.toMatch(/undefined|object Object|NaN|dW5kZWZpbmVk/)
  })

  test('a name or external name is the written one, else the observed one, else unknown', async () => {
    const body = `${things('a', 'b', 'c')} c.metadata.name = 'fixed'; b.spec = { a: a.metadata.name, id: a.externalName, c: c.metadata.name }`
    expect((await compose(body)).held).toEqual(['b'])
    const a = live('a', { metadata: { annotations: { 'crossplane.io/external-name': 'a-1' } } })
    const result = await compose(body, { observed: { a } })
    expect(result.resources.b.spec).toEqual({ a: 'xr-a', id: 'a-1', c: 'fixed' })
    expect(result.resources.a).toEqual({ apiVersion: API, kind: 'Thing' })
    expect(result.edges).toEqual(['b>a', 'b>c'])
  })

  test('a cycle is printed', async () => {
    const { condition, held } = await compose(`${things('a', 'b')} a.spec.x = b.status.id; b.spec.x = a.status.id`)
    expect(held).toEqual(['a', 'b'])
    expect(condition.message).toMatch(/^Cycle: a -> b -> a\. Held back/)
  })

  test('a resource does not wait for a test of its own status', async () => {
    const result = await compose(`${things('a')} a.spec.size = a.status.atProvider.size ?? 10`)
    expect(result.resources.a.spec).toEqual({ size: 10 })
  })

  test('the message is bounded, and the same whatever the order', async () => {
    const body = (order) =>
      `${things('a')} for (const i of [...Array(200).keys()]${order}) this.resource('r' + i, '${API}', 'Thing').spec.x = a.status.id`
    const { condition } = await compose(body(''))
    expect(condition.message).toMatch(/and 192 more$/)
    expect((await compose(body('.reverse()'))).condition).toEqual(condition)
  })

  test('Unknown() holds with its reason, and renderUnknowns shows what is held', async () => {
    const result = await compose(
      `${things('a', 'b')} b.spec = { x: Unknown('an approval'), y: [1, a.status.id], z: 1 }`,
      { options: { renderUnknowns: true } },
    )
    expect(result.condition.message).toContain('b spec.x waits for an approval')
    expect(result.response.context['crossweave.fn.crossplane.io/held'].b.spec).toEqual({
      x: '<unknown: an approval>',
      y: [1, '<unknown: a status.id>'],
      z: 1,
    })
  })
})

describe('inputs are never unknown, and outputs grow on demand', () => {
  const db = `${things('db')} db.spec.forProvider.size = this.spec.size; db.spec.forProvider.backup.window = this.spec.backup?.window`

  test.each([5, false, 0, ''])('S2: an absent field is left out, and %j is a value', async (size) => {
    const result = await compose(db, { spec: { size } })
    expect(result.resources.db.spec).toEqual({ forProvider: { size } })
    expect(result.response.results).toBeUndefined()
  })

  test('S3: a field, a tag or an item that the XR loses is not taken from observed state', async () => {
    const observed = {
      db: live('db', {
        ready: true,
        spec: { forProvider: { backup: { window: 'w' } }, tags: { a: 1, b: 2 }, list: [1, 2] },
      }),
    }
    const result = await compose(`${db}; db.spec.tags = this.spec.tags; db.spec.list = this.spec.list`, {
      spec: { size: 1, tags: { a: 1 }, list: [1] },
      observed,
    })
    expect(result.resources.db.spec).toEqual({ forProvider: { size: 1 }, tags: { a: 1 }, list: [1] })
    expect(result.xrReady).toBeUndefined()
  })

  test.each([
    ['this.spec.backup.window', 'script:3:18: TypeError: Cannot read "window", because this.spec.backup is undefined'],
    [
      'const { backup } = this.spec\nbackup.window',
      'script:4:8: TypeError: Cannot read "window", because this.spec.backup is undefined',
    ],
    ['this.context.a.b', 'because this.context.a is undefined'],
    ['this.environment.a.b', 'because this.environment.a is undefined'],
    ['this.parameters.a.b', 'because this.parameters.a is undefined'],
    ['for (const x of this.spec.list);', 'this.spec.list is not iterable, because it is undefined'],
  ])('%s is an error with its place and path', async (body, message) => {
    expect(await fatalOf(body)).toContain(message)
  })

  test.each(['', 'const error = new Error(); error.message = a.status.message; this.spec.first.error = error'])(
    'text made of a missing input is an error that names its path, after: %s',
    async (before) => {
      const body = `${things('a', 'b')} ${before}; b.spec.name = 'x-' + this.spec.list[0].team`
      const { fatal } = await run(script(body), { spec: { first: {}, list: [{}] } })
      expect(fatal).toContain('this.spec.list[0].team is undefined, and text or a number made from it would go into')
    },
  )

  test.each([
    '`t/${this.spec.net?.id}`',
    "'t/' + this.spec.net?.ids?.[0]",
    '(({ net }) => `t/${net?.id}`)(this.spec)',
    'String(this.spec.net?.id.trim())',
  ])('so is text made of what ?. finds in a null: %s', async (text) => {
    const { fatal } = await run(script(`${things('b')} b.spec.name = ${text}`), { spec: { net: null } })
    expect(fatal).toContain('any field of the null in this.spec.net is undefined, and text')
  })

  test('a null in an input stays a null', async () => {
    const { resources } = await compose(
      `${things('b')} const { net } = this.spec
      b.spec = { same: net === null, id: net?.id ?? 'none', list: [net], json: JSON.stringify(net), all: { ...this.spec } }`,
      { spec: { net: null } },
    )
    expect(resources.b.spec).toEqual({ same: true, id: 'none', list: [null], json: 'null', all: { net: null } })
  })

  test('an unwritten path is a handle that reads as undefined and creates nothing', async () => {
    const result = await compose(
      `${things('a')}
      const kept = a.spec.forProvider
      const holder = { kept }
      a.spec.before = [kept === undefined, typeof kept, kept ?? 'none', !a.spec.x.y.z, JSON.stringify(holder)]
      kept.region = 'r'
      holder.kept.zone = 'z'
      a.spec.rules.push({ port: 1 })
      a.spec.ports[0].port = 80
      Object.assign(a.metadata.labels, { team: 't' })
      a.spec.after = kept.region + Object.keys(kept).length
      a.spec.copy = a.spec.unwritten
      a.spec.gone.away = null
      this.resources.ghost.spec.x
      this.resources.ghost.metadata.labels
      this.context.deep.er = 1`,
      { observed: { a: live('a', { spec: { x: { y: { z: 1 } } } }) } },
    )
    expect(result.resources).toEqual({
      a: {
        apiVersion: API,
        kind: 'Thing',
        metadata: { labels: { team: 't' } },
        spec: {
          before: [true, 'undefined', 'none', true, '{}'],
          forProvider: { region: 'r', zone: 'z' },
          rules: [{ port: 1 }],
          ports: [{ port: 80 }],
          after: 'r2',
        },
      },
    })
    expect(result.response.context.deep).toEqual({ er: 1 })
  })

  test('the value of an assignment is the stored copy, and only index 0 starts a list', async () => {
    const result = await compose(
      `${things('a')} (a.spec.tags ??= {}).team = 'x'; (a.spec.rules ??= []).push(1); (this.status ??= {}).n = 1; a.data[5432] = 'db'`,
    )
    expect(result.resources.a).toMatchObject({ spec: { tags: { team: 'x' }, rules: [1] }, data: { 5432: 'db' } })
    expect(result.status).toEqual({ n: 1 })
  })

  test('assignment copies, leaves null out and keeps a deliberate empty object', async () => {
    const result = await compose(`${things('a', 'b')}
      const tags = { x: 1, none: null }
      a.spec.tags = tags
      tags.y = 2
      b.spec = a.spec
      b.spec.tags.z = 3
      a.spec.emptyDir = {}
      a.spec.list = [1, undefined, null, 2]
      a.spec.at = new Date(0)
      a.data = { bytes: Buffer.from([255]) }`)
    expect(result.resources.a.spec).toEqual({
      tags: { x: 1 },
      emptyDir: {},
      list: [1, 2],
      at: '1970-01-01T00:00:00.000Z',
    })
    expect(result.resources.a.data).toEqual({ bytes: '/w==' })
    expect(result.resources.b.spec).toEqual({ tags: { x: 1, z: 3 } })
  })

  test.each([
    ['a.spec.x = { y: [0 / 0] }', 'x.y.0: NaN is not a number in JSON'],
    ['a.spec.x = () => 1', 'a function is not data'],
    ['a.spec.x = Promise.resolve(1)', 'Did you forget await?'],
    ['a.spec.x = a', 'a resource is not data'],
    ['const o = {}; o.o = o; a.spec.x = o', 'contains itself'],
    ['a.spec.x = `${a}`', 'a resource is not data'],
    ['this.resources[this.spec.absent]', 'A key of this.resources is undefined'],
    ['a.status = {}', 'read-only'],
    ['this.spec = {}', 'read-only'],
    ['this.resources.typo.spec.x = 1', 'Resource "typo" has no kind'],
  ])('%s is refused', async (body, message) => {
    expect(await fatalOf(`${things('a')} ${body}`)).toContain(message)
  })

  test('keys such as __proto__ in an XR stay data', async () => {
    const spec = JSON.parse('{"tags":{"__proto__":{"x":1},"constructor":{"x":2}}}')
    const result = await compose(
      `${things('a')}
      a.spec.copy = this.spec.tags
      a.spec.spread = { ...this.spec.tags }
      for (const [key, { x }] of Object.entries(this.spec.tags)) a.spec.each[key].x = x
      a.spec.clean = ({}).x === undefined`,
      { spec },
    )
    const tags = JSON.stringify(spec.tags)
    expect(JSON.stringify(result.resources.a.spec)).toBe(
      `{"clean":true,"copy":${tags},"each":${tags},"spread":${tags}}`,
    )
  })
})

describe('a live resource is never dropped for an unknown', () => {
  const managed = (fieldsV1) => [{ manager: 'apiextensions.crossplane.io/composed/abc', operation: 'Apply', fieldsV1 }]

  test('S7: the field keeps its value, the rest is updated, and nothing else comes from observed state', async () => {
    const subnet = live('subnet', {
      atProvider: { id: 's-1' },
      spec: { networkId: 'n-1', tag: 'old', filled: 1 },
      metadata: { resourceVersion: '7' },
    })
    const result = await compose(network, { spec: { tag: 'new' }, observed: { network: live('network'), subnet } })
    expect(result.resources.subnet).toEqual({ apiVersion: API, kind: 'Thing', spec: { networkId: 'n-1', tag: 'new' } })
    expect(result.warnings).toEqual([
      'Keeping observed values: subnet spec.networkId waits for status.atProvider.id of network',
    ])
    expect(result.condition.reason).toBe('ObservedUnknowns')
  })

  test('a list keeps all its items, and a map only what was applied', async () => {
    const metadata = { managedFields: managed({ 'f:spec': { 'f:list': {}, 'f:tags': { 'f:ours': {} } } }) }
    const b = live('b', { metadata, spec: { list: [{ id: 'x' }, { id: 'y' }], tags: { ours: 1, theirs: 2 } } })
    const result = await compose(
      `${things('a', 'b')} b.spec = { list: [{ id: a.status.id }], tags: { ...a.status.tags }, fresh: [a.status.id] }`,
      { observed: { b } },
    )
    expect(result.resources.b.spec).toEqual({ list: [{ id: 'x' }, { id: 'y' }], tags: { ours: 1 } })
  })

  test("a Secret's stringData is kept from its data", async () => {
    const s = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, data: { password: 'b2xk' } }
    const result = await compose(
      `${things('a')} this.resources.s('v1', 'Secret').stringData = { password: a.connection.password }`,
      { observed: { s } },
    )
    const whole = await compose(`${things('a')} this.resources.s('v1', 'Secret').stringData = a.connection`, {
      observed: { s },
    })
    expect([result.resources.s.stringData, whole.resources.s.stringData]).toEqual([
      { password: 'old' },
      { password: 'old' },
    ])
  })

  test('an external name that was applied stays while the script only reads it', async () => {
    const annotations = { 'crossplane.io/external-name': 'found' }
    const body = `${things('a')} if (!a.externalName) a.externalName = 'found'`
    const ours = {
      annotations,
      managedFields: managed({ 'f:metadata': { 'f:annotations': { 'f:crossplane.io/external-name': {} } } }),
    }
    const theirs = { annotations, managedFields: managed({ 'f:spec': {} }) }
    expect((await compose(body, { observed: { a: live('a', { metadata: ours }) } })).resources.a.metadata).toEqual({
      annotations,
    })
    expect(
      (await compose(body, { observed: { a: live('a', { metadata: theirs }) } })).resources.a.metadata,
    ).toBeUndefined()
  })

  test('XR status keeps its last value', async () => {
    const composite = { kind: 'XThing', metadata: { name: 'xr' }, status: { id: 'last', ids: ['a', 'b'], stale: 1 } }
    const result = await compose(`${things('a')} this.status = { id: a.status.id, ids: [a.status.id], now: 1 }`, {
      composite,
    })
    expect(result.status).toEqual({ id: 'last', ids: ['a', 'b'], now: 1 })
  })

  test('unknownsFatal fails instead, for the composite or one resource, but not while a requirement is unanswered', async () => {
    const observed = { network: live('network'), subnet: live('subnet', { spec: { networkId: 'n-1' } }) }
    const failed = await run(script(`${network}; this.unknownsFatal = true`), { observed })
    expect(failed.fatal).toContain('subnet spec.networkId waits for status.atProvider.id of network')
    expect(failed.condition.reason).toBe('FatalUnknowns')
    expect(await fatalOf(`${network}; subnet.unknownsFatal = true`, { observed })).toBeDefined()
    expect(
      await fatalOf(`${network}; this.unknownsFatal = true; subnet.unknownsFatal = false`, { observed }),
    ).toBeUndefined()
    expect(await fatalOf(`${network}; this.unknownsFatal = true`)).toBeUndefined()
    expect(
      await fatalOf(`${network}; this.unknownsFatal = true; this.requireds.x('v1', 'Node', { name: 'n' })`, {
        observed,
      }),
    ).toBeUndefined()
  })
})

describe('a settled source has said all it will', () => {
  const observed = { a: live('a', { atProvider: { id: 'a-1' } }) }
  const value = (code, state = { observed }) =>
    compose(`${things('a', 'b')} const p = a.status.atProvider; b.spec.x = (() => { ${code} })()`, state)

  test.each([
    ["return p.no ?? 'x'", 'x'],
    ["return p.no.deeper || 'x'", 'x'],
    ['return p.no && 1', undefined],
    ['return p.no?.toUpperCase()', undefined],
    ['return p.no ? 1 : 2', 2],
    [
      'return [!p.no, p.no === undefined, p.no == null, typeof p.no, "no" in p]',
      [true, true, true, 'undefined', false],
    ],
    ['const { no = 3 } = p; return no', 3],
    ['if (p.no) return 1; return 2', 2],
    ['if (p.no > 0) return 1; return 2', 2],
    ['switch (p.no) { case undefined: return 1 }', 1],
    ['const all = []; for (const x of p.no) all.push(x); for (const x in p.no) all.push(x); return all', []],
    [
      'const all = []; p.no.forEach((x) => all.push(x)); for (const x of Object.keys(p.no)) all.push(x); return all',
      [],
    ],
    ['return (p.no ?? []).map((x) => x)', []],
    ['return [p.id, p.no].filter(Boolean)', ['a-1']],
    ['return Number(p.no) || 5', 5],
  ])('%s', async (code, expected) => {
    const result = await value(code)
    expect(result.resources.b.spec?.x).toEqual(expected)
    expect(result.condition.reason).toBe('AllComposed')
    expect(result.edges).toEqual(['b>a'])
  })

  test.each(['p.no', '`${p.no}` || "x"', '(p.no + 1) ?? 2', 'JSON.stringify({ x: p.no }) ?? ""', '[...p.no]'])(
    '%s stays unknown',
    async (code) => {
      const result = await value(`return ${code}`)
      expect(result.held).toEqual(['b'])
      expect(result.condition.message).toContain('status.atProvider.no of a, but a is ready and lacks it')
    },
  )

  test('what counts is the observed readiness, and an empty connection is never settled', async () => {
    const unready = { observed: { a: live('a', { atProvider: {}, ready: false }) } }
    expect((await value('a.ready = true; return p.no ?? 1', unready)).held).toEqual(['b'])
    expect((await value('a.ready = false; return p.no ?? 1')).held).toEqual([])
    expect((await value('return a.connection.no ?? 1')).held).toEqual(['b'])
    expect((await value('return a.connection.no ?? 1', { observed, connections: { a: { other: 'x' } } })).held).toEqual(
      [],
    )
  })

  test('a key that nobody composes is settled, unless the script composes it further down', async () => {
    const body = `${things('b')} b.spec.x = this.resources.late.status.id ?? 'none'`
    const absent = await compose(body)
    expect(absent.resources.b.spec).toEqual({ x: 'none' })
    expect(absent.edges).toEqual([])
    const late = await compose(`${body}; ${things('late')}`, { observed: { old: live('old') } })
    expect(late.held).toEqual(['b'])
    expect(Object.keys(late.resources)).toEqual(['late', 'old'])
  })

  test('a required object is settled unless its Ready condition is not True, or it has no status', async () => {
    const body = `${things('b')} b.spec.x = this.requireds.r('${API}', 'Thing', { name: 'xr-r' })[0].status.no ?? 1`
    const withReady = (status) => ({ required: { r: [live('r', { status: { conditions: [{ ...READY, status }] } })] } })
    const silent = await compose(body, { required: { r: [live('r')] } })
    expect(silent.held).toEqual(['b'])
    expect(silent.condition.message).toContain('known()')
    expect((await compose(body, { required: { r: [live('r', { status: { id: 1 } })] } })).held).toEqual([])
    expect((await compose(body, withReady('True'))).held).toEqual([])
    expect((await compose(body, withReady('False'))).held).toEqual(['b'])
    expect((await compose(body, { required: { r: [] } })).held).toEqual(['b'])
  })
})
