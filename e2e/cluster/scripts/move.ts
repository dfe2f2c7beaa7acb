// network <- two subnets <- database. The step's parameters stand for edits to the Composition.
export default class extends BaseComposite {
  compose() {
    const { cloud } = this.spec.parameters
    const { renamed, saysSo, version } = this.parameters
    this.ttl = 5

    const network = this.resources[renamed ? 'network' : 'vpc'](cloud, 'Network')
    if (saysSo) network.movedFrom('vpc')
    network.spec.forProvider = { version }

    const subnets = ['a', 'b'].map((zone, index) => {
      const subnet = this.resources[`subnet-${renamed ? zone : index}`](cloud, 'Subnet')
      if (saysSo) subnet.movedFrom(`subnet-${index}`)
      subnet.spec.forProvider = { version, zone, networkId: network.status.atProvider.id }
      return subnet
    })

    const database = this.resources.database(cloud, 'Database')
    database.spec.forProvider = { version, subnetIds: subnets.map((subnet) => subnet.status.atProvider.id) }
  }
}
