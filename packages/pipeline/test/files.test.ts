import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { kubeObjectOf } from '../src/files/expect.ts'
import { parseManifests, parseValue, readManifest, readManifests, toYaml } from '../src/files/index.ts'

const values = (text) => parseManifests(text, 'a.yaml').map(({ value }) => value)

describe('a file as people save it reads like a clean one', () => {
  const clean = 'kind: A\nspec:\n  text: |\n    one\n    two\n  size: {min: 1, max: 2}\n---\nkind: B\n'
  const expected = [{ kind: 'A', spec: { text: 'one\ntwo\n', size: { min: 1, max: 2 } } }, { kind: 'B' }]
  test.each([
    ['LF', clean],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['CR', clean.replaceAll('\n', '\r')],
    ['a BOM', `\uFEFF${clean}`],
    ['a BOM on each joined file', `\uFEFF${clean.replace('kind: B', '\uFEFFkind: B')}`],
    ['comments', `# top\n${clean.replace('kind: A', 'kind: A # why')}# end`],
    ['empty documents', `---\n# nothing\n---\n${clean}---\n...\n---\nnull\n`],
    ['a directive', `%YAML 1.1\n---\n${clean}`],
    [
      'anchors and merge keys',
      clean.replace('{min: 1, max: 2}', '{max: 2, <<: [&low {min: 1, max: 9}, *low, {min: 7}]}'),
    ],
    ['a List', toYaml({ apiVersion: 'v1', kind: 'List', items: expected })],
    ['a typed list', toYaml({ kind: 'ThingList', items: expected })],
    ['a JSON array', JSON.stringify(expected)],
    ['JSON with tabs, CRLF and a BOM', `\uFEFF${JSON.stringify(expected, null, '\t').replaceAll('\n', '\r\n')}`],
    ['JSON documents', expected.map((object) => JSON.stringify(object)).join('\n---\n')],
  ])('%s', (_, text) => expect(values(text)).toEqual(expected))
})

test.each([
  ['on', true],
  ['No', false],
  ['y', true],
  ['oN', 'oN'],
  ['"on"', 'on'],
  ['!!str 5', '5'],
  ['!!int "5"', 5],
  ['010', 8],
  ['089', 89],
  ['0x1F', 31],
  ['-0b11', -3],
  ['1_000', 1000],
  ['1e3', 1000],
  ['1.10', 1.1],
  ['1e999', '1e999'],
  ['0x52908400098527886E0F7030069857D2E4169EE7', '0x52908400098527886E0F7030069857D2E4169EE7'],
  ['12:30', '12:30'],
  ['2024-01-01', '2024-01-01'],
  ['10.0.0.1', '10.0.0.1'],
  ['~', null],
  ['!!binary aGk=', 'hi'],
])('%s means what it means to Kubernetes', (text, value) => expect(values(`v: ${text}`)).toEqual([{ v: value }]))

test('keys such as __proto__ stay data', () => {
  for (const text of ['__proto__: {admin: true}\nconstructor: 1', '{"__proto__": {"admin": true}, "constructor": 1}']) {
    const [value] = values(text)
    expect(Object.keys(value)).toEqual(['__proto__', 'constructor'])
    expect(value.admin).toBeUndefined()
  }
})

test('an anchor can be used many times, and each use is a copy', () => {
  const [{ list }] = values(`base: &b {a: 1}\nlist: [${'*b, '.repeat(500)}]`)
  expect(list).toHaveLength(500)
  expect(list[0]).not.toBe(list[1])
})

const laughs = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n}, `.repeat(9)}]`).join('\n')
const merges = Array.from({ length: 40 }, (_, n) => `k${n + 1}: &k${n + 1} {<<: [*k${n}, *k${n}]}`).join('\n')

test.each([
  ['a tab', 'a:\n\tb: 1', /^a\.yaml:2:1: .*tab/],
  ['a repeated key', 'a: 1\nb: 2\na: 3', /^a\.yaml:3:1: the key "a" is already set on line 1/],
  ['wrong indentation', 'a:\n  b: 1\n   c: 2', /^a\.yaml:2:6: .*indentation/],
  ['an unclosed quote', 'a: 1\nb: "text', /^a\.yaml:2:\d+: .*closing/],
  ['a merge conflict', 'a: 1\n<<<<<<< HEAD\nb: 2\n=======\nb: 3', /^a\.yaml:2:1: .*merge conflict/],
  ['a no-break space after a key', 'a: 1\nb:\u00a0\n  c: 2', /^a\.yaml:2:1: .*no-break space/],
  ['a no-break space as indentation', 'a:\n\u00a0\u00a0b: 1', /^a\.yaml:2:1: .*no-break space/],
  ['a comment above JSON', '// note\n{"a": 1}', /^a\.yaml:1:1: a comment must start with #/],
  ['a comment inside JSON', '{\n  // note\n  "a": 1\n}', /^a\.yaml:2:3: a comment must start with #/],
  ['a template', 'a: {{ .Values.a }}', /^a\.yaml:1:4: .*template/],
  ['an unknown alias', 'host: *.example.org', /^a\.yaml:1:7: no anchor/],
  ['an alias of itself', 'a: &a [*a]', /alias contains itself/],
  ['a merge of text', 'a: {<<: text}', /^a\.yaml:1:9: << merges a map/],
  ['an unknown tag', 'a: !Ref thing', /^a\.yaml:1:9: .*!Ref/],
  ['infinity', 'a: .inf', /^a\.yaml:1:4: .*JSON/],
  ['a number too large for JSON', '{"a": 1e999}', /too large/],
  ['plain text', 'hello', /^a\.yaml:1:1: expected an object/],
  ['cut-off JSON', '{\n "a": [1,\n', /^a\.yaml:\d+:\d+: invalid/],
  ['aliases that multiply', `k0: &k0 [x]\n${laughs}`, /aliases expand to more than/],
  ['merges that multiply', `k0: &k0 {a: 1}\n${merges}`, /aliases expand to more than/],
  ['deep YAML', `a: ${'['.repeat(5000)}${']'.repeat(5000)}`, /nest more than \d+ deep/],
  ['deep JSON', `${'['.repeat(50_000)}${']'.repeat(50_000)}`, /nest more than \d+ deep/],
  ['too much YAML', `a: ${'x'.repeat(2 ** 24)}`, /limited to \d+ MiB/],
])('%s is refused with its place and cause', (_, text, message) => expect(() => values(text)).toThrow(message))

test('a manifest knows where its fields and the lines of its strings are', () => {
  const text = 'kind: List\r\nitems:\r\n- kind: A\r\n  steps:\r\n  - code: |\r\n      one\r\n        two\r\n'
  const [manifest] = parseManifests(text, 'a.yaml')
  expect(manifest.placeOf(['kind'])).toEqual({ file: 'a.yaml', line: 3, column: 9 })
  expect(manifest.placeOf(['kind'], 'key')).toMatchObject({ line: 3, column: 3 })
  expect(manifest.placeOf(['steps', 0, 'absent', 'deeper'])).toMatchObject({ line: 5, column: 5 })
  expect(manifest.placeInString(['steps', 0, 'code'], 2, 3)).toMatchObject({ line: 7, column: 9 })
  expect(parseManifests('{\n "a": {\n  "b": 1}}', 'a.json')[0].placeOf(['a', 'b'])).toMatchObject({
    line: 3,
    column: 8,
  })
})

test('a label that YAML took for a number is pointed out', () => {
  const [manifest] = parseManifests(
    'apiVersion: v1\nkind: A\nmetadata:\n  name: a\n  labels: {version: 1.10}',
    'a.yaml',
  )
  expect(() => kubeObjectOf(manifest)).toThrow(/a\.yaml:5:21: metadata.labels.version must be text.*quotes/)
})

describe('reading from disk', () => {
  const folder = mkdtempSync(join(tmpdir(), 'crossweave-files-'))
  afterAll(() => rmSync(folder, { recursive: true }))
  const write = (name, content) => {
    writeFileSync(join(folder, name), content)
    return join(folder, name)
  }

  test("a folder gives its own files' objects, by name", () => {
    mkdirSync(join(folder, 'some/nested'), { recursive: true })
    const files = {
      'b.yml': 'kind: B',
      'a.YAML': 'kind: A',
      'c.json': '{"kind":"C"}',
      '._a.yaml': '\0',
      'notes.txt': 'x',
    }
    for (const [name, text] of Object.entries({ ...files, 'nested/d.yaml': 'kind: D' })) write(`some/${name}`, text)
    expect(readManifests(join(folder, 'some')).map(({ value }) => value.kind)).toEqual(['A', 'B', 'C'])
  })

  test('the one object of a kind is picked out, and none or two are errors', () => {
    const file = write('mixed.yaml', 'kind: A\n---\nkind: B\n---\nkind: B\n')
    expect(readManifest(file, 'A').value).toEqual({ kind: 'A' })
    expect(() => readManifest(file, 'B')).toThrow(/mixed.yaml:5:1: this is a second B/)
    expect(() => readManifest(file, 'C')).toThrow(/found no C, only A, B/)
    expect(() => readManifest(write('empty.yaml', '# soon'), 'C')).toThrow(/the file is empty/)
  })

  test('what cannot be read says why', () => {
    expect(() => readManifests(join(folder, 'absent.yaml'))).toThrow(/absent.yaml: no such file/)
    expect(() => readManifests(write('utf16.yaml', Buffer.from('\uFEFFa: 1', 'utf16le')))).toThrow(/save it as UTF-8/)
    expect(() => readManifests(write('latin1.yaml', Buffer.from('a: é', 'latin1')))).toThrow(/save it as UTF-8/)
    truncateSync(write('huge.json', ''), 65 * 2 ** 20)
    expect(() => readManifests(join(folder, 'huge.json'))).toThrow(/limit of 64 MiB/)
  })
})

test('what is written reads back the same, for us and for readers of YAML 1.1 and 1.2', () => {
  const tricky = [
    'on',
    'N',
    '1.10',
    '010',
    '0o7',
    '1_0',
    '1e3',
    '.inf',
    '12:30',
    '2024-01-01',
    '<<',
    '=',
    '~',
    '',
    '---',
  ]
  const unit = fc.constantFrom(...' \n\t\r:#-"\'\\a1.é\u0085\u2028\uFEFF\0')
  const text = fc.oneof(fc.constantFrom(...tricky), fc.string({ unit, maxLength: 60 }), fc.string())
  const value = fc.oneof(text, fc.integer(), fc.constantFrom(1e21, 1e-7, 0.5, true, null), fc.array(text))
  fc.assert(
    fc.property(fc.dictionary(text, value, { noNullPrototype: true }), (object) => {
      const written = toYaml(object)
      expect(parseValue(written, 'a.yaml')).toEqual(object)
      for (const version of ['1.1', '1.2']) expect(parse(written, { version })).toEqual(object)
    }),
    { seed: 1, numRuns: 1000 },
  )
})

test('a script given in place of its Composition is called one', () => {
  expect(() => readManifests('network.ts')).toThrow('this is a script')
})

test.each([
  ['a literal block', 'a: |\n  one\n    two HERE\n'],
  ['a folded block', 'a: >- # note\n  one\n\n  two\n  HERE\n'],
  ['plain text', 'a: one\n\n  two HERE\n'],
  ['single quotes', "a: 'it''s\n\n  ''two'' HERE'\n"],
  ['double quotes', 'a: "\\"one\\"\\n\\t\\u00e9 \\U0001F600\\\n  \\ two \\\\ HERE"\n'],
  ['JSON', '{\n  "a": "one\\n  \\ud83d\\ude00 \\"two\\" HERE"\n}'],
])('a place inside a string is exact in %s', (_, text) => {
  const find = (within) => {
    const lines = within.slice(0, within.indexOf('HERE')).split('\n')
    return { line: lines.length, column: lines.at(-1).length + 1 }
  }
  const [manifest] = parseManifests(text, 'a.yaml')
  const { line, column } = find(manifest.value.a)
  expect(manifest.placeInString(['a'], line, column)).toEqual({ file: 'a.yaml', ...find(text) })
})
