# For --watch-modules=configmaps --watch-namespace=crossweave-modules.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: crossweave-script-configmaps
  namespace: crossweave-modules
rules:
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: crossweave-script-configmaps
  namespace: crossweave-modules
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crossweave-script-configmaps
subjects:
  - kind: ServiceAccount
    name: crossweave-script
    namespace: crossplane-system
