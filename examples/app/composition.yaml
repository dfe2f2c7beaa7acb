# An app from plain Kubernetes objects, whose readiness Crossweave works out by itself.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: app
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: App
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
              const { image, port, replicas = 2, settings = {} } = this.spec
              const labels = { 'app.kubernetes.io/name': this.metadata.name }

              const config = this.resources.config('v1', 'ConfigMap')
              config.data = settings

              this.resources.deployment('apps/v1', 'Deployment').spec = {
                replicas,
                selector: { matchLabels: labels },
                template: {
                  // A change of settings changes the hash, which restarts the pods.
                  metadata: { labels, annotations: { 'example.org/settings': Hash.sha256(Json.stringify(settings)) } },
                  spec: {
                    containers: [
                      {
                        name: 'app',
                        image,
                        ports: [{ containerPort: port }],
                        envFrom: [{ configMapRef: { name: config.metadata.name } }],
                      },
                    ],
                  },
                },
              }

              const service = this.resources.service('v1', 'Service', { name: this.metadata.name })
              service.spec = { selector: labels, ports: [{ port: 80, targetPort: port }] }
              service.addDependency(this.resources.deployment)

              this.status.url = `http://${service.metadata.name}.${this.metadata.namespace}.svc`
              this.status.availableReplicas = known(this.resources.deployment.status.availableReplicas) ?? 0
            }
          }
    - step: protect
      functionRef:
        name: crossweave-usages
