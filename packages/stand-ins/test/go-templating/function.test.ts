import { REFUSED_FUNCTIONS } from '@crossweave/go-text/sprig'
import { isRefusal } from '@crossweave/stand-ins'
import { describe, expect, test } from 'vitest'
import { call, standIn } from '../call.ts'
import { inline, META, NAME, READY, XR } from './calls.ts'

const run = (input: object, rest: object = {}) => call(standIn('function-go-templating'), { input, xr: XR, ...rest })
const failureOf = async (template: string, rest: object = {}) => (await run(inline(template), rest)).fatal ?? ''
const part = (name: string) => `apiVersion: v1\nkind: Part\nmetadata:\n  annotations:\n    ${NAME}: ${name}\n`

test('documents become resources, status, connection details and context, beside what earlier steps desired', async () => {
  const template = `{{- range $i, $zone := .observed.composite.resource.spec.zones | uniq }}
---
${part('part-{{ $zone }}')}    ${READY}: "{{ ternary "True" "False" (eq $i 0) }}"
spec: {zone: {{ $zone }}, enabled: yes, mode: 0644, version: 1.10, unset: {{ $.missing }}}
{{- end }}
---
apiVersion: ${XR.apiVersion}
kind: ${XR.kind}
status: {network: {id: {{ .observed.resources.net.resource.status.id }}}}
---
${META}
kind: CompositeConnectionDetails
data: {user: {{ b64enc "admin" }}}
---
${META}
kind: Context
data: {shared: {b: 2}}`
  const outcome = await run(inline(template), {
    observed: { net: { resource: { status: { id: 'net-1' } } } },
    desiredXr: { resource: { status: { network: { region: 'eu' } } } },
    desired: { earlier: { resource: { kind: 'Earlier' }, ready: true } },
    context: { shared: { a: 1 } },
  })
  expect(outcome.fatal).toBeUndefined()
  expect(
    Object.entries(outcome.resources)
      .map(([key, { ready }]) => [key, ready])
      .sort(),
  ).toEqual([
    ['earlier', true],
    ['part-a', false],
    ['part-b', true],
    ['part-c', false],
  ])
  expect(outcome.resources['part-a']?.resource).toEqual({
    apiVersion: 'v1',
    kind: 'Part',
    metadata: { annotations: {} },
    spec: { zone: 'a', enabled: true, mode: 420, version: 1.1, unset: '<no value>' },
  })
  expect(outcome.xr).toEqual({
    resource: { status: { network: { region: 'eu', id: 'net-1' } } },
    connection: { user: 'admin' },
  })
  expect(outcome.context).toEqual({ shared: { a: 1, b: 2 } })
})

describe('an error gives the line of the template', () => {
  test.each([
    ['a\n\n{{ nope }}', 'cannot parse the template: line 3 of inline.template: function "nope" not defined'],
    [
      '\n{{ .a.b | upper }}',
      'line 2 of inline.template, at <upper>: error calling upper: invalid value; expected string',
    ],
    [
      '{{ define "t" }}\n{{ fail "stop" }}{{ end }}\n\n{{ include "t" . }}',
      'line 2 of inline.template, at <fail "stop">',
    ],
    [
      `{{ range 3 }}\n\n{{ end }}${part('a')}spec:\n  a: b: c\n`,
      'written by line 9 of inline.template: mapping values',
    ],
    [`${part('é')}spec:\n{{ "a: 1\\n  b: 2" | indent 2 }}`, 'written by line 7 of inline.template'],
    [
      `${part('a')}---\n\nkind: Other\n`,
      `the Other written by line 8 of inline.template: it lacks the annotation ${NAME}`,
    ],
    ['{"kind": "{{ repeat 1000 "x" }}', 'written by line 1 of inline.template: a quote is not closed'],
    [`${part('a')}    ${READY}: True\n`, `line 1 of inline.template: the annotation ${READY} must be text`],
  ])('%j', async (template, message) => {
    expect(await failureOf(template)).toContain(message)
  })

  test('among several templates', async () => {
    const { fatal } = await run(inline('', { inline: { templates: [part('a'), '', '\n{{ nope }}'] } }))
    expect(fatal).toContain('line 2 of inline.templates[2]')
  })
})

test.each([
  '{{ range $secret }}{{ end }}',
  'kind: {{ $secret }}: x',
  'a: {{ $secret }}',
  '--- {{ $secret }}',
  '{{ mustFromJson $secret }}',
  '{{ fromYaml (print "[" $secret) }}',
  '{{ mustToDate "2006" $secret }}',
  '{{ semver $secret }}',
  '{{ urlParse (print "//h:" $secret) }}',
  '{{ mustRegexMatch (print "(" $secret) "" }}',
  '{{ dig $secret 1 "text" }}',
  '{{ semverCompare $secret "1" }}',
  `${part('a')}    ${READY}: {{ $secret }}`,
])('the failure of %j does not quote the data', async (text) => {
  const template = `{{ $secret := .observed.resources.db.connectionDetails.password | b64dec }}${text}`
  const failure = await failureOf(template, { observed: { db: { connection: { password: 'hunter2' } } } })
  expect(failure).toContain('of inline.template')
  expect(failure).not.toContain('hunter2')
})

describe('what is not supported is refused by name', () => {
  test.each(REFUSED_FUNCTIONS.filter((name) => !name.endsWith('env')))('%s, once it is called', async (name) => {
    expect(await failureOf(`{{ if false }}{{ ${name} }}{{ end }}`)).toBe('')
    const failure = await failureOf(`\n{{ ${name} "x" | toJson }}`)
    expect(failure).toContain(`the function ${name}, on line 2 of inline.template`)
    expect(isRefusal(failure)).toBe(true)
  })

  test.each([
    ['{{ fromYaml "80: http" }}', 'a key that is not a string'],
    ['{{ dateInZone "MST" 0 "Asia/Tokyo" }}', 'the abbreviation of a time zone'],
    ['{{ now.ISOWeek }}', 'the method ISOWeek'],
    ['{{ fromJson "1e999" }}', 'a JSON number beyond float64'],
    ['{{ slice (list 1 2) 0 3 }}', 'slicing past the end of a list'],
    ['{{ snakecase "a\ua7cb" }}', 'since Unicode 15 in snakecase'],
    ['{{ regexMatch `\\pL` "\u1c89" }}', 'since Unicode 15 in a regular expression'],
    ['%YAML 1.1\n---\n', 'a YAML directive'],
  ])('%s', async (template, name) => {
    const failure = await failureOf(template)
    expect(failure).toContain(name)
    expect(isRefusal(failure)).toBe(true)
  })

  test('the source FileSystem', async () => {
    const { fatal = '' } = await run({ source: 'FileSystem', fileSystem: { dirPath: '/templates' } })
    expect(fatal).toContain('does not support the source FileSystem')
  })
})

describe('a runaway template fails, and the next call is not harmed', () => {
  const doubled = '{{ $x := list 1 }}{{ range 60 }}{{ $x = list $x $x }}{{ end }}'
  const aliases = Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]\n`).join('')
  test.each([
    ['an endless loop', '{{ range 9000000000 }}{{ end }}', 'steps'],
    ['endless recursion', '{{ define "t" }}{{ template "t" }}{{ end }}{{ template "t" }}', 'deep'],
    ['endless includes', '{{ define "t" }}{{ include "t" . | toJson }}{{ end }}{{ include "t" . }}', 'deep'],
    ['a huge list', '{{ until 9000000000 }}', 'steps'],
    ['huge text', '{{ repeat 9000000000 "x" }}', '16 MiB'],
    ['text that doubles', '{{ $x := "x" }}{{ range 60 }}{{ $x = print $x $x }}{{ end }}', '16 MiB'],
    ['a list that doubles', '{{ $x := list 1 }}{{ range 60 }}{{ $x = concat $x $x }}{{ end }}', 'steps'],
    ['a map that holds itself', '{{ $x := dict }}{{ set $x "x" $x | toJson }}', 'deep'],
    ['a tree that doubles', `${doubled}{{ toYaml $x }}`, '16 MiB'],
    ['aliases that double', `a0: &a0 x\n${aliases}`, 'steps'],
    ['deep YAML', '{{ repeat 100000 "[" }}', 'deep'],
  ])('%s', async (_, template, limit) => {
    const failure = await failureOf(template)
    expect(failure).toContain(limit)
    expect(isRefusal(failure)).toBe(false)
    expect(await failureOf(part('a'))).toBe('')
  })
})
