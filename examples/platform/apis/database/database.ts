const RDS = 'rds.aws.upbound.io/v1beta1'

export default class extends BaseComposite {
  compose() {
    const { region, subnetIds, securityGroupId, storageGB } = this.spec
    const { name, uid } = this.metadata
    const namespace = 'crossplane-system'

    const subnets = this.resources.subnets(RDS, 'SubnetGroup')
    subnets.spec.forProvider = { region, subnetIds }

    const instance = this.resources.instance(RDS, 'Instance')
    instance.spec.writeConnectionSecretToRef = { name: `${name}-rds`, namespace }
    instance.spec.forProvider = {
      region,
      engine: 'postgres',
      instanceClass: 'db.t4g.micro',
      allocatedStorage: storageGB,
      finalSnapshotIdentifier: `final-${uid}`,
      username: 'app',
      autoGeneratePassword: true,
      passwordSecretRef: { name: `${name}-password`, namespace, key: 'password' },
      dbSubnetGroupName: subnets.status.atProvider.id,
      vpcSecurityGroupIds: [securityGroupId],
    }

    this.status.host = instance.status.atProvider.address
    this.connection = { password: instance.connection.password }
  }
}
