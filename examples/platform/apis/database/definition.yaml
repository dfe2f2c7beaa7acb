apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xdatabases.platform.example.org
spec:
  group: platform.example.org
  names:
    kind: XDatabase
    plural: xdatabases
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
              required: [region, subnetIds, securityGroupId, storageGB]
              properties:
                region: { type: string }
                subnetIds: { type: array, items: { type: string } }
                securityGroupId: { type: string }
                storageGB: { type: integer }
            status:
              type: object
              properties:
                host: { type: string }
