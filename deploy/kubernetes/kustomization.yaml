# kubectl apply --kustomize deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: warden
resources: [namespace.yaml, rbac.yaml, network-policy.yaml, daemon.yaml]
configMapGenerator:
  - name: warden-config
    files: [config.yaml]
images:
  - name: warden
    newName: registry.example/warden
