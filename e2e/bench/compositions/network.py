class Network(BaseComposite):
    def compose(self):
        self.usages = self.parameters.usages == True
        region, tags = self.spec.region, self.spec.tags
        vpc = self.resources.vpc('VPC', 'ec2.aws.m.upbound.io/v1beta1')
        vpc.spec.forProvider(region=region, cidrBlock=self.spec.cidr, tags=tags)
        for i in range(int(self.spec.count) - 1):
            subnet = self.resources[f'subnet-{i}']('Subnet', 'ec2.aws.m.upbound.io/v1beta1')
            subnet.spec.forProvider(
                region=region,
                tags=tags,
                vpcId=vpc.status.atProvider.id,
                cidrBlock=f'10.{i // 256}.{i % 256}.0/24',
                availabilityZone=f"{region}{'abc'[i % 3]}",
            )
        self.status.vpcId = vpc.status.atProvider.id
