# All that the daemon may do, in its own namespace. It can read no Secret. A run's pod has no token at all.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: warden
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: warden
rules:
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create, get, list, delete]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, delete]
  # Files, output and signals all travel by exec. Its WebSocket is a `get`, and on newer clusters a `create` too.
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [create, get]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create, delete]
  # Only events say why a Job has no pod.
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: warden
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: warden
subjects:
  - kind: ServiceAccount
    name: warden
