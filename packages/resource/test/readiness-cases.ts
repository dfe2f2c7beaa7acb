const conditions = (statuses, more = {}) =>
  Object.entries(statuses).map(([type, text]) => {
    const [status, reason] = text.split(' ')
    return { type, status, ...(reason && { reason }), ...more }
  })
const only = (statuses, spec?) => ({ ...(spec && { spec }), status: { conditions: conditions(statuses) } })
const phase = (name) => ({ status: { phase: name } })
const address = { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } }
const [early, late] = ['2024-01-01T00:00:00Z', '2024-01-01T00:05:00Z']
const deleted = { metadata: { deletionTimestamp: late } }
const second = { metadata: { generation: 2 } }
const pending = (...types) => ({
  status: {
    conditions: types.map((type) => ({ type, status: 'Unknown', lastTransitionTime: '1970-01-01T00:00:00Z' })),
  },
})

/** Makes objects of the second generation that are up, but for the changes given. */
function upWith(usualSpec, usualStatus) {
  return (status = {}, spec = {}) => ({
    ...second,
    spec: { ...usualSpec, ...spec },
    status: { observedGeneration: 2, ...usualStatus, ...status },
  })
}
const up = { replicas: 3, readyReplicas: 3, availableReplicas: 3 }
const none = { replicas: 0, readyReplicas: 0, availableReplicas: 0, updatedReplicas: 0, currentReplicas: 0 }
const progress = (text) => ({ conditions: conditions({ Available: 'True', Progressing: text }) })
const deployment = upWith(
  { replicas: 3, progressDeadlineSeconds: 600 },
  { ...up, updatedReplicas: 3, ...progress('True NewReplicaSetAvailable') },
)
const replicaSet = upWith({ replicas: 3 }, { ...up, fullyLabeledReplicas: 3 })
const statefulSet = upWith(
  { replicas: 3 },
  { ...up, currentReplicas: 3, updatedReplicas: 3, currentRevision: 'a', updateRevision: 'a' },
)
const daemons = (count) => ({
  desiredNumberScheduled: count,
  currentNumberScheduled: count,
  updatedNumberScheduled: count,
  numberReady: count,
  numberAvailable: count,
})
const daemonSet = upWith({}, daemons(2))
const stale = { observedGeneration: 1 }
const halfway = { currentReplicas: 2, updatedReplicas: 1, updateRevision: 'b' }
const partition = (at) => ({ updateStrategy: { type: 'RollingUpdate', rollingUpdate: { partition: at } } })
const onDelete = { updateStrategy: { type: 'OnDelete' } }
const replicated = {
  ready: [replicaSet()],
  not: [
    replicaSet(stale),
    replicaSet({ availableReplicas: 2 }),
    replicaSet({ replicas: 4 }),
    replicaSet({ conditions: conditions({ ReplicaFailure: 'True' }) }),
  ],
  blank: [{ ...second, spec: { replicas: 0 }, status: { replicas: 0 } }],
}
const annotated = (text) => ({
  metadata: { annotations: { 'autoscaling.alpha.kubernetes.io/conditions': text } },
  status: { currentReplicas: 1, desiredReplicas: 1 },
})

const accepted = { Accepted: 'True', ResolvedRefs: 'True' }
const parent = (parentRef, statuses = accepted, observedGeneration = 2) => ({
  parentRef,
  conditions: conditions(statuses, { observedGeneration }),
})
const route = (parentRefs, ...parents) => ({
  metadata: { generation: 2, namespace: 'team' },
  spec: { parentRefs },
  status: { parents },
})
const [a, b] = [{ name: 'a' }, { name: 'b' }]
const gateway = (statuses, observedGeneration = 2) => ({
  ...second,
  status: { conditions: conditions(statuses, { observedGeneration }) },
})

export function objectOf(type, fields) {
  const [apiVersion, kind] = type.split(' ')
  return { apiVersion, kind, ...fields }
}

/** By apiVersion and kind. What is `blank` is not ready either, and is as a new or restored object is. */
export const CASES = {
  'ec2.aws.upbound.io/v1beta1 VPC': {
    ready: [
      only({ Synced: 'False', Ready: 'True' }),
      { ...second, spec: { forProvider: {} }, status: { ...stale, ...only({ Ready: 'True' }).status } },
    ],
    not: [{}, only({ Synced: 'True' }), only({ Ready: 'Unknown' }), { status: { conditions: [null, 'Ready', []] } }],
  },
  'helm.toolkit.fluxcd.io/v2 HelmRelease': {
    ready: [upWith({}, only({ Ready: 'True' }).status)(), only({ Ready: 'True', Reconciling: 'True' })],
    not: [upWith({}, only({ Ready: 'True' }).status)(stale)],
  },
  'aws.upbound.io/v1beta1 ProviderConfig': { ready: [{}], not: [only({ Ready: 'False' }), deleted] },
  'helm.m.crossplane.io/v1beta1 ClusterProviderConfig': { ready: [{}] },
  'eks.aws.upbound.io/v1beta1 IdentityProviderConfig': { not: [{ spec: { forProvider: {} } }] },
  'secretsmanager.aws.upbound.io/v1beta1 Secret': { ready: [only({ Ready: 'True' })], not: [{}] },
  'iam.aws.upbound.io/v1beta1 Role': { not: [{}] },
  'networking.istio.io/v1 Gateway': { not: [only({ Programmed: 'True' })] },

  'v1 ConfigMap': { ready: [{}], not: [deleted] },
  'v1 Secret': { ready: [{}] },
  'v1 Namespace': { ready: [{}, phase('Active')], not: [{ ...deleted, ...phase('Terminating') }] },
  'v1 ResourceQuota': { ready: [{}] },
  'v1 Node': { ready: [only({ Ready: 'True' })], not: [only({ Ready: 'False' })], blank: [{}] },
  'v1 PersistentVolume': {
    ready: [phase('Available'), phase('Bound')],
    not: [phase('Released'), phase('Failed')],
    blank: [{}, phase('Pending')],
  },
  'v1 PersistentVolumeClaim': {
    ready: [phase('Bound')],
    not: [phase('Lost'), { ...deleted, ...phase('Bound') }],
    blank: [phase('Pending')],
  },
  'v1 Pod': {
    ready: [phase('Succeeded'), { status: { phase: 'Running', conditions: conditions({ Ready: 'True' }) } }],
    not: [
      phase('Running'),
      phase('Failed'),
      { status: { phase: 'Pending', conditions: conditions({ PodScheduled: 'False Unschedulable' }) } },
      { spec: { restartPolicy: 'Never' }, status: { phase: 'Running', conditions: conditions({ Ready: 'True' }) } },
    ],
    blank: [{ status: { phase: 'Pending', qosClass: 'BestEffort' } }],
  },
  'v1 ReplicationController': replicated,
  'v1 Service': {
    ready: [{}, { spec: { type: 'LoadBalancer', clusterIP: '10.0.0.2' }, status: address }],
    blank: [
      { spec: { type: 'LoadBalancer', clusterIP: '10.0.0.2' }, status: { loadBalancer: {} } },
      {
        spec: { type: 'LoadBalancer', clusterIP: '10.0.0.2' },
        status: { loadBalancer: { ingress: [{ ports: [{ port: 80, error: 'x/y' }] }] } },
      },
    ],
  },
  'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration': { ready: [{}] },
  'admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy': { ready: [{}], not: [{ ...second, status: stale }] },
  'apiextensions.k8s.io/v1 CustomResourceDefinition': {
    ready: [only({ NamesAccepted: 'True', Established: 'True' })],
    not: [only({ Established: 'False Installing' }), only({ NamesAccepted: 'False', Established: 'True' })],
    blank: [{ status: { storedVersions: ['v1'] } }],
  },
  'apiregistration.k8s.io/v1 APIService': { ready: [only({ Available: 'True' })], not: [only({ Available: 'False' })] },
  'apps/v1 DaemonSet': {
    ready: [daemonSet(), daemonSet(daemons(0))],
    not: [daemonSet(stale), daemonSet({ numberAvailable: 1 }), daemonSet({ updatedNumberScheduled: 1 })],
    blank: [{ ...second, status: daemons(0) }],
  },
  'apps/v1 Deployment': {
    ready: [
      deployment(),
      deployment(none, { replicas: 0 }),
      deployment(progress('Unknown DeploymentPaused'), { paused: true }),
      { status: { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, ...progress('True') } },
    ],
    not: [
      deployment(stale),
      deployment({ observedGeneration: 7 }),
      deployment(progress('False ProgressDeadlineExceeded')),
      deployment({ availableReplicas: 1 }),
      deployment({ updatedReplicas: 2 }),
      deployment({ replicas: 4 }),
      deployment({ conditions: [] }),
      { ...deployment(), metadata: { ...second.metadata, ...deleted.metadata } },
    ],
    blank: [{}, { ...second, spec: { replicas: 0, progressDeadlineSeconds: 600 }, status: {} }],
  },
  'apps/v1 ReplicaSet': replicated,
  'apps/v1 StatefulSet': {
    ready: [
      statefulSet(),
      statefulSet(none, { replicas: 0 }),
      statefulSet(halfway, partition(2)),
      statefulSet(halfway, onDelete),
    ],
    not: [
      statefulSet(stale),
      statefulSet({ updateRevision: 'b' }),
      statefulSet({ replicas: 4 }),
      statefulSet(halfway, partition(0)),
      statefulSet({ readyReplicas: 2 }, onDelete),
    ],
    blank: [
      { spec: { replicas: 0 } },
      { ...second, spec: { replicas: 0 }, status: { replicas: 0, availableReplicas: 0 } },
    ],
  },
  'autoscaling/v2 HorizontalPodAutoscaler': {
    ready: [
      only({ AbleToScale: 'True', ScalingActive: 'True' }),
      only({ ScalingLimited: 'True' }),
      only({ AbleToScale: 'True', ScalingActive: 'False ScalingDisabled' }),
    ],
    not: [
      only({ AbleToScale: 'False FailedGetScale', ScalingActive: 'True' }),
      only({ ScalingActive: 'False FailedGetResourceMetric', ScalingLimited: 'True' }),
    ],
    blank: [{ status: { desiredReplicas: 0 } }],
  },
  'autoscaling/v1 HorizontalPodAutoscaler': {
    ready: [annotated(JSON.stringify(conditions({ ScalingActive: 'True' })))],
    not: [annotated(JSON.stringify(conditions({ ScalingActive: 'False' })))],
    blank: [annotated('not JSON'), annotated('7'), { status: { desiredReplicas: 0 } }],
  },
  'batch/v1 CronJob': { ready: [{}, { status: { lastScheduleTime: late, lastSuccessfulTime: early } }] },
  'batch/v1 Job': {
    ready: [only({ Complete: 'True' })],
    not: [only({ Failed: 'True' }), only({ Suspended: 'True' }), { status: { startTime: early, active: 1 } }],
    blank: [{ status: {} }],
  },
  'certificates.k8s.io/v1 CertificateSigningRequest': {
    ready: [{ status: { certificate: 'Y2VydA==' } }],
    not: [only({ Approved: 'True' }), only({ Denied: 'True' })],
  },
  'networking.k8s.io/v1 Ingress': { ready: [{ status: address }], blank: [{ status: { loadBalancer: {} } }] },
  'policy/v1 PodDisruptionBudget': {
    ready: [{}, { ...second, status: { observedGeneration: 2, disruptionsAllowed: 0 } }],
    not: [
      { ...second, status: stale },
      { ...second, status: { disruptionsAllowed: 0 } },
    ],
  },
  'rbac.authorization.k8s.io/v1 Role': { ready: [{}] },
  'storage.k8s.io/v1 VolumeAttachment': {
    ready: [{ status: { attached: true } }],
    blank: [{ status: { attached: false } }],
  },

  'apiextensions.crossplane.io/v1beta1 EnvironmentConfig': { ready: [{}] },
  'apiextensions.crossplane.io/v1 Composition': { ready: [{}] },
  'apiextensions.crossplane.io/v1 CompositeResourceDefinition': {
    ready: [only({ Established: 'True' }), only({ Established: 'True', Offered: 'True' }, { claimNames: {} })],
    not: [only({ Established: 'True' }, { claimNames: {} })],
    blank: [{}],
  },
  'apiextensions.crossplane.io/v1alpha1 ManagedResourceDefinition': {
    ready: [only({ Established: 'True' }, { state: 'Active' }), only({ Established: 'False' }, { state: 'Inactive' })],
    not: [only({ Established: 'False' }, { state: 'Active' })],
    blank: [{ spec: { state: 'Inactive' } }],
  },
  'ops.crossplane.io/v1alpha1 Operation': {
    ready: [only({ Succeeded: 'True' })],
    not: [only({ Succeeded: 'Unknown' })],
  },
  'pkg.crossplane.io/v1 Provider': {
    ready: [only({ Installed: 'True', Healthy: 'True' })],
    not: [only({ Installed: 'True', Healthy: 'False' }), only({ Installed: 'False', Healthy: 'True' })],
    blank: [{}],
  },
  'pkg.crossplane.io/v1 ProviderRevision': {
    ready: [
      only({ Healthy: 'True' }),
      only({ RevisionHealthy: 'True', RuntimeHealthy: 'True' }),
      only({ RevisionHealthy: 'True' }, { desiredState: 'Inactive' }),
    ],
    not: [only({ RevisionHealthy: 'True' }), only({ Healthy: 'True', RevisionHealthy: 'False' })],
  },
  'pkg.crossplane.io/v1 ConfigurationRevision': { ready: [only({ RevisionHealthy: 'True' })], blank: [{}] },
  'protection.crossplane.io/v1beta1 Usage': { ready: [only({ Ready: 'True' })], blank: [{}] },

  'gateway.networking.k8s.io/v1 GatewayClass': {
    ready: [gateway({ Accepted: 'True' })],
    not: [gateway({ Accepted: 'False' })],
    blank: [pending('Accepted')],
  },
  'gateway.networking.k8s.io/v1 Gateway': {
    ready: [gateway({ Accepted: 'True', Programmed: 'True' })],
    not: [
      gateway({ Accepted: 'True', Programmed: 'False' }),
      gateway({ Accepted: 'False', Programmed: 'True' }),
      gateway({ Accepted: 'True', Programmed: 'True' }, 1),
    ],
    blank: [pending('Accepted', 'Programmed')],
  },
  'gateway.networking.k8s.io/v1 HTTPRoute': {
    ready: [
      route([a, b], parent(b), parent({ ...a, kind: 'Gateway', namespace: 'team' })),
      route([a], parent(a), parent(b, { Accepted: 'False' }, 1)),
      route([a], parent(a, { Accepted: 'False' }, 1), parent(a)),
      route([{ ...a, sectionName: 'https' }], parent(a)),
    ],
    not: [
      route([a, b], parent(a)),
      route([a], parent({ ...a, namespace: 'other' })),
      route([{ ...a, sectionName: 'https' }], parent({ ...a, sectionName: 'http' })),
      route([a], parent(a, accepted, 1)),
      route([a], parent(a, { Accepted: 'False' })),
      route([a], parent(a, { Accepted: 'True', ResolvedRefs: 'False' })),
    ],
    blank: [{}, route([a])],
  },
  'gateway.networking.k8s.io/v1 BackendTLSPolicy': {
    ready: [{ status: { ancestors: [parent(a)] } }],
    not: [{ status: { ancestors: [parent(a), parent(b, { Accepted: 'False' })] } }],
    blank: [{ status: { ancestors: [] } }],
  },
  'gateway.networking.k8s.io/v1beta1 ReferenceGrant': { ready: [{}] },
}
