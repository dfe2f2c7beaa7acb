apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: releases.platform.example.org
spec:
  scope: Namespaced
  group: platform.example.org
  names:
    kind: Release
    plural: releases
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
              required: [version]
              properties:
                version:
                  description: A semantic version, such as 2.4.0 or v2.4.0-beta.1.
                  type: string
                settings:
                  type: object
                  additionalProperties: { type: string }
            status:
              type: object
              properties:
                channel: { type: string }
