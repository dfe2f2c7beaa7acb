import { describe, expect, test } from 'vitest'
import { created, edge, mapValues, object, run } from './support.ts'

/** `type` is as in `ec2.aws/VPC`. */
function managed(type, name, forProvider = {}, { externalName, labels, ...atProvider } = {}) {
  const [group, kind] = type.split('/')
  const annotations = externalName && { 'crossplane.io/external-name': externalName }
  const apiVersion = `${group}.upbound.io/v1beta1`
  return object(kind, name, { apiVersion, metadata: { labels, annotations }, spec: { forProvider }, atProvider })
}
const withoutStatus = ({ status, ...resource }) => resource

const VPC_ID = 'vpc-0a1b2c3d4e5f'
const ACCOUNT = '123456789012'
const vpc = managed('ec2.aws/VPC', 'app', {}, { id: VPC_ID, externalName: VPC_ID })
const role = managed(
  'iam.aws/Role',
  'app',
  {},
  { id: 'app', externalName: 'app', arn: `arn:aws:iam::${ACCOUNT}:role/app` },
)
const app = { name: 'app' }
const named = (type, forProvider = {}) =>
  managed(type, 'app', forProvider, { externalName: 'app', id: `/x/${type}/app` })
const inGroup = { resourceGroupName: 'app', resourceGroupNameRef: app }
const bucket = managed('s3.aws/Bucket', 'b', { bucket: 'logs' }, { id: 'logs', externalName: 'logs' })
const setting = (kind, forProvider) =>
  managed(`s3.aws/${kind}`, kind, forProvider, { id: 'logs', externalName: 'logs' })
const secret = object('Secret', 'token', { apiVersion: 'v1', metadata: { namespace: 'a' } })
const cloudSecret = managed(
  'secretmanager.gcp/Secret',
  'token',
  {},
  { id: 'projects/p/secrets/token', externalName: 'token' },
)

const CASES = [
  [
    "an unresolved reference goes by its field's name",
    { vpc, role, subnet: managed('ec2.aws/Subnet', 's', { vpcIdRef: app }) },
    ['subnet_VPC_app'],
  ],
  [
    'and not to a lone namesake of another kind',
    { role, subnet: managed('ec2.aws/Subnet', 's', { vpcIdRef: app }) },
    [],
  ],
  [
    'nor to one whose kind only ends alike',
    {
      group: named('network.azure/SecurityGroup', inGroup),
      net: managed('network.azure/VirtualNetwork', 'n', inGroup),
    },
    [],
  ],
  [
    "nor to another provider's kind of that name",
    { net: named('compute.gcp/Network'), server: managed('compute.openstack/Instance', 's', { networkRef: app }) },
    [],
  ],
  [
    'nor to a namesake that was given the same id',
    {
      group: managed('ec2.aws/SecurityGroup', 'app', { vpcId: VPC_ID }, { id: 'sg-1', vpcId: VPC_ID }),
      subnet: managed('ec2.aws/Subnet', 's', { vpcId: VPC_ID, vpcIdRef: app }),
    },
    [],
  ],
  [
    'the API group chooses between kinds of one name',
    {
      eks: named('eks.aws/Cluster'),
      rds: named('rds.aws/Cluster'),
      nodes: managed('eks.aws/NodeGroup', 'n', { clusterName: 'app', clusterNameRef: app }),
    },
    ['nodes_Cluster_app'],
    'eks',
  ],
  [
    'so does a group in the field',
    {
      kms: named('kms.aws/Key'),
      other: named('location.aws/Key'),
      volume: managed('ec2.aws/Volume', 'v', { kmsKeyIdRef: app }),
    },
    ['volume_Key_app'],
    'kms',
  ],
  [
    'the resolved value comes before the name of the field',
    { vpc, role, log: managed('ec2.aws/FlowLog', 'l', { vpcRef: app, vpc: role.status.atProvider.arn }) },
    ['log_Role_app'],
  ],
  [
    'a value with a prefix',
    {
      backend: managed('apigatewayv2.aws/Integration', 'app', {}, { id: 'a1b2c3' }),
      role,
      route: managed('apigatewayv2.aws/Route', 'r', { targetRef: app, target: 'integrations/a1b2c3' }),
    },
    ['route_Integration_app'],
  ],
  [
    "a selector's labels",
    {
      vpc: named('ec2.aws/VPC'),
      queue: { ...named('sqs.aws/Queue'), metadata: { ...named('sqs.aws/Queue').metadata, labels: { a: 'b' } } },
      rule: managed('events.aws/Rule', 'r', {
        target: 'app',
        targetRef: app,
        targetSelector: { matchLabels: { a: 'b' } },
      }),
    },
    ['rule_Queue_app'],
  ],
  [
    'a selector that stays in the XR, whatever its field is called',
    {
      vpc,
      acl: managed('ec2.aws/DefaultAcl', 'd', {
        aclId: 'acl-1',
        aclIdRef: app,
        aclIdSelector: { matchControllerRef: true },
      }),
    },
    ['acl_VPC_app'],
  ],
  [
    'everything has one name',
    {
      group: named('azure/ResourceGroup'),
      net: named('network.azure/VirtualNetwork', inGroup),
      subnet: named('network.azure/Subnet', { ...inGroup, virtualNetworkName: 'app', virtualNetworkNameRef: app }),
    },
    ['net_ResourceGroup_app', 'subnet_ResourceGroup_app', 'subnet_VirtualNetwork_app'],
  ],
  [
    'and one external name, which is another',
    mapValues(
      {
        group: ['azure/ResourceGroup', {}],
        net: ['network.azure/VirtualNetwork', { resourceGroupName: 'prod', resourceGroupNameRef: app }],
        subnet: ['network.azure/Subnet', { virtualNetworkName: 'prod', virtualNetworkNameRef: app }],
        peering: ['network.azure/Peering', { virtualNetworkName: 'prod' }],
      },
      ([type, forProvider]) => managed(type, 'app', forProvider, { externalName: 'prod' }),
    ),
    ['net_ResourceGroup_app', 'peering_VirtualNetwork_app', 'subnet_VirtualNetwork_app'],
  ],
  [
    'the id of an imported resource, in a field of any name',
    {
      gateway: managed('ec2.aws/InternetGateway', 'g', {}, { externalName: 'igw-0123456789abcdef0' }),
      route: managed('ec2.aws/Route', 'r', { nextHop: 'igw-0123456789abcdef0' }),
    },
    ['route_InternetGateway_g'],
  ],
  [
    "a nested XR's reference",
    {
      role,
      net: object('XNetwork', 'app', { apiVersion: 'net.example.org/v1', spec: {} }),
      db: object('XDatabase', 'd', { apiVersion: 'db.example.org/v1', spec: { networkRef: app } }),
    },
    ['db_XNetwork_app'],
  ],
  [
    'a managed kind that is called Secret',
    { secret, cloudSecret, version: managed('secretmanager.gcp/SecretVersion', 'v', { secretRef: { name: 'token' } }) },
    ['version_Secret_token'],
    'secretmanager',
  ],
  [
    'which a reference with a key never means',
    {
      secret,
      cloudSecret,
      user: managed('sql.gcp/User', 'u', { passwordSecretRef: { name: 'token', namespace: 'a', key: 'k' } }),
    },
    ['user_Secret_a_token'],
  ],
  [
    "a cloud's own secretKeyRef",
    {
      cloudSecret,
      run: managed('cloudrun.gcp/Service', 'r', {
        env: [{ secretKeyRef: { key: '1', name: 'token', nameRef: { name: 'token' } } }],
      }),
    },
    ['run_Secret_token'],
    'secretmanager',
  ],
  [
    'an id that a bucket shares with its settings',
    {
      bucket,
      policy: setting('BucketPolicy', { bucket: 'logs' }),
      versioning: setting('BucketVersioning', {}),
      trail: managed('cloudtrail.aws/Trail', 't', { s3BucketName: 'logs' }),
    },
    ['policy_Bucket_b', 'trail_Bucket_b'],
  ],
  [
    'the settings of a bucket that is elsewhere',
    {
      policy: setting('BucketPolicy', { bucket: 'logs' }),
      cors: setting('BucketCors', { bucket: 'logs' }),
      trail: managed('cloudtrail.aws/Trail', 't', { bucketId: 'logs' }),
    },
    [],
  ],
  [
    'an account number',
    {
      block: managed('s3control.aws/AccountPublicAccessBlock', 'p', {}, { id: ACCOUNT }),
      hub: managed('securityhub.aws/Account', 'h', {}, { id: ACCOUNT }),
      peering: managed('ec2.aws/Peering', 'c', { peerOwnerId: ACCOUNT, accountId: ACCOUNT, principal: ACCOUNT }),
    },
    [],
  ],
  [
    'unless the XR made that account',
    {
      account: managed(
        'organizations.aws/Account',
        'a',
        {},
        { id: ACCOUNT, arn: `arn:aws:organizations::1:account/o/${ACCOUNT}` },
      ),
      member: managed('guardduty.aws/Member', 'm', { accountId: ACCOUNT }),
    },
    ['member_Account_a'],
  ],
  [
    'a name that the composition gave to both',
    {
      db: managed('postgresql.sql/Database', 'd', {}, { id: 'db-01', externalName: 'db-01' }),
      server: managed('rds.aws/Instance', 's', { dbName: 'db-01', databaseName: 'db-01', clusterId: 'db-01' }),
    },
    [],
  ],
  [
    "the XR's uid as a name",
    {
      bucket: managed('s3.aws/Bucket', 'b', {}, { externalName: '0a1b2c3d-0000-4000-8000-0123456789ab' }),
      group: managed('ec2.aws/SecurityGroup', 'g', { name: '0a1b2c3d-0000-4000-8000-0123456789ab' }),
    },
    [],
  ],
  [
    'a name that would only close a cycle',
    {
      cert: managed('acm.aws/Certificate', 'c', { domainName: 'a.org' }, { arn: 'arn:aws:acm:::c' }),
      domain: managed(
        'apigateway.aws/DomainName',
        'd',
        { certificateArn: 'arn:aws:acm:::c' },
        { externalName: 'a.org' },
      ),
    },
    ['domain_Certificate_c'],
  ],
  [
    'a kind that goes on where the field ends, when nothing else has its name',
    {
      web: named('datafactory.azure/LinkedServiceWeb'),
      data: managed('datafactory.azure/DataSet', 'd', { linkedServiceName: 'app', linkedServiceNameRef: app }),
    },
    ['data_LinkedServiceWeb_app'],
  ],
  [
    'a field that is called a reference',
    {
      note: named('containeranalysis.gcp/Note'),
      attestor: managed('binaryauthorization.gcp/Attestor', 'a', { noteReferenceRef: app }),
    },
    ['attestor_Note_app'],
  ],
  [
    'several fields, of which only some need a status',
    {
      role,
      task: managed('ecs.aws/Task', 't', { role: 'app', roleArn: role.status.atProvider.arn }),
    },
    ['task_Role_app'],
  ],
]

describe.each(CASES)('%s', (_, observed, expected, service) => {
  test('gives the right Usages and no warning', async () => {
    const { keys, usages, messages } = await run({ observed })
    expect([keys, messages]).toEqual([expected, []])
    if (service) expect(usages[keys[0]].spec.of.apiVersion.split('.')[0]).toBe(service)
  })

  test('which stay as they are when any status is lost, or all are', async () => {
    const { usages } = await run({ observed })
    for (const lost of [...Object.keys(observed), 'all']) {
      const left = mapValues(observed, (resource, key) =>
        [key, 'all'].includes(lost) ? withoutStatus(resource) : resource,
      )
      expect((await run({ observed: { ...left, ...created(usages) } })).usages, lost).toEqual(usages)
    }
  })
})

test('the Usage of a required resource outlasts its status', async () => {
  const observed = { subnet: managed('ec2.aws/Subnet', 's', { vpcId: VPC_ID }) }
  const shared = managed('ec2.aws/VPC', 'shared', {}, { id: VPC_ID })
  const requiring = (resource) => ({ requiredResources: { net: { items: [{ resource }] } } })
  const { usages, keys } = await run({ observed, ...requiring(shared) })
  expect(keys).toEqual(['subnet_VPC_shared'])
  const after = await run({ observed: { ...observed, ...created(usages) }, ...requiring(withoutStatus(shared)) })
  expect(after.usages).toEqual(usages)
})

test('a lost status does not settle which of two twins is meant', async () => {
  const key = (name) => managed('kms.aws/Key', name, {}, { externalName: 'k', arn: 'arn:aws:kms:::k' })
  const observed = {
    a: key('a'),
    b: withoutStatus(key('b')),
    db: managed('rds.aws/Instance', 'd', { key: 'arn:aws:kms:::k' }),
  }
  expect((await run({ observed })).keys).toEqual([])
})

describe('a field that fits several resources', () => {
  const namesakes = { queue: named('sqs.aws/Queue'), topic: named('sns.aws/Topic') }
  const target = { target: 'app', targetRef: app }
  const observed = { ...namesakes, rule: managed('events.aws/Rule', 'r', target) }
  const WARNING = expect.stringContaining('rule spec.forProvider.targetRef.name may mean queue or topic')

  test('gets a warning and no Usage', async () => {
    const { keys, response } = await run({ observed })
    expect(keys).toEqual([])
    expect(response.results).toMatchObject([
      { severity: 'SEVERITY_WARNING', reason: 'AmbiguousDependency', message: WARNING },
    ])
  })

  test('also if one is not created yet', async () => {
    const desired = { ...observed, rule: managed('events.aws/Rule', 'r', { targetRef: app }) }
    const { keys, messages } = await run({ observed: { queue: desired.queue, rule: desired.rule }, desired })
    expect([keys, messages]).toEqual([[], [WARNING]])
  })

  test("also if a script's read into another field protects one of them", async () => {
    const { keys, messages } = await run({ observed, graph: { edges: [edge('rule', 'queue')] } })
    expect([keys, messages]).toEqual([['rule_Queue_app'], [WARNING]])
  })

  test('also if an id in another field does', async () => {
    const queue = managed('sqs.aws/Queue', 'app', {}, { externalName: 'app', arn: 'arn:aws:sqs:::app' })
    const rule = managed('events.aws/Rule', 'r', { ...target, deadLetters: 'arn:aws:sqs:::app' })
    const { keys, messages } = await run({ observed: { ...observed, queue, rule } })
    expect([keys, messages]).toEqual([['rule_Queue_app'], [WARNING]])
  })

  test('keeps the Usage that it had before the namesake came', async () => {
    const { usages, keys } = await run({ observed: { queue: observed.queue, rule: observed.rule } })
    expect(keys).toEqual(['rule_Queue_app'])
    const after = await run({ observed: { ...observed, ...created(usages) } })
    expect([after.usages, after.messages]).toEqual([usages, [WARNING]])
  })

  test('is named with all its candidates, however many fields there are', async () => {
    const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, i) => make(i)))
    const kinds = many(6, (i) => [`kind${i}`, named(`x.aws/Kind${i}`)])
    const rules = many(40, (i) => [`rule${i}`, managed('events.aws/Rule', `r${i}`, { [`at${i % 8}`]: target })])
    const { messages } = await run({ observed: { ...kinds, ...rules } })
    expect(messages[0].split(/[ ,;.]+/)).toEqual(expect.arrayContaining(Object.keys({ ...kinds, ...rules })))
  })

  test.each([
    [{ rules: [{ sequence: ['queue', 'rule'] }] }, ['rule_Queue_app']],
    [{ exclude: [{ by: 'rule' }] }, []],
  ])('is settled by %j', async (input, expected) => {
    const { keys, messages } = await run({ observed, input })
    expect([keys, messages]).toEqual([expected, []])
  })
})

test('a lone namesake that a field neither fits nor rules out is reported', async () => {
  const { keys, messages } = await run({
    observed: { queue: named('sqs.aws/Queue'), sub: managed('sns.aws/Subscription', 's', { endpointRef: app }) },
  })
  expect([keys, messages]).toEqual([[], [expect.stringContaining('may mean queue or something else of that name')]])
})

const TOPIC = 'arn:aws:sns:::app'
const WORKSPACE = '/x/operationalinsights.azure/Workspace/app'

test.each([
  [
    'a part of what it names',
    { policy: managed('sns.aws/TopicPolicy', 'app', { arn: TOPIC, arnRef: app }, { arn: TOPIC }) },
    managed('s3.aws/BucketNotification', 'n', { topicArn: TOPIC, topicArnRef: app, topicArnSelector: {} }),
    'policy or something else',
  ],
  [
    'what that is a part of',
    { net: named('compute.gcp/Network') },
    named('compute.gcp/Endpoint', { networkEndpointGroup: 'app', networkEndpointGroupRef: app }),
    'net or something else',
  ],
  [
    'a stranger that was given the same value',
    { cert: managed('acm.aws/Certificate', 'app', { domainName: 'a.org' }, { id: 'c1' }) },
    managed('apigatewayv2.aws/APIMapping', 'm', { domainName: 'a.org', domainNameRef: app, domainNameSelector: {} }),
    'cert or something else',
  ],
  [
    'either of two kinds that end alike, while it is unresolved',
    { policy: named('dataprotection.azure/BackupPolicyDisk'), disk: named('compute.azure/ManagedDisk') },
    managed('dataprotection.azure/BackupInstance', 'b', { diskIdRef: app }),
    'disk or policy',
  ],
  [
    'the owner of the id, or the kind that stands for it in its own group',
    {
      workspace: named('operationalinsights.azure/Workspace'),
      onboarding: named('securityinsights.azure/LogAnalyticsWorkspaceOnboarding', { workspaceId: WORKSPACE }),
    },
    managed('securityinsights.azure/Rule', 'r', {
      logAnalyticsWorkspaceId: WORKSPACE,
      logAnalyticsWorkspaceIdRef: app,
    }),
    'onboarding or workspace',
  ],
])('a reference is only reported if it may mean %s', async (_, others, user, candidates) => {
  // The provider wrote the values, so they are no identifiers of the composition's.
  const { keys, messages } = await run({ observed: { ...others, user }, input: { infer: { identifiers: false } } })
  expect(keys.filter((key) => key.startsWith('user_'))).toEqual([])
  expect(messages).toEqual([expect.stringContaining(`Ref.name may mean ${candidates}`)])
})

describe('a Usage that an earlier version inferred', () => {
  const end = ({ apiVersion, kind, metadata }) => ({ apiVersion, kind, resourceRef: { name: metadata.name } })
  const byId = (field) => `an identifier\nspec.forProvider.${field} = status.atProvider.id`
  const user = managed('cognitoidp.aws/User', 'u', {}, { id: 'jo' })
  const member = (forProvider) => managed('cognitoidp.aws/UserInGroup', 'm', forProvider)

  async function upgrade(observed, evidence, input = undefined) {
    const key = `by_${observed.of.kind}_${observed.of.metadata.name}`
    const spec = {
      by: end(observed.by),
      of: end(observed.of),
      reason: `Inferred from ${evidence}`,
      replayDeletion: true,
    }
    const usage = { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'ClusterUsage', spec }
    const { usages } = await run({ observed: { ...observed, ...created({ [key]: usage }) }, input })
    return { before: usage, after: usages[key] }
  }

  test.each([
    [
      'its field is now ambiguous',
      {
        of: named('compute.gcp/Network'),
        by: named('compute.gcp/Endpoint', { networkEndpointGroup: 'app', networkEndpointGroupRef: app }),
      },
      'a reference\nspec.forProvider.networkEndpointGroupRef.name = metadata.name',
    ],
    ['a name is no longer enough in its field', { of: user, by: member({ username: 'jo' }) }, byId('username')],
  ])('stays as it is where %s', async (_, observed, evidence) => {
    expect((await run({ observed })).keys).toEqual([])
    const { before, after } = await upgrade(observed, evidence)
    expect(after).toEqual(before)
  })

  test.each([
    ['the value has changed', { of: user, by: member({ username: 'al' }) }, 'username'],
    ['it is excluded', { of: user, by: member({ username: 'jo' }) }, 'username', { exclude: [{ by: 'by' }] }],
    ['its reason names no field', { of: user, by: member({ username: 'jo' }) }, 'username[['],
    [
      'the field means another resource',
      { bucket, of: setting('BucketPolicy', { bucket: 'logs' }), by: member({ bucketName: 'logs' }) },
      'bucketName',
    ],
    [
      'the use is the other way round',
      {
        of: managed('cognitoidp.aws/User', 'u', { groupRef: { name: 'm' } }, { id: 'jo' }),
        by: member({ username: 'jo' }),
      },
      'username',
    ],
    [
      'the id is an account number',
      { of: managed('securityhub.aws/Account', 'h', {}, { id: ACCOUNT }), by: member({ accountId: ACCOUNT }) },
      'accountId',
    ],
  ])('goes if %s', async (_, observed, field, input = undefined) => {
    const { after } = await upgrade(observed, byId(field), input)
    expect(after).toBeUndefined()
  })
})
