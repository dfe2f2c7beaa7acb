apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xstores.explore.example.org
spec:
  group: explore.example.org
  names: { kind: XStore, plural: xstores }
  versions:
    - name: v1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                team: { type: string }
            status:
              type: object
              properties:
                networkId: { type: string }
