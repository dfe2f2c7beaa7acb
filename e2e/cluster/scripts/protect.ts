// A protected database, with the network and the password that it uses. Nothing uses it, so only its guard can refuse.
export default class extends BaseComposite {
  compose() {
    const { cloud, namespace, edit, protect, dropped, kind = 'Database', zone = 'a', ttl = 5 } = this.spec.parameters
    this.ttl = ttl
    this.status.outputs.edit = edit
    if (dropped) {
      if (protect === false) this.resources.database.protect = false
      return
    }

    const network = this.resources.network(cloud, 'Network')
    network.spec.forProvider = { cidr: '10.0.0.0/16' }

    const database = this.resources.database(cloud, kind)
    const passwordSecretRef = this.generate('password', { namespace }).secretRef
    database.spec.forProvider = { zone, networkId: network.status.atProvider.id, passwordSecretRef }
    database.replaceOn('spec.forProvider.zone')
    database.protect = protect
  }
}
