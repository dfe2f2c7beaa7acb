# The first step's code is in src/, and goes into the function's image.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: release
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1alpha1
    kind: Release
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: own-function
    - step: protect
      functionRef:
        name: crossweave-usages
