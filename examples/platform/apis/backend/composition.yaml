apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: backend
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: XBackend
  writeConnectionSecretsToNamespace: crossplane-system
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: crossweave-script
      input:
        apiVersion: crossweave.fn.crossplane.io/v1alpha1
        kind: Composite
        composite: ./backend.ts
    - step: protect
      functionRef:
        name: crossweave-usages
