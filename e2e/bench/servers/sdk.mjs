// The network composition written by hand on the official TypeScript SDK, with no tracking of any kind.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

const { Ready, serve } = await import(pathToFileURL(join(process.env.CROSSWEAVE_TYPESCRIPT_SDK, 'dist/index.js')))

serve((request, response) => {
  const { composite, resources: observed } = request.observed
  const { region, cidr, count, tags } = composite.resource.spec

  function compose(key, kind, forProvider) {
    const ready = observed[key]?.resource.status?.conditions?.find(({ type }) => type === 'Ready')?.status === 'True'
    response.desired.resources[key] = {
      resource: { apiVersion: 'ec2.aws.m.upbound.io/v1beta1', kind, spec: { forProvider } },
      connectionDetails: {},
      ready: ready ? Ready.READY_TRUE : Ready.READY_UNSPECIFIED,
    }
  }

  compose('vpc', 'VPC', { region, cidrBlock: cidr, tags })
  const vpcId = observed.vpc?.resource.status?.atProvider?.id
  if (!vpcId) return response
  for (let i = 0; i < count - 1; i++) {
    const cidrBlock = `10.${Math.floor(i / 256)}.${i % 256}.0/24`
    compose(`subnet-${i}`, 'Subnet', { region, tags, vpcId, cidrBlock, availabilityZone: region + 'abc'[i % 3] })
  }
  response.desired.composite = {
    resource: { status: { vpcId } },
    connectionDetails: {},
    ready: Ready.READY_UNSPECIFIED,
  }
  return response
})
