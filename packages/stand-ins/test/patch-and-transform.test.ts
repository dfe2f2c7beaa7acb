import { describe, expect, test } from 'vitest'
import { call, standIn, XR } from './call.ts'
import { both } from './real/both.ts'

const base = (spec = {}) => ({ apiVersion: 'example.org/v1', kind: 'Part', spec })
const text = (type, more) => ({ type: 'string', string: { type, ...more } })
const convert = (toType, format?) => ({ type: 'convert', convert: { toType, format } })
const math = (type, more) => ({ type: 'math', math: { type, ...more } })
const match = (more) => ({
  type: 'match',
  match: { patterns: [{ type: 'regexp', regexp: '^eu-', result: 'EU' }], ...more },
})
const READY = { conditions: [{ type: 'Ready', status: 'True' }] }

function patching(value, patch, present?) {
  const patches = [{ fromFieldPath: 'spec.in', toFieldPath: 'spec.out', ...patch }]
  return {
    xr: { ...XR, spec: { in: value } },
    input: { resources: [{ name: 'a', base: base({ out: present }), patches }] },
  }
}

describe.each(both('function-patch-and-transform'))('%s', (_, run) => {
  test.each([
    ['every number is a float', 3, [text('Format', { fmt: '%d' })], '%!d(float64=3)'],
    ['until it is converted', 3, [convert('int'), text('Format', { fmt: '%03d' })], '003'],
    ['a large float has an exponent', 123456789, [text('Format', { fmt: '%v' })], '1.23456789e+08'],
    ['but not when converted', 1e21, [convert('string')], '1000000000000000000000'],
    ['a multiplied float keeps its fraction', 1.5, [math('Multiply', { multiply: 3 })], 4.5],
    ['a clamp drops the fraction to compare', 2.5, [math('ClampMax', { clampMax: 2 })], 2.5],
    ['a map gives any value', 'a', [{ type: 'map', map: { a: { b: [1] } } }], { b: [1] }],
    ['the first pattern that matches wins', 'eu-west-1', [match({})], 'EU'],
    ['with no fallback the result is null', 'us', [match({})], null],
    ['the fallback may be the input', 'us', [match({ fallbackTo: 'Input' })], 'us'],
    ['case maps one letter to one', 'straße', [text('Convert', { convert: 'ToUpper' })], 'STRAßE'],
    ['JSON is sorted and escaped', { b: '<', a: 1 }, [text('Convert', { convert: 'ToJson' })], '{"a":1,"b":"\\u003c"}'],
    ['a checksum is decimal', 'Wikipedia', [text('Convert', { convert: 'ToAdler32' })], '300286872'],
    ['a group is picked', 'arn:aws:iam::42:x', [text('Regexp', { regexp: { match: '::(\\d+):', group: 1 } })], '42'],
    ['a long separator leaves a rest', ['a', 'b'], [text('Join', { join: { separator: ', ' } })], 'a, b,'],
    ['a replacement is plain text', 'a.a', [text('Replace', { replace: { search: 'a', replace: '$&' } })], '$&.$&'],
    ['a quantity is a float', '1.5Gi', [convert('float64', 'quantity')], 1610612736],
    ['text may hold JSON', '[1]', [convert('array', 'json')], [1]],
    ['only 1 is true', 2, [convert('bool')], false],
  ])('%s', async (_, value, transforms, expected) => {
    const { resources } = await call(run, patching(value, { transforms }))
    expect(resources.a.resource.spec).toEqual({ out: expected })
  })

  test.each([
    ['Replace', { b: 2, empty: 2, list: [1] }],
    ['MergeObjects', { a: 1, b: 1, empty: 2, list: [1, 2] }],
    ['MergeObjectsAppendArrays', { a: 1, b: 1, empty: 2, list: [1, 2, 1] }],
    ['ForceMergeObjects', { a: 1, b: 2, empty: 2, list: [1] }],
    ['ForceMergeObjectsAppendArrays', { a: 1, b: 2, empty: 2, list: [1, 2, 1] }],
  ])('the policy %s', async (toFieldPath, expected) => {
    const given = patching(
      { b: 2, empty: 2, list: [1] },
      { policy: { toFieldPath } },
      { a: 1, b: 1, empty: 0, list: [1, 2] },
    )
    expect((await call(run, given)).resources.a.resource.spec).toEqual({ out: expected })
  })

  test('a wildcard writes only fields that are there', async () => {
    const { resources } = await call(run, patching(1, { toFieldPath: 'spec.out[*].x' }, [{ x: 0 }, { y: 0 }]))
    expect(resources.a.resource.spec).toEqual({ out: [{ x: 1 }, { y: 0 }] })
  })

  test('a Required patch holds back a new resource, and not a live one', async () => {
    const given = patching(undefined, { policy: { fromFieldPath: 'Required' } })
    const fresh = await call(run, given)
    expect([fresh.resources, fresh.xr.ready]).toEqual([{}, false])
    expect(fresh.warnings).toEqual([
      `not adding new composed resource "a" to desired state because "FromCompositeFieldPath" patch at index 0 has 'policy.fromFieldPath: Required': spec.in: no such field`,
    ])
    const live = await call(run, {
      ...given,
      observed: { a: { resource: { ...base(), metadata: { name: 'x' }, status: READY } } },
    })
    expect(live.resources.a).toMatchObject({ resource: { metadata: { name: 'x' } }, ready: true })
    expect(live.warnings).toHaveLength(1)
  })

  test('a modern XR gets a Secret with its connection details', async () => {
    const connectionDetails = [
      { name: 'password', type: 'FromConnectionSecretKey', fromConnectionSecretKey: 'p' },
      { name: 'port', type: 'FromFieldPath', fromFieldPath: 'spec.port' },
    ]
    const { resources } = await call(run, {
      xr: { ...XR, metadata: { name: 't', namespace: 'ns' }, spec: { crossplane: {} } },
      input: { resources: [{ name: 'a', base: base(), connectionDetails }] },
      observed: { a: { resource: base({ port: 5432 }), connection: { p: 'hi' } } },
    })
    expect(resources['t-connection-secret'].resource).toEqual({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 't-connection', namespace: 'ns' },
      type: 'connection.crossplane.io/v1alpha1',
      data: { password: 'aGk=', port: 'NTQzMg==' },
    })
  })

  test('MatchInteger never passes', async () => {
    const readinessChecks = [{ type: 'MatchInteger', fieldPath: 'spec.n', matchInteger: 1 }]
    const input = { resources: [{ name: 'a', base: base(), readinessChecks }] }
    const { resources, warnings } = await call(run, { input, observed: { a: { resource: base({ n: 1 }) } } })
    expect([resources.a.ready, warnings.length]).toEqual([undefined, 1])
  })

  test.each([
    ['an unknown field', patching(1, { form: 'x' }), /form/],
    ["Resources mode's merge options", patching(1, { policy: { mergeOptions: {} } }), /mergeOptions/],
    [
      'a string transform with no type',
      patching(1, { transforms: [text(undefined, { fmt: '%v' })] }),
      /transforms\[0\]\.string\.type/,
    ],
    ['a key that a map lacks', patching('z', { transforms: [{ type: 'map', map: { a: 1 } }] }), /key z is not found/],
    ['a path through text', patching('z', { fromFieldPath: 'spec.in.x' }), /spec.in: not an object/],
    ['a patch set that is missing', patching(1, { type: 'PatchSet', patchSetName: 'none' }), /patchSet/i],
    ['no base and no earlier resource', { input: { resources: [{ name: 'a' }] } }, /"a" has no base template/],
  ])('%s is fatal', async (_, given, message) => {
    expect((await call(run, given)).fatal).toMatch(message)
  })

  test('a field named __proto__ is a field', async () => {
    const { resources } = await call(run, patching(1, { toFieldPath: 'spec.__proto__.x' }))
    expect([JSON.stringify(resources.a.resource.spec), 'x' in {}]).toEqual(['{"__proto__":{"x":1}}', false])
  })
})

test.each([
  ['/w==', text('Convert', { convert: 'FromBase64' }), 'a string transform whose result is not UTF-8'],
  ['0x1p2', convert('float64'), 'infinite, NaN or hexadecimal floats'],
  [1e30, convert('int'), 'turning a float beyond an int64 into an integer'],
])('what cannot be done exactly for %s is refused by name', async (value, transform, what) => {
  const { fatal } = await call(standIn('function-patch-and-transform'), patching(value, { transforms: [transform] }))
  expect(fatal).toContain(`the stand-in for function-patch-and-transform does not support ${what}`)
})
