apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: crossweave-status
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Turns provider errors into readable conditions and events on a composite resource.
spec:
  crossplane:
    version: ">=v1.19.0-0"
  capabilities: [composition]
