import { existsSync, readFileSync } from 'node:fs'
import { describe, test } from 'vitest'
import { expectThreeStates } from './three-states.ts'

const SHARED = new URL('../../../../shared/cases/expressions.json', import.meta.url)

const EXPRESSIONS = String.raw`
-p.port
~p.port
!p.encrypted
typeof p.id
p.port ** 2 % 7
p.port > 1024
p.port == '5432'
p.id != null
'id' in p
'team' in p.tags
Object.hasOwn(p, 'id')
p.tags.hasOwnProperty('team')
Array.isArray(p.zones)
p.zones instanceof Array
p.tags.constructor === Object
Boolean(p.id)
Number(p.port)
parseInt(p.id.slice(4), 16)
p?.tags?.team
p.tags?.['tier']?.toUpperCase()
p.encrypted || 'no'
(p.port, p.id)
[p.id, 'x'][0]
[p.id, 'x'] + ''
({ id: p.id }).id
({ deep: [{ id: p.id }] })
({ a: 1, b: 2 })[p.encrypted ? 'a' : 'b']
({ data: 1 })[p.tags.team]
p.tags[['team'][0]]
p.zones.length
p.zones.at(-1)
p.zones.slice(1)
p.zones.includes('eu-west-1a')
['eu-west-1a'].includes(p.zones[1])
p.zones.indexOf('eu-west-1a')
[...p.zones].sort()
p.zones.toSorted((x, y) => x.localeCompare(y))
p.zones.toReversed()
['x'].concat(p.zones)
['x'].concat(p.zones).length
[p.zones, ['x']].flat()
['x', 'y'].flatMap((x) => p.zones.map((zone) => x + zone))
['x', 'y'].map((x) => x + p.id)
['x', 'y'].filter(() => p.port > 1)
['x', 'y'].filter(() => p.encrypted).length
['x', 'y'].find(() => !p.encrypted)
[1, 2].some((n) => n < p.port)
[1, 2].every((n) => n < p.port)
[1, 2].reduce((sum, n) => sum + n * p.port, 0)
[3, 1, 2].sort((x, y) => (x - y) * p.port)
[p.id, '', p.arn].filter(Boolean)
p.rules.find((rule) => rule.name === 'ssh').port
p.rules.filter(({ port }) => port > 100).map(({ name }) => name)
p.rules.reduce((all, { name, port }) => ({ ...all, [name]: port }), {})
p.zones.reduce((x, y) => x + y)
Array.from(p.zones)
Array.from(p.zones, (zone, index) => index + zone)
Array.from({ length: p.zones.length }, (_, index) => index)
Array.of(p.id)
Array(p.zones.length).fill('x')
[...p.zones.entries()]
[...p.id]
Object.values(p.tags)
Object.entries(p.tags).map(([key, value]) => ({ key, value }))
Object.fromEntries(p.zones.map((zone) => [zone, true]))
Object.fromEntries([[p.id, 1]])
Object.keys({ ...p.tags })
Object.keys({ [p.id]: 1 }).length
Object.assign({}, p.tags, { x: 1 })
Object.freeze({ id: p.id }).id
structuredClone({ tags: p.tags })
JSON.parse(p.json).a
JSON.parse(JSON.stringify({ id: p.id })).id
JSON.stringify({ toJSON: () => p.id })
JSON.stringify({ get id() { return p.id } })
JSON.stringify({ id: 1 }, (key, value) => (key ? p.id : value))
'' + { toString: () => p.id }
'a-b'.replace('a', () => p.id)
'a-b'.replace(/a/, p.id)
'x'.padEnd(p.zones.length + 2, '-')
p.id.match(/-(\w+)/)[1]
[...p.arn.matchAll(/\d+/g)].map(([digits]) => digits)
/^vpc/.test(p.id)
new RegExp(p.id).source
encodeURIComponent(p.arn)
btoa(p.id)
Buffer.from(JSON.stringify([p.id])).toString('hex')
new TextDecoder().decode(new TextEncoder().encode(p.id))
new URL('https://example.org/' + p.id).pathname
new URLSearchParams({ id: p.id }).toString()
new Date(p.port).toISOString()
new Error(p.id).message
Math.min(...p.rules.map((rule) => rule.port))
[...new Set(p.zones)]
[...new Set([p.id, 'x'])]
new Set([p.id, 'vpc-0a1b2c']).size
new Set(['vpc-0a1b2c']).has(p.id)
new Set([p.id]).has('vpc-0a1b2c')
new Map([[p.id, 1]]).get('vpc-0a1b2c')
new Map([['k', p.id]]).get('k')
[...new Map([['k', p.id]]).values()]
Object.fromEntries(new Map(Object.entries(p.tags)))
String.prototype.toUpperCase.call(p.id)
((x, y) => y).apply(null, [1, p.id])
((x, y) => x + y).bind(null, p.id)('!')
((...all) => all)(1, p.id)
((x, y) => y)(...p.zones)
((x = 'default') => x)(p.id)
(({ tags: { team } }) => team)(p)
(([first]) => first)(p.zones)
(([, ...others]) => others)(p.zones)
(({ id, ...others }) => others.port)(p)
(({ id = 'none' }) => id)(p)
(function () { return [...arguments] })(p.id)
((strings, value) => strings[0] + value)~TICK~a~OPEN~p.id}~TICK~
String.raw~TICK~\n~OPEN~p.id}~TICK~
await p.id
await Promise.resolve(p.id)
await Promise.resolve(p.id).then((id) => id + '!')
await new Promise((resolve) => setTimeout(() => resolve(p.id), 1))
(await Promise.all([1, (async () => { await 0; return p.id })()]))[1]
await Promise.race([Promise.resolve(p.id)])
`

const STATEMENTS = `
let x = 'plain'; if (p.encrypted) x = 'kms'; return x
let x = 'plain'; if (!p.encrypted) x = 'kms'; return x
let x; if (p.port > 1) { x = 1 } else { x = 2 } return x
if (p.encrypted) return 'kms'; return 'plain'
if (!p.encrypted) return 'plain'; return 'kms'
if (p.port > 1) { var x = 1 } return [x]
let x = 1; p.encrypted && (x = 2); return x
let x = p.id; x ??= 'none'; return x
let x = 1; x += p.port; x++; return x
const o = { n: 1 }; o.n *= p.port; --o.n; return o
const o = {}; o.id ||= p.id; return o
switch (p.tags.team) { case 'data': return 1; default: return 2 }
let x = 0; switch (true) { case p.port > 1: x = 1; break; case false: x = 2 } return x
const all = []; for (const zone of p.zones) all.push(zone); return all
const all = []; for (const key in p.tags) all.push(key); return all
const all = []; for (let i = 0; i < p.zones.length; i++) all.push(i); return all
const all = []; p.zones.forEach((zone) => all.push(zone)); return all
const all = []; const add = (zone) => all.push(zone); p.zones.forEach(add); return all
const all = []; const each = (list, f) => { for (const x of list) f(x) }; each(p.zones, (zone) => all.push(zone)); return all
const all = []; function add() { all.push(1) } if (p.id) add(); return all
const all = ['x']; all.push(...p.zones); return all
const all = ['x']; all.unshift(p.id); all.reverse(); return all.pop()
const all = ['x', 'y']; all.splice(1, 0, p.id); return all
const all = ['x']; if (p.encrypted) all.push('y'); return all
const all = ['x', 'y']; all.length = p.zones.length - 1; return all
let n = 0; for (const _ of p.zones) n++; return n
let n = 0; while (n < p.zones.length) n++; return n
let n = 0; while (n !== p.zones.length) n++; return n
let n = 0; do { n++ } while (n < p.zones.length); return n
let n = 0; for (const x of [1, 2]) { if (!p.id) continue; n += x } return n
let n = 0; for (const x of [1, 2]) { if (!p.id) break; n += x } return n
let n = 0; outer: for (const x of [1, 2]) for (const y of [1, 2]) { if (y > p.zones.length - 1) continue outer; n += x } return n
let n = 0; block: { if (!p.id) break block; n = 1 } return n
for (const rule of p.rules) if (rule.name === 'ssh') return rule.port; return 0
const tags = { a: 'b' }; if (p.encrypted) tags.kms = 'yes'; return tags
const tags = { a: 'b' }; if (p.encrypted) tags.kms = 'yes'; return Object.keys(tags)
const tags = { a: 'b' }; if (p.encrypted) tags.kms = 'yes'; return { ...tags }
const tags = { a: 'b' }; if (p.encrypted) tags.kms = 'yes'; return JSON.stringify(tags)
const tags = { a: 'b' }; if (!p.encrypted) tags.kms = 'no'; return Object.keys(tags)
const tags = { a: 'b' }; if (p.id) delete tags.a; return tags
const tags = { a: 'b' }; for (const [key, value] of Object.entries(p.tags)) tags[key] = value; return tags
const tags = {}; tags[p.id] = 1; return tags
const tags = {}; Object.assign(tags, p.tags); return tags
const o = { inner: { x: 1 } }; if (p.id) o.inner.x = 2; return o.inner.x
const map = new Map(); map.set(p.id, 1); return [...map.keys()]
const map = new Map(); for (const zone of p.zones) map.set(zone, 1); return map.size
const set = new Set(); if (p.id) set.add(1); return set.has(1)
let x, y; [x, y] = [p.id, 1]; ({ x = 2 } = { x }); return x + y
const { id, tags: { team } } = p; return id + team
const [first, second] = p.arn.split(':'); return second + first
try { return JSON.parse(p.json) } catch { return 'bad' }
try { return JSON.parse(p.id) } catch { return 'bad' }
try { if (p.id) throw new Error('x'); return 1 } catch { return 2 }
try { throw new Error(p.id) } catch (error) { return error.message }
try { throw p.id } catch (error) { return error }
function* each() { yield 1; yield p.id } return [...each()]
function* each() { yield p.id } return each().next().value
async function* each() { yield p.id } for await (const x of each()) return x
const f = async () => { await null; return p.id }; return await f()
const f = async () => p.id; const g = async () => f(); return g()
class A { #x; constructor(x) { this.#x = x } get x() { return this.#x } } return new A(p.id).x
class A { x = p.id } return new A().x
class A { static x = p.id } return A.x
class A { set x(value) { this.y = value + '!' } } const o = new A(); o.x = p.id; return o.y
class A { constructor(x) { this.x = x } f() { return this.x } } class B extends A { f() { return super.f() + '!' } } return new B(p.id).f()
class A { constructor(x) { this.x = x } } return { ...new A(p.id) }
const o = { id: p.id, get twice() { return this.id + this.id } }; return o.twice
const url = new URL('https://example.org'); url.searchParams.set('id', p.id); return url.href
const url = new URL('https://example.org'); url.hostname = p.id; return url.href
const { createHash } = process.getBuiltinModule('node:crypto'); const hash = createHash('md5'); hash.update(p.id); return hash.digest('hex')
const sum = (list) => (list.length === 0 ? 0 : list[0] + sum(list.slice(1))); return sum([1, p.port])
`

const FREEZING = `
const bytes = Buffer.alloc(1); bytes[0] = p.port; return bytes.toString('hex')
return await Promise.all(p.zones.map(async (zone) => zone))
function* each() { for (const zone of p.zones) yield zone } return [...each()]
function* each() { yield* p.zones } return Array.from(each())
function* each() { yield* p.zones } const all = []; for (const x of each()) all.push(x); return all
const all = []; for await (const x of p.zones) all.push(x); return all
class A extends Map {} return new A([[1, p.id]]).get(1)
class A extends Error {} return new A(p.id).message
`

const lines = (text) => text.trim().replaceAll('~TICK~', '`').replaceAll('~OPEN~', '${').split('\n')

describe('a value from another resource is plain when known, and holds or keeps when not', () => {
  test.each(lines(EXPRESSIONS))('%s', (expression) => expectThreeStates(`return ${expression}`))
  test.each(lines(STATEMENTS))('%s', (body) => expectThreeStates(body))
  test.each(lines(FREEZING))('frozen: %s', (body) => expectThreeStates(body, undefined, true))
})

describe.skipIf(!existsSync(SHARED))('conformance expressions (skipped without ../shared)', () => {
  const { atProvider, expressions } = existsSync(SHARED)
    ? JSON.parse(readFileSync(SHARED, 'utf8'))
    : { expressions: [''] }
  test.each(expressions)('%s', (expression) => expectThreeStates(`return ${expression}`, atProvider))
})
