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
      - { availabilityZone: eu-west-1a, type: public, cidrBlock: 10.0.0.0/20 }
      - { availabilityZone: eu-west-1b, type: public, cidrBlock: 10.0.16.0/20 }
      - { availabilityZone: eu-west-1a, type: private, cidrBlock: 10.0.128.0/20 }
      - { availabilityZone: eu-west-1b, type: private, cidrBlock: 10.0.144.0/20 }
