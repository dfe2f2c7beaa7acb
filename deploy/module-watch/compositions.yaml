# For --watch-modules=compositions.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: crossweave-script-compositions
rules:
  - apiGroups: [apiextensions.crossplane.io]
    resources: [compositions]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: crossweave-script-compositions
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: crossweave-script-compositions
subjects:
  - kind: ServiceAccount
    name: crossweave-script
    namespace: crossplane-system
