apiVersion: v1
kind: Namespace
metadata:
  name: warden
  labels:
    pod-security.kubernetes.io/enforce: restricted
