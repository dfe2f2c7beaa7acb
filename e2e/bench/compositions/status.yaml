apiVersion: function-status-transformer.fn.crossplane.io/v1beta1
kind: StatusTransformation
statusConditionHooks:
  - matchers:
      - type: AnyResourceMatchesAnyCondition
        resources:
          - name: subnet-\d+
        conditions:
          - type: Synced
            status: "False"
            message: "update failed: (?P<Error>.+)"
    setConditions:
      - target: CompositeAndClaim
        condition:
          type: SubnetsSynced
          status: "False"
          reason: ProviderError
          message: "A subnet failed: {{ .Error }}"
    createEvents:
      - event:
          type: Warning
          reason: ProviderError
          message: "{{ .Error }}"
  - matchers:
      - resources:
          - name: ^vpc$
          - name: subnet-\d+
        conditions:
          - type: Ready
            status: "True"
    setConditions:
      - condition:
          type: NetworkReady
          status: "True"
          reason: Available
