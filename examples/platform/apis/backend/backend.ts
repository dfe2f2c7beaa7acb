export default class extends BaseComposite {
  compose() {
    const { region, vpcId, subnetIds, storageGB } = this.spec

    const firewall = this.resources.firewall('ec2.aws.upbound.io/v1beta1', 'SecurityGroup')
    firewall.spec.forProvider = { region, vpcId, description: 'Backend' }

    const database = this.resources.database('platform.example.org/v1alpha1', 'XDatabase')
    database.spec = { region, subnetIds, storageGB, securityGroupId: firewall.status.atProvider.id }

    this.status.databaseHost = database.status.host
    this.connection = { password: database.connection.password }
  }
}
