import { describe, expect, test } from 'vitest'
import { API, broken, compose, live, run, script, things } from './support.ts'

const start = `${things('a', 'b')} const p = a.status.atProvider;`
const composeZ = `this.resources.z('${API}', 'Thing')`

describe('a later step knows what an earlier one was unsure of', () => {
  test.each([
    ['b.ready = !!p.id', 'this.resources.b.ready'],
    ['b.ready = a.ready', 'this.resources.b.ready'],
    ['this.ready = !!p.id', 'this.ready'],
    ['this.context.id = p.id', 'this.request.context.id !== undefined'],
    ['if (p.id) delete this.resources.b', "!('b' in this.resources)"],
    ["if (!p.id) this.status.phase = 'new'", "this.status.phase !== 'new'"],
  ])('%s, then a test of %s', async (first, condition) => {
    const observed = { a: live('a'), b: live('b'), z: live('z', { spec: { size: 'large' } }) }
    const after = await compose(`${start} ${first}`, { observed })
    const second = `${composeZ}.spec.size = ${condition} ? 'large' : 'small'`
    expect((await compose(second, { observed, after })).resources.z.spec).toEqual({ size: 'large' })
  })

  test('and adds nothing to a list that was only kept', async () => {
    const observed = { a: broken('a'), b: live('b', { spec: { list: ['x', 'y', 'z'] } }) }
    const after = await compose(`${start} b.spec.list = a.ready ? ['x', 'y'] : ['x']`, { observed })
    const result = await compose("this.resources.b.spec.list.push('z')", { observed, after })
    expect(result.resources.b.spec.list).toEqual(['x', 'y', 'z'])
  })
})

describe('an object that may gain keys', () => {
  const a = broken('a')
  a.status.atProvider = { tags: { env: 'prod' } }
  const b = live('b', { spec: { tags: { team: 'data', env: 'dev' } } })

  test.each([
    "b.spec.tags = { team: 'none', ...p.tags }",
    "b.spec.tags = Object.assign({ team: 'none' }, p.tags)",
    "b.spec.tags = { team: 'none' }; for (const [key, value] of Object.entries(p.tags)) b.spec.tags[key] = value",
  ])('does not put a default in place of one: %s', async (body) => {
    const result = await compose(`${start} ${body}`, { observed: { a, b } })
    expect(result.resources.b.spec.tags).toEqual({ team: 'data', env: 'prod' })
  })

  test('does not put a default list in place of one', async () => {
    const observed = { a, b: live('b', { spec: { all: { zones: ['x'] } } }) }
    const result = await compose(`${start} b.spec.all = { zones: ['default'], ...p.tags }`, { observed })
    expect(result.resources.b.spec.all).toEqual({ zones: ['x'], env: 'prod' })
  })

  test('keeps what a round for another key would write', async () => {
    const result = await compose(`${start} for (const key in p.tags) if (key === 'team') b.spec.tags.team = 'data'`, {
      observed: { a, b },
    })
    expect(result.resources.b.spec.tags.team).toBe('data')
  })

  test('cannot override what is written after it', async () => {
    const result = await compose(`${start} b.spec.tags = { ...p.tags, team: 'web' }`, { observed: { a, b } })
    expect(result.resources.b.spec.tags).toEqual({ team: 'web', env: 'prod' })
  })
})

test('the readiness of a resource that is not live changes no live value', async () => {
  const b = live('b', { spec: { replicas: 3 } })
  const body = `${start} b.spec.replicas = a.ready ? 3 : 0`
  expect((await compose(body, { observed: { b } })).resources.b.spec).toEqual({ replicas: 3 })
  expect((await compose(body, { observed: { a: broken('a'), b } })).resources.b.spec).toEqual({ replicas: 0 })
})

test.each(["Object.keys(live).includes('a')", "'a' in live", "[...live].some(([key]) => key === 'a')"])(
  'what is observed may gain a resource: %s',
  async (condition) => {
    const body = `${start} const live = this.request.observed.resources; if (${condition}) ${composeZ}`
    expect(Object.keys((await compose(body, { observed: { z: live('z') } })).resources)).toContain('z')
  },
)

describe('progress', () => {
  test('a freeze on a dependent does not have it created before its source', async () => {
    const result = await compose(`${start} b.spec.key = p.key ?? 'none'; if (!b.status.id) throw new Error('no id')`)
    expect([Object.keys(result.resources), result.held]).toEqual([['a'], ['b']])
  })

  test('of two sources that wait for each other, the one that is tested first goes first', async () => {
    const result = await compose(`${start} a.spec.x = b.status.x ?? 1; if (p.id) b.spec.y = 1`)
    expect([Object.keys(result.resources), result.held]).toEqual([['b'], ['a']])
  })

  test('a source gets the text that its guess would give', async () => {
    const body = `${start} b.metadata.name = 'settings'; a.spec.thingRef = { name: 'settings' }
      b.spec.text = Base64.encode(JSON.stringify({ mode: p.ha ? 'cluster' : 'single' }))`
    expect(atob((await compose(body)).resources.b.spec.text)).toBe('{"mode":"single"}')
  })

  test('a repair leaves alone what skipped code is handed', async () => {
    const body = `${start} a.spec.size = 2; a.spec.values = { n: 1 }; if (p.ha) enlarge(a.spec.values)`
    const result = await run(`import { enlarge } from 'kit'\n${script(body)}`, {
      modules: { kit: 'export const enlarge = (values) => { values.n = 2 }' },
      observed: { a: broken('a', { spec: { size: 1, values: { n: 2 } } }) },
    })
    expect(result.resources.a.spec).toEqual({ size: 2, values: { n: 2 } })
  })

  test('a broken source is repaired although any key could be composed', async () => {
    const body = `${start} a.spec.size = 2; for (const key of p.zones) this.resources[key]('${API}', 'Thing')`
    const result = await compose(body, { observed: { a: broken('a', { spec: { size: 1 } }) } })
    expect([result.resources.a.spec, result.graph.frozen.length]).toEqual([{ size: 2 }, 1])
  })
})

test('a frozen pass names the line, and what to write', async () => {
  const result = await compose(`${start}\nfunction* each() { yield 1 }\nif (p.ha) b.spec.x = [...each()]`)
  expect(result.condition.message).toMatch(
    /^Frozen: script:5:\d+ uses a generator.*status\.atProvider\.ha of a\. Use a list/,
  )
})

describe('a secret stays out of logs and the graph', () => {
  const SECRET = 'hunter2-s3cret'
  const state = { observed: { a: live('a', { atProvider: {} }) }, connections: { a: { password: SECRET } } }

  test.each([
    '/(.+)/.test(a.connection.password.toUpperCase()); console.log(RegExp.$1)',
    'const o = {}; new Function("o", "v", "o.k = v")(o, a.connection.password.toUpperCase()); console.log(o.k)',
    'console.log(Object.create({ part: a.connection.password.slice(1) }).part)',
    "const bytes = Buffer.alloc(14); Buffer.from(a.connection.password).copy(bytes); console.log(bytes.toString('hex'))",
  ])('%s', async (body) => {
    expect((await compose(`${start} ${body}`, state)).logs.join()).toContain('[withheld')
  })

  test.each([
    'this.connection[pw] = b.status.x',
    `this.resources.c('${API}', pw).spec.x = b.status.x`,
    `b.spec.x = this.requireds.r('${API}', 'Thing', { name: pw })[0].metadata.uid`,
    'this.requireds[pw]("v1", "Secret")[0].data.x ?? 1',
  ])('%s', async (body) => {
    const required = { r: [live('r', { metadata: { name: SECRET, uid: 'u' } })] }
    const result = await run(script(`${start} const pw = a.connection.password; ${body}`), { ...state, required })
    expect(JSON.stringify([result.graph, result.condition, result.fatal])).not.toContain(SECRET)
  })
})

test('a later step builds nothing on a live value that was kept for a resource which is not there yet', async () => {
  const observed = { b: live('b', { spec: { size: 'large' } }) }
  const after = await compose(`${start} b.spec.size = 'small'; if (a.ready) b.spec.size = 'large'`, { observed })
  const result = await compose(`${composeZ}.spec.size = this.resources.b.spec.size`, { observed, after })
  expect([result.resources.b.spec, result.held]).toEqual([{ size: 'large' }, ['z']])
})

test('an error of the language that a guess led to is no failure, also out of nested loops', async () => {
  const result = await compose(
    `${start} outer: for (const x of [1]) for (const y of [1]) { if (p.ha) continue outer; [].none() }`,
  )
  expect([Object.keys(result.resources), result.warnings.join()]).toEqual([
    ['a'],
    expect.stringContaining('is not a function'),
  ])
})
