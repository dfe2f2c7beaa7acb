# A PostgreSQL database in an existing network, and a Secret that tells an app how to reach it.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: database
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: Database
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
          const RDS = 'rds.aws.m.upbound.io/v1beta1'
          const PORT = 5432

          export default class extends BaseComposite {
            compose() {
              const { name, namespace } = this.metadata

              // The Network belongs to another XR. Reading it here also keeps it from being deleted under the database.
              const network = this.requireds.network('aws.platform.upbound.io/v1alpha1', 'Network', {
                namespace,
                name: this.spec.network,
              })[0]
              const { region, vpcCidrBlock } = network.spec.parameters

              const subnets = this.resources.subnets(RDS, 'SubnetGroup')
              subnets.spec.forProvider = { region, subnetIds: network.status.privateSubnetIds }

              const firewall = this.resources.firewall(EC2, 'SecurityGroup')
              firewall.spec.forProvider = { region, vpcId: network.status.vpcId, description: `Database ${name}` }
              this.resources.ingress(EC2, 'SecurityGroupRule').spec.forProvider = {
                region,
                securityGroupId: firewall.status.atProvider.id,
                type: 'ingress',
                protocol: 'tcp',
                fromPort: PORT,
                toPort: PORT,
                cidrBlocks: [vpcCidrBlock],
              }

              const db = this.resources.db(RDS, 'Instance')
              db.spec.writeConnectionSecretToRef.name = `${name}-rds`
              db.spec.forProvider = {
                region,
                engine: 'postgres',
                instanceClass: this.spec.instanceClass ?? 'db.t4g.micro',
                allocatedStorage: this.spec.storageGB,
                storageEncrypted: true,
                backupWindow: this.spec.backup?.window,
                finalSnapshotIdentifier: `final-${this.metadata.uid}`,
                dbName: 'app',
                username: 'app',
                autoGeneratePassword: true,
                passwordSecretRef: { name: `${name}-password`, key: 'password' },
                dbSubnetGroupName: subnets.status.atProvider.id,
                vpcSecurityGroupIds: [firewall.status.atProvider.id],
              }

              // The Secret is created only when every part of it is known.
              const host = db.status.atProvider.address
              const { password } = db.connection
              this.connectionSecret.name = `${name}-connection`
              this.connection = {
                host,
                port: PORT,
                username: 'app',
                password,
                url: `postgres://app:${encodeURIComponent(password)}@${host}:${PORT}/app`,
              }
              this.status.host = host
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
                  - name: "^db$"
                conditions:
                  - type: Synced
                    status: "False"
                    message: "(?P<Error>.+)"
            setConditions:
              - condition:
                  type: DatabaseSynced
                  status: "False"
                  reason: ProviderError
                  message: "{{ .Error }}"
          # A condition stays on the XR until it is set again. This hook sets it when the one above has not.
          - matchers:
              - type: AnyResourceMatchesAllConditions
                resources:
                  - name: "^db$"
                conditions:
                  - type: Synced
                    status: "True"
            setConditions:
              - condition:
                  type: DatabaseSynced
                  status: "True"
                  reason: NoErrors
