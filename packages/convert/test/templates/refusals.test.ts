import { InputError } from '@crossweave/pipeline/files'
import { expect, test } from 'vitest'
import { convert, FIRST_LINE, head, SPEC } from './support.ts'

const START = `${SPEC}${head('part')}\nspec:\n`
const doubling = Array.from(
  { length: 30 },
  (_, at) => `{{ define "d${at}" }}{{ template "d${at + 1}" }}{{ template "d${at + 1}" }}{{ end }}`,
)

// `!` marks the line that the error must name.
test.each([
  ['a template that does not parse', '!  a: {{ $nope }}', 'undefined variable'],
  ['a function that reads the network', '!  a: {{ getHostByName "x" }}', 'getHostByName cannot be converted'],
  ['a wrong number of arguments', '!  a: {{ upper }}', 'upper cannot take 0 arguments'],
  ['a method', '!  a: {{ now.Format "2006" }}', 'method Format'],
  ['an include of a computed name', '!  a: {{ include $spec.name . }}', 'names its definition'],
  ['a definition that is missing', '!  a: {{ include "nope" . }}', 'no template is named "nope"'],
  ['broken YAML', '  a: 1\n!  b: "x', 'not valid YAML'],
  ['indentation that depends on a branch', '{{ if $spec.on }}\n  a: 1\n    {{ end -}}\n!  b: {{ 1 }}', 'indentation'],
  ['spaces in a branch after text', '!  a: |\n    x\n{{- if $spec.on }}\n      \n  b: 1\n{{- end }}', 'only spaces'],
  ['spaces after text in a branch', '{{- if $spec.on }}\n!  a: |\n    x\n{{- end }}\n      \n  b: 1', 'only spaces'],
  ['a range that merges documents', `---\n!{{- range $spec.zones }}\n${head('z')}\n{{- end }}`, 'Put --- between them'],
  ['a document with no key', '---\n!apiVersion: v1\nkind: Other', 'lacks the annotation'],
  ['a random key', `---\n!${head('{{ randAlpha 5 }}')}`, 'a new resource on every pass'],
  ['a test of the clock', '!{{- if eq (now | date "Mon") "Sun" }}\n  a: 1\n{{- end }}', 'differ from pass to pass'],
  [
    'a random value in two fields',
    `{{- $p := randAlpha 9 }}\n  a: {{ $p }}\n---\n!${head('b')}\nspec:\n  a: {{ $p }}`,
    'shares a random value',
  ],
  ['a number that Go would never find', '!  a: {{ has 80 $spec.ports }}', 'Compare with eq'],
  ['a key that cannot be set', '!  {{- $_ := set $spec.tags "__proto__" "x" }}', '__proto__'],
  [
    'a merge that changes one of its sources',
    '{{- $a := dict "x" (dict "p" 1) }}\n!  a: {{ merge (dict) $a (dict "x" (dict "q" 2)) | toJson }}\n  b: {{ toJson $a }}',
    'also changes the field x',
  ],
  ['a change to the XR', '!  {{- $_ := set $spec "x" 1 }}', 'changes this.spec in place'],
  [
    'definitions that double without end',
    `!${doubling.join('')}{{ define "d30" }}{{ end }}{{ template "d0" }}`,
    'too large',
  ],
])('%s is an error with its line', (_, marked, reason) => {
  const lines = (START + marked).split('\n')
  const line = FIRST_LINE + lines.findIndex((each) => each.startsWith('!'))
  const attempt = () => convert(lines.map((each) => each.replace(/^!/, '')).join('\n'))
  expect(attempt).toThrow(InputError)
  expect(attempt).toThrow(new RegExp(`^composition.yaml:${line}:\\d+: .*${reason}`))
})
