# A VPC with subnets, routing and a security group, for the API of upbound/configuration-aws-network.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: aws-network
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
          export default class extends BaseComposite {
            compose() {
              const { id, vpcCidrBlock, subnets } = this.spec.parameters

              const vpc = this.ec2('vpc', 'VPC', {
                cidrBlock: vpcCidrBlock,
                enableDnsHostnames: true,
                enableDnsSupport: true,
                tags: { Name: this.metadata.name },
              })
              // Whatever is given this id waits for the VPC, and is deleted before it.
              const vpcId = vpc.status.atProvider.id

              const gateway = this.ec2('igw', 'InternetGateway', { vpcId })
              const routeTableId = this.ec2('rt', 'RouteTable', { vpcId }).status.atProvider.id
              this.ec2('mrt', 'MainRouteTableAssociation', { vpcId, routeTableId })
              this.ec2('route', 'Route', {
                routeTableId,
                gatewayId: gateway.status.atProvider.id,
                destinationCidrBlock: '0.0.0.0/0',
              })

              const subnetIds: Record<string, string[]> = { public: [], private: [] }
              for (const { availabilityZone, cidrBlock, type } of subnets) {
                const name = `${availabilityZone}-${cidrBlock.replace(/[./]/g, '-')}-${type}`
                const isPublic = type === 'public'
                const subnet = this.ec2(`subnet-${name}`, 'Subnet', {
                  vpcId,
                  availabilityZone,
                  cidrBlock,
                  mapPublicIpOnLaunch: isPublic,
                  tags: { [`kubernetes.io/role/${isPublic ? 'elb' : 'internal-elb'}`]: '1' },
                })
                subnet.metadata.labels.zone = availabilityZone
                subnet.metadata.labels.access = type

                const subnetId = subnet.status.atProvider.id
                this.ec2(`rta-${name}`, 'RouteTableAssociation', { routeTableId, subnetId })
                subnetIds[type].push(subnetId)
              }

              const group = this.ec2('sg', 'SecurityGroup', { vpcId, name: `${id}-databases`, description: 'Databases' })
              for (const [engine, port] of Object.entries({ postgres: 5432, mysql: 3306 })) {
                this.ec2(`sgr-${engine}`, 'SecurityGroupRule', {
                  securityGroupId: group.status.atProvider.id,
                  type: 'ingress',
                  protocol: 'tcp',
                  fromPort: port,
                  toPort: port,
                  cidrBlocks: [vpcCidrBlock],
                })
              }

              this.status.vpcId = vpcId
              this.status.subnetIds = [...subnetIds.public, ...subnetIds.private]
              this.status.publicSubnetIds = subnetIds.public
              this.status.privateSubnetIds = subnetIds.private
              this.status.securityGroupIds = [group.status.atProvider.id]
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
    - step: report
      functionRef:
        name: crossweave-status
      input:
        apiVersion: function-status-transformer.fn.crossplane.io/v1beta1
        kind: StatusTransformation
        statusConditionHooks:
          - matchers:
              - type: AnyResourceMatchesAllConditions
                resources:
                  - name: ".*"
                conditions:
                  - type: Synced
                    status: "False"
                    message: "(?P<Error>.+)"
            setConditions:
              - condition:
                  type: ProviderSynced
                  status: "False"
                  reason: ProviderError
                  message: "{{ .Error }}"
          # A condition stays on the XR until it is set again. This hook sets it when the one above has not.
          - matchers:
              - type: AnyResourceMatchesAllConditions
                resources:
                  - name: ".*"
                conditions:
                  - type: Synced
                    status: "True"
            setConditions:
              - condition:
                  type: ProviderSynced
                  status: "True"
                  reason: NoErrors
