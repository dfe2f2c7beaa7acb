# For --watch-modules=environmentconfigs.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: crossweave-script-environmentconfigs
rules:
  - apiGroups: [apiextensions.crossplane.io]
    resources: [environmentconfigs]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: crossweave-script-environmentconfigs
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: crossweave-script-environmentconfigs
subjects:
  - kind: ServiceAccount
    name: crossweave-script
    namespace: crossplane-system
