const XRD = `apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: networks.example.org
spec:
  scope: Namespaced
  group: example.org
  names:
    kind: Network
    plural: networks
  versions:
  - name: v1alpha1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [region]
            properties:
              region:
                type: string
                description: The AWS region, such as eu-west-1.
              cidr:
                type: string
                description: The network's range of addresses.
                default: 10.0.0.0/16
              zones:
                type: array
                description: The zones that get a subnet, each as the letter that follows the region.
                items:
                  type: string
                default: [a]
          status:
            type: object
            properties:
              vpcId:
                type: string
                description: The id that AWS gave the VPC.
`

const COMPOSITION = `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: network
spec:
  compositeTypeRef:
    apiVersion: example.org/v1alpha1
    kind: Network
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef:
      name: crossweave-script
    input:
      apiVersion: crossweave.fn.crossplane.io/v1alpha1
      kind: Composite
      # \`crossweave bundle\` puts the script itself here.
      composite: ./network.ts
  - step: protect
    functionRef:
      name: crossweave-usages
  - step: report
    functionRef:
      name: crossweave-status
    input:
      apiVersion: function-status-transformer.fn.crossplane.io/v1beta1
      kind: StatusTransformation
      statusConditionHooks:
      - matchers:
        - type: AnyResourceMatchesAnyCondition
          resources:
          - name: vpc
          - name: subnet-.*
          conditions:
          - type: Synced
            status: "False"
            message: (?P<Error>.+)
        setConditions:
        - condition:
            type: Provisioned
            status: "False"
            reason: ProviderError
            message: "{{ .Error }}"
      - matchers:
        - resources:
          - name: vpc
          - name: subnet-.*
          conditions:
          - type: Synced
            status: "True"
        setConditions:
        - condition:
            type: Provisioned
            status: "True"
            reason: Available
`

const SCRIPT = `import { BaseComposite, Cidr } from '@crossweave/composite'

const EC2 = 'ec2.aws.m.upbound.io/v1beta1'

export default class extends BaseComposite<'example.org/v1alpha1', 'Network'> {
  compose() {
    const { region, cidr, zones } = this.spec

    const vpc = this.resources.vpc(EC2, 'VPC')
    vpc.spec.forProvider = { region, cidrBlock: cidr }

    for (const [index, zone] of zones.entries()) {
      const subnet = this.resource(\`subnet-\${zone}\`, EC2, 'Subnet')
      subnet.spec.forProvider = {
        region,
        availabilityZone: region + zone,
        cidrBlock: Cidr.subnet(cidr, 8, index),
        // Reading the id makes the subnet wait for the VPC, and keeps the VPC until the subnet is gone.
        vpcId: vpc.status.atProvider.id,
      }
    }

    this.status.vpcId = vpc.status.atProvider.id
  }
}
`

const XR = `apiVersion: example.org/v1alpha1
kind: Network
metadata:
  name: demo
  namespace: default
spec:
  region: eu-west-1
  zones: [a, b]
`

const TEST = `import assert from 'node:assert/strict'
import { test } from 'node:test'
import { load } from '@crossweave/cli/testing'

const files = { xr: 'xr.yaml', composition: 'composition.yaml', xrd: 'xrd.yaml' }

test('the subnets wait for the VPC', async () => {
  const run = await load(files)
  await run.advance()
  assert.deepEqual(Object.keys(run.resources), ['vpc'])
  assert.deepEqual(run.held, ['subnet-a', 'subnet-b'])
})

test('the subnets and the XR get the id of the VPC', async () => {
  const run = await load(files)
  run.setStatus('vpc', { atProvider: { id: 'vpc-123' } })
  await run.runToReady()
  assert.equal(run.resources['subnet-a'].spec.forProvider.vpcId, 'vpc-123')
  assert.equal(run.composite.status.vpcId, 'vpc-123')
})

test('an error from the provider reaches the XR', async () => {
  const run = await load(files)
  await run.runToReady()
  run.fail('subnet-b', 'the zone is full')
  await run.advance()
  assert.equal(run.condition('Provisioned').message, 'the zone is full')
})

test('a lost status deletes and changes nothing', async () => {
  const run = await load(files)
  await run.runToReady()
  assert.deepEqual(await run.checkStatusLoss(), [])
})
`

const TSCONFIG = `{
  "compilerOptions": {
    "target": "es2023",
    "lib": ["es2023"],
    "module": "preserve",
    "moduleDetection": "force",
    "types": ["node", "@crossweave/composite/globals", "@crossweave/authoring/types"],
    "strict": true,
    "allowImportingTsExtensions": true,
    "noEmit": true,
    "skipLibCheck": true
  }
}
`

/** The files of a new project, apart from its package.json and its generated types. */
export const TEMPLATE = {
  'xrd.yaml': XRD,
  'composition.yaml': COMPOSITION,
  'network.ts': SCRIPT,
  'xr.yaml': XR,
  'network.test.mjs': TEST,
  'tsconfig.json': TSCONFIG,
}

export const GITIGNORE = 'node_modules/\ndist/\n'

export const SCRIPTS = {
  // Unlike npx, this never asks a registry for a package of that name.
  crossweave: 'crossweave',
  types: 'crossweave types xrd.yaml',
  check: 'crossweave check composition.yaml --xr xr.yaml',
  typecheck: 'tsc',
  test: 'node --test',
  simulate: 'crossweave simulate xr.yaml composition.yaml --xrd xrd.yaml',
  bundle: 'crossweave bundle composition.yaml --out dist/composition.yaml',
}
