apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: crossweave-script
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Composes resources with a TypeScript class, and creates them in the order their values need.
spec:
  crossplane:
    version: ">=v1.19.0-0"
  capabilities: [composition, operation]
