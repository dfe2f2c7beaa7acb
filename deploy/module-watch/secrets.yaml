# For --watch-modules=secrets --watch-namespace=crossweave-modules.
# RBAC cannot select by label: scripts can then read every Secret in the namespace, so keep only modules there.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: crossweave-script-secrets
  namespace: crossweave-modules
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: crossweave-script-secrets
  namespace: crossweave-modules
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crossweave-script-secrets
subjects:
  - kind: ServiceAccount
    name: crossweave-script
    namespace: crossplane-system
