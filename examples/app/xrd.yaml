apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: apps.platform.example.org
spec:
  scope: Namespaced
  group: platform.example.org
  names:
    kind: App
    plural: apps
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
              required: [image, port]
              properties:
                image: { type: string }
                port: { type: integer, minimum: 1, maximum: 65535 }
                replicas: { type: integer, minimum: 0, default: 2 }
                settings:
                  description: Environment variables.
                  type: object
                  additionalProperties: { type: string }
            status:
              type: object
              properties:
                url: { type: string }
                availableReplicas: { type: integer }
