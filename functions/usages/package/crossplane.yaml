apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: crossweave-usages
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Protects the dependencies among composed resources with Usages, so that they are deleted in order.
spec:
  crossplane:
    version: ">=v1.19.0-0"
  capabilities: [composition]
