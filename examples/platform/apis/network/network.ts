const EC2 = 'ec2.aws.upbound.io/v1beta1'

export default class extends BaseComposite {
  compose() {
    const { region } = this.spec

    const vpc = this.resources.vpc(EC2, 'VPC')
    vpc.spec.forProvider = { region, cidrBlock: '10.0.0.0/16' }

    const subnets = ['a', 'b'].map((zone, index) => {
      const subnet = this.resources[`subnet-${zone}`](EC2, 'Subnet')
      subnet.spec.forProvider = {
        region,
        vpcId: vpc.status.atProvider.id,
        availabilityZone: region + zone,
        cidrBlock: `10.0.${index}.0/24`,
      }
      return subnet
    })

    this.status.vpcId = vpc.status.atProvider.id
    this.status.subnetIds = subnets.map((subnet) => subnet.status.atProvider.id)
  }
}
