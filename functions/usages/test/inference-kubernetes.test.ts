import { expect, test } from 'vitest'
import { object, run, XR } from './support.ts'

const KUBERNETES = 'kubernetes.m.crossplane.io/v1alpha1'
const HELM = 'helm.m.crossplane.io/v1beta1'
const metadata = { namespace: 'a' }
const to = (name) => ({ providerConfigRef: { kind: 'ClusterProviderConfig', name } })

const plain = (kind, name, rest = {}) => object(kind, name, { apiVersion: 'v1', metadata, ...rest })
const manifest = (kind, name, namespace = 'apps', rest = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name, namespace },
  ...rest,
})
const wrapping = (name, manifest, spec = {}) =>
  object('Object', name, { apiVersion: KUBERNETES, metadata, spec: { forProvider: { manifest }, ...spec } })
const release = (forProvider, spec = {}) =>
  object('Release', 'r', { apiVersion: HELM, metadata, spec: { forProvider, ...spec } })
const config = (name, source) =>
  object('ClusterProviderConfig', name, { apiVersion: KUBERNETES, spec: { credentials: { source } } })
const running = (spec) => ({ apiVersion: 'apps/v1', spec: { template: { spec } } })
const READS_SECRET = running({ containers: [{ envFrom: [{ secretRef: { name: 'x' } }] }] })
const reader = (namespace, spec) => wrapping('o', manifest('Deployment', 'd', namespace, READS_SECRET), spec)
const source = wrapping('source', manifest('Service', 'web'))
const referring = (reference) => wrapping('o', manifest('ConfigMap', 'c'), { references: [reference] })

async function pairs(observed) {
  const { usages, messages } = await run({ xr: XR.namespaced, observed })
  const keyOf = ({ kind, resourceRef }) =>
    Object.keys(observed).find((key) => observed[key].kind === kind && observed[key].metadata.name === resourceRef.name)
  return [
    ...Object.values(usages)
      .map(({ spec }) => `${keyOf(spec.by)} > ${keyOf(spec.of)}`)
      .sort(),
    ...messages,
  ]
}

const POD_FIELDS = [
  ['ServiceAccount', { serviceAccountName: 'x' }],
  ['PersistentVolumeClaim', { volumes: [{ name: 'v', persistentVolumeClaim: { claimName: 'x' } }] }],
  ['ConfigMap', { volumes: [{ name: 'v', configMap: { name: 'x' } }] }],
  ['Secret', { volumes: [{ name: 'v', secret: { secretName: 'x' } }] }],
  ['Secret', { volumes: [{ name: 'v', projected: { sources: [{ secret: { name: 'x' } }] } }] }],
  ['Secret', { volumes: [{ name: 'v', csi: { nodePublishSecretRef: { name: 'x' } } }] }],
  ['Secret', { imagePullSecrets: [{ name: 'x' }] }],
  [
    'ConfigMap',
    { initContainers: [{ env: [{ name: 'E', valueFrom: { configMapKeyRef: { name: 'x', key: 'k' } } }] }] },
  ],
]
const KINDS = ['ServiceAccount', 'PersistentVolumeClaim', 'ConfigMap', 'Secret']

test.each(POD_FIELDS)('a pod template uses the %s in %j', async (kind, spec) => {
  const composed = Object.fromEntries(KINDS.map((kind) => [kind, plain(kind, 'x')]))
  const cloud = object('ServiceAccount', 'c', { spec: { forProvider: {} }, atProvider: { id: 'x' } })
  expect(await pairs({ ...composed, cloud, app: plain('Deployment', 'd', running(spec)) })).toEqual([`app > ${kind}`])

  const wrapped = Object.fromEntries(KINDS.map((kind) => [kind, wrapping(kind.toLowerCase(), manifest(kind, 'x'))]))
  const app = wrapping('o', manifest('Deployment', 'd', 'apps', running(spec)))
  expect(await pairs({ ...wrapped, cloud, app })).toEqual([`app > ${kind}`])
})

test.each([
  [
    'dependsOn, which is of an Object by default',
    { source, twin: plain('Secret', 'source'), user: referring({ dependsOn: { name: 'source', namespace: 'a' } }) },
    ['user > source'],
  ],
  [
    'patchesFrom any kind',
    {
      map: plain('ConfigMap', 'source'),
      source,
      user: referring({ patchesFrom: { apiVersion: 'v1', kind: 'ConfigMap', name: 'source', namespace: 'a' } }),
    },
    ['user > map'],
  ],
  [
    'dependsOn in another namespace',
    { source, user: referring({ dependsOn: { name: 'source', namespace: 'b' } }) },
    [],
  ],
  ["a manifest's name, in the Object's own namespace", { secret: plain('Secret', 'x'), app: reader('apps') }, []],
  ["the same, in the manifest's", { secret: plain('Secret', 'x'), app: reader('a') }, ['app > secret']],
  [
    'the same, in another cluster',
    { config: config('default', 'Secret'), secret: plain('Secret', 'x'), app: reader('a', to('default')) },
    ['app > config'],
  ],
  [
    'the same, through a config that is shown to be local',
    { config: config('own', 'InjectedIdentity'), secret: plain('Secret', 'x'), app: reader('a', to('own')) },
    ['app > config', 'app > secret'],
  ],
  [
    'the same, in a cluster that may be either',
    { secret: plain('Secret', 'x'), app: reader('a', to('some')) },
    [expect.stringContaining('secretRef.name may mean secret')],
  ],
  [
    'manifests in two clusters',
    {
      east: wrapping('east', manifest('Secret', 'x'), to('east')),
      west: wrapping('west', manifest('Secret', 'x'), to('west')),
      app: reader('apps', to('west')),
    },
    ['app > west'],
  ],
  [
    "a manifest that takes its Object's name",
    { x: wrapping('x', manifest('Secret', undefined)), app: reader('apps') },
    ['app > x'],
  ],
  [
    "a manifest's Namespace and definition",
    {
      namespace: wrapping('n', manifest('Namespace', 'apps', '')),
      crd: wrapping('crd', {
        ...manifest('CustomResourceDefinition', 'widgets.example.org', ''),
        apiVersion: 'apiextensions.k8s.io/v1',
        spec: { group: 'example.org', names: { kind: 'Widget' } },
      }),
      widget: wrapping('w', { ...manifest('Widget', 'w'), apiVersion: 'example.org/v1' }),
    },
    ['widget > crd', 'widget > namespace'],
  ],
  [
    "a binding's role and subjects",
    {
      account: plain('ServiceAccount', 'x'),
      role: plain('Role', 'x', { apiVersion: 'rbac.authorization.k8s.io/v1' }),
      iam: object('Role', 'y', { metadata }),
      binding: plain('RoleBinding', 'b', {
        roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'x' },
        subjects: [
          { kind: 'ServiceAccount', name: 'x', namespace: 'a' },
          { kind: 'Role', name: 'y' },
        ],
      }),
    },
    ['binding > account', 'binding > role'],
  ],
  [
    "an Ingress's backend",
    {
      web: plain('Service', 'web'),
      ingress: plain('Ingress', 'i', { spec: { defaultBackend: { service: { name: 'web' } } } }),
    },
    ['ingress > web'],
  ],
  [
    'the data of a ConfigMap',
    { secret: plain('Secret', 'x'), map: plain('ConfigMap', 'c', { data: { secretName: 'x' } }) },
    [],
  ],
  [
    "a Release's sources of values, which are in its own namespace",
    {
      map: plain('ConfigMap', 'x'),
      patch: plain('ConfigMap', 'p'),
      db: object('Instance', 'db', { metadata, spec: { writeConnectionSecretToRef: { name: 'db' } } }),
      wrapped: wrapping('w', manifest('Secret', 'x', 'a')),
      remote: wrapping('remote', manifest('ConfigMap', 'x'), to('east')),
      release: release(
        {
          namespace: 'apps',
          valuesFrom: [{ configMapKeyRef: { name: 'x' } }, { secretKeyRef: { name: 'x' } }],
          set: [{ name: 'password', valueFrom: { secretKeyRef: { name: 'db', key: 'password' } } }],
          patchesFrom: [{ configMapKeyRef: { name: 'p' } }],
        },
        to('east'),
      ),
    },
    ['release > db', 'release > map', 'release > patch', 'release > wrapped'],
  ],
  [
    "its chart's pull Secret",
    {
      pull: plain('Secret', 'x'),
      release: release({ chart: { name: 'x', pullSecretRef: { name: 'x' } } }, to('east')),
    },
    ['release > pull'],
  ],
  [
    "an Object's connection details, which are read where it writes",
    {
      own: plain('Secret', 'x'),
      there: wrapping('there', manifest('Secret', 'x', 'a'), to('east')),
      user: wrapping('o', manifest('ConfigMap', 'c'), {
        ...to('east'),
        connectionDetails: [{ apiVersion: 'v1', kind: 'Secret', name: 'x', namespace: 'a', fieldPath: 'data.k' }],
      }),
    },
    ['user > there'],
  ],
  [
    'names among its values, which are where the chart is installed',
    {
      own: plain('Secret', 'x'),
      there: wrapping('there', manifest('Secret', 'x'), to('east')),
      namespace: wrapping('n', manifest('Namespace', 'apps', ''), to('east')),
      release: release({ namespace: 'apps', values: { auth: { existingSecret: 'x' } } }, to('east')),
    },
    ['release > namespace', 'release > there', 'there > namespace'],
  ],
])('%s', async (_, observed, expected) => {
  expect(await pairs(observed)).toEqual(expected)
})

test('the reason has the paths into both manifests', async () => {
  const observed = { secret: wrapping('s', manifest('Secret', 'x')), app: reader('apps') }
  expect((await run({ xr: XR.namespaced, observed })).reasons).toEqual({
    app_Object_a_s:
      'Inferred from a Secret reference\n' +
      'spec.forProvider.manifest.spec.template.spec.containers[0].envFrom[0].secretRef.name = spec.forProvider.manifest.metadata.name',
  })
})
