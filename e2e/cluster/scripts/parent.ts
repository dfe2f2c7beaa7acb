// A network, and a nested XR that uses it.
export default class extends BaseComposite {
  compose() {
    const { cloud, childSpec, inScript, empty, used } = this.spec.parameters
    this.usages = inScript === true
    if (empty) return

    const network = this.resources.network(cloud, 'Network')
    const child = this.resources.child(this.apiVersion, this.kind)
    child.spec = childSpec
    child.spec.parameters.networkId = network.status.atProvider.id
    if (used) this.resources.database(cloud, 'Database').addDependency(child)
  }
}
