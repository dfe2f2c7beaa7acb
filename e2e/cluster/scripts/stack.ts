// network <- two subnets <- database <- replica, which exists only once the database is available.
export default class extends BaseComposite {
  compose() {
    const { cloud, size = 20, networkOnly, ttl } = this.spec.parameters
    if (ttl) this.ttl = ttl

    const network = this.resources.network(cloud, 'Network')
    network.spec.forProvider = { cidr: '10.0.0.0/16' }
    this.status.outputs.networkId = network.status.atProvider.id
    if (networkOnly) return

    const subnets = ['a', 'b'].map((zone) => {
      const subnet = this.resources[`subnet-${zone}`](cloud, 'Subnet')
      subnet.spec.forProvider = { zone, networkId: network.status.atProvider.id }
      return subnet
    })

    const database = this.resources.database(cloud, 'Database')
    database.spec.forProvider = { size, subnetIds: subnets.map((subnet) => subnet.status.atProvider.id) }

    if (database.status.atProvider.state === 'available') {
      const replica = this.resources.replica(cloud, 'Database')
      replica.spec.forProvider = { size: 10, source: `db://${database.status.atProvider.id}` }
    }
  }
}
