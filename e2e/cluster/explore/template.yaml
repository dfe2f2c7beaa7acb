# Faulty on purpose: the database hangs on a relayed status, and nothing tests for the team.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: explore-template
spec:
  compositeTypeRef: { apiVersion: explore.example.org/v1, kind: XStore }
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: { name: function-go-templating }
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- $xr := .observed.composite.resource }}
            apiVersion: cloud.example.org/v1
            kind: Network
            metadata:
              annotations:
                {{ setResourceNameAnnotation "network" }}
            spec:
              forProvider:
                description: Network of {{ $xr.spec.team }}
            {{- with dig "status" "networkId" "" $xr }}
            ---
            apiVersion: cloud.example.org/v1
            kind: Database
            metadata:
              annotations:
                {{ setResourceNameAnnotation "database" }}
            spec:
              forProvider:
                networkId: {{ . }}
            {{- end }}
            ---
            apiVersion: explore.example.org/v1
            kind: XStore
            status:
              networkId: {{ dig "resources" "network" "resource" "status" "atProvider" "id" "" .observed | quote }}
    - step: ready
      functionRef: { name: function-auto-ready }
