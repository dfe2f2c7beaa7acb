import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import * as z from 'zod/mini'
import { checkInput, findUnmatchedPatterns } from '../src/check.ts'
import { inputSchema } from '../src/input.ts'
import { input } from './support/call.ts'

const matcher = { resources: [{ name: 'db' }], conditions: [{ type: 'Synced', message: '(?P<Error>.+)' }] }
const matching = (changes) => ({ matchers: [{ ...matcher, ...changes }] })
const saying = (message) => ({ matchers: [matcher], setConditions: [{ condition: { type: 'A', message } }] })
const MESSAGE = 'setConditions.0.condition.message'

test('a sound input has no problems', () => {
  expect(checkInput(input(saying('{{ .Error }} {{ with $ }}{{ . }}{{ end }}')))).toEqual([])
})

test.each([
  [{ matcher: [] }, 'error', 'matcher', 'unknown field'],
  [matching({ conditions: [{ status: false }] }), 'error', 'matchers.0.conditions.0.status', 'in quotes'],
  [matching({ resources: [{ name: '*db' }] }), 'error', 'matchers.0.resources.0.name', 'missing argument'],
  [matching({ conditions: [{ type: 'A', message: '(?!x)' }] }), 'error', 'matchers.0.conditions.0.message', '(?!'],
  [saying('{{ .Error }'), 'error', MESSAGE, 'unexpected "}"'],
  [{ ...matching(), createEvents: [{ event: { type: 'Error' } }] }, 'error', 'createEvents.0.event.type', 'Warning'],
  [saying('{{ if .Error }}{{ print (.Eror) }}{{ end }}'), 'warning', MESSAGE, 'group named Eror'],
  [{ ...saying('{{ .A }}'), ...matching({ conditions: [{ type: 'A' }] }) }, 'warning', MESSAGE, 'used as written'],
  [matching({ type: 'MatchAny' }), 'warning', 'matchers.0.type', 'taken for AllResourcesMatchAllConditions'],
  [matching({ conditions: [{ type: 'A', status: 'false' }] }), 'warning', 'matchers.0.conditions.0.status', 'False'],
  [matching({ conditions: [] }), 'warning', 'matchers.0', 'never matches'],
  [matching({ resources: [] }), 'warning', 'matchers.0', 'never matches'],
  [
    { ...matching(), setConditions: [{ condition: { type: 'Ready' } }] },
    'warning',
    'setConditions.0.condition.type',
    'ignores',
  ],
  [{}, 'warning', '', 'never fires'],
])('%j gives one %s at %s', (hook, severity, at, message) => {
  const steps = at ? at.split('.').map((step) => (/\d/.test(step) ? Number(step) : step)) : []
  expect(checkInput(input(hook))).toEqual([
    { severity, path: ['statusConditionHooks', 0, ...steps], message: expect.stringContaining(message) },
  ])
})

test('S12: a pattern that fits a metadata.name and no key is pointed out', () => {
  const step = input(
    matching({ resources: [{ name: 'db' }, { name: 'prod-.*' }, { name: 'cache' }] }),
    matching({ resources: [{ name: 'extra-resource' }], includeExtraResources: true }),
  )
  const path = (index) => ['statusConditionHooks', 0, 'matchers', 0, 'resources', index, 'name']
  expect(findUnmatchedPatterns(step, [{ key: 'db', name: 'prod-1' }, { key: 'vpc' }])).toEqual([
    {
      path: path(1),
      severity: 'warning',
      keysByName: ['db'],
      message: expect.stringContaining('metadata.name of "db"'),
    },
    { path: path(2), severity: 'warning', keysByName: [], message: `the pattern "cache" fits no resource's key` },
  ])
})

test('every field of the schema is described', () => {
  const fields = ({ properties = {}, items }) => [
    ...Object.entries(properties).flatMap(([name, field]) => [[name, field.description], ...fields(field)]),
    ...(items ? fields(items) : []),
  ]
  const all = fields(z.toJSONSchema(inputSchema))
  expect(all.length).toBeGreaterThan(25)
  expect(all.filter(([, description]) => !description)).toEqual([])
})

test.each(['../README.md', '../../../docs/status.md'])('the example in %s has no problems', (page) => {
  const [, yaml] = /```yaml\n(.*?)```/s.exec(readFileSync(new URL(page, import.meta.url), 'utf8'))
  const [{ input }] = parse(yaml)
  expect(input.statusConditionHooks.length).toBeGreaterThan(0)
  expect(checkInput(input)).toEqual([])
})
