import { execFileSync } from 'node:child_process'
import { describe, expect, it } from 'vitest'
import { folderWith, script, start } from './support.ts'

/** Each module says that it ran. */
const ran = (name, code) => `import { ran } from 'log'\nran.push('${name}')\n${code}`

function packageWith(files, manifest = { sideEffects: false }) {
  const own = Object.entries(files).map(([path, text]) => [`node_modules/pkg/${path}`, text])
  return folderWith({
    'node_modules/log/package.json': '{"type":"module"}',
    'node_modules/log/index.js': 'export const ran = []',
    'node_modules/effect/package.json': '{"type":"module"}',
    'node_modules/effect/index.js': ran('effect', ''),
    'node_modules/pkg/package.json': JSON.stringify({ type: 'module', main: 'index.js', ...manifest }),
    'node_modules/pkg/a.js': ran(
      'a',
      'export let a = 1; export const { raise } = { raise: () => ++a }; export default 7',
    ),
    'node_modules/pkg/b.js': ran('b', 'export function b() { return 2 }'),
    ...Object.fromEntries(own),
  })
}

async function both(folder, imports, expression) {
  const head = `import { ran } from 'log'; ${imports};`
  const result = `{ value: ${expression}, ran: [...ran] }`
  const program = ['--input-type=module', '-e', `${head} console.log(JSON.stringify(${result}))`]
  const node = JSON.parse(execFileSync(process.execPath, program, { cwd: folder, encoding: 'utf8', stdio: 'pipe' }))
  const { call } = start({ isolation: 'none', modulePaths: [folder] })
  const { fatal, status } = await call(script(`this.status.result = JSON.stringify(${result})`, head))
  expect(fatal).toBeUndefined()
  return { node, ours: JSON.parse(status.result) }
}

const NAMED = { 'index.js': "export { a, raise, default as seven } from './a.js'; export { b } from './b.js'" }
const STARS = { 'index.js': "export * from './b.js'; export * from './a.js'" }

describe('in a package with no side effects, only what is imported runs, and gives what Node gives', () => {
  it.each([
    ['a re-export', NAMED, "import { seven } from 'pkg'", 'seven'],
    ['a live binding', NAMED, "import { a, raise } from 'pkg'", '[a, raise(), a]'],
    ['export *', STARS, "import { a, raise } from 'pkg'", '[raise(), a]'],
    ['members of a namespace', NAMED, "import * as p from 'pkg'", "[p.raise(), p['a']]"],
    [
      'imports that are exported again',
      { 'index.js': "import { a as x } from './a.js'; import './b.js'; export { x as a }" },
      "import { a } from 'pkg'",
      'a',
    ],
    [
      'a barrel of barrels',
      { 'index.js': "export * from './b.js'; export * from './inner.js'", 'inner.js': "export * from './a.js'" },
      "import { a } from 'pkg'",
      'a',
    ],
  ])('%s', async (_, files, imports, expression) => {
    const { node, ours } = await both(packageWith(files), imports, expression)
    expect(node.ran).toContain('b')
    expect(ours).toEqual({ value: node.value, ran: ['a'] })
  })

  it('a module that is reached in two ways is one module', async () => {
    const imports = "import { raise } from 'pkg'; import { a } from 'pkg/a.js'; import * as all from 'pkg'"
    const { node, ours } = await both(packageWith(NAMED), imports, '[raise(), a, Object.keys(all).sort(), all.a]')
    expect(ours).toEqual(node)
  })
})

describe('all of a package runs, as in Node, when', () => {
  const CYCLE = {
    'index.js': "export * from './base.js'; export * from './derived.js'",
    'base.js': ran('base', "import { Derived } from './index.js'; export class Base { make = () => new Derived() }"),
    'derived.js': ran('derived', "import { Base } from './index.js'; export class Derived extends Base {}"),
  }
  it.each([
    ['it does not say that it has no side effects', NAMED, "import { a } from 'pkg'", 'a', {}],
    ['it lists files with side effects', NAMED, "import { a } from 'pkg'", 'a', { sideEffects: ['./b.js'] }],
    ['its entry has code', { 'index.js': ran('index', NAMED['index.js']) }, "import { a } from 'pkg'", 'a'],
    [
      'its entry runs another package',
      { 'index.js': `import 'effect'; ${NAMED['index.js']}` },
      "import { a } from 'pkg'",
      'a',
    ],
    ['it is imported for its effects', NAMED, "import 'pkg'", '1'],
    ['its namespace is used whole', NAMED, "import * as p from 'pkg'", "p[['s', 'even'].join('')]"],
    ['a namespace lacks a member', NAMED, "import * as p from 'pkg'", 'typeof p.missing'],
    ['its modules import each other', CYCLE, "import { Base } from 'pkg'", 'new Base().make() instanceof Base'],
    [
      'a name may come from CommonJS',
      { 'index.js': "export * from './c.cjs'; export * from './b.js'", 'c.cjs': 'exports.c = 3' },
      "import { c } from 'pkg'",
      'c',
    ],
  ])('%s', async (_, files, imports, expression, manifest?) => {
    const { node, ours } = await both(packageWith(files, manifest), imports, expression)
    expect(ours).toEqual(node)
  })
})

it.each([
  ['the barrel', NAMED],
  [
    'a cycle',
    { 'index.js': "export * from './c.js'", 'c.js': "import { missing } from 'pkg'; export const c = () => missing" },
  ],
  ['the module behind it', { 'index.js': "export { missing } from './a.js'" }],
])('a name that %s lacks is an error', async (_, files) => {
  const { call } = start({ isolation: 'none', modulePaths: [packageWith(files)] })
  const { fatal } = await call(script('this.status.value = missing', "import { missing } from 'pkg'"))
  expect(fatal).toContain('"pkg" does not export missing')
})

it('what is reached through a barrel is evaluated afresh on each call', async () => {
  const { call } = start({ isolation: 'none', modulePaths: [packageWith(NAMED)] })
  const raising = script('this.status.value = raise()', "import { raise } from 'pkg'")
  expect([(await call(raising)).status, (await call(raising)).status]).toEqual([{ value: 2 }, { value: 2 }])
})
