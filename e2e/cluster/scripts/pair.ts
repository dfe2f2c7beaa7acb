// A subnet that uses a network, each in a given namespace or cluster-scoped. The network is composed, or looked up.
export default class extends BaseComposite {
  compose() {
    const { by, of, inScript } = this.spec.parameters
    this.usages = inScript === true

    const network = of.name
      ? this.requireds.network(of.apiVersion, 'Network', { namespace: of.namespace, name: of.name })[0]
      : this.resources.network(of.apiVersion, 'Network', { namespace: of.namespace })
    const subnet = this.resources.subnet(by.apiVersion, 'Subnet', { namespace: by.namespace })
    subnet.spec.forProvider.networkId = network.status.atProvider.id
  }
}
