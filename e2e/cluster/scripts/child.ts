// A subnet in the network of the XR above.
export default class extends BaseComposite {
  compose() {
    const { cloud, networkId } = this.spec.parameters
    this.resources.subnet(cloud, 'Subnet').spec.forProvider.networkId = networkId
  }
}
