apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xbackends.platform.example.org
spec:
  group: platform.example.org
  names:
    kind: XBackend
    plural: xbackends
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
              required: [region, vpcId, subnetIds, storageGB]
              properties:
                region: { type: string }
                vpcId: { type: string }
                subnetIds: { type: array, items: { type: string } }
                storageGB: { type: integer }
            status:
              type: object
              properties:
                databaseHost: { type: string }
