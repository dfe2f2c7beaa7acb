// A subnet with two dependents: the database is updated in place, and the cache is replaced in turn.
export default class extends BaseComposite {
  compose() {
    const { cloud, edit, name, cidr = '10.0.1.0/24', size = 20 } = this.spec.parameters
    this.ttl = 5
    this.status.outputs.edit = edit

    const subnet = this.resources.subnet(cloud, 'Subnet')
    if (name) subnet.metadata.name = name
    subnet.spec.forProvider = { cidr, size }
    subnet.replaceOn('spec.forProvider.cidr')

    for (const key of ['cache', 'database']) {
      this.resources[key](cloud, 'Database').spec.forProvider.subnetId = subnet.status.atProvider.id
    }
    this.resources.cache.replaceOn('spec.forProvider.subnetId')
  }
}
