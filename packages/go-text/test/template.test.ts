// How templates behave is held to Go by the tests of the status function and of the go-templating stand-in.
import {
  executeTemplate,
  fromBytes,
  fromJson,
  func,
  type Node,
  Pattern,
  parseTemplate,
  type Span,
  sprintf,
} from '@crossweave/go-text'
import { expect, test } from 'vitest'

test('every node and operand knows its place in the source', () => {
  const source =
    'é\n  {{- /* why */ -}}\n{{ if $n := (len .a.b) }} x{{ else if .c | not }}{{ template "t" 1 }}{{ end -}} z'
  const text = ({ start, end }: Span) => source.slice(start, end)
  const body = parseTemplate(source, { comments: true }).definitions.get('') ?? []
  expect(body.map((node) => [node.kind, node.line, text(node)])).toEqual([
    ['text', 1, 'é'],
    ['comment', 2, '{{- /* why */ -}}'],
    ['if', 3, source.slice(source.indexOf('{{ if'), -2)],
    ['text', 3, 'z'],
  ])
  const block = body[2] as Extract<Node, { body: Node[] }>
  const [[operand]] = block.pipeline.commands
  expect([text(block.pipeline), text(operand)]).toEqual(['$n := (len .a.b)', '(len .a.b)'])
  const [, field] = operand.commands[0]
  expect([text(field), text(field.of)]).toEqual(['.a.b', '.a'])
  const [chained] = block.otherwise as (typeof block)[]
  expect([text(chained.pipeline), ...chained.body.map(text)]).toEqual(['.c | not', '{{ template "t" 1 }}'])
})

test('comments are kept only when asked for, and print nothing', () => {
  expect(parseTemplate('{{/* a */}}').definitions.get('')).toEqual([])
  expect(executeTemplate(parseTemplate('a {{- /* b */}} c', { comments: true }), undefined)).toBe('a c')
})

test('a template takes other delimiters, functions of its own, and JSON', () => {
  const functions = new Map([['twice', func(['string'], (text) => text + text)]])
  const template = parseTemplate('{{ <% .name | twice -%> <% printf "%T" .size %>', {
    left: '<%',
    right: '%>',
    functions,
  })
  const run = (whole: 'int64' | 'float64') =>
    fromBytes(executeTemplate(template, fromJson({ name: 'é', size: 1 }, whole), { functions }))
  expect([run('int64'), run('float64')]).toEqual(['{{ ééint64', '{{ ééfloat64'])
})

test('an error names the template and the line', () => {
  const template = parseTemplate('\n{{ .a.b }}', { name: 'main' })
  expect(() => executeTemplate(template, fromJson({ a: {} }, 'int64'), { missingKey: 'error' })).toThrow(
    'template: main:2: map has no entry for key "b"',
  )
})

test('sprintf tells integers from floats', () => {
  expect(sprintf('%d %d %v %s', 1n, 1, { b: [null, 1e6], a: 'é' })).toBe(
    '1 %!d(float64=1) map[a:é b:[<nil> 1e+06]] %!s(MISSING)',
  )
})

test('an empty match right after another does not count', () => {
  expect(Array.from(new Pattern('a*').matches('baaac'), ({ start, end }) => [start, end])).toEqual([
    [0, 0],
    [1, 4],
    [5, 5],
  ])
})
