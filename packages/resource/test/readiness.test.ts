import { LazyStruct } from '@crossweave/proto'
import { compositeScope, findCondition, isReady } from '@crossweave/resource'
import { describe, expect, it } from 'vitest'

const conditions = (statuses) => Object.entries(statuses).map(([type, status]) => ({ type, status }))
const only = (statuses) => ({ status: { conditions: conditions(statuses) } })
const available = conditions({ Available: 'True' })
const address = { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } }
const [early, late] = ['2024-01-01T00:00:00Z', '2024-01-01T00:05:00Z']
const daemons = { desiredNumberScheduled: 2, numberReady: 2, updatedNumberScheduled: 2, numberAvailable: 2 }
const members = { readyReplicas: 1, currentReplicas: 1, currentRevision: 'a', updateRevision: 'a' }

const CASES = {
  'ec2.aws.upbound.io/v1beta1 VPC': {
    ready: [only({ Synced: 'False', Ready: 'True' })],
    not: [{}, only({ Synced: 'True' }), only({ Ready: 'Unknown' }), { status: { conditions: [null, 'Ready', []] } }],
  },
  'aws.upbound.io/v1beta1 ProviderConfig': { ready: [{}], not: [only({ Ready: 'False' })] },
  'helm.m.crossplane.io/v1beta1 ClusterProviderConfig': { ready: [{}] },
  'eks.aws.upbound.io/v1beta1 IdentityProviderConfig': { not: [{ spec: { forProvider: {} } }] },
  'apiextensions.crossplane.io/v1beta1 EnvironmentConfig': { ready: [{}] },
  'v1 ConfigMap': { ready: [{}] },
  'v1 Secret': { ready: [{}] },
  'secretsmanager.aws.upbound.io/v1beta1 Secret': { ready: [only({ Ready: 'True' })], not: [{}] },
  'rbac.authorization.k8s.io/v1 Role': { ready: [{}] },
  'iam.aws.upbound.io/v1beta1 Role': { not: [{}] },
  'apiextensions.k8s.io/v1 CustomResourceDefinition': { ready: [only({ Established: 'True' })], not: [{}] },
  'apps/v1 Deployment': {
    ready: [
      { status: { updatedReplicas: 1, availableReplicas: 1, conditions: available } },
      { spec: { replicas: 0 }, status: { conditions: available } },
    ],
    not: [
      {},
      { spec: { replicas: 3 }, status: { updatedReplicas: 3, availableReplicas: 1, conditions: available } },
      { status: { updatedReplicas: 1, availableReplicas: 1 } },
    ],
  },
  'apps/v1 DaemonSet': {
    ready: [{ status: daemons }, { status: { desiredNumberScheduled: 0, observedGeneration: 1 } }],
    not: [{ status: { desiredNumberScheduled: 0, numberReady: 0 } }, { status: { ...daemons, numberAvailable: 1 } }],
  },
  'apps/v1 StatefulSet': { ready: [{ status: members }], not: [{}, { status: { ...members, updateRevision: 'b' } }] },
  'apps/v1 ReplicaSet': {
    ready: [{ metadata: { generation: 2 }, status: { observedGeneration: 2, availableReplicas: 1 } }],
    not: [
      { metadata: { generation: 2 }, status: { observedGeneration: 1, availableReplicas: 1 } },
      { status: { availableReplicas: 1, conditions: conditions({ ReplicaFailure: 'True' }) } },
    ],
  },
  'autoscaling/v2 HorizontalPodAutoscaler': {
    ready: [only({ ScalingActive: 'True' }), only({ ScalingLimited: 'True' })],
    not: [{}, only({ ScalingActive: 'True', FailedGetScale: 'True' })],
  },
  'batch/v1 Job': { ready: [only({ Complete: 'True' })], not: [{}, only({ Complete: 'True', Failed: 'True' })] },
  'batch/v1 CronJob': {
    ready: [
      { spec: { suspend: true } },
      { status: { lastScheduleTime: late, active: [{}] } },
      { status: { lastScheduleTime: early, lastSuccessfulTime: late } },
    ],
    not: [{ spec: { suspend: false } }, { status: { lastScheduleTime: late, lastSuccessfulTime: early } }],
  },
  'networking.k8s.io/v1 Ingress': { ready: [{ status: address }], not: [{ status: { loadBalancer: {} } }] },
  'v1 PersistentVolumeClaim': { ready: [{ status: { phase: 'Bound' } }], not: [{ status: { phase: 'Pending' } }] },
  'v1 Pod': {
    ready: [
      { status: { phase: 'Succeeded' } },
      { status: { phase: 'Running', conditions: conditions({ Ready: 'True' }) } },
    ],
    not: [
      { status: { phase: 'Running' } },
      { spec: { restartPolicy: 'Never' }, status: { phase: 'Running', conditions: conditions({ Ready: 'True' }) } },
    ],
  },
  'v1 Service': {
    ready: [{}, { spec: { type: 'LoadBalancer' }, status: address }],
    not: [{ spec: { type: 'LoadBalancer' } }],
  },
}

describe('isReady (S8)', () => {
  it.each(Object.entries(CASES))('judges a %s', (type, { ready = [], not = [] }) => {
    const [apiVersion, kind] = type.split(' ')
    const judged = [...ready, ...not].filter((fields) => isReady(LazyStruct.from({ apiVersion, kind, ...fields })))
    expect(judged).toEqual(ready)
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
