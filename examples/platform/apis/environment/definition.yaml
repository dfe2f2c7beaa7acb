apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xenvironments.platform.example.org
spec:
  group: platform.example.org
  names:
    kind: XEnvironment
    plural: xenvironments
  claimNames:
    kind: Environment
    plural: environments
  connectionSecretKeys: [host, password]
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
              required: [region]
              properties:
                region: { type: string }
                storageGB: { type: integer, minimum: 20, default: 20 }
            status:
              type: object
              properties:
                vpcId: { type: string }
                databaseHost: { type: string }
