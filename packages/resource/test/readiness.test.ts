import { LazyStruct } from '@crossweave/proto'
import {
  awaitsStatus,
  compositeScope,
  findCondition,
  hasUnknownReadiness,
  isReady,
  reportsConditions,
  reportsReadiness,
} from '@crossweave/resource'
import { describe, expect, it } from 'vitest'
import { CASES, objectOf } from './readiness-cases.ts'

const early = '2024-01-01T00:00:00Z'
const lazy = (type, fields = {}) => LazyStruct.from(objectOf(type, fields))

describe('isReady (S8)', () => {
  it.each(Object.entries(CASES))('judges a %s', (type, { ready = [], not = [], blank = [] }) => {
    expect([...ready, ...not, ...blank].filter((fields) => isReady(lazy(type, fields)))).toEqual(ready)
  })

  it.each(Object.entries(CASES).filter(([, { blank }]) => blank))(
    'takes the blank status of a %s for no report',
    (type, { ready, not = [], blank }) => {
      const all = [...ready, ...not, ...blank]
      expect(all.filter((fields) => awaitsStatus(lazy(type, fields)))).toEqual(blank)
      expect(all.filter((fields) => !reportsReadiness(lazy(type, fields)))).toEqual(blank)
      expect(blank.filter((fields) => reportsConditions(lazy(type, fields)))).toEqual([])
    },
  )
})

describe('a kind with no rule', () => {
  const MONITOR = 'monitoring.coreos.com/v1 ServiceMonitor'
  const properties = { apiVersion: { type: 'string' }, spec: { type: 'object' } }
  const closed = LazyStruct.from({ type: 'object', properties })

  it('is ready if its schema has no status, and it has none and is not being deleted', () => {
    expect(isReady(lazy(MONITOR), closed)).toBe(true)
    expect(isReady(lazy(MONITOR, { status: { phase: 'Failed' } }), closed)).toBe(false)
    expect(isReady(lazy(MONITOR, { metadata: { deletionTimestamp: early } }), closed)).toBe(false)
  })

  it.each([
    { properties: { ...properties, status: { type: 'object' } } },
    { properties, 'x-kubernetes-preserve-unknown-fields': true },
    { properties, additionalProperties: { type: 'object' } },
    { type: 'object' },
    {},
  ])('is not ready if its schema may allow a status: %j', (schema) => {
    expect(isReady(lazy(MONITOR), LazyStruct.from(schema))).toBe(false)
    expect(hasUnknownReadiness(lazy(MONITOR), LazyStruct.from(schema))).toBe(true)
  })
})

it('finds a condition by type', () => {
  const synced = { type: 'Synced', status: 'False', reason: 'ReconcileError', message: 'no', lastTransitionTime: early }
  const object = LazyStruct.from({ status: { conditions: [{ type: 'Ready' }, synced] } })
  expect(findCondition(object, 'Synced')).toEqual(synced)
  expect(findCondition(object, 'Ready')).toEqual({ type: 'Ready', status: 'Unknown' })
  expect(findCondition(object, 'Other')).toBeUndefined()
})

it.each([
  ['Namespaced', { metadata: { namespace: 'a' }, spec: { crossplane: {} } }],
  ['Cluster', { spec: { crossplane: {} } }],
  ['Legacy', { spec: { compositionRef: { name: 'a' } } }],
])('tells a %s XR', (scope, xr) => {
  expect(compositeScope(LazyStruct.from(xr))).toBe(scope)
})
