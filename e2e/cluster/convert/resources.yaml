apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: shop
spec:
  compositeTypeRef: { apiVersion: convert.example.org/v1, kind: XShop }
  writeConnectionSecretsToNamespace: default
  patchSets:
    - name: common
      patches:
        - fromFieldPath: spec.region
          toFieldPath: spec.forProvider.region
          transforms:
            - { type: map, map: { eu: eu-west-1, us: us-east-2 } }
        - fromFieldPath: spec.tags
          toFieldPath: spec.forProvider.tags
          policy:
            mergeOptions: { keepMapValues: true }
  resources:
    - name: network
      base:
        apiVersion: cloud.example.org/v1
        kind: Network
        spec:
          forProvider:
            allowedCidrs: [10.0.0.0/8]
            tags: { owner: platform }
      patches:
        - { type: PatchSet, patchSetName: common }
        - fromFieldPath: spec.allowedCidrs
          toFieldPath: spec.forProvider.allowedCidrs
          policy:
            mergeOptions: { appendSlice: true }
        - { type: ToCompositeFieldPath, fromFieldPath: status.atProvider.id, toFieldPath: status.networkId }
    - name: subnet
      base:
        apiVersion: cloud.example.org/v1
        kind: Subnet
        metadata:
          labels: { access: private }
      patches:
        - { type: PatchSet, patchSetName: common }
        - type: CombineFromComposite
          toFieldPath: spec.forProvider.zone
          combine:
            strategy: string
            variables: [{ fromFieldPath: spec.region }, { fromFieldPath: "spec.zones[0]" }]
            string: { fmt: "%s-1%s" }
        - fromFieldPath: status.networkId
          toFieldPath: spec.forProvider.networkId
          policy: { fromFieldPath: Required }
        - { type: ToCompositeFieldPath, fromFieldPath: status.atProvider.id, toFieldPath: status.subnetId }
      readinessChecks:
        - { type: NonEmpty, fieldPath: status.atProvider.id }
    - name: database
      base:
        apiVersion: cloud.example.org/v1
        kind: Database
        spec:
          forProvider: { engine: postgres, multiZone: false }
          writeConnectionSecretToRef: { namespace: default }
      patches:
        - { type: PatchSet, patchSetName: common }
        - { fromFieldPath: status.subnetId, toFieldPath: "spec.forProvider.subnetIds[0]" }
        - { fromFieldPath: spec.replica, toFieldPath: spec.forProvider.multiZone }
        - fromFieldPath: spec.storageGB
          toFieldPath: spec.forProvider.size
          transforms:
            - { type: math, math: { type: Multiply, multiply: 2 } }
        - fromFieldPath: spec.version
          toFieldPath: spec.forProvider.version
          transforms:
            - { type: convert, convert: { toType: float64 } }
        - fromFieldPath: spec.size
          toFieldPath: spec.forProvider.class
          transforms:
            - type: match
              match:
                patterns: [{ type: regexp, regexp: ^l, result: db.xlarge }]
                fallbackValue: db.micro
            - { type: string, string: { type: Convert, convert: ToUpper } }
        - fromFieldPath: metadata.uid
          toFieldPath: spec.writeConnectionSecretToRef.name
          transforms:
            - { type: string, string: { type: Format, fmt: "%s-database" } }
        - { type: ToCompositeFieldPath, fromFieldPath: status.atProvider.id, toFieldPath: status.databaseId }
      readinessChecks:
        - { type: MatchString, fieldPath: status.atProvider.state, matchString: available }
      connectionDetails:
        - { name: password, type: FromConnectionSecretKey, fromConnectionSecretKey: password }
        - { name: id, type: FromFieldPath, fromFieldPath: status.atProvider.id }
        - { name: port, type: FromValue, value: "5432" }
