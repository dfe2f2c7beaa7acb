apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: shop
spec:
  compositeTypeRef: { apiVersion: convert.example.org/v1, kind: XShop }
  writeConnectionSecretsToNamespace: default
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
            {{- define "common" -}}
            region: {{ get (dict "eu" "eu-west-1" "us" "us-east-2") .region }}
            tags:
              owner: platform
              {{- range $key, $value := omit (.tags | default dict) "owner" }}
              {{ $key | quote }}: {{ $value | quote }}
              {{- end }}
            {{- end }}
            {{- $xr := .observed.composite.resource }}
            {{- $spec := $xr.spec }}
            ---
            apiVersion: cloud.example.org/v1
            kind: Network
            metadata:
              annotations:
                {{ setResourceNameAnnotation "network" }}
            spec:
              forProvider:
                {{- include "common" $spec | nindent 4 }}
                {{- with $spec.allowedCidrs }}
                allowedCidrs: {{ toJson . }}
                {{- end }}
            {{- $networkId := dig "status" "networkId" "" $xr }}
            {{- if $networkId }}
            {{- range $index, $zone := $spec.zones }}
            ---
            apiVersion: cloud.example.org/v1
            kind: Subnet
            metadata:
              annotations:
                {{ setResourceNameAnnotation (printf "subnet-%s" $zone) }}
              labels:
                zone: {{ $zone }}
            spec:
              forProvider:
                {{- include "common" $spec | nindent 4 }}
                networkId: {{ $networkId }}
                cidr: 10.0.{{ add $index 1 }}.0/24
            {{- end }}
            {{- end }}
            {{- $subnetId := dig "resources" (printf "subnet-%s" (first $spec.zones)) "resource" "status" "atProvider" "id" "" .observed }}
            ---
            apiVersion: cloud.example.org/v1
            kind: Database
            metadata:
              annotations:
                {{ setResourceNameAnnotation "database" }}
            spec:
              forProvider:
                {{- include "common" $spec | nindent 4 }}
                class: {{ if eq $spec.size "large" }}db.xlarge{{ else }}db.micro{{ end }}
                size: {{ mul $spec.storageGB 2 }}
                # Unquoted, so it arrives as a number.
                version: {{ $spec.version }}
                multiZone: {{ $spec.replica | default false }}
                {{- if $subnetId }}
                subnetId: {{ $subnetId }}
                {{- end }}
              writeConnectionSecretToRef:
                name: {{ $xr.metadata.uid }}-database
                namespace: default
            {{- $databaseId := dig "resources" "database" "resource" "status" "atProvider" "id" "" .observed }}
            {{- if and $spec.replica $databaseId }}
            ---
            apiVersion: cloud.example.org/v1
            kind: Database
            metadata:
              annotations:
                {{ setResourceNameAnnotation "replica" }}
            spec:
              forProvider:
                sourceId: {{ $databaseId }}
            {{- end }}
            ---
            apiVersion: {{ $xr.apiVersion }}
            kind: {{ $xr.kind }}
            status:
              networkId: {{ dig "resources" "network" "resource" "status" "atProvider" "id" "" .observed | quote }}
              subnetId: {{ $subnetId | quote }}
              databaseId: {{ $databaseId | quote }}
            {{- $details := dig "resources" "database" "connectionDetails" dict .observed }}
            {{- if $details }}
            ---
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: CompositeConnectionDetails
            data:
              password: {{ $details.password }}
              id: {{ $databaseId | b64enc }}
              port: {{ "5432" | b64enc }}
            {{- end }}
    - step: ready
      functionRef: { name: function-auto-ready }
