# The build converts this, so that the code cache has what a usual conversion runs.
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xsamples.example.org
spec:
  group: example.org
  names: { kind: XSample, plural: xsamples }
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                region: { type: string }
            status:
              type: object
              properties:
                id: { type: string }
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: sample
spec:
  compositeTypeRef: { apiVersion: example.org/v1, kind: XSample }
  mode: Pipeline
  pipeline:
    - step: patches
      functionRef: { name: function-patch-and-transform }
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        patchSets:
          - name: common
            patches:
              - { fromFieldPath: spec.region, toFieldPath: spec.region }
        resources:
          - name: first
            base: { apiVersion: example.org/v1, kind: Thing, spec: { sizes: [1, 2], enabled: true } }
            patches:
              - { type: PatchSet, patchSetName: common }
              - { type: ToCompositeFieldPath, fromFieldPath: status.id, toFieldPath: status.id }
          - name: second
            base: { apiVersion: example.org/v1, kind: Thing }
            patches:
              - { type: PatchSet, patchSetName: common }
              - fromFieldPath: status.id
                toFieldPath: spec.parent
                transforms: [{ type: string, string: { type: Format, fmt: "things/%s" } }]
    - step: templates
      functionRef: { name: function-go-templating }
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{ $xr := .observed.composite.resource }}
            {{ if $xr.spec.region }}
            apiVersion: example.org/v1
            kind: Thing
            metadata:
              annotations:
                {{ setResourceNameAnnotation "third" }}
            spec:
              region: {{ $xr.spec.region | quote }}
            {{ end }}
