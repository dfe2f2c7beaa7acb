apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: databases.platform.example.org
spec:
  scope: Namespaced
  group: platform.example.org
  names:
    kind: Database
    plural: databases
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [network, storageGB]
              properties:
                network: { type: string, description: The name of a Network in the same namespace. }
                storageGB: { type: integer, minimum: 20 }
                instanceClass: { type: string }
                backup:
                  type: object
                  properties:
                    window: { type: string, description: "In UTC, such as 02:00-03:00." }
            status:
              type: object
              properties:
                host: { type: string }
