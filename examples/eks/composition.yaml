# An EKS cluster with its network, IAM roles, nodes and add-ons.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: eks
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: KubernetesCluster
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: crossweave-script
      input:
        apiVersion: crossweave.fn.crossplane.io/v1alpha1
        kind: Composite
        composite: |
          const EC2 = 'ec2.aws.m.upbound.io/v1beta1'
          const EKS = 'eks.aws.m.upbound.io/v1beta1'
          const IAM = 'iam.aws.m.upbound.io/v1beta1'

          export default class extends BaseComposite {
            compose() {
              const { subnetIds, routing } = this.network()

              const clusterRole = this.role('cluster', 'eks.amazonaws.com', { eks: 'AmazonEKSClusterPolicy' })
              const cluster = this.regional('cluster', EKS, 'Cluster', {
                version: this.spec.version,
                roleArn: clusterRole.arn,
                vpcConfig: { subnetIds, endpointPrivateAccess: true, endpointPublicAccess: true },
              })
              // No field links these, but EKS needs the role's policies for as long as the cluster exists.
              for (const attachment of clusterRole.attachments) cluster.addDependency(attachment)
              const clusterName = cluster.status.atProvider.id

              const nodeRole = this.role('node', 'ec2.amazonaws.com', {
                worker: 'AmazonEKSWorkerNodePolicy',
                cni: 'AmazonEKS_CNI_Policy',
                registry: 'AmazonEC2ContainerRegistryReadOnly',
              })
              const { count, instanceType } = this.spec.nodes
              const nodes = this.regional('nodes', EKS, 'NodeGroup', {
                clusterName,
                subnetIds,
                nodeRoleArn: nodeRole.arn,
                instanceTypes: [instanceType],
                scalingConfig: { minSize: count, desiredSize: count, maxSize: count },
              })
              for (const needed of [...nodeRole.attachments, ...routing]) nodes.addDependency(needed)

              for (const addonName of this.spec.addons ?? []) {
                this.regional(`addon-${addonName}`, EKS, 'Addon', { clusterName, addonName }).addDependency(nodes)
              }

              const auth = this.regional('auth', EKS, 'ClusterAuth', { clusterName })
              auth.spec.writeConnectionSecretToRef.name = `${this.metadata.name}-kubeconfig`

              this.status.clusterName = clusterName
              this.status.endpoint = cluster.status.atProvider.endpoint
            }

            /** A private subnet in each zone, with a way out through one NAT gateway. */
            network() {
              const { cidrBlock, zones } = this.spec
              const ec2 = (key: string, kind: string, fields: object) => this.regional(key, EC2, kind, fields)

              const vpcId = ec2('vpc', 'VPC', { cidrBlock, enableDnsHostnames: true }).status.atProvider.id
              const subnet = (key: string, availabilityZone: string, index: number) =>
                ec2(key, 'Subnet', { vpcId, availabilityZone, cidrBlock: Cidr.subnet(cidrBlock, 4, index) }).status.atProvider.id
              const routeOut = (name: string, subnets: Record<string, string>, target: object) => {
                const routeTableId = ec2(`${name}-routes`, 'RouteTable', { vpcId }).status.atProvider.id
                return [
                  ec2(`${name}-route`, 'Route', { routeTableId, destinationCidrBlock: '0.0.0.0/0', ...target }),
                  ...Object.entries(subnets).map(([key, subnetId]) =>
                    ec2(`${key}-routing`, 'RouteTableAssociation', { routeTableId, subnetId }),
                  ),
                ]
              }

              const publicId = subnet('public', zones[0], 0)
              const gatewayId = ec2('gateway', 'InternetGateway', { vpcId }).status.atProvider.id
              const allocationId = ec2('nat-address', 'EIP', { domain: 'vpc' }).status.atProvider.id
              const nat = ec2('nat', 'NATGateway', { subnetId: publicId, allocationId })
              for (const needed of routeOut('public', { public: publicId }, { gatewayId })) nat.addDependency(needed)

              const privateIds: Record<string, string> = {}
              for (const [i, zone] of zones.entries()) privateIds[`private-${zone}`] = subnet(`private-${zone}`, zone, i + 1)
              const routing = routeOut('private', privateIds, { natGatewayId: nat.status.atProvider.id })
              return { subnetIds: Object.values(privateIds), routing }
            }

            role(name: string, service: string, policies: Record<string, string>) {
              const role = this.resources[`${name}-role`](IAM, 'Role')
              role.spec.forProvider.assumeRolePolicy = JSON.stringify({
                Version: '2012-10-17',
                Statement: [{ Effect: 'Allow', Principal: { Service: service }, Action: 'sts:AssumeRole' }],
              })
              const attachments = Object.entries(policies).map(([key, policy]) => {
                const attachment = this.resources[`${name}-policy-${key}`](IAM, 'RolePolicyAttachment')
                attachment.spec.forProvider = { role: role.status.atProvider.id, policyArn: `arn:aws:iam::aws:policy/${policy}` }
                return attachment
              })
              return { arn: role.status.atProvider.arn, attachments }
            }

            regional(key: string, apiVersion: string, kind: string, forProvider: object) {
              const resource = this.resources[key](apiVersion, kind)
              resource.spec.forProvider = { region: this.spec.region, ...forProvider }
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
