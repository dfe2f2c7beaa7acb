// Objects of built-in kinds. e2e/api-server holds every verdict here to a real API server.

const labels = { app: 'web' }
const container = {
  name: 'web',
  image: 'nginx',
  imagePullPolicy: 'Always',
  args: ['--port', '80'],
  ports: [{ name: 'http', containerPort: 80, protocol: 'TCP' }],
  env: [
    { name: 'MODE', value: 'fast' },
    { name: 'TOKEN', valueFrom: { secretKeyRef: { name: 'token', key: 'value' } } },
    { name: 'ZONE', valueFrom: { configMapKeyRef: { name: 'zones', key: 'first' } } },
  ],
  resources: { requests: { cpu: 0.5, memory: '64Mi' } },
  volumeMounts: [{ name: 'cache', mountPath: '/cache', readOnly: true }],
  readinessProbe: { httpGet: { port: 'http', httpHeaders: [{ name: 'X-Probe', value: '1' }] } },
}
const pod = (more = {}) => ({
  containers: [container],
  volumes: [{ name: 'cache', emptyDir: {} }],
  nodeSelector: { disk: 'ssd' },
  serviceAccountName: 'web',
  tolerations: [{ key: 'spot', operator: 'Exists', effect: 'NoSchedule' }],
  ...more,
})
const template = (more = {}) => ({ metadata: { labels, annotations: { 'example.org/note': 'x' } }, spec: pod(more) })
const controller = { selector: { matchLabels: labels }, template: template() }
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } }
const job = { backoffLimit: 2, template: template({ restartPolicy: 'Never' }) }
const rules = [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }]
const RBAC = 'rbac.authorization.k8s.io'
const binding = {
  roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'view' },
  subjects: [{ kind: 'ServiceAccount', name: 'web', namespace: 'default' }],
}
const backend = { service: { name: 'web', port: { number: 80 } } }

function object(apiVersion, kind, fields = {}) {
  return { apiVersion, kind, metadata: { name: 'web', labels }, ...fields }
}

export const VALID = {
  ConfigMap: object('v1', 'ConfigMap', { data: { 'a.b': 'c' }, binaryData: { bin: 'AAE=' }, immutable: false }),
  Secret: object('v1', 'Secret', { type: 'Opaque', data: { a: 'YQ==' }, stringData: { b: 'c' } }),
  Namespace: object('v1', 'Namespace'),
  ServiceAccount: object('v1', 'ServiceAccount', { imagePullSecrets: [{ name: 'pull' }] }),
  Service: object('v1', 'Service', {
    spec: { type: 'ClusterIP', selector: labels, ports: [{ name: 'http', port: 80, targetPort: 'http' }] },
  }),
  Pod: object('v1', 'Pod', { spec: pod() }),
  PersistentVolumeClaim: object('v1', 'PersistentVolumeClaim', { spec: claim }),
  ResourceQuota: object('v1', 'ResourceQuota', { spec: { hard: { pods: 10, 'requests.cpu': '2' } } }),
  Deployment: object('apps/v1', 'Deployment', {
    spec: { ...controller, replicas: 2, strategy: { rollingUpdate: { maxSurge: '25%', maxUnavailable: 0 } } },
  }),
  DaemonSet: object('apps/v1', 'DaemonSet', { spec: controller }),
  StatefulSet: object('apps/v1', 'StatefulSet', {
    spec: { ...controller, serviceName: 'web', volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }] },
  }),
  Job: object('batch/v1', 'Job', { spec: job }),
  CronJob: object('batch/v1', 'CronJob', { spec: { schedule: '0 * * * *', jobTemplate: { spec: job } } }),
  HorizontalPodAutoscaler: object('autoscaling/v2', 'HorizontalPodAutoscaler', {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 3 },
  }),
  PodDisruptionBudget: object('policy/v1', 'PodDisruptionBudget', {
    spec: { minAvailable: 1, selector: { matchLabels: labels } },
  }),
  Ingress: object('networking.k8s.io/v1', 'Ingress', {
    spec: { rules: [{ host: 'example.org', http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }] },
  }),
  NetworkPolicy: object('networking.k8s.io/v1', 'NetworkPolicy', {
    spec: { podSelector: {}, policyTypes: ['Ingress'], ingress: [{ ports: [{ port: 80 }] }] },
  }),
  Role: object(`${RBAC}/v1`, 'Role', { rules }),
  ClusterRole: object(`${RBAC}/v1`, 'ClusterRole', { rules }),
  RoleBinding: object(`${RBAC}/v1`, 'RoleBinding', binding),
  ClusterRoleBinding: object(`${RBAC}/v1`, 'ClusterRoleBinding', binding),
  StorageClass: object('storage.k8s.io/v1', 'StorageClass', {
    provisioner: 'example.org/disk',
    reclaimPolicy: 'Retain',
  }),
  PriorityClass: object('scheduling.k8s.io/v1', 'PriorityClass', { value: 10 }),
  Lease: object('coordination.k8s.io/v1', 'Lease', { spec: { renewTime: '2024-01-01T00:00:00.000000Z' } }),
}

/** A copy with a value at a path, or with nothing there. */
export function edited(original, path, value) {
  const copy = JSON.parse(JSON.stringify(original))
  const parent = path.slice(0, -1).reduce((at, step) => at[step], copy)
  if (value !== undefined) parent[path.at(-1)] = value
  else if (Array.isArray(parent)) parent.splice(path.at(-1), 1)
  else delete parent[path.at(-1)]
  return copy
}

const CONTAINER = 'spec/template/spec/containers/0'
const secret = (type, stringData) => ({ ...VALID.Secret, type, stringData })
const change = (kind, path, value) => edited(VALID[kind], path.split('/'), value)

/** Each object, with a part of what is said of it, or `undefined` if it is valid. */
export const CASES = [
  [change('Deployment', `${CONTAINER}/env/1`, { name: 'MODE' }), 'env[1] must differ from the items before it in name'],
  [change('Deployment', `${CONTAINER}/ports/1`, { containerPort: 80 }), 'in containerPort or protocol'],
  [change('Deployment', `${CONTAINER}/ports/1`, { containerPort: 80, protocol: 'UDP' }), undefined],
  [change('Deployment', `${CONTAINER}/volumeMounts/1`, { name: 'cache', mountPath: '/cache' }), 'in mountPath'],
  [change('Service', 'spec/ports/1', { name: 'other', port: 80 }), 'in port or protocol'],
  [change('ConfigMap', 'data', { port: 4711 }), 'data.port must be a string, not a number'],
  [change('ConfigMap', 'data', { 'a b': '' }), 'has a key that must be'],
  [change('ConfigMap', 'data', { '..a': '' }), 'not start with ".."'],
  [change('ConfigMap', 'data', { '.a': '', empty: null }), undefined],
  [change('ConfigMap', 'data', { bin: '' }), 'binaryData.bin must not be in data too'],
  [change('ConfigMap', 'data', { big: 'x'.repeat(2 ** 20) }), 'at most 1 MiB'],
  [change('ConfigMap', 'data', { big: 'x'.repeat(2 ** 20 - 2) }), undefined],
  [change('ConfigMap', 'spec', { a: 1 }), 'spec is not a known field'],
  [change('ConfigMap', 'metadata/labels', { owner: 'some one@example.org' }), 'metadata.labels.owner must be'],
  [change('ConfigMap', 'metadata/labels', { a: 'x'.repeat(64) }), 'up to 63'],
  [change('ConfigMap', 'metadata/labels', { a: '', 'example.org/B_c': 'x'.repeat(63), c: null }), undefined],
  [change('ConfigMap', 'metadata/labels', { a: true }), 'must be a string, not a boolean'],
  [change('ConfigMap', 'metadata/labels', { 'Example.org/a': '' }), 'has a key'],
  [change('ConfigMap', 'metadata/labels', { 'a/b/c': '' }), 'has a key'],
  [change('ConfigMap', 'metadata/labels', { '/a': '' }), 'has a key'],
  [change('ConfigMap', 'metadata/annotations', { 'Example.org/a': 'any text!' }), undefined],
  [change('ConfigMap', 'metadata/annotations', { 'a b': '' }), 'has a key'],
  [change('ConfigMap', 'metadata/annotations', { a: 'é'.repeat(2 ** 17) }), 'at most 256 KiB'],
  [change('ConfigMap', 'metadata/finalizers', ['a b']), 'metadata.finalizers[0] must be'],
  [change('ConfigMap', 'metadata/label', { a: 'b' }), 'Did you mean labels?'],
  [change('ConfigMap', 'metadata/creationTimestamp', null), undefined],
  [change('ConfigMap', 'metadata/generateName', 'Web-'), 'metadata.generateName must be'],
  [change('Secret', 'data', { password: 'not base64!' }), 'data.password must be base64'],
  [change('Secret', 'data', { a: 'YQ' }), 'must be base64'],
  [change('Secret', 'data', { a: 'YW\nJj\n', b: '' }), undefined],
  [change('Secret', 'stringData', { 'a/b': '' }), 'has a key'],
  [secret('kubernetes.io/tls', { 'tls.crt': '' }), 'is required in a Secret of the type kubernetes.io/tls'],
  [secret('kubernetes.io/tls', { 'tls.crt': '', 'tls.key': '' }), undefined],
  [secret('kubernetes.io/dockerconfigjson', { '.dockerconfigjson': '{' }), 'must hold a JSON object'],
  [secret('kubernetes.io/dockerconfigjson', { '.dockerconfigjson': '{}' }), undefined],
  [secret('kubernetes.io/basic-auth', {}), 'data.username or data.password is required'],
  [secret('kubernetes.io/basic-auth', { password: '' }), undefined],
  [secret('kubernetes.io/ssh-auth', { 'ssh-privatekey': '' }), 'is required'],
  [secret('kubernetes.io/service-account-token', {}), 'is required'],
  [change('Deployment', 'spec/replica', 2), 'spec.replica is not a known field. Did you mean replicas?'],
  [change('Deployment', 'spec/replicas', '2'), 'must be a whole number, not a string'],
  [change('Deployment', 'spec/replicas', -1), 'must be at least 0'],
  [change('Deployment', 'spec/replicas', 2 ** 31), 'must fit in 32 bits'],
  [change('Deployment', 'spec/selector', undefined), 'spec.selector is required'],
  [change('Deployment', 'spec/template/metadata/labels', { app: 'other' }), 'must be as the selector has it'],
  [change('Deployment', 'spec/template/spec/restartPolicy', 'Never'), 'must be Always'],
  [change('Deployment', `${CONTAINER}/image`, undefined), 'image is required'],
  [change('Deployment', `${CONTAINER}/name`, 'Web'), 'name must be up to 63 lower-case'],
  [change('Deployment', `${CONTAINER}/imagePullPolicy`, 'always'), 'Did you mean Always?'],
  [change('Deployment', `${CONTAINER}/imagePullPolicy`, ''), undefined],
  [change('Deployment', `${CONTAINER}/env/0/value`, 8080), 'must be a string'],
  [change('Deployment', `${CONTAINER}/resources/requests/memory`, '1GB'), 'must be a quantity'],
  [change('Deployment', `${CONTAINER}/resources/requests/memory`, '1e3'), undefined],
  [change('Deployment', `${CONTAINER}/ports/0/containerPort`, 70000), 'must be from 1 to 65535'],
  [change('Deployment', `${CONTAINER}/ports/0/name`, 'a-rather-long-port'), 'up to 15'],
  [change('Deployment', `${CONTAINER}/readinessProbe/httpGet/httpHeaders/0/value`, undefined), undefined],
  [change('Deployment', 'spec/template/spec/containers/1', container), 'must differ'],
  [change('Job', 'spec/template/spec/restartPolicy', undefined), 'must be Never or OnFailure'],
  [change('Service', 'spec/ports', []), 'spec.ports is required'],
  [change('Service', 'spec', { clusterIP: 'None' }), undefined],
  [change('Service', 'spec', { type: 'ExternalName', externalName: 'example.org' }), undefined],
  [change('Service', 'spec/ports/1', { port: 81 }), 'is required with several ports'],
  [change('Service', 'spec/ports/0/targetPort', '8080'), 'with a letter'],
  [change('Deployment', 'spec/template/spec/volumes', []), 'must name a volume'],
  [change('StatefulSet', `${CONTAINER}/volumeMounts/0/name`, 'data'), undefined],
  [change('PersistentVolumeClaim', 'spec/resources', {}), 'storage is required'],
  [change('Ingress', 'spec/rules/0/http/paths/0/path', 'api'), 'must start with "/"'],
  [change('Role', 'rules/0/apiGroups', undefined), 'apiGroups is required'],
  [change('ClusterRole', 'rules', [{ nonResourceURLs: ['/healthz'], verbs: ['get'] }]), undefined],
  [change('RoleBinding', 'subjects/0/kind', 'serviceaccount'), 'must be one of'],
  [change('RoleBinding', 'roleRef/apiGroup', undefined), undefined],
  [change('StatefulSet', 'spec/serviceName', undefined), undefined],
]
