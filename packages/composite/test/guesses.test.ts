import { describe, expect, test } from 'vitest'
import { API, broken, compose, fatalOf, live, run, script, things } from './support.ts'

const atProvider = {
  id: 'vpc-1',
  big: true,
  url: 'https://example.org',
  zones: ['a', 'b'],
  tags: { team: 'data' },
  key: 'size',
}
const start = `${things('a', 'b')} const p = a.status.atProvider;`

/** Everything as it is composed when all is known, live, and then `a` without its status. */
async function afterLoss(source, state) {
  const known = await run(source, { ...state, observed: { a: live('a', { atProvider }) } })
  expect(known.fatal).toBeUndefined()
  const observed = Object.fromEntries(
    Object.entries(known.resources).map(([key, object]) => [
      key,
      { ...object, metadata: { ...object.metadata, name: key } },
    ]),
  )
  const lost = await run(source, { ...state, observed })
  expect(lost.fatal).toBeUndefined()
  const essence = ({ resources }) =>
    Object.entries(resources).map(([key, { kind, spec, metadata }]) => [key, kind, spec, metadata?.annotations])
  expect(essence(lost)).toEqual(essence(known))
  return known
}

describe('a lost status changes nothing, and a new resource does not start with a wrong value', () => {
  test.each([
    'const o = structuredClone(a.observed); b.spec.x = o.status?.atProvider?.id',
    'const rest = (_first, ...others) => others; b.spec.x = rest(...p.zones)',
    'const second = (_first, other = "none") => other; b.spec.x = second(...p.zones)',
    'const second = (_first, other) => other; b.spec.x = second.apply(null, p.zones)',
    'class Pair { constructor(_first, other) { this.other = other } } b.spec.x = new Pair(...p.zones).other',
    'b.spec.x = (function () { return arguments.length })(...p.zones)',
    'let x = "a"; const later = async () => { if (p.big) await 0; x = "b" }; const done = later(); b.spec.x = x; await done',
    'class Big { static [Symbol.hasInstance]() { return !p.big } } b.spec.x = {} instanceof Big',
    'b.spec.x = "x" in new Proxy({}, { has: () => !p.big })',
    'const bytes = new Uint8Array(2); const view = bytes.subarray(1); if (p.big) view[0]++; b.spec.x = bytes[1]',
    'b.spec.x = ["a"]; b.spec.x[p.big ? "push" : "unshift"]("b")',
    '/(a)/.test("a"); if (p.big) /(b)/.test("b"); b.spec.x = RegExp.$1',
    'let key = `k-${p.key ?? "x"}`; if (p.key) key = "b"; b.spec.x = 1; this.resources[key].spec.x = 2',
    'b.spec.x = 1; const h = {}; if (p.big) h.b = b; for (const key of Object.keys(h)) h[key].spec.x = 3',
    'b.spec.x = 1; const h = {}; if (p.big) h.size = b.spec; h[p.key].x = 3',
    'b.spec.x = (() => { try { return 1 } finally { if (p.big) return 2 } })()',
    'const no = () => { if (p.big) throw 0 }; b.spec.x = (() => { try { try { return 1 } finally { no() } } catch { return 2 } })()',
    'const o = { a: 1, b: 2 }; if (p.big) delete o.a; o.a = 1; b.spec.x = Object.keys(o)',
    'function grow() { this.x++ } b.spec.x = 1; grow.call({ size: b.spec }[p.key])',
    'const { spec, ...o } = a.observed; b.spec.x = o.status?.atProvider?.id',
    'let ok = true; try { JSON.parse(p.id) } catch { ok = false } b.spec.x = ok',
    'try { new URL(p.url); b.spec.x = 1 } catch { b.spec.x = 2 }',
    'const check = () => { if (!p.big) throw new Error() }; let ok = true; try { check() } catch { ok = false } b.spec.x = ok',
    'const check = () => { if (p.big) throw new Error() }; try { check(); b.spec.x = 1 } catch { b.spec.x = 2 }',
    'b.spec.x = await (async () => { if (p.big) throw new Error(); return 1 })().catch(() => 2)',
    'b.spec.x = await new Promise((resolve) => { if (p.big) resolve(1) })',
    'const upper = (id) => { if (typeof id !== "string") throw new TypeError(); return id.toUpperCase() }; b.spec.x = upper(p.id)',
    'const count = (n) => (n <= 0 ? 0 : 1 + count(n - 1)); b.spec.x = count(p.zones.length)',
    'b.spec.x = (() => { for (let i = 0; ; i++) if (i >= p.zones.length) return i })()',
    'if (p.big) this.status.size = "l"; b.spec.x = this.status.size ?? "s"',
    'this.status.size = "s"; if (p.big) this.status.size = "l"; b.spec.x = this.status.size',
    'if (p.big) this.context.size = "l"; b.spec.x = this.context.size ?? "s"',
    'if (p.big) this.spec.size = "l"; b.spec.x = this.spec.size ?? "s"',
    `if (p.big) this.resources.c('${API}', 'Thing').spec.n = 1; b.spec.x = this.resources.c.spec.n ?? 0`,
    `if (p.big) this.resource('c', '${API}', 'Thing'); b.spec.x = 'c' in this.resources`,
    'b.spec.size = "s"; if (p.big) Object.assign(b.spec, { size: "l" })',
    'const key = "size"; b.spec.size = "s"; if (p.big) b.spec[key] = "l"',
    'const key = "b"; b.spec.size = "s"; if (p.big) this.resources[key].spec.size = "l"',
    'b.spec.tags = { team: "x" }; for (const [key, value] of Object.entries(p.tags)) b.spec.tags[key] = value',
    'b.externalName = "x"; if (p.big) b.externalName = "y"',
    `b.spec.size = "s"; if (p.big) this.resources.b('${API}', 'Thing').spec.size = "l"`,
    'const enlarge = (r) => { r.spec.size = "l" }; b.spec.size = "s"; if (p.big) enlarge(b)',
    'const enlarge = (r) => { if (!p.id) throw new Error(); r.spec.size = "l" }; b.spec.size = "s"; enlarge(b)',
    'class Size { #size = "s"; get() { if (p.big) this.#size = "l"; return this.#size } } b.spec.x = new Size().get()',
    'const url = new URL("http://x"); if (p.big) url.protocol = "https"; b.spec.x = url.href',
    'class Policy { all = []; allow(x) { this.all.push(x) } } const policy = new Policy(); for (const z of p.zones) policy.allow(z); b.spec.x = JSON.stringify(policy.all)',
    'const map = new Map([["k", []]]); for (const z of p.zones) map.get("k").push(z); b.spec.x = map.get("k")',
    'const all = [{ env: [] }]; if (p.big) for (const c of all) c.env.push(1); b.spec.x = all',
    'b.spec.list = [{ n: 1 }]; if (p.big) b.spec.list.find(({ n }) => n).n = 2',
    'let i = 0; b.spec.x = [...{ [Symbol.iterator]: () => ({ next: () => ({ done: i >= p.zones.length, value: p.zones[i++] }) }) }]',
  ])('%s', async (body) => {
    await afterLoss(script(start + body))
    expect((await compose(start + body)).held).toContain('b')
  })

  test('in a library whose skipped branch calls code that is out of sight', async () => {
    const modules = {
      merge:
        "import { put } from 'put'\nexport const merge = (to, from) => { for (const key in from) if (from[key] !== undefined) put(to, key, from[key]); return to }",
      put: 'export const put = (to, key, value) => { to[key] = value }',
    }
    const source = `import { merge } from 'merge'\n${script(`${start} const x = { id: 'default' }; merge(x, { id: p.id }); b.spec.x = x`)}`
    expect((await afterLoss(source, { modules })).resources.b.spec).toEqual({ x: { id: 'vpc-1' } })
    expect((await run(source, { modules })).held).toEqual(['b'])
  })

  test.each([
    `try { JSON.parse(p.id) } catch { this.resource('c', '${API}', 'Thing') }`,
    `if (Object.keys(a.observed).includes('status')) this.resource('c', '${API}', 'Thing')`,
    `if (p.big) this.resources.c('${API}', 'Thing').spec.x = 1; else this.resources.c('${API}', 'Other').spec.y = 2`,
    'a.spec.x = 1; b.spec.size = "s"; if (!p.id) throw new Error(); a.spec.y = 2; b.spec.size = "l"',
    'if (p.big) this.ttl = 1; b.spec.mounts = [{ name: "v", path: "/a" }, { name: "v", path: "/b", subPath: "b" }]',
  ])('%s', (body) => afterLoss(script(start + body)))
})

describe('a script that throws on a guess', () => {
  test('creates what the guess is about, holds the rest and says why', async () => {
    const result = await compose(
      `${things('base')} ${start} base.metadata.name = 'n'; a.spec.base = base.metadata.name; if (!p.id) throw new Error('no id')`,
    )
    expect(Object.keys(result.resources)).toEqual(['a', 'base'])
    expect(result.held).toContain('b')
    expect(result.warnings[0]).toMatch(/stopped early.*script:3:\d+: Error: no id/)
  })

  test('deletes nothing, not even the cause', async () => {
    const result = await compose(`if (!this.resources.a.status.id) throw new Error(); ${things('a')}`, {
      observed: { a: live('a') },
    })
    expect(Object.keys(result.resources)).toEqual(['a'])
  })

  test('fails once it is no guess', async () => {
    expect(
      await fatalOf(`${start} if (!p.no) throw new Error('no id')`, { observed: { a: live('a', { atProvider }) } }),
    ).toContain('no id (after finding no status.atProvider.no of a)')
  })

  test('fails at once for a name that is not defined', async () => {
    expect(await fatalOf(`${start} if (p.big) return; typo()`)).toContain('typo is not defined')
  })
})

describe('a draft', () => {
  test('never merges the items of a list', async () => {
    const b = live('b', { spec: { rules: [{ group: 'sg-1', port: 443 }] } })
    const result = await compose(`${start} if (p.big) this.ttl = 1; b.spec.rules = [{ cidr: 'any', port: 22 }]`, {
      observed: { b },
    })
    expect(result.resources.b.spec).toEqual(b.spec)
  })

  test('lets two broken resources lose their bad fields, but not one that a skipped branch writes', async () => {
    const observed = { a: broken('a', { spec: { bad: 1, linked: 1 } }), b: broken('b', { spec: { bad: 1 } }) }
    const result = await compose(`${start} if (p.up) this.ttl = 1; if (b.ready) a.spec.linked = 1`, { observed })
    expect([result.resources.a.spec, result.resources.b.spec]).toEqual([{ linked: 1 }, undefined])
  })

  test("keeps a list in the XR's status whole", async () => {
    const composite = { kind: 'XThing', metadata: { name: 'xr' }, status: { zones: ['a', 'b'] } }
    const result = await compose(
      `${start} this.status.zones = []; for (const z of p.zones) this.status.zones.push(z)`,
      { composite },
    )
    expect(result.status).toEqual({ zones: ['a', 'b'] })
  })
})

test('an unknown leaves no empty object behind', async () => {
  const result = await compose(`${start} this.status.net = { id: p.id }; b.spec = { size: 1, ref: { name: p.id } }`, {
    observed: { b: live('b') },
  })
  expect(result.status).toBeUndefined()
  expect(result.resources.b.spec).toEqual({ size: 1 })
})

test.each([
  ['b.spec.list = [p.id]', 'this.resources.b.spec.list.push("x")', { list: ['vpc-1', 'x'] }],
  ['b.spec.text = p.id', 'this.resources.b.spec.text += "-s"', { text: 'vpc-1-s' }],
  ['b.spec.list = [1]; if (p.big) this.ttl = 1', 'this.resources.b.spec.list.push(2)', { list: [1, 2] }],
])('a second step does not build on what the first one kept: %s', async (first, second, spec) => {
  const state = { observed: { a: live('a'), b: live('b', { spec }) } }
  expect((await compose(second, { ...state, after: await compose(start + first, state) })).resources.b.spec).toEqual(
    spec,
  )
})

describe('a test over many resources is no tie to each of them', () => {
  const keys = Array.from({ length: 30 }, (_, index) => `r${index}`)
  const observed = Object.fromEntries(keys.map((key) => [key, live(key, { atProvider: { id: key } })]))
  const many = `const make = (key) => this.resources[key]('${API}', 'Thing'), id = (r) => r.status.atProvider.id, rs = ${JSON.stringify(keys)}.map(make);`

  test.each([
    "rs.map(id).filter(Boolean).forEach((x, i) => { make('c' + i).spec.x = x })",
    "rs.filter((r) => r.ready).forEach((r) => { make('c' + r.name).spec.x = id(r) })",
    "for (const r of rs) { if (!id(r)) return; make('c' + r.name).spec.x = id(r) }",
    "make('c').spec.x = rs.map(id).filter((x) => x).map((x) => ({ id: x }))",
  ])('%s', async (body) => {
    const { graph } = await compose(many + body, { observed })
    expect(graph.edges.flatMap(({ fields }) => (fields.length > 0 ? fields : [{}]))).toHaveLength(keys.length)
  })
})
