import { decodeRequest, encodeRequest, lazy, responseTo } from '@crossweave/proto'
import { expect, test } from 'vitest'
import {
  because,
  countTracingSteps,
  declareSecretsTraced,
  earlierContext,
  GRAPH_KEY,
  prepareRepeat,
  readGraph,
  readReason,
  setContextKey,
} from '../src/index.ts'

const SELECTOR = { apiVersion: 'v1', kind: 'ConfigMap', matchName: 'settings' }

/** One call of a step that adds an edge by `name`. Gives the names that it took for earlier steps', and its context. */
function call(name, request, asks) {
  const decoded = decodeRequest(encodeRequest(request))
  const { edges } = readGraph(earlierContext(decoded))
  const response = responseTo(decoded)
  setContextKey(response, GRAPH_KEY, { edges: [...edges, { by: name, of: { resource: 'vpc' }, fields: [] }] })
  declareSecretsTraced(decoded, response)
  if (asks) response.requirements.resources.set('settings', SELECTOR)
  prepareRepeat(decoded, response)
  return { earlier: edges.map(({ by }) => by), context: lazy(response.context) }
}

test.each([
  ['keeps asking', [true, true]],
  ['stops asking', [true, false, false]],
])('a step that %s never takes its own answer for an earlier step', (_, calls) => {
  let { context } = call('first', { tag: 'a' }, false)
  for (const asks of calls) {
    const answer = call('second', { tag: 'b', context }, asks)
    expect([answer.earlier, countTracingSteps(answer.context)]).toEqual([['first'], 2])
    context = answer.context
  }
})

test('nor does one that was sent answers which it no longer asks for', () => {
  const { context } = call('only', { tag: 'a', requiredResources: new Map([['settings', []]]) }, false)
  expect(call('only', { tag: 'a', context }, false).earlier).toEqual([])
})

test.each([
  ['tag', { tag: 'next' }],
  ['input, on a host that sends no tag', { input: { n: 2 } }],
  ['desired resources, on such a host', { desired: { resources: new Map([['vpc', { resource: {} }]]) } }],
])('the next step is told apart by its %s', (_, difference) => {
  const { context } = call('first', { input: { n: 1 } }, true)
  const next = call('second', { input: { n: 1 }, context, ...difference }, false)
  expect(next.earlier).toEqual(['first'])
  expect(next.context.keys()).not.toContain('crossweave.fn.crossplane.io/repeat')
})

// Usages in clusters have these words, so a change would rewrite them all.
test.each([
  [{ kind: 'condition', field: 'status.ok' }, 'Composed on a condition: status.ok'],
  [{ kind: 'condition', field: '' }, 'Composed on a condition: it exists'],
  [{ kind: 'rule', later: 'b', earlier: 'a' }, 'Declared by a rule: b comes after a'],
  [{ kind: 'inferred', evidence: 'selector' }, 'Inferred from a resolved selector'],
])('the reason %j keeps its wording', (reason, text) => {
  expect(because(reason).found).toBe(text)
  expect(readReason(`${text}\na = b`)).toEqual({
    inferred: reason.kind === 'inferred',
    fields: [{ to: 'a', from: 'b' }],
  })
})
