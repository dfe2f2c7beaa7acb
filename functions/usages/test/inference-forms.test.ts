import { expect, test } from 'vitest'
import { created, object, run } from './support.ts'

/** `type` is as in `ec2.aws/VPC`. A provider reports what it was given, too. */
function managed(type, name, forProvider = {}, atProvider = {}) {
  const [group, kind] = type.split('/')
  const apiVersion = `${group}.upbound.io/v1beta1`
  return object(kind, name, { apiVersion, spec: { forProvider }, atProvider: { ...forProvider, ...atProvider } })
}
const core = (kind) => ({ apiVersion: 'v1', kind, metadata: { name: 'x', namespace: 'a' } })
const wrapped = (name, manifest) =>
  object('Object', name, { apiVersion: 'kubernetes.crossplane.io/v1alpha2', spec: { forProvider: { manifest } } })
const release = (forProvider) =>
  object('Release', 'by', {
    apiVersion: 'helm.crossplane.io/v1beta1',
    spec: { forProvider: { namespace: 'a', ...forProvider } },
  })
const route = (spec) => wrapped('by', { ...core('HTTPRoute'), apiVersion: 'gateway.networking.k8s.io/v1', spec })
const holding = (text) => managed('iam.aws/Policy', 'by', { policy: text })

const AWS = 'eu-west-1:123456789012'
const FUNCTION = `arn:aws:lambda:${AWS}:function:f`
const SUBNET = '/subscriptions/0/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/v/subnets/s'
const ROBOT = 'app@acme.iam.gserviceaccount.com'
const withArn = (type, arn) => managed(type, 'of', {}, { arn })
const fn = withArn('lambda.aws/Function', FUNCTION)
const bucket = withArn('s3.aws/Bucket', 'arn:aws:s3:::logs')
const rds = managed('rds.aws/Cluster', 'prod', {}, { id: 'prod' })
const group = (name, region) => managed('rds.aws/SubnetGroup', name, { region }, { id: 'shop', name: 'shop' })

/** What becomes of the pair: it gets a Usage, a warning, or neither. */
const CASES = [
  ['a field called arn', managed('cloudwatchevents.aws/Target', 'by', { arn: FUNCTION }), fn, 'used'],
  [
    'but not what was only given that',
    holding(FUNCTION),
    managed('cloudwatchevents.aws/Target', 'of', { arn: FUNCTION }),
    'nothing',
  ],
  ['a prefix in a bucket', holding('{"Resource":"arn:aws:s3:::logs/AWSLogs/*"}'), bucket, 'used'],
  ['but not a longer name', holding('"arn:aws:s3:::logs-2/*"'), bucket, 'nothing'],
  ['an S3 URI', holding('s3://logs/job.py'), bucket, 'used'],
  ['a version', holding(`${FUNCTION}:live`), fn, 'used'],
  [
    'an ARN in another',
    holding(`arn:aws:apigateway:eu-west-1:lambda:path/functions/${FUNCTION}/invocations`),
    fn,
    'used',
  ],
  [
    'what may be a longer path',
    holding(`arn:aws:ssm:${AWS}:parameter/app/db`),
    withArn('ssm.aws/Parameter', `arn:aws:ssm:${AWS}:parameter/app`),
    'warned',
  ],
  [
    'an id in a list',
    holding('subnet-0123456789abcdef1,subnet-0123456789abcdef0'),
    managed('ec2.aws/Subnet', 'of', {}, { id: 'subnet-0123456789abcdef0' }),
    'used',
  ],
  [
    'an Azure id in another case',
    holding(SUBNET.toLowerCase()),
    managed('network.azure/Subnet', 'of', {}, { id: SUBNET }),
    'used',
  ],
  [
    'a GCP path behind a host',
    holding('pubsub.googleapis.com/projects/p/topics/t'),
    managed('pubsub.gcp/Topic', 'of', {}, { id: 'projects/p/topics/t' }),
    'used',
  ],
  [
    'a project',
    managed('storage.gcp/Bucket', 'by', { project: 'p' }),
    managed('cloudplatform.gcp/Project', 'of', {}, { id: 'projects/p' }),
    'used',
  ],
  [
    'a member',
    holding(`serviceAccount:${ROBOT}`),
    managed('cloudplatform.gcp/ServiceAccount', 'of', {}, { email: ROBOT }),
    'used',
  ],
  [
    "a person's address",
    managed('budgets.aws/Budget', 'by', { subscriber: 'ops@example.com' }),
    managed('organizations.aws/Account', 'of', { email: 'ops@example.com' }),
    'nothing',
  ],
  ["another service's cluster", managed('ecs.aws/Service', 'by', { cluster: 'prod' }), rds, 'warned'],
  ['also by reference', managed('eks.aws/Addon', 'by', { clusterNameRef: { name: 'prod' } }), rds, 'warned'],
  ["a cluster's own name", managed('kafka.aws/Cluster', 'by', { clusterName: 'prod' }), rds, 'nothing'],
  [
    'a name in its region',
    managed('rds.aws/Instance', 'by', { region: 'a', dbSubnetGroupName: 'shop' }),
    group('shop', 'a'),
    'used',
  ],
  [
    'a name in another',
    managed('rds.aws/Instance', 'by', { region: 'b', dbSubnetGroupName: 'shop' }),
    group('shop', 'a'),
    'warned',
  ],
  ["a route's backend", route({ rules: [{ backendRefs: [{ name: 'x' }] }] }), wrapped('of', core('Service')), 'used'],
  ['but not its parent', route({ parentRefs: [{ name: 'x' }] }), wrapped('of', core('Service')), 'nothing'],
  [
    "a Release's set",
    release({ set: [{ name: 'auth.existingSecret', value: 'x' }] }),
    wrapped('of', core('Secret')),
    'used',
  ],
  ['its pull Secrets', release({ values: { imagePullSecrets: ['x'] } }), wrapped('of', core('Secret')), 'used'],
  [
    'its ServiceAccount',
    release({ values: { serviceAccount: { name: 'x' } } }),
    wrapped('of', core('ServiceAccount')),
    'used',
  ],
  [
    "another tool's chart values",
    { ...core('HelmRelease'), spec: { values: { secretName: 'x' } } },
    core('Secret'),
    'nothing',
  ],
]

test.each(CASES)('%s', async (_, by, of, outcome) => {
  const { keys, messages } = await run({ observed: { by, of } })
  expect([keys.map((key) => key.split('_')[0]), messages]).toEqual([
    outcome === 'used' ? ['by'] : [],
    outcome === 'warned' ? [expect.stringContaining('may mean of')] : [],
  ])
})

test("a cloud's secretKeyRef means its own secret before a Kubernetes one", async () => {
  const by = managed('cloudrun.gcp/Service', 'by', { env: [{ secretKeyRef: { name: 'x', key: '1', namespace: 'a' } }] })
  const { usages } = await run({
    observed: { by, own: managed('secretmanager.gcp/Secret', 'x'), other: core('Secret') },
  })
  expect(Object.values(usages).map(({ spec }) => spec.of.apiVersion)).toEqual(['secretmanager.gcp.upbound.io/v1beta1'])
})

test('a Usage stays while a selector in a list is resolved again, and goes with the selector', async () => {
  const arn = `arn:aws:sqs:${AWS}:jobs`
  const written = { queueArnSelector: { matchControllerRef: true } }
  const withQueue = (...queue) => ({
    by: managed('s3.aws/BucketNotification', 'by', { queue }),
    of: withArn('sqs.aws/Queue', arn),
  })
  const { usages, keys } = await run({
    observed: withQueue({ ...written, queueArn: arn, queueArnRef: { name: 'of' } }),
  })
  expect(keys).toEqual(['by_Queue_of'])
  expect((await run({ observed: { ...withQueue(written), ...created(usages) } })).usages).toEqual(usages)
  expect((await run({ observed: { ...withQueue(), ...created(usages) } })).keys).toEqual([])
})
