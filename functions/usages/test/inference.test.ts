import { GRAPH_KEY } from '@crossweave/graph'
import { describe, expect, test } from 'vitest'
import { checkInput } from '../src/check.ts'
import { AWS, created, edge, mapValues, object, run, XR } from './support.ts'

const managed = (kind, name, forProvider = {}, rest = {}) => object(kind, name, { spec: { forProvider }, ...rest })
const VPC_ID = 'vpc-0a1b2c3d4e5f'
const ARN = 'arn:aws:s3:::logs'
const vpc = managed('VPC', 'net', {}, { atProvider: { id: VPC_ID } })
const bucket = managed('Bucket', 'b', {}, { atProvider: { id: 'logs', arn: ARN } })
const inA = { metadata: { namespace: 'a' } }
const secret = object('Secret', 'creds', { apiVersion: 'v1', ...inA })
const helm = { apiVersion: 'helm.crossplane.io/v1beta1' }

const CASES = [
  {
    title: 'a Ref',
    kind: 'references',
    observed: { vpc, subnet: managed('Subnet', 's', { vpcIdRef: { name: 'net' } }) },
    reasons: { subnet_VPC_net: 'Inferred from a reference\nspec.forProvider.vpcIdRef.name = metadata.name' },
  },
  {
    title: 'Refs, deep in a list',
    kind: 'references',
    observed: {
      vpc,
      eks: managed('Cluster', 'c', { config: [{ vpcIdRefs: [{ name: 'elsewhere' }, { name: 'net' }] }] }),
    },
    reasons: { eks_VPC_net: 'Inferred from a reference\nspec.forProvider.config[0].vpcIdRefs[1].name = metadata.name' },
  },
  {
    title: 'a selector that the provider resolved',
    kind: 'references',
    observed: { vpc, subnet: managed('Subnet', 's', { vpcIdSelector: {}, vpcIdRef: { name: 'net' }, vpcId: VPC_ID }) },
    desired: { vpc, subnet: managed('Subnet', 's', { vpcIdSelector: { matchControllerRef: true } }) },
    reasons: { subnet_VPC_net: 'Inferred from a resolved selector\nspec.forProvider.vpcIdRef.name = metadata.name' },
  },
  {
    title: "the provider config of the resource's own provider",
    kind: 'providerConfigs',
    observed: {
      aws: object('ProviderConfig', 'default', { apiVersion: 'aws.upbound.io/v1beta1' }),
      helm: object('ProviderConfig', 'default', helm),
      vpc: object('VPC', 'v', { spec: { providerConfigRef: { name: 'default' } } }),
    },
    reasons: {
      vpc_ProviderConfig_default:
        'Inferred from a provider config reference\nspec.providerConfigRef.name = metadata.name',
    },
    of: 'aws.upbound.io/v1beta1',
  },
  {
    title: 'a Secret reference',
    kind: 'secrets',
    observed: {
      secret,
      namesake: object('ConfigMap', 'creds', { apiVersion: 'v1', ...inA }),
      db: managed('Instance', 'db', { passwordSecretRef: { name: 'creds', namespace: 'a', key: 'p' } }),
    },
    reasons: {
      db_Secret_a_creds: 'Inferred from a Secret reference\nspec.forProvider.passwordSecretRef.name = metadata.name',
    },
  },
  {
    title: "a Pod's Secret volume",
    kind: 'secrets',
    observed: {
      secret,
      pod: object('Pod', 'p', { ...inA, spec: { volumes: [{ name: 'v', secret: { secretName: 'creds' } }] } }),
    },
    reasons: {
      pod_Secret_a_creds: 'Inferred from a Secret reference\nspec.volumes[0].secret.secretName = metadata.name',
    },
  },
  {
    title: 'the writer of a connection Secret',
    kind: 'secrets',
    observed: {
      auth: object('ClusterAuth', 'x', { spec: { writeConnectionSecretToRef: { name: 'kube', namespace: 'a' } } }),
      config: object('ProviderConfig', 'c', {
        ...helm,
        spec: { credentials: { secretRef: { name: 'kube', namespace: 'a' } } },
      }),
    },
    reasons: {
      config_ClusterAuth_x:
        'Inferred from a connection Secret reference\nspec.credentials.secretRef.name = spec.writeConnectionSecretToRef.name',
    },
  },
  {
    title: 'an id that was patched in',
    kind: 'identifiers',
    observed: { vpc, subnet: managed('Subnet', 's', { network: VPC_ID }) },
    reasons: { subnet_VPC_net: 'Inferred from an identifier\nspec.forProvider.network = status.atProvider.id' },
  },
  {
    title: 'a short id that the provider chose, in a field of any name',
    kind: 'identifiers',
    observed: {
      group: managed('SecurityGroup', 'g', {}, { atProvider: { id: 'sg-0abc12' } }),
      vm: managed('Instance', 'vm', { firewall: 'sg-0abc12' }),
    },
    reasons: { vm_SecurityGroup_g: 'Inferred from an identifier\nspec.forProvider.firewall = status.atProvider.id' },
  },
  {
    title: 'an ARN inside a policy document',
    kind: 'identifiers',
    observed: { bucket, policy: managed('Policy', 'p', { policy: JSON.stringify({ Resource: [`${ARN}/*`] }) }) },
    reasons: { policy_Bucket_b: 'Inferred from an identifier\nspec.forProvider.policy = status.atProvider.arn' },
  },
  {
    title: 'the owner of an id that its dependents report too',
    kind: 'identifiers',
    observed: {
      bucket,
      acl: managed('BucketACL', 'acl', { bucket: 'logs' }, { atProvider: { id: 'logs' } }),
      cors: managed('BucketCors', 'cors', { bucket: 'logs' }, { atProvider: { id: 'logs' } }),
    },
    reasons: mapValues(
      { acl_Bucket_b: 0, cors_Bucket_b: 0 },
      () => 'Inferred from an identifier\nspec.forProvider.bucket = status.atProvider.id',
    ),
  },
]

describe.each(CASES)('finds $title', ({ kind, observed, desired, reasons, of }) => {
  test('with no graph and no input', async () => {
    const result = await run({ observed, desired })
    expect([result.reasons, result.messages]).toEqual([reasons, []])
    if (of) expect(Object.values(result.usages)[0].spec.of.apiVersion).toBe(of)
  })

  test('unless that kind of inference is off', async () => {
    expect((await run({ observed, desired, input: { infer: { [kind]: false } } })).keys).toEqual([])
  })

  test('and keeps it when every status is lost', async () => {
    const { usages } = await run({ observed, desired })
    const wiped = { ...mapValues(observed, ({ status, ...resource }) => resource), ...created(usages) }
    expect((await run({ observed: wiped, desired })).usages).toEqual(usages)
  })

  test('and answers the same when it is called again with its own context', async () => {
    const { response } = await run({ observed, desired })
    expect(response.context[GRAPH_KEY].edges).toHaveLength(Object.keys(reasons).length)
    expect((await run({ observed, desired, context: response.context })).response).toEqual(response)
  })
})

test.each([
  ['a word that equals an id by chance', { bucket, db: managed('Instance', 'db', { username: 'logs' }) }],
  ['an id in a tag', { vpc, db: managed('Instance', 'db', { tags: { vpc: VPC_ID } }) }],
  [
    "a resource's own name or id",
    { b: managed('Bucket', 'b', { xRef: { name: 'b' }, arn: ARN }, { atProvider: { arn: ARN } }) },
  ],
  [
    'a name in another namespace',
    { secret, db: managed('Instance', 'db', { keySecretRef: { name: 'creds', namespace: 'b' } }) },
  ],
  [
    'a typed reference to another kind',
    { vpc, db: managed('Instance', 'db', { targetRef: { kind: 'Role', name: 'net' } }) },
  ],
  [
    'a short id that a person chose',
    {
      named: managed('Bucket', 'app-1', {}, { atProvider: { id: 'app-1' } }),
      given: managed('Bucket', 'b', { name: 'app-2' }, { atProvider: { id: 'app-2' } }),
      vm: managed('Instance', 'vm', { hostname: 'app-1', alias: 'app-2' }),
    },
  ],
  ["a nested XR's composition", { vpc, xr: object('XDb', 'x', { spec: { compositionRef: { name: 'net' } } }) }],
  [
    'the Secret that a resource writes',
    { secret, db: object('Db', 'x', { ...inA, spec: { writeConnectionSecretToRef: { name: 'creds' } } }) },
  ],
  [
    'a namesake of what was really resolved',
    { vpc, fn: managed('Function', 'f', { roleRef: { name: 'net' }, role: 'arn:aws:iam::1:role/net' }) },
  ],
  [
    "another provider's config",
    {
      helm: object('ProviderConfig', 'default', helm),
      vpc: object('VPC', 'v', { spec: { providerConfigRef: { name: 'default' } } }),
    },
  ],
])('finds nothing in %s', async (_, observed) => {
  const { keys, messages } = await run({ observed })
  expect([keys, messages]).toEqual([[], []])
})

test('a reference that the provider left behind does not outlive a value that is now set directly', async () => {
  const observed = { vpc, subnet: managed('Subnet', 's', { vpcIdRef: { name: 'net' }, vpcId: 'vpc-other' }) }
  expect(
    (await run({ observed, desired: { vpc, subnet: managed('Subnet', 's', { vpcId: 'vpc-other' }) } })).keys,
  ).toEqual([])
})

test('an id that two resources report gives a warning without the value', async () => {
  const { keys, messages } = await run({
    observed: { vpc, twin: { ...vpc, metadata: { name: 't' } }, s: managed('Subnet', 's', { vpcId: VPC_ID }) },
  })
  expect([keys, messages]).toEqual([[], [expect.stringContaining('s spec.forProvider.vpcId may mean twin or vpc')]])
  expect(messages[0]).not.toContain(VPC_ID)
})

test.each([
  ['required by the step', { requiredResources: { net: { items: [{ resource: vpc }] } } }],
  ['fetched by an earlier step', { context: { 'apiextensions.crossplane.io/extra-resources': { net: [vpc] } } }],
])('finds a resource that was %s', async (_, request) => {
  const observed = { subnet: managed('Subnet', 's', { vpcId: VPC_ID }, inA) }
  const { usages } = await run({ xr: XR.namespaced, observed, ...request })
  expect(usages.subnet_VPC_net.spec.of).toEqual({
    apiVersion: AWS,
    kind: 'VPC',
    resourceRef: { name: 'net', namespace: '' },
  })
})

test("a script's edge gives the reason, and wins a cycle against an inferred one", async () => {
  const observed = {
    vpc: managed('VPC', 'net', { xRef: { name: 's' } }),
    subnet: managed('Subnet', 's', { vpcIdRef: { name: 'net' } }),
  }
  const { reasons, messages } = await run({ observed, graph: { edges: [edge('subnet', 'vpc')] } })
  expect(reasons).toEqual({ subnet_VPC_net: 'spec.forProvider.id = status.atProvider.id' })
  expect(messages).toEqual([expect.stringContaining('subnet -> vpc -> subnet')])
})

describe('rules', () => {
  const observed = mapValues({ vpc: 0, 'sub-a': 0, 'sub-b': 0, db: 0, 'old-db': 0 }, (_, key) => object('T', key))

  test.each([
    [{ sequence: ['vpc', 'sub-.*', 'db'] }, ['db_T_sub-a', 'db_T_sub-b', 'sub-a_T_vpc', 'sub-b_T_vpc']],
    [{ sequence: ['^vp', 'db$'] }, ['db_T_vpc', 'old-db_T_vpc']],
    [{ sequence: ['vpc', 'sub|db'] }, ['db_T_vpc']],
    [{ sequence: ['vpc', 'absent', 'db'] }, ['db_T_vpc']],
    [{ sequence: ['sub-.*', '.*b'] }, ['db_T_sub-a', 'db_T_sub-b', 'old-db_T_sub-a', 'old-db_T_sub-b']],
    [{ sequence: ['vpc', 'db'], deleteOnly: true, condition: 'false' }, ['db_T_vpc']],
    [{ sequence: ['vpc', 'db'], createOnly: true }, []],
  ])('%j', async (rule, expected) => {
    const { keys, messages } = await run({ observed, input: { rules: [rule] } })
    expect([keys, messages]).toEqual([expected, []])
  })

  test('give their reason, and follow exclusions and replayDeletion', async () => {
    const input = {
      rules: [{ sequence: ['vpc', 'sub-.*'] }],
      exclude: [{ by: '.*-b', of: 'vpc' }],
      replayDeletion: false,
      infer: null,
    }
    expect(
      mapValues((await run({ observed, input })).usages, ({ spec }) => [spec.reason, spec.replayDeletion]),
    ).toEqual({
      'sub-a_T_vpc': ['Declared by a rule: sub-.* comes after vpc', false],
    })
  })

  test('are refused when they pair too much', async () => {
    const many = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`${'ab'[i % 2]}${i}`, object('T', `t${i}`)]))
    const { messages } = await run({ observed: many, input: { rules: [{ sequence: ['a.*', 'b.*'] }] } })
    expect(messages).toEqual([expect.stringContaining('rules[0] pairs 150 resources matching "b.*" with 150')])
  })
})

test.each([
  [{ rule: [] }, 'rule: unknown field'],
  [{ kind: 'Input' }, 'kind: expected Usages, got "Input"'],
  [{ rules: [{ sequence: 'vpc' }] }, 'rules[0].sequence: expected array, got string'],
  [{ rules: [{ sequence: ['a', '*-b'] }] }, 'rules[0].sequence[1]: "*-b" is not a regular expression'],
  [{ rules: [{ sequence: [], createOnly: true, deleteOnly: true }] }, 'rules[0]: createOnly and deleteOnly'],
  [{ exclude: [{}] }, 'exclude[0]: needs by, of or both'],
  [{ infer: { secrets: 'no' } }, 'infer.secrets: expected boolean, got string'],
])('the input %j is fatal', async (input, message) => {
  const { response } = await run({ input })
  expect(response.results).toEqual([{ severity: 'SEVERITY_FATAL', message: expect.stringContaining(message) }])
  expect(checkInput(input)).toHaveLength(1)
})
