apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: networks.aws.platform.upbound.io
spec:
  scope: Namespaced
  group: aws.platform.upbound.io
  names:
    kind: Network
    plural: networks
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [parameters]
              properties:
                parameters:
                  type: object
                  required: [id, region, vpcCidrBlock, subnets]
                  properties:
                    id: { type: string, description: A label on every resource of the network. }
                    region: { type: string }
                    vpcCidrBlock: { type: string }
                    providerConfigName: { type: string, default: default }
                    managementPolicies: { type: array, items: { type: string }, default: ["*"] }
                    subnets:
                      type: array
                      items:
                        type: object
                        required: [availabilityZone, type, cidrBlock]
                        properties:
                          availabilityZone: { type: string }
                          type: { type: string, enum: [public, private] }
                          cidrBlock: { type: string }
            status:
              type: object
              properties:
                vpcId: { type: string }
                subnetIds: { type: array, items: { type: string } }
                publicSubnetIds: { type: array, items: { type: string } }
                privateSubnetIds: { type: array, items: { type: string } }
                securityGroupIds: { type: array, items: { type: string } }
