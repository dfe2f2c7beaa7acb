import { LazyStruct } from '@crossweave/proto'
import { isReady } from '@crossweave/resource'
import { describe, expect, it } from 'vitest'
import { withReadyStatus } from '../../packages/pipeline/src/providers/ready-status.ts'
import { CASES, objectOf } from '../../packages/resource/test/readiness-cases.ts'
import { areCurrent, kstatusMissing } from '../support/kstatus.ts'

if (kstatusMissing) console.warn(`Skipping the comparison with kstatus: ${kstatusMissing}`)

const has = (object, type, status = 'True') =>
  object.status?.conditions?.some((condition) => condition?.type === type && condition.status === status)
const isOneOf = ({ kind }, ...kinds) => kinds.includes(kind)
const WORKLOADS = ['DaemonSet', 'Deployment', 'ReplicaSet', 'StatefulSet']
const OWN_RULES = [
  ...WORKLOADS,
  'ConfigMap',
  'CronJob',
  'CustomResourceDefinition',
  'Job',
  'PersistentVolumeClaim',
  'Pod',
  'PodDisruptionBudget',
  'Secret',
  'Service',
]
const hasOwnRule = (object) => isOneOf(object, ...OWN_RULES) && !object.apiVersion.includes('upbound')

// These two lists are the table in docs/readiness.md.
const ONLY_KSTATUS_IS_READY = {
  'it has no rule for the kind': (object) => !hasOwnRule(object),
  'no controller has seen it': (object) =>
    isOneOf(object, ...WORKLOADS, 'PodDisruptionBudget') && !object.status?.observedGeneration,
  'a load balancer has no address': ({ spec, status }) => spec?.type === 'LoadBalancer' && !status.loadBalancer.ingress,
  'a Job is running': (object) => object.kind === 'Job' && object.status.active > 0,
  'a Pod has failed, or is yet to finish': ({ spec, status }) =>
    status?.phase === 'Failed' || spec?.restartPolicy === 'Never',
  'an OnDelete StatefulSet lacks pods, or has too many': ({ spec, status }) =>
    spec?.updateStrategy?.type === 'OnDelete' &&
    (status.readyReplicas !== spec.replicas || status.replicas > spec.replicas),
}
const ONLY_WE_ARE_READY = {
  'a Deployment is paused': ({ spec }) => spec?.paused,
  'it is Ready while it reconciles': (object) => has(object, 'Ready') && has(object, 'Reconciling'),
  'a managed resource is Ready': (object) => has(object, 'Ready') && object.spec?.forProvider,
}

function differences(objects) {
  const current = areCurrent(objects)
  return objects.flatMap((object, index) => {
    if (isReady(LazyStruct.from(object)) === current[index]) return []
    const reasons = Object.entries(current[index] ? ONLY_KSTATUS_IS_READY : ONLY_WE_ARE_READY)
    return { object, reason: reasons.find(([, applies]) => applies(object))?.[0] }
  })
}

/** Every combination of the choices. */
function product(choices) {
  return Object.entries(choices).reduce(
    (all, [field, values]) => all.flatMap((object) => values.map((value) => ({ ...object, [field]: value }))),
    [{}],
  )
}

/** Workloads with all counts that a controller could report, which are those where each is part of the one before. */
function workloads() {
  const counts = [0, 1, 2, 3]
  const observedGeneration = [1, 2]
  const pods = product({
    observedGeneration,
    replicas: counts,
    updatedReplicas: counts,
    readyReplicas: counts,
    availableReplicas: counts,
  }).filter(
    (s) => s.updatedReplicas <= s.replicas && s.readyReplicas <= s.replicas && s.availableReplicas <= s.readyReplicas,
  )
  const of = (kind, specs, statuses) =>
    product({ spec: specs, status: statuses }).map((fields) =>
      objectOf(`apps/v1 ${kind}`, { metadata: { generation: 2 }, ...fields }),
    )
  const replicas = [0, 1, 2]
  const progress = [
    { type: 'Progressing', status: 'True', reason: 'NewReplicaSetAvailable' },
    { type: 'Progressing', status: 'False', reason: 'ProgressDeadlineExceeded' },
  ]
  const conditions = ['True', 'False'].flatMap((status) =>
    progress.map((each) => [each, { type: 'Available', status }]),
  )
  const partitions = [0, 1, 3].map((partition) => ({ type: 'RollingUpdate', rollingUpdate: { partition } }))
  const revisions = (s) => [
    { ...s, currentReplicas: s.updatedReplicas, currentRevision: 'b', updateRevision: 'b' },
    { ...s, currentReplicas: s.replicas - s.updatedReplicas, currentRevision: 'a', updateRevision: 'b' },
  ]
  const daemons = (s) =>
    counts.slice(s.replicas).map((desiredNumberScheduled) => ({
      observedGeneration: s.observedGeneration,
      desiredNumberScheduled,
      currentNumberScheduled: s.replicas,
      updatedNumberScheduled: s.updatedReplicas,
      numberReady: s.readyReplicas,
      numberAvailable: s.availableReplicas,
    }))
  return [
    ...of(
      'Deployment',
      product({ replicas, progressDeadlineSeconds: [600] }),
      pods.flatMap((s) => conditions.map((each) => ({ ...s, conditions: each }))),
    ),
    ...of(
      'ReplicaSet',
      product({ replicas }),
      pods.map((s) => ({ ...s, fullyLabeledReplicas: s.replicas })),
    ),
    ...of(
      'StatefulSet',
      product({ replicas, updateStrategy: [{ type: 'RollingUpdate' }, { type: 'OnDelete' }, ...partitions] }),
      pods.flatMap(revisions),
    ),
    ...of('DaemonSet', [{}], pods.flatMap(daemons)),
  ]
}

describe.skipIf(kstatusMissing)('readiness, beside kstatus', () => {
  it('differs on the cases of each kind for the documented reasons, and for all of them', () => {
    const objects = Object.entries(CASES).flatMap(([type, lists]) =>
      Object.values(lists)
        .flat()
        .map((fields) => objectOf(type, fields)),
    )
    const found = differences(objects)
    expect(found.filter(({ reason }) => !reason)).toEqual([])
    expect(new Set(found.map(({ reason }) => reason))).toEqual(
      new Set(Object.keys({ ...ONLY_KSTATUS_IS_READY, ...ONLY_WE_ARE_READY })),
    )
  })

  it('agrees on every state of a small workload, but for OnDelete', () => {
    const objects = workloads()
    expect(objects).toHaveLength(6046)
    const found = differences(objects).filter(({ reason }) => !reason?.includes('OnDelete'))
    expect(found.slice(0, 3)).toEqual([])
  })

  it('agrees that the statuses which the simulator makes up are ready', () => {
    const spec = { replicas: 2, progressDeadlineSeconds: 600 }
    const objects = Object.keys(CASES).map((type) =>
      withReadyStatus(objectOf(type, { metadata: { generation: 3 }, spec })),
    )
    const current = areCurrent(objects)
    expect(objects.filter((_, index) => !current[index])).toEqual([])
  })
})
