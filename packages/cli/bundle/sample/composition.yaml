# The build renders this, so that the code cache has what a usual pipeline runs.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: sample
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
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
              const first = this.resources.first('example.org/v1', 'Thing')
              first.spec = { tags: this.spec.tags, sizes: this.spec.sizes, enabled: true }
              this.resources.second('example.org/v1', 'Thing').spec.id = first.status.id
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
              - resources:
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
