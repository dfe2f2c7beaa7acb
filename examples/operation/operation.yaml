# Restarts the Deployments that use a Secret, by writing a hash of the Secret into their pod templates.
apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata:
  name: restart-for-secret
spec:
  mode: Pipeline
  pipeline:
    - step: restart
      functionRef:
        name: crossweave-script
      input:
        apiVersion: crossweave.fn.crossplane.io/v1alpha1
        kind: Composite
        parameters:
          namespace: team-a
          secret: orders-connection
        composite: |
          export default class extends BaseComposite {
            compose() {
              const { namespace, secret: name } = this.parameters
              const secret = this.requireds.secret('v1', 'Secret', { namespace, name })[0]
              const deployments = this.requireds.deployments('apps/v1', 'Deployment', {
                namespace,
                labels: { 'example.org/uses-secret': name },
              })

              const hash = Hash.sha256(Json.stringify(secret.data))
              for (const { metadata } of deployments) {
                // An Operation applies only the fields that are written here, and leaves the rest as it is.
                const deployment = this.resources[metadata.name]('apps/v1', 'Deployment', { namespace, name: metadata.name })
                deployment.spec.template.metadata.annotations['example.org/secret-hash'] = hash
              }
              this.output = { deployments: deployments.map(({ metadata }) => metadata.name) }
            }
          }
