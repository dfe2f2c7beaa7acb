apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xshops.convert.example.org
spec:
  group: convert.example.org
  names: { kind: XShop, plural: xshops }
  claimNames: { kind: Shop, plural: shops }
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
              required: [region]
              properties:
                region: { type: string, enum: [eu, us] }
                size: { type: string, enum: [small, large], default: small }
                storageGB: { type: integer, minimum: 1, maximum: 40, default: 10 }
                version: { type: string, enum: ["15", "16.4"], default: "15" }
                replica: { type: boolean }
                zones:
                  type: array
                  default: [a]
                  minItems: 1
                  maxItems: 3
                  x-kubernetes-list-type: set
                  items: { type: string, enum: [a, b, c] }
                tags:
                  type: object
                  additionalProperties: { type: string }
                allowedCidrs:
                  type: array
                  items: { type: string }
            status:
              type: object
              properties:
                networkId: { type: string }
                subnetId: { type: string }
                databaseId: { type: string }
