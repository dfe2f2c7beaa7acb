import { convertComposition } from '@crossweave/convert'
import { parseManifests, toYaml } from '@crossweave/pipeline/files'
import { decodeRequest, encodeResponse } from '@crossweave/proto'
import { describe, expect, test } from 'vitest'
import { runPass } from '../../../composite/dist/host.js'
import { type Call, call, standIn, XR } from '../../../stand-ins/test/call.ts'

const PART = { apiVersion: 'example.org/v1', kind: 'Part' }
const READY = { conditions: [{ type: 'Ready', status: 'True' }] }
const silent = { debug() {}, info() {}, warn() {}, error() {}, debugEnabled: false }

function convertText(text: string) {
  const { scripts, ...rest } = convertComposition(parseManifests(text, 'old.yaml')[0], undefined)
  return { ...rest, source: [...scripts.values()].join('') }
}

function convert(...resources: object[]) {
  const input = { apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources', resources }
  const pipeline = [{ step: 'patch', functionRef: { name: 'function-patch-and-transform' }, input }]
  return { input, ...convertText(toYaml({ kind: 'Composition', spec: { pipeline } }, { sortKeys: false })) }
}

function runScript(source: string, given: Call = {}) {
  return call(
    async (bytes) => encodeResponse(await runPass(decodeRequest(bytes), { script: { source }, logger: silent })),
    { ...given, input: {} },
  )
}

const live = (key: string, status: object) => ({ [key]: { resource: { ...PART, metadata: { name: key }, status } } })
const toXr = (from: string, to: string, more = {}) => ({
  type: 'ToCompositeFieldPath',
  fromFieldPath: from,
  toFieldPath: to,
  ...more,
})

describe('text stays text', () => {
  const LONG = 'a first line that is long enough to be a block \n'
  const TEXTS = [
    ...[
      "'",
      '"',
      '\'"',
      '`',
      '\\',
      '${process.exit()}',
      '$',
      '\\${a}',
      '*/',
      '//',
      '</script>',
      '\r',
      '\u2028x',
      '\u202ex',
      '\0',
      '😀',
    ],
    ...[
      '__proto__',
      'constructor',
      'this',
      'class',
      'Go',
      'name',
      'ready',
      '1a',
      'a b',
      `${LONG}\`\${a}\` \\ \t\n\n  end `,
    ],
  ]

  test.each(TEXTS)('%j', async (text) => {
    const format = { type: 'string', string: { type: 'Format', fmt: `${text}%s${text}` } }
    const table = { type: 'map', map: Object.fromEntries([[text, text]]) }
    const { input, source } = convert({
      name: text,
      base: {
        ...PART,
        spec: Object.fromEntries([[text, { value: text, list: [text] }]]),
        ...(/^\w+$/.test(text) && { [text]: 1 }),
      },
      patches: [
        { fromFieldPath: 'spec.text', toFieldPath: 'spec.formatted', transforms: [format] },
        { fromFieldPath: 'spec.text', toFieldPath: 'spec.mapped', transforms: [table] },
      ],
    })
    const xr = { ...XR, spec: { text } }
    const [old, next] = [
      await call(standIn('function-patch-and-transform'), { input, xr }),
      await runScript(source, { xr }),
    ]
    expect(Object.keys(old.resources)).toEqual([text])
    expect(JSON.stringify(next.fatal ?? next.resources)).toBe(JSON.stringify(old.resources))
    expect(source).not.toMatch(/[\r\u2028\u202e\0]/)
  })

  test.each([{}, { tags: {} }, { tags: { constructor: 'a' } }])('a map has only its own keys: %j', async (spec) => {
    const patches = ['constructor', 'toString'].map((key) => ({
      fromFieldPath: `spec.tags.${key}`,
      toFieldPath: `spec.of-${key}`,
    }))
    const { input, source } = convert({ name: 'a', base: { ...PART, spec: { size: 1 } }, patches })
    const xr = { ...XR, spec }
    const next = await runScript(source, { xr })
    const old = await call(standIn('function-patch-and-transform'), { input, xr })
    expect(next.fatal ?? next.resources).toEqual(old.resources)
  })

  test('a comment cannot end early, or give orders to a tool', async () => {
    const { source, yaml } = convertText(`# top\u2028kind: Other
kind: Composition
spec:
  resources:
  # one\u2028throw new Error()
  # @ts-nocheck
  - name: a
    base:
      apiVersion: v1
      kind: Part
      spec:
        script: |
          # not a comment
        url: "a # b" # beside
`)
    expect(source.match(/^ *\/\/.*/gm)?.map((line) => line.trim())).toEqual([
      '// one',
      '// throw new Error()',
      '// (@ts-nocheck)',
      '// beside',
    ])
    expect(yaml).toMatch(/^# top kind: Other\n/)
    expect((await runScript(source)).resources.a.resource.spec).toEqual({ script: '# not a comment\n', url: 'a # b' })
  })
})

describe('a value relayed through the status', () => {
  const reader = (from: string, more = {}) => ({
    name: 'b',
    base: PART,
    patches: [{ fromFieldPath: from, toFieldPath: 'spec.got', ...more }],
  })
  const source = (...patches: object[]) => ({ name: 'a', base: PART, patches })
  const got = async (script: string, observed = {}) => {
    const { fatal, resources } = await runScript(script, { observed, xr: { ...XR, spec: {} } })
    return fatal ?? (resources.b ? resources.b.resource.spec?.got : 'held')
  }

  test('is waited for, and an optional one only until its source is ready', async () => {
    const { source: script } = convert(reader('status.key'), source(toXr('status.key', 'status.key')))
    expect(await got(script)).toBe('held')
    expect(await got(script, live('a', { key: 'k' }))).toBe('k')
    expect(await got(script, live('a', READY))).toBeUndefined()
  })

  test('is waited for without end if it is Required', async () => {
    const { source: script } = convert(
      reader('status.key', { policy: { fromFieldPath: 'Required' } }),
      source(toXr('status.key', 'status.key')),
    )
    expect(await got(script, live('a', READY))).toBe('held')
  })

  test.each([
    ['a list of parts', 'status.ids', [toXr('status.y', 'status.ids[1]'), toXr('status.x', 'status.ids[0]')], [1, 2]],
    ['a map of parts', 'status.all', [toXr('status.x', 'status.all.x'), toXr('status.z', 'status.all.z')], { x: 1 }],
    ['a part of a map', 'status.copy.deep.v', [toXr('status.map', 'status.copy')], 3],
    ['the last writer that has one', 'status.v', ['x', 'y', 'z'].map((key) => toXr(`status.${key}`, 'status.v')), 2],
    [
      'a transformed one',
      'status.v',
      [toXr('status.y', 'status.v', { transforms: [{ type: 'math', math: { type: 'Multiply', multiply: 5 } }] })],
      10,
    ],
  ])('may be %s', async (_, from, patches, value) => {
    const { source: script } = convert(reader(from), source(...patches))
    expect(await got(script)).toBe('held')
    expect(await got(script, live('a', { ...READY, x: 1, y: 2, map: { deep: { v: 3 } } }))).toEqual(value)
  })

  test('keeps no reader waiting for a source that refers to it', async () => {
    const base = { ...PART, spec: { forProvider: { partRef: { name: 'bee' } } } }
    const named = { ...reader('status.id'), base: { ...PART, metadata: { name: 'bee' } } }
    const { source: script } = convert(named, { ...source(toXr('status.atProvider.id', 'status.id')), base })
    expect(await got(script)).toBeUndefined()
  })

  test('keeps no optional reader waiting for a source that a Required patch turns off', async () => {
    const required = (from: string) => ({
      fromFieldPath: from,
      toFieldPath: 'spec.on',
      policy: { fromFieldPath: 'Required' },
    })
    const id = toXr('status.atProvider.id', 'status.id')
    expect(await got(convert(reader('status.id'), source(required('spec.on'), id)).source)).toBeUndefined()
    const first = { ...source(required('spec.on'), toXr('status.atProvider.id', 'status.first')), name: 'first' }
    expect(await got(convert(reader('status.id'), source(required('status.first'), id), first).source)).toBeUndefined()
  })

  test('keeps no XR unready if it comes from its reader, which never reports it', async () => {
    const { source: script } = convert(
      source(toXr('status.key', 'status.key'), { fromFieldPath: 'status.key', toFieldPath: 'spec.got' }),
    )
    const { conditions, resources } = await runScript(script, { observed: live('a', READY) })
    expect([conditions[0].reason, resources.a.ready]).toEqual(['AllComposed', true])
  })

  test('keeps no two resources waiting for each other', async () => {
    const both = (name: string, other: string) => ({
      name,
      base: PART,
      patches: [
        toXr('status.atProvider.id', `status.${name}`),
        { fromFieldPath: `status.${other}`, toFieldPath: 'spec.got' },
      ],
    })
    const { resources } = await runScript(convert(both('a', 'b'), both('b', 'a')).source)
    expect(Object.keys(resources)).toEqual(['b'])
  })
})

test('resources that are alike but for a few values share a method, and stay what they were', async () => {
  const subnets = ['a', 'b', 'c', 'd'].map((zone, index) => ({
    name: `subnet-${zone}`,
    base: {
      ...PART,
      metadata: { labels: { zone } },
      spec: { zone, index, open: true, a: 1, b: [2], tags: [{ key: 'Name', value: 'x'.repeat(90) }] },
    },
    patches: [{ fromFieldPath: `spec.${zone}`, toFieldPath: 'spec.index' }, toXr('status.id', `status.${zone}`)],
  }))
  const { input, source } = convert(...subnets)
  expect(source).toContain("const subnetB = this.addPart('subnet-b', { zone: 'b', index: this.spec.b ?? 1 })")
  const given = { xr: { ...XR, spec: { c: 9 } }, observed: live('subnet-b', { ...READY, id: 'id' }) }
  const [old, next] = [
    await call(standIn('function-patch-and-transform'), { ...given, input }),
    await runScript(source, given),
  ]
  const specs = ({ resources }) =>
    Object.entries(resources).map(([key, { resource }]) => [key, resource.spec, resource.metadata.labels])
  expect([specs(next), next.xr.resource.status]).toEqual([specs(old), old.xr.resource.status])
})

test('patch sets that always go together get one call', async () => {
  const patchSets = ['one', 'two', 'three'].map((name) => ({ name, patches: [{ fromFieldPath: `spec.${name}` }] }))
  const patches = patchSets.map(({ name }) => ({ type: 'PatchSet', patchSetName: name }))
  const resources = ['A', 'B', 'C', 'D'].map((kind) => ({ name: kind, base: { ...PART, kind }, patches }))
  const { source } = convertText(toYaml({ kind: 'Composition', spec: { patchSets, resources } }))
  expect(source.match(/this\.apply\w+/g)?.length).toBe(4 + 3)
  const spec = { one: 1, two: 2, three: 3 }
  expect((await runScript(source, { xr: { ...XR, spec } })).resources.D.resource.spec).toEqual(spec)
})

test('a table that holds a null does not freeze the pass while its key is unknown', async () => {
  const transforms = [{ type: 'map', map: { a: [null] } }]
  const { source } = convert(
    { name: 'a', base: PART, patches: [toXr('status.x', 'status.x', { transforms })] },
    { name: 'b', base: PART },
  )
  expect(Object.keys((await runScript(source)).resources)).toEqual(['a', 'b'])
})

test.each([
  [{ fromFieldPath: 'spec.a', mergeOptions: {} }, /^old.yaml:19:\d+: .*mergeOptions is for Resources mode/],
  [{ fromFieldPath: 'spec..a' }, /^old.yaml:18:\d+: invalid field path/],
  [
    { fromFieldPath: 'spec.a', toFieldPath: 'spec.text.a' },
    /^old.yaml:18:\d+: this patch fails whenever it applies, as spec.text is not a map/,
  ],
  [{ fromFieldPath: 'spec.a', toFieldPath: 'spec.none[*]' }, /^old.yaml:18:\d+: .* matches no field/],
  [
    { fromFieldPath: 'metadata.name', transforms: [{ type: 'math', math: { type: 'Multiply', multiply: 2 } }] },
    /^old.yaml:20:\d+: .* it takes a number/,
  ],
])('%j is an error with its line', (patch, message) => {
  expect(() => convert({ name: 'a', base: { ...PART, spec: { text: 'a' } }, patches: [patch] })).toThrow(message)
})
