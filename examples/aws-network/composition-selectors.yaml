# The same network, linked by selectors alone, as go-templating, KCL or patch-and-transform would link it.
# Everything is created at once, and the usages step finds the dependencies from what the provider resolves.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: aws-network-selectors
spec:
  compositeTypeRef:
    apiVersion: aws.platform.upbound.io/v1alpha1
    kind: Network
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: crossweave-script
      input:
        apiVersion: crossweave.fn.crossplane.io/v1alpha1
        kind: Composite
        composite: |
          const sibling = { matchControllerRef: true }

          export default class extends BaseComposite {
            compose() {
              const { id, vpcCidrBlock, subnets } = this.spec.parameters

              this.ec2('vpc', 'VPC', {
                cidrBlock: vpcCidrBlock,
                enableDnsHostnames: true,
                enableDnsSupport: true,
                tags: { Name: this.metadata.name },
              })
              this.ec2('igw', 'InternetGateway', { vpcIdSelector: sibling })
              this.ec2('rt', 'RouteTable', { vpcIdSelector: sibling })
              this.ec2('mrt', 'MainRouteTableAssociation', { vpcIdSelector: sibling, routeTableIdSelector: sibling })
              this.ec2('route', 'Route', {
                routeTableIdSelector: sibling,
                gatewayIdSelector: sibling,
                destinationCidrBlock: '0.0.0.0/0',
              })

              for (const { availabilityZone, cidrBlock, type } of subnets) {
                const name = `${availabilityZone}-${cidrBlock.replace(/[./]/g, '-')}-${type}`
                const isPublic = type === 'public'
                const subnet = this.ec2(`subnet-${name}`, 'Subnet', {
                  vpcIdSelector: sibling,
                  availabilityZone,
                  cidrBlock,
                  mapPublicIpOnLaunch: isPublic,
                  tags: { [`kubernetes.io/role/${isPublic ? 'elb' : 'internal-elb'}`]: '1' },
                })
                const matchLabels = { zone: availabilityZone, access: type }
                Object.assign(subnet.metadata.labels, matchLabels)

                this.ec2(`rta-${name}`, 'RouteTableAssociation', {
                  routeTableIdSelector: sibling,
                  subnetIdSelector: { ...sibling, matchLabels },
                })
              }

              this.ec2('sg', 'SecurityGroup', { vpcIdSelector: sibling, name: `${id}-databases`, description: 'Databases' })
              for (const [engine, port] of Object.entries({ postgres: 5432, mysql: 3306 })) {
                this.ec2(`sgr-${engine}`, 'SecurityGroupRule', {
                  securityGroupIdSelector: sibling,
                  type: 'ingress',
                  protocol: 'tcp',
                  fromPort: port,
                  toPort: port,
                  cidrBlocks: [vpcCidrBlock],
                })
              }
            }

            ec2(key: string, kind: string, forProvider: object) {
              const { id, region, managementPolicies, providerConfigName = 'default' } = this.spec.parameters
              const resource = this.resources[key]('ec2.aws.m.upbound.io/v1beta1', kind)
              resource.metadata.labels['networks.aws.platform.upbound.io/network-id'] = id
              resource.spec = {
                managementPolicies,
                providerConfigRef: { kind: 'ProviderConfig', name: providerConfigName },
                forProvider: { region, ...forProvider },
              }
              return resource
            }
          }
    - step: protect
      functionRef:
        name: crossweave-usages
