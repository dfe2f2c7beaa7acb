apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: kubernetesclusters.platform.example.org
spec:
  scope: Namespaced
  group: platform.example.org
  names:
    kind: KubernetesCluster
    plural: kubernetesclusters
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
              required: [region, zones, cidrBlock, nodes]
              properties:
                region: { type: string }
                zones:
                  description: Each gets a private subnet, numbered by its place here. Add and remove zones only at the end.
                  type: array
                  minItems: 2
                  items: { type: string }
                cidrBlock: { type: string }
                version: { type: string, description: The Kubernetes version. EKS chooses when it is left out. }
                nodes:
                  type: object
                  required: [count, instanceType]
                  properties:
                    count: { type: integer, minimum: 1 }
                    instanceType: { type: string }
                addons: { type: array, items: { type: string } }
            status:
              type: object
              properties:
                clusterName: { type: string }
                endpoint: { type: string }
