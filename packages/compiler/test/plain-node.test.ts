import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { Realm, Tracker } from '@crossweave/tracking'
import { describe, expect, test, vi } from 'vitest'
import { compile, findNondeterminism, Loader } from '../dist/index.js'

const resolver = {
  resolve(specifier, importer) {
    const id = createRequire(importer ?? import.meta.url).resolve(specifier)
    return { id, source: readFileSync(id, 'utf8') }
  },
}
const loader = () => new Loader(new Tracker(new Realm()), resolver, () => undefined)
const outcome = async (run) => {
  try {
    return JSON.stringify(await run())
  } catch (error) {
    return `throws ${error.name}`
  }
}

// Corners of the language that rewriting could get wrong.
const PROGRAMS = String.raw`
const log = []; const o = { get a() { log.push('a'); return { b: 1 } } }; o.a.b += (log.push('v'), 1); o.a.b++; return log
const log = []; const f = (x) => (log.push(x), x); f(1) + f(2) * f(3); ({ [f(4)]: f(5), ...f(null), z: f(6) }); return log
const log = []; const { a = log.push('a'), [(log.push('k'), 'b')]: b, ...rest } = { b: 2, c: 3 }; return [log, a, b, rest]
let closed = 0; const it = { [Symbol.iterator]: () => ({ next: () => ({ value: 1 }), return: () => (closed++, {}) }) }; const [a, b] = it; for (const x of it) break; return closed
function f(a, { b } = { b: a }, c = () => b, ...d) { var b2 = 1; return [a, b, c(), d, f.length] } return [f(1), f(1, { b: 2 }, undefined, 3, 4)]
const y = 'outer'; function f(x = y) { let y = 'inner'; return [x, y] } return f()
function* g(x = (() => { throw new RangeError() })()) {} g(); return 1
const f = () => {}, g = function () {}; let h; h = class {}; const { i = () => {} } = {}; return [f.name, g.name, h.name, i.name, { j() {} }.j.name]
const fs = []; for (let i = 0; i < 3; i++) fs.push(() => i); for (const k in { a: 1, b: 2 }) fs.push(() => k); return fs.map((f) => f())
const o = { a: 1, b: 2 }, seen = []; for (const k in o) { seen.push(k); delete o.b } return seen
let i = 0; a: b: while (i < 5) { i++; c: { if (i < 2) break c; if (i < 4) continue a; break b } } return i
const f = () => { try { return 1 } finally { n++ } }; let n = 0; return [f(), n]
const f = () => { for (const x of [1, 2]) try { continue } finally { if (x === 2) return x } }; return f()
switch (2) { case 1: return 1; default: case 3: let x = 5; case 4: return x }
return [1n + 2n + '', -(-0), 1 / -0 < 0, 2 ** -1, '2' * '3', [] + {}, null ?? 0, void 0 == null, 1 < 2 < 3]
let a = '1', b = 1n, c = { valueOf: () => 4 }; return [a++, a, String(++b), c--, c]
return 1n + 1
return [typeof absent, typeof (() => {}), typeof null]
return absent
x = 1
const c = 1; c = 2
Object.freeze({ a: 1 }).a = 2
const o = { a: { b() { return this === o.a } } }; return [o?.a.b(), o.z?.b().c, o.a.z?.(), o.a?.['b'](), delete o.z?.y, delete o.a]
return null.x
const { a } = null
const [a] = {}
const a = [1, , 3]; return [a.length, 1 in a, a.map((x) => x * 2), [...a], a.flat(), a.concat(a).length, a.toSorted(), a.reduce((x, y) => x + y)]
const a = [3, undefined, 10, 2]; return [a.sort(), a.splice(-2), a.fill(0, 1), a.at(-1), a.copyWithin(0, 1), a.with(0, 9), a.lastIndexOf(0)]
const a = [1, 2]; a.forEach((x) => a.length < 4 && a.push(x)); return a
return [].reduce((x) => x)
return [].map(1)
return [Array.from({ length: 2, 0: 'a' }), Array.from('ab', function (x) { return this.p + x }, { p: '-' }), Array.from(new Map([[1, 2]])), Array.from(5)]
return [Array.prototype.slice.call({ length: 1, 0: 'a' }), [].concat(1, [2, [3]]), [[1, [2, [3]]]].flat(Infinity), [1].flatMap((x) => [[x]])]
class L extends Array {} const l = L.from([1, 2]); return [l, l.map((x) => x), l.filter((x) => x), l.slice(), l.concat()].map((x) => x instanceof L)
class M extends Map { get(k) { return super.get(k) ?? 0 } } return new M([[1, 2]]).get(3)
class A { static #n = 1; static { A.#n++ } #p() { return 2 } static has(o) { return #p in o } get n() { return A.#n + this.#p() } 'a b' = 1; [1 + 1] = 2 } return [new A().n, A.has({}), new A()]
class A { constructor() { this.t = new.target.name } static s() { return 1 } } class B extends A { static s() { return super.s() + 1 } } return [new B(), B.s()]
class A extends Object { constructor() { this.x } } new A()
class A {} A()
const o = { __proto__: { inherited: 1, f() { return 1 } }, f() { return super.f() + 1 } }; return [o.inherited, o.f(), Object.keys({ ['__proto__']: 1 })]
const tag = (s, ...v) => [s, s.raw, v]; const same = (s) => s, f = () => same~a~; return [tag~a\n#{1}\u~, f() === f(), ~\0\u2028#{[1, 2]}~]
return ~#{Symbol()}~
function* g() { const x = yield 1; try { yield* [x, 3] } finally { yield 4 } } const it = g(); return [it.next(), it.next(2), it.return(9), it.next()]
const order = []; const p = Promise.resolve(); p.then(() => order.push(1)).then(() => order.push(3)); await p; order.push(2); await p; return order
return [await Promise.allSettled([1, Promise.reject(2)]), await Promise.any([Promise.reject(1), 2]), await Promise.reject(1).catch((x) => x).finally(() => 5), await { then: (f) => f(7) }]
async function* g() { yield 1; yield* [Promise.resolve(2)] } const all = []; for await (const x of g()) all.push(x); return all
try { null.x } catch (error) { return [error instanceof TypeError, error instanceof Error] }
try { throw { a: 1 } } catch ({ a }) { return a }
const seen = []; const p = new Proxy({}, { get: (_, k) => (seen.push(k), 1), set: (_, k) => seen.push(k), has: (_, k) => seen.push(k) }); p.a; p.b = 1; 'c' in p; return seen
const o = Object.defineProperty({}, 'a', Object.create({ value: 1, enumerable: true })); return [o, Reflect.set(Object.freeze({}), 'a', 1), Reflect.deleteProperty(Object.freeze({ a: 1 }), 'a')]
return [Object.keys('ab'), Object.entries([1]), Object.assign({}, 'ab', null), { ...'ab', ...1 }, Object.hasOwn('ab', 0), Object.fromEntries(new Map([[1, 2]]))]
function F(a, b) { this.sum = a + b } const B = F.bind(null, 1); return [new B(2), Reflect.construct(F, [1, 1]), Math.max.apply(null, [1, 2])]
const { proxy, revoke } = Proxy.revocable({ a: 1 }, { get(t, k) { return [t[k], this.n] }, n: 2 }); const seen = proxy.a; revoke(); const list = []; list.push({ proxy }.proxy); return [seen, list.length, list[0] === proxy]
const { proxy, revoke } = Proxy.revocable({ a: 1 }, {}); revoke(); return proxy.a
const $ωt = 1, $ω0 = 2, $ = 3; return $ωt + $ω0 + $
`
  .trim()
  .replaceAll('~', '`')
  .replaceAll('#{', '${')
  .split('\n')

describe('compiled code computes what Node does', () => {
  test.each(PROGRAMS)('%s', async (body) => {
    const AsyncFunction = (async () => {}).constructor
    const compiled = loader().runInline(`export default async () => { ${body} }`).imported().namespace().default
    expect(await outcome(compiled)).toBe(await outcome(new AsyncFunction(`'use strict'; ${body}`)))
  })

  test('a parser parses its own source', () => {
    const require = createRequire(import.meta.url)
    const source = readFileSync(require.resolve('acorn'), 'utf8')
      .slice(0, 60_000)
      .replace(/\n {2}(pp|var)[^\n]*\{\n(.|\n(?! {2}(pp|var)))*$/, '}))')
    const parse = (acorn) => JSON.stringify(acorn.parse(source, { ecmaVersion: 2022 }))
    expect(parse(loader().load('acorn', undefined, 'require').required())).toBe(parse(require('acorn')))
  })

  test('a YAML library reads and writes', () => {
    const text = 'a: &x [1, "two", {b: null}]\nc: *x\nd: |\n  text\n'
    const use = (yaml) => yaml.stringify(yaml.parse(text), { sortMapEntries: true })
    expect(use(loader().load('yaml', undefined, 'require').required())).toBe(
      use(createRequire(import.meta.url)('yaml')),
    )
  })
})

test.each([
  ['with (a) b', 'x.cjs', '"with" is not supported'],
  ["import { a } from 'a'\na = 1", 'x.js', 'Cannot assign to a'],
  [`${'['.repeat(50_000)}${']'.repeat(50_000)}`, 'x.js', /nested too deeply|stack space/],
])('refuses what it cannot rewrite: %#', (source, filename, message) => {
  expect(() => compile(source, { filename })).toThrow(message)
})

test('a realm evaluates compiled code once, so that V8 keeps it optimised, and each run still starts afresh', () => {
  const realm = new Realm()
  const evaluations = vi.spyOn(realm, 'run')
  const counts = [1, 2, 3].map(() => {
    const module = new Loader(new Tracker(realm), resolver, () => undefined).runInline('export let count = 0; count++')
    return module.imported().namespace().count
  })
  expect(counts).toEqual([1, 1, 1])
  expect(evaluations).toHaveBeenCalledOnce()
})

test('finds clocks and random numbers that are not merely logged', () => {
  const source = `const start: number = Date.now()
    console.log(Date.now() - start, new Date(0))
    const x = { at: new Date(), id: crypto.randomUUID() }
    export default () => x.id + Math.random()`
  expect(findNondeterminism(source)).toEqual([
    { name: 'new Date()', line: 3, column: 21 },
    { name: 'crypto.randomUUID()', line: 3, column: 37 },
    { name: 'Math.random()', line: 4, column: 33 },
  ])
})
