import { createResolver, fromField, lookupsFor, ResolutionError, resolve, resolveMultiple } from '@crossweave/reference'
import { MemoryClient } from '@crossweave/resource'
import { describe, expect, it } from 'vitest'

const to = { apiVersion: 'example.org/v1', kind: 'Network' }
const owners = (uid) => (uid ? [{ uid, controller: true }] : [])
const network = (namespace, name, id, labels, controller?) => ({
  ...to,
  metadata: {
    namespace,
    name,
    labels,
    annotations: id ? { 'crossplane.io/external-name': id } : {},
    ownerReferences: owners(controller),
  },
  status: { port: 443 },
})
const objects = [
  network('home', 'b', 'id-1', { tier: 'prod' }, 'xr'),
  network('home', 'a', 'id-2', { tier: 'prod' }),
  network('home', 'c', 'id-2', { tier: 'prod' }, 'other'),
  network('home', 'pending', '', { tier: 'new' }),
  network('home', 'settled', 'id-3', { tier: 'new' }),
  network('away', 'a', 'id-away', { tier: 'prod' }),
  network(undefined, 'global', 'id-global', { tier: 'global' }),
  { ...network('home', 'a', 'wrong-group', { tier: 'prod' }), apiVersion: 'a.org/v1' },
  { ...network('home', 'a', 'wrong-kind', { tier: 'prod' }), kind: 'Gateway' },
]
const from = { metadata: { namespace: 'home', ownerReferences: owners('xr') } }
const deleting = { metadata: { ...from.metadata, deletionTimestamp: '2024-01-01T00:00:00Z' } }
const always = { policy: { resolve: 'Always' } }
const optional = { policy: { resolution: 'Optional' } }
const tier = (value, more = {}) => ({ matchLabels: { tier: value }, ...more })
const named = (name, more = {}) => ({ name, ...more })
const home = (name) => ({ name, namespace: 'home' })

// Each case: what it shows, the request, and the value and reference, or the reason of the error.
const SINGLE = [
  ['a reference', { reference: named('a') }, ['id-2', named('a')]],
  [
    'a reference to another namespace',
    { reference: { name: 'a', namespace: 'away' } },
    ['id-away', { name: 'a', namespace: 'away' }],
  ],
  ['a reference to a cluster-scoped object', { reference: named('global') }, ['id-global', named('global')]],
  ['a reference with an extractor', { reference: named('a'), extract: fromField('status.port') }, ['443', named('a')]],
  ['the first match of a selector', { selector: tier('prod') }, ['id-2', home('a')]],
  [
    'a selector in another namespace',
    { selector: tier('prod', { namespace: 'away' }) },
    ['id-away', { name: 'a', namespace: 'away' }],
  ],
  ['a selector across namespaces', { from: {}, selector: tier('prod') }, ['id-away', { name: 'a', namespace: 'away' }]],
  ['a selector of the same controller', { selector: { matchControllerRef: true } }, ['id-1', home('b')]],
  ['a reference before a selector', { reference: named('b'), selector: tier('prod') }, ['id-1', named('b')]],
  [
    'an Always selector before a reference and a value',
    { currentValue: 'old', reference: named('b'), selector: tier('prod', always) },
    ['id-2', home('a')],
  ],
  ['an Always reference again', { currentValue: 'old', reference: named('b', always) }, ['id-1', named('b', always)]],
  [
    'nothing for an Always reference beside a selector',
    { currentValue: 'old', reference: named('b', always), selector: {} },
    ['old', named('b', always)],
  ],
  ['nothing when the value is set', { currentValue: 'old', reference: named('gone') }, ['old', named('gone')]],
  [
    'nothing for a referrer being deleted',
    { from: deleting, reference: named('b'), selector: tier('prod', always) },
    [undefined, named('b')],
  ],
  ['nothing without reference or selector', {}, [undefined, undefined]],
  ['a missing optional reference to nothing', { reference: named('gone', optional) }, [undefined, undefined]],
  ['an optional selector with no match to nothing', { selector: tier('none', optional) }, [undefined, undefined]],
  ['an optional empty value to its reference alone', { selector: tier('new', optional) }, [undefined, home('pending')]],
  ['no missing object', { reference: named('gone') }, 'NotFound'],
  ['no selector that matches nothing', { selector: tier('none') }, 'NoMatch'],
  [
    'no controller in common between objects that have none',
    { from: {}, selector: { matchControllerRef: true } },
    'NoMatch',
  ],
  ['no empty value', { reference: named('pending') }, 'EmptyValue'],
  ['no later match when the first is empty', { selector: tier('new') }, 'EmptyValue'],
  ['no field that is an object', { reference: named('a'), extract: fromField(['status']) }, 'EmptyValue'],
]

const MULTIPLE = [
  [
    'references in their order',
    { references: [named('a'), named('b'), named('a')] },
    [
      ['id-2', 'id-1', 'id-2'],
      [named('a'), named('b'), named('a')],
    ],
  ],
  [
    'a selector by value, the last object winning a tie',
    { selector: tier('prod') },
    [
      ['id-1', 'id-2'],
      [home('b'), home('c')],
    ],
  ],
  [
    'all again for one Always reference',
    { currentValues: ['old'], references: [named('a'), named('b', always)] },
    [
      ['id-2', 'id-1'],
      [named('a'), named('b', always)],
    ],
  ],
  [
    'an Always selector before references',
    { currentValues: ['old'], references: [named('a')], selector: { matchControllerRef: true, ...always } },
    [['id-1'], [home('b')]],
  ],
  ['nothing when values are set', { currentValues: ['old'], selector: tier('prod') }, [['old'], []]],
  ['nothing for a referrer being deleted', { from: deleting, references: [named('gone')] }, [[], [named('gone')]]],
  [
    'to nothing when one optional reference is missing',
    { references: [named('a'), named('gone', optional)] },
    [[], []],
  ],
  ['an optional selector with no match to nothing', { selector: tier('none', optional) }, [[], []]],
  [
    'an optional empty value in its place',
    { references: [named('pending', optional), named('a')] },
    [
      ['', 'id-2'],
      [named('pending', optional), named('a')],
    ],
  ],
  ['no list with a missing object', { references: [named('a'), named('gone')] }, 'NotFound'],
  ['no selector that matches nothing', { references: [], selector: tier('none') }, 'NoMatch'],
  ['no list with an empty value', { selector: tier('new') }, 'EmptyValue'],
]

async function outcome(run, pick) {
  try {
    return pick(await run())
  } catch (error) {
    if (error instanceof ResolutionError) return error.reason
    throw error
  }
}

describe.each([
  [
    'among candidates',
    {
      resolve: (request) => resolve(request, objects),
      resolveMultiple: (request) => resolveMultiple(request, objects),
    },
  ],
  ['through a client', createResolver(new MemoryClient(objects))],
])('%s', (_, resolver) => {
  it.each(SINGLE)('resolves %s', async (_, request, expected) => {
    const run = () => resolver.resolve({ from, to, ...request })
    expect(await outcome(run, ({ value, reference }) => [value, reference])).toEqual(expected)
  })

  it.each(MULTIPLE)('as a list, resolves %s', async (_, request, expected) => {
    const run = () => resolver.resolveMultiple({ from, to, ...request })
    expect(await outcome(run, ({ values, references }) => [values, references])).toEqual(expected)
  })
})

it('says what to look up, and nothing for a value that is set', () => {
  expect(lookupsFor({ from, to, references: [named('a'), { name: 'a', namespace: 'away' }] })).toEqual([
    { ...to, ...home('a') },
    { ...to, name: 'a', namespace: 'away' },
  ])
  expect(lookupsFor({ from: {}, to, selector: {} })).toEqual([{ ...to, matchLabels: {} }])
  expect(lookupsFor({ from, to, selector: {}, currentValue: 'set' })).toEqual([])
  expect(() => lookupsFor({ from, to, reference: {} })).toThrow('the reference to a Network has no name')
})

it('tells which candidate each value came from', () => {
  expect(resolve({ from, to, reference: named('b') }, objects).source).toBe(objects[0])
  expect(resolveMultiple({ from, to, selector: tier('prod') }, objects).sources).toEqual([objects[0], objects[2]])
})

it('names what was sought', () => {
  expect(() => resolve({ from, to, reference: named('gone') }, [])).toThrow(
    'referenced Network "home/gone" was not found',
  )
  expect(() => resolve({ from, to, selector: tier('none', { matchControllerRef: true }) }, [])).toThrow(
    'no Network in home with labels tier=none and the same controller matched the selector',
  )
})

it('fails on an error of the client, even for an optional reference', async () => {
  const resolver = createResolver({ get: () => Promise.reject(new Error('forbidden')) })
  await expect(resolver.resolve({ from, to, reference: named('a', optional) })).rejects.toThrow('forbidden')
})
