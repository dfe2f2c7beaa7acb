export default class extends BaseComposite {
  compose() {
    this.usages = this.parameters.usages
    const { region, cidr, count, tags } = this.spec
    const vpc = this.resources.vpc('ec2.aws.m.upbound.io/v1beta1', 'VPC')
    vpc.spec.forProvider = { region, cidrBlock: cidr, tags }
    for (let i = 0; i < count - 1; i++) {
      const subnet = this.resources[`subnet-${i}`]('ec2.aws.m.upbound.io/v1beta1', 'Subnet')
      subnet.spec.forProvider = {
        region,
        tags,
        vpcId: vpc.status.atProvider.id,
        cidrBlock: `10.${Math.floor(i / 256)}.${i % 256}.0/24`,
        availabilityZone: region + 'abc'[i % 3],
      }
    }
    this.status.vpcId = vpc.status.atProvider.id
  }
}
