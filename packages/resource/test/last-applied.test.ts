import { LazyStruct } from '@crossweave/proto'
import { lastApplied } from '@crossweave/resource'
import { expect, it } from 'vitest'

const type = { apiVersion: 'example.org/v1', kind: 'Subnet' }
const manager = 'apiextensions.crossplane.io/composed/9f86d0'
const applied = (fields, ...managedFields) =>
  lastApplied(LazyStruct.from({ ...type, ...fields, metadata: { name: 'a', ...fields.metadata, managedFields } }))

const metadata = {
  namespace: 'team',
  generateName: 'xr-',
  uid: '1',
  resourceVersion: '2',
  finalizers: ['finalizer.managedresource.crossplane.io'],
  labels: {
    team: 'x',
    'crossplane.io/composite': 'xr',
    'crossplane.io/claim-name': 'c',
    'crossplane.io/in-use': 'true',
  },
  annotations: { 'crossplane.io/composition-resource-name': 'subnet', 'crossplane.io/external-name': 'subnet-1' },
  ownerReferences: [{ uid: 'xr', controller: true }],
}

it('leaves out what the host added and the provider filled in (S7)', () => {
  const fieldsV1 = {
    'f:metadata': {
      'f:generateName': {},
      'f:labels': { 'f:team': {}, 'f:crossplane.io/composite': {}, 'f:crossplane.io/claim-name': {} },
      'f:annotations': { 'f:crossplane.io/composition-resource-name': {} },
      'f:ownerReferences': { 'k:{"uid":"xr"}': {} },
    },
    'f:spec': { 'f:vpcId': {}, 'f:selector': {} },
  }
  const spec = { vpcId: 'vpc-1', selector: { a: ['b'] } }
  const live = { metadata, spec: { ...spec, zone: 'late' }, status: { id: 1 } }
  expect(
    applied(live, { manager, fieldsV1 }, { manager: 'provider', fieldsV1: { 'f:spec': { 'f:zone': {} } } }),
  ).toEqual({
    ...type,
    metadata: { name: 'a', namespace: 'team', labels: { team: 'x' } },
    spec,
  })
})

it('picks the applied members of keyed lists and sets, in their live order', () => {
  const spec = { ports: [{ port: 2, protocol: 'TCP' }, { port: 3 }, { port: 1, name: 'a' }], zones: ['b', 'c', 'a'] }
  const fieldsV1 = {
    'f:spec': {
      'f:ports': {
        'k:{"port":1}': { '.': {}, 'f:port': {}, 'f:name': {} },
        'k:{"port":2,"protocol":"TCP"}': { 'f:port': {} },
      },
      'f:zones': { 'v:"a"': {}, 'v:"b"': {} },
    },
  }
  expect(applied({ spec }, { manager, fieldsV1 }).spec).toEqual({
    ports: [{ port: 2 }, { port: 1, name: 'a' }],
    zones: ['b', 'a'],
  })
})

it.each([
  ['no managedFields', []],
  ["only a restore tool's managedFields", [{ manager: 'restore', fieldsV1: { 'f:spec': {} } }]],
])("keeps all but status and the server's metadata with %s", (_, managedFields) => {
  expect(applied({ metadata, spec: { zone: 'late' }, status: { id: 1 } }, ...managedFields)).toEqual({
    ...type,
    metadata: {
      name: 'a',
      namespace: 'team',
      labels: { team: 'x' },
      annotations: { 'crossplane.io/external-name': 'subnet-1' },
    },
    spec: { zone: 'late' },
  })
})

it('keeps __proto__ as data', () => {
  const data = JSON.parse('{"__proto__":{"a":1}}')
  const { data: kept } = applied({ data }, { manager, fieldsV1: { 'f:data': { 'f:__proto__': {} } } })
  expect(JSON.stringify(kept)).toBe('{"__proto__":{"a":1}}')
})
