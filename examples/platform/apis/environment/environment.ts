const PLATFORM = 'platform.example.org/v1alpha1'

/** What a team claims: a network, and a backend in it. */
export default class extends BaseComposite {
  compose() {
    const { region, storageGB } = this.spec

    const network = this.resources.network(PLATFORM, 'XNetwork')
    network.spec = { region }

    // These reads hold the backend back until the network has its subnets, and keep the network until it is gone.
    const backend = this.resources.backend(PLATFORM, 'XBackend')
    backend.spec = { region, storageGB, vpcId: network.status.vpcId, subnetIds: network.status.subnetIds }

    this.status.vpcId = network.status.vpcId
    this.status.databaseHost = backend.status.databaseHost
    this.connection = { host: backend.status.databaseHost, password: backend.connection.password }
  }
}
