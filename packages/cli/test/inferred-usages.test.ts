import { expect, test } from 'vitest'
import { load } from '../src/testing.ts'
import { composition, script, usages, xr } from './support/manifests.ts'

const PRELUDE = `
  const make = (key, type, forProvider, name) => {
    const [group, kind] = type.split('/')
    const resource = this.resource(key, group + '.m.upbound.io/v1beta1', kind)
    if (name) resource.metadata.name = name
    resource.spec.forProvider = forProvider
    return resource
  }`

test.each([
  [
    'a literal id',
    `make('vpc', 'ec2.aws/VPC', {}).externalName = 'vpc-0a1b2c3d'
     make('subnet', 'ec2.aws/Subnet', { vpcId: 'vpc-0a1b2c3d' })`,
    [['subnet'], ['vpc']],
  ],
  [
    "a bucket's name, which its settings report as their id",
    `make('bucket', 's3.aws/Bucket', {}).externalName = 'logs'
     make('policy', 's3.aws/BucketPolicy', { bucket: 'logs' }).externalName = 'logs'
     make('trail', 'cloudtrail.aws/Trail', { s3BucketName: 'logs' })`,
    [['policy', 'trail'], ['bucket']],
  ],
  [
    'references among namesakes',
    `make('role', 'iam.aws/Role', {}, 'app')
     make('key', 'kms.aws/Key', {}, 'app')
     make('fn', 'lambda.aws/Function', { roleArnRef: { name: 'app' }, kmsKeyArnRef: { name: 'app' } }, 'app')`,
    [['fn'], ['key', 'role']],
  ],
  [
    'a selector beside a read',
    `const vpc = make('vpc', 'ec2.aws/VPC', {})
     make('subnet', 'ec2.aws/Subnet', { vpcId: vpc.status.atProvider.id })
     make('nat', 'ec2.aws/NATGateway', { subnetIdSelector: { matchControllerRef: true }, vpcId: vpc.status.atProvider.id })`,
    [['nat'], ['subnet'], ['vpc']],
  ],
  [
    'a read under a test, beside a reference',
    `const vpc = make('vpc', 'ec2.aws/VPC', {}, 'net')
     const subnet = make('subnet', 'ec2.aws/Subnet', { vpcIdRef: { name: 'net' } })
     if (vpc.status.atProvider.id) subnet.spec.forProvider.owner = vpc.status.atProvider.arn`,
    [['subnet'], ['vpc']],
  ],
  [
    'a read under a test, beside a name that a script does not count',
    `const vpc = make('vpc', 'ec2.aws/VPC', {})
     make('bucket', 's3.aws/Bucket', {}).externalName = 'logs'
     const log = make('log', 'ec2.aws/FlowLog', { bucket: 'logs' })
     if (vpc.status.atProvider.id) log.spec.forProvider.vpcId = vpc.status.atProvider.id`,
    [['bucket', 'log'], ['vpc']],
  ],
])('Usages from %s order deletion, and no lost status changes them', async (_, body, order) => {
  const run = await load({ xr: xr(), composition: composition(script(`${PRELUDE}\n${body}`), usages) })
  await run.runToReady()
  expect(run.deletionOrder()).toEqual(order)
  expect(await run.checkStatusLoss()).toEqual([])
})
