import { load } from '@crossweave/cli/testing'

export const RESOURCES = 20
export const APP = { apiVersion: 'bench.example.org/v1', kind: 'App' }
export const NAMESPACES = Array.from({ length: 10 }, (_, index) => `team-${index}`)

/** A network, and 19 resources of three kinds. The first five use the network, and so have a Usage. `tier` is what the change edits. */
export function compositionWith(tier) {
  const composite = `export default class extends BaseComposite {
  compose() {
    const add = (key, kind, fields) => {
      const resource = this.resources[key]('cloud.bench.example.org/v1', kind)
      const tags = { Name: this.metadata.name + '-' + key, team: this.metadata.namespace, managed: 'crossplane' }
      resource.spec.forProvider = { region: this.spec.region, tags, ...fields }
      resource.spec.providerConfigRef = { kind: 'ClusterProviderConfig', name: 'default' }
      return resource
    }
    const network = add('network', 'Network', { cidr: '10.0.0.0/16' })
    for (let index = 1; index < ${RESOURCES}; index++) {
      const kind = ['Subnet', 'Route', 'Gateway'][index % 3]
      add('part-' + index, kind, { networkId: index <= 5 ? network.status.atProvider.id : 'shared', index, tier: index < 4 ? '${tier}' : 'fixed' })
    }
    this.status.networkId = network.status.atProvider.id
  }
}`
  const input = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Composite', composite }
  const pipeline = [
    { step: 'compose', functionRef: { name: 'crossweave-script' }, input },
    { step: 'protect', functionRef: { name: 'crossweave-usages' } },
  ]
  const spec = { compositeTypeRef: APP, mode: 'Pipeline', pipeline }
  return { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition', metadata: { name: 'app' }, spec }
}

/** Gives a function that makes the objects of one Ready XR: the XR first, and then what it composes. */
export async function fleetOf(composition) {
  const xr = { ...APP, metadata: { name: 'model-xr', namespace: 'model-namespace' }, spec: { region: 'eu-west-1' } }
  const run = await load({ xr, composition })
  await run.runToReady()
  const model = JSON.stringify([run.composite, ...Object.values(run.resources)])
  return (index) =>
    JSON.parse(
      model.replaceAll('model-xr', `app-${index}`).replaceAll('model-namespace', NAMESPACES[index % NAMESPACES.length]),
    )
}
