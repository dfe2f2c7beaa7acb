import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { memoize } from '../src/memoize.ts'
import { call, failing, input, withConditions } from './support/call.ts'
import { sample } from './support/sample.ts'

const SUCCESS = {
  type: 'StatusTransformationSuccess',
  status: 'STATUS_CONDITION_TRUE',
  reason: 'Available',
  target: 'TARGET_COMPOSITE',
}
const capturing = { type: 'Synced', status: 'False', message: 'failed: (?P<Error>.+)' }

function hook(matcher, message = '{{ .Error }}', setter = {}) {
  return {
    matchers: [{ resources: [{ name: 'user-.*' }], conditions: [capturing], ...matcher }],
    setConditions: [{ condition: { type: 'UsersReady', status: 'False', reason: 'Failed', message }, ...setter }],
  }
}

async function messages(hooks, resources = { 'user-a': failing('failed: quota') }, context = {}) {
  const { conditions } = await call({ input: input(...hooks), observed: { resources }, context })
  return conditions.flatMap(({ message }) => message ?? [])
}

const shuffles = (entries) =>
  sample(fc.shuffledSubarray(entries, { minLength: entries.length }), 20).map((order) => Object.fromEntries(order))

describe('one failure among many', () => {
  const users = Object.entries({
    'user-a': withConditions({ type: 'Synced', status: 'True' }),
    'user-b': failing('failed: b is over quota'),
    'user-c': failing('failed: c is denied'),
  })

  test('S12: the first by key reaches the XR and the claim in any order, and the rest passes through', async () => {
    const desired = { resources: { 'user-a': { resource: { kind: 'User' }, ready: 'READY_TRUE' } } }
    const context = { earlier: { step: [1, null] } }
    const step = input(hook({ type: 'AnyResourceMatchesAnyCondition' }, undefined, { target: 'CompositeAndClaim' }))
    for (const resources of shuffles(users)) {
      expect(await call({ meta: { tag: 't' }, input: step, observed: { resources }, desired, context })).toEqual({
        meta: { tag: 't', ttl: '60s' },
        desired,
        context,
        conditions: [
          {
            type: 'UsersReady',
            status: 'STATUS_CONDITION_FALSE',
            reason: 'Failed',
            message: 'b is over quota',
            target: 'TARGET_COMPOSITE_AND_CLAIM',
          },
          SUCCESS,
        ],
      })
    }
  })

  test.each(['AnyResourceMatchesAllConditions', 'AllResourcesMatchAnyCondition', 'AllResourcesMatchAllConditions'])(
    '%s also takes the first by key',
    async (type) => {
      for (const resources of shuffles(users.slice(1))) {
        expect(await messages([hook({ type })], resources)).toEqual(['b is over quota'])
      }
    },
  )

  test('S12: a pattern that fits only a metadata.name is no match', async () => {
    const { resource } = failing('failed: quota')
    const resources = { account: { resource: { ...resource, metadata: { name: 'user-a' } } } }
    expect((await call({ input: input(hook()), observed: { resources } })).conditions).toEqual([SUCCESS])
  })
})

test('the first hook to set a type wins, unless a later one forces it', async () => {
  const hooks = [hook({}, 'first'), hook({}, 'second'), hook({}, 'forced', { force: true })]
  expect(await messages(hooks)).toEqual(['first', 'forced'])
})

test('a missing condition is Unknown, but not on a resource with no status', async () => {
  const unknown = [hook({ conditions: [{ type: 'Ready', status: 'Unknown' }] }, 'unknown')]
  expect(await messages(unknown, { 'user-a': withConditions() })).toEqual(['unknown'])
  expect(await messages(unknown, { 'user-a': { resource: {} } })).toEqual([])
})

test('extra resources are matched by their long key', async () => {
  const object = { ...failing('failed: extra').resource, metadata: { namespace: 'team', name: 'one' } }
  const context = { 'apiextensions.crossplane.io/extra-resources': { things: [object] } }
  const resources = [{ name: '^extra-resource.things.example.org.Thing.team.one$' }]
  expect(await messages([hook({ resources, includeExtraResources: true })], {}, context)).toEqual(['extra'])
  expect(await messages([hook({ resources })], {}, context)).toEqual([])
})

test("a provider's message stays text, and names such as __proto__ stay data", async () => {
  const conditions = [{ type: 'Synced', message: '(?P<__proto__>.+)' }]
  const hooks = [hook({ resources: [{ name: '__proto__' }], conditions }, '{{ .__proto__ }} {{ .constructor }}')]
  const resources = Object.fromEntries([['x__proto__', failing('{{ .Secret }}')]])
  expect(await messages(hooks, resources)).toEqual(['{{ .Secret }} <no value>'])
})

test('groups may share a name, and the last one counts', async () => {
  const conditions = [{ type: 'Synced', message: '(?P<Error>\\w+): (?P<Error>\\w+)' }]
  expect(await messages([hook({ conditions })])).toEqual(['quota'])
})

test('null is a field left out', async () => {
  expect(await messages([{ ...hook({ type: null }), createEvents: null }, null])).toEqual(['quota'])
})

test('an unknown field is wrong even when it is null, as in Go', async () => {
  const [message] = await messages([{ ...hook({}), setCondition: null }])
  expect(message).toContain('input.statusConditionHooks[0].setCondition: unknown field')
})

test('a wrong input is reported with its place', async () => {
  const [message] = await messages([hook({ conditions: [{ type: 'Synced', status: false }] })])
  expect(message).toMatch(/^cannot get Function input/)
  expect(message).toContain(
    'input.statusConditionHooks[0].matchers[0].conditions[0].status: expected string, got boolean: put the value in quotes',
  )
})

test.each([
  ['a mistake', 'a\n{{ upper .Error }}', 'cannot parse template: template: :2: function "upper" not defined'],
  ['a failing call', '\n\n{{ slice .Error 9 }}', 'template: :3: error calling slice: index out of range: 9'],
  ['an endless loop', '{{ range 9223372036854775807 }}{{ end }}', 'stopped after 1000000 steps'],
  ['endless recursion', '{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}', 'nested more than 200 deep'],
  ['doubling text', '{{ $x := "x" }}{{ range 99 }}{{ $x = print $x $x }}{{ end }}', 'stopped after'],
  ['huge output', '{{ range 99999 }}a line of some length{{ end }}', 'longer than 1 MiB'],
  ['deep parentheses', `{{ ${'('.repeat(50_000)}1${')'.repeat(50_000)} }}`, 'nested more than 200 deep'],
  ['deep blocks', '{{ if 1 }}'.repeat(50_000), 'nested more than 200 deep'],
  ['a complex number', '{{ 1i }}', 'not supported'],
])('a template with %s fails alone, with the cause', async (_, template, cause) => {
  expect(await messages([hook({}, template), hook()])).toEqual([expect.stringContaining(cause), 'quota'])
})

test('a character cut in two is replaced', async () => {
  expect(await messages([hook({}, '{{ slice "é" 0 1 }}')])).toEqual(['\ufffd'])
})

test('a cache keeps the recently used, within its count and its size', () => {
  const computed = []
  const get = memoize((source) => [computed.push(source)], { entries: 2, size: 10 })
  for (const source of ['a', 'b', 'a', 'c', 'a', 'b', 'far too long', 'far too long', 'b']) get(source)
  expect(computed).toEqual(['a', 'b', 'c', 'b', 'far too long', 'far too long'])
})
