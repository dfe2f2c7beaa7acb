# Faulty on purpose: without a relayed status, the database falls back on another network.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: explore-patches
spec:
  compositeTypeRef: { apiVersion: explore.example.org/v1, kind: XStore }
  mode: Pipeline
  pipeline:
    - step: patch
      functionRef: { name: function-patch-and-transform }
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: network
            base: { apiVersion: cloud.example.org/v1, kind: Network, spec: { forProvider: {} } }
            patches:
              - { type: ToCompositeFieldPath, fromFieldPath: status.atProvider.id, toFieldPath: status.networkId }
          - name: database
            base: { apiVersion: cloud.example.org/v1, kind: Database, spec: { forProvider: { networkId: default } } }
            patches:
              - fromFieldPath: status.networkId
                toFieldPath: spec.forProvider.networkId
                policy: { fromFieldPath: Required }
