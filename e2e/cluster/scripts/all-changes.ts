// One edit, `after`, moves the network, replaces the subnet, rotates the password, drops the protected archive, and
// changes an ignored size.
export default class extends BaseComposite {
  async compose() {
    const { cloud, namespace, edit, after = false, subnetSize = 20, linger } = this.spec.parameters
    this.ttl = 3
    this.status.outputs.edit = edit

    const network = this.resources[after ? 'network' : 'vpc'](cloud, 'Network')
    if (after) network.movedFrom('vpc')
    network.spec.forProvider = { cidr: '10.0.0.0/16' }

    const subnet = this.resources.subnet(cloud, 'Subnet')
    const cidr = after ? '10.0.2.0/24' : '10.0.1.0/24'
    subnet.spec.forProvider = { cidr, size: subnetSize, networkId: network.status.atProvider.id }
    subnet.replaceOn('spec.forProvider.cidr')

    const database = this.resources.database(cloud, 'Database')
    const passwordSecretRef = this.generate('password', { rotateOn: after, namespace }).secretRef
    database.spec.forProvider = { size: after ? 2 : 1, subnetId: subnet.status.atProvider.id, passwordSecretRef }
    database.ignoreChanges('spec.forProvider.size')

    if (!after) {
      const archive = this.resources.archive(cloud, 'Database')
      archive.spec.forProvider = { size: 1 }
      archive.protect = true
    }

    if (!linger) return
    this.logger.info(`${namespace} lingers in edit ${edit}.`)
    await new Promise((resolve) => setTimeout(resolve, 8000))
  }
}
