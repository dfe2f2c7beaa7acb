import { requestFromJson, responseToJson } from '@crossweave/proto/json'

const SCRIPT = `
export default class extends BaseComposite {
  compose(): void {
    const vpc = this.resources.vpc('ec2.aws.m.upbound.io/v1beta1', 'VPC')
    vpc.spec.forProvider.region = this.spec.region
    const subnet = this.resources.subnet('ec2.aws.m.upbound.io/v1beta1', 'Subnet')
    subnet.spec.forProvider.vpcId = vpc.status.atProvider.id
  }
}`

const HOOK = {
  matchers: [
    {
      resources: [{ name: 'subnet' }],
      conditions: [{ type: 'Synced', status: 'False', message: 'api error (?P<Cause>.+)' }],
    },
  ],
  setConditions: [
    {
      target: 'Composite',
      condition: { type: 'NetworkReady', status: 'False', reason: 'Refused', message: '{{ .Cause }}' },
    },
  ],
}

export const INPUTS = {
  script: { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Composite', composite: SCRIPT },
  usages: undefined,
  status: {
    apiVersion: 'function-status-transformer.fn.crossplane.io/v1beta1',
    kind: 'StatusTransformation',
    statusConditionHooks: [HOOK],
  },
}

export const STEPS = Object.keys(INPUTS)

const XR = {
  apiVersion: 'example.org/v1',
  kind: 'Network',
  metadata: { name: 'net', namespace: 'team', uid: 'xr-uid' },
  spec: { region: 'eu-west-1', crossplane: {} },
}

const managed = (kind, name, status) => ({
  resource: { apiVersion: 'ec2.aws.m.upbound.io/v1beta1', kind, metadata: { name, namespace: 'team' }, status },
})

export const readyVpc = managed('VPC', 'net-vpc', {
  atProvider: { id: 'vpc-1' },
  conditions: [{ type: 'Ready', status: 'True' }],
})

export const failingSubnet = managed('Subnet', 'net-subnet', {
  conditions: [
    {
      type: 'Synced',
      status: 'False',
      reason: 'ReconcileError',
      message: 'create failed: api error SubnetLimitExceeded',
    },
  ],
})

/** Sends one reconcile through a client for each step, as the host does, and gives what it would act on. */
export async function reconcile(clients, resources) {
  const outcome = { desired: {}, context: {}, results: [], conditions: [] }
  for (const step of STEPS) {
    const { desired, context } = outcome
    const request = { observed: { composite: { resource: XR }, resources }, desired, context, input: INPUTS[step] }
    const response = responseToJson(await clients[step].run(requestFromJson(JSON.parse(JSON.stringify(request)))))
    Object.assign(outcome, { desired: response.desired, context: response.context })
    outcome.results.push(...(response.results ?? []))
    outcome.conditions.push(...(response.conditions ?? []))
  }
  return outcome
}

/** What a reconcile gives for `readyVpc` and `failingSubnet`: something from each of the three steps. */
export const PROTECTED_AND_REPORTED = {
  results: [],
  desired: {
    resources: {
      subnet: { resource: { spec: { forProvider: { vpcId: 'vpc-1' } } } },
      'subnet_VPC_net-vpc': {
        resource: {
          kind: 'Usage',
          spec: { by: { resourceRef: { name: 'net-subnet' } }, of: { resourceRef: { name: 'net-vpc' } } },
        },
      },
    },
  },
  conditions: [
    { type: 'ResourcesComposed' },
    { type: 'NetworkReady', message: 'SubnetLimitExceeded' },
    { type: 'StatusTransformationSuccess', status: 'STATUS_CONDITION_TRUE' },
  ],
}
