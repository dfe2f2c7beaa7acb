import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { generateTypes } from '../src/index.ts'
import { folderWith } from './support.ts'

const modules = fileURLToPath(new URL('../node_modules', import.meta.url))
const text = { type: 'string' }
const object = (properties, more = {}) => ({ type: 'object', properties, ...more })

function definition(kind, properties, { group = 'example.org', type = 'CustomResourceDefinition' } = {}) {
  const versions = [{ name: 'v1', schema: { openAPIV3Schema: object(properties) } }]
  return { apiVersion: 'any/v2', kind: type, spec: { group, names: { kind }, versions } }
}

const APP = definition(
  'App',
  {
    spec: object({ region: text, size: { ...text, default: 'small' }, note: text }, { required: ['region'] }),
    status: object({ endpoint: object({ host: text }) }),
  },
  { type: 'CompositeResourceDefinition' },
)
// `Input` and `List` are also names in the namespace that generated types add to.
const INPUT = definition('Input', {
  spec: object({
    policy: { ...text, enum: ['Keep', 'a"b'], description: 'Ends a comment: */ oops\u2028and a line' },
    port: { 'x-kubernetes-int-or-string': true },
    'odd-name': object({ constructor: text, ['__proto__']: text }),
    oddName: object({ other: text }),
    rules: { type: 'array', items: object({ from: object({ cidr: text }), port: { type: 'integer' } }) },
    tags: { type: 'object', additionalProperties: text },
    values: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  }),
  status: object({ atProvider: object({ ids: { type: 'array', items: text } }) }),
})

const SCRIPT = `import { BaseComposite, type Resource } from '@crossweave/composite'

const label = (resource: Resource, owner: BaseComposite) => { resource.metadata.labels.owner = owner.metadata.name }
const firstId = (input: Resource<'example.org/v1', 'Input'>) => input.status.atProvider.ids[0]

export default class extends BaseComposite<'example.org/v1', 'App'> {
  compose() {
    const input = this.resources.input('example.org/v1', 'Input')
    const shared = { policy: 'Keep' }
    input.spec = { ...shared, port: 80, rules: [{ port: 1 }], tags: { note: this.spec.note } }
    input.spec.rules.push({ from: {} })
    input.spec.rules[1].from.cidr = this.spec.region.trim() + this.spec.size.trim()
    input.spec['odd-name'].constructor = input.spec.oddName.other
    input.spec.values.any.depth = 1
    input.spec.port = undefined
    this.status.endpoint.host = firstId(input)
    label(input, this)
    this.resource('nested', 'App', 'example.org/v1').spec.region = 'eu'
    this.resources.loose('v1', 'ConfigMap').data.anything = 'goes'
    this.resources.whole.desired = { apiVersion: 'v1', kind: 'Secret', type: 'Opaque' }
    for (const found of this.requireds.all('example.org/v1', 'Input')) input.addDependency(found)

    // @ts-expect-error an XR may leave it out
    this.spec.note.trim()
    // @ts-expect-error no such field
    this.status.endpoint.port = 1
    // @ts-expect-error no such field
    input.spec = { rules: [{ prot: 1 }] }
    // @ts-expect-error not a string
    input.spec.tags.count = 1
    // @ts-expect-error status is read-only
    input.status.atProvider.ids = []
    // @ts-expect-error a required object is typed too
    this.requireds.one('example.org/v1', 'Input')[0].status.atProvider.id
  }
}
`

test('generated types let a sound script through strict TypeScript, and stop each mistake', () => {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'preserve',
    types: ['node'],
    typeRoots: [join(modules, '@types')],
    paths: { '@crossweave/composite': [join(modules, '@crossweave/composite/dist/index.d.ts')] },
  }
  const folder = folderWith({ 'script.ts': SCRIPT, 'tsconfig.json': { compilerOptions } })
  generateTypes({ objects: [APP, INPUT, definition('List', {})], out: join(folder, 'types') })
  const tsc = spawnSync(process.execPath, [join(modules, 'typescript/bin/tsc')], { cwd: folder, encoding: 'utf8' })
  expect({ status: tsc.status, output: tsc.stdout }).toEqual({ status: 0, output: '' })
})

test('a description and a default become the comment that an editor shows', () => {
  const out = folderWith()
  const spec = object({ size: { ...text, description: 'How large.', default: 'small' } })
  generateTypes({ objects: [definition('Disk', { spec })], out })
  expect(readFileSync(join(out, 'example.org/v1/Disk.d.ts'), 'utf8')).toContain(
    '  /**\n   * How large.\n   * @default "small"\n   */\n  get size(): string',
  )
})

test('a folder is searched at any depth, other files are passed over, and earlier kinds stay', () => {
  const folder = folderWith({
    'apis/app/definition.json': APP,
    'apis/other.json': definition('Other', {}, { group: 'other.org' }),
    'chart/template.yaml': '{{ if }}: [',
    'node_modules/x/crd.json': INPUT,
  })
  const out = join(folder, 'types')
  expect(generateTypes({ paths: [folder], groups: ['*ample.org'], out })).toEqual([
    { apiVersion: 'example.org/v1', kind: 'App' },
  ])
  generateTypes({ paths: [join(folder, 'apis/other.json')], out })
  expect(readdirSync(out)).toEqual(['example.org', 'other.org'])
})

test.each([
  [definition('../Up', {}), /bad\.json:7:15: kind must be a name/],
  [definition('A', {}, { group: '../..' }), /bad\.json:5:14: group must be a name/],
  [definition('A', { spec: object({ a: { ...text, required: true } }) }), /bad\.json:\d+:\d+: required must be a list/],
  [definition('A', { spec: { type: 'str' } }), /the type must be one of/],
  [{ kind: 'Composition' }, /found no XRD or CRD, only Composition/],
])('a wrong definition is refused with its place, and nothing is written: %#', (bad, message) => {
  const folder = folderWith({ 'good.json': APP, 'bad.json': bad })
  const out = join(folder, 'types')
  expect(() => generateTypes({ paths: ['good.json', 'bad.json'].map((name) => join(folder, name)), out })).toThrow(
    message,
  )
  expect(existsSync(out)).toBe(false)
})
