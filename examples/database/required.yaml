# The Network of ../aws-network, as the cluster has it once it is Ready.
apiVersion: aws.platform.upbound.io/v1alpha1
kind: Network
metadata:
  name: shop
  namespace: team-a
spec:
  parameters:
    id: shop
    region: eu-west-1
    vpcCidrBlock: 10.0.0.0/16
    subnets:
      - { availabilityZone: eu-west-1a, type: private, cidrBlock: 10.0.128.0/20 }
      - { availabilityZone: eu-west-1b, type: private, cidrBlock: 10.0.144.0/20 }
status:
  vpcId: vpc-0a1b2c3d4e5f60718
  privateSubnetIds: [subnet-0123456789abcdef0, subnet-0fedcba9876543210]
  conditions:
    - { type: Ready, status: "True", reason: Available }
