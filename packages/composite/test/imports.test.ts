import { describe, expect, test } from 'vitest'
import { live, run, script, things } from './support.ts'

const withImports = (imports, body) =>
  `${imports}\n${script(`${things('a', 'b')} const p = a.status.atProvider; ${body}`)}`
const a = live('a', { atProvider: { id: 'a-1', big: true, size: 'large' } })

describe('import() of a name that rests on a field', () => {
  const modules = { large: 'export const n = 3', small: 'export const n = 1' }
  const BODIES = [
    "b.spec.n = (await import(p.big ? 'large' : 'small')).n",
    "b.spec.n = (await import(p.size ?? 'small')).n",
    'b.spec.n = (await import(p.size)).n',
    'await import(p.size).then(({ n }) => { b.spec.n = n })',
    'const [{ n }] = await Promise.all([import(p.size)]); b.spec.n = n',
  ]

  test.each(BODIES)('waits, gives an edge, and keeps a live value: %s', async (body) => {
    const source = withImports('', body)
    const first = await run(source, { modules })
    expect([first.fatal, first.held, Object.keys(first.resources)]).toEqual([undefined, ['b'], ['a']])

    const known = await run(source, { modules, observed: { a } })
    expect([known.resources.b.spec, known.edges]).toEqual([{ n: 3 }, ['b>a']])

    const lost = await run(source, { modules, observed: { a: live('a'), b: live('b', { spec: { n: 3 } }) } })
    expect(lost.resources.b.spec).toEqual({ n: 3 })
  })

  test('shows no secret name in its error', async () => {
    const source = withImports('', 'await import(a.connection.password.toUpperCase())')
    const { fatal } = await run(source, { modules, observed: { a }, connections: { a: { password: 'swordfish' } } })
    expect(fatal).toContain('withheld')
    expect(fatal).not.toContain('SWORDFISH')
  })
})

describe('a value that passes through CommonJS', () => {
  const modules = {
    'kept.cjs': 'exports.value = undefined; exports.keep = (x) => { exports.value = x }',
    'whole.cjs': 'module.exports = (x) => { module.exports = x }',
    star: "export * from 'kept.cjs'",
  }
  const WAYS = [
    ["import { keep, value } from 'kept.cjs'", 'value'],
    ["import { keep, value } from 'star'", 'value'],
    ["import { keep } from 'kept.cjs'; import * as all from 'kept.cjs'", 'all.value'],
    ["import keep from 'whole.cjs'", "(await import('whole.cjs')).default"],
    ["import keep from 'whole.cjs'", "require('whole.cjs')"],
  ]

  test.each(WAYS)('keeps its edge: %s; %s', async (imports, value) => {
    const source = withImports(imports, `keep(p.id); b.spec.x = ${value}`)
    const { resources, edges } = await run(source, { modules, observed: { a } })
    expect([resources.b.spec, edges]).toEqual([{ x: 'a-1' }, ['b>a']])
  })

  test.each(WAYS)('stays secret: %s; %s', async (imports, value) => {
    const source = withImports(imports, `keep(a.connection.password); this.events.warning('W', ${value}.toUpperCase())`)
    const { warnings } = await run(source, { modules, observed: { a }, connections: { a: { password: 'swordfish' } } })
    expect(warnings).toEqual([expect.stringContaining('withheld')])
  })
})

test.each(['import.meta', "import('plain')", 'require', "require('own.cjs').module"])(
  'nothing on the prototype of %s reaches the next call',
  async (object) => {
    const modules = { plain: 'export {}', 'own.cjs': 'exports.module = module' }
    const source = script(
      `const shared = Object.getPrototypeOf(${object}); this.status.seen = shared.left ?? 'nothing'; shared.left = 'something'`,
    )
    for (let call = 0; call < 2; call++) expect((await run(source, { modules })).status).toEqual({ seen: 'nothing' })
  },
)

test.each([
  'return result.value',
  'for (const key in result.errors) result.errors[key].seen = true; return result.value',
])('an error whose message is unknown does not fail the pass: %s', async (rest) => {
  const schema = `export function parse(value) {
    const error = new Error(); error.message = 'got ' + value
    const result = [{ value, errors: [error] }, { value }][typeof value === 'string' ? 1 : 0]
    ${rest}
  }`
  const source = withImports("import { parse } from 'schema'", 'b.spec.x = parse(p.id)')
  const { fatal, held } = await run(source, { modules: { schema } })
  expect([fatal, held]).toEqual([undefined, ['b']])
})

test('a JSON file gives its value, whatever its keys', async () => {
  const value = { __esModule: true, default: 'small' }
  const source = withImports("import sizes from 'sizes.json'", 'this.status.sizes = sizes')
  expect((await run(source, { modules: { 'sizes.json': JSON.stringify(value) } })).status).toEqual({ sizes: value })
})

test('a read before initialisation is told at the place of the read', async () => {
  const modules = { 'a.js': "import 'b.js'; export const a = 1", 'b.js': "import { a } from 'a.js'\n\nString(a)" }
  expect((await run("import 'a.js'", { modules })).fatal).toMatch(/^b\.js:3:8: ReferenceError/)
})
