# A run's pod may reach the cluster's DNS and the public internet, and nothing may reach it. This holds only if the
# cluster's network plugin enforces policies. docs/reference/sandboxes/kubernetes.md says what to adapt.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: warden-runs
spec:
  podSelector:
    matchExpressions:
      - { key: warden.run, operator: Exists }
  # There is no rule for ingress. The daemon reaches a pod through `exec`, which does not use the pod's network.
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: kube-system }
          podSelector:
            matchLabels: { k8s-app: kube-dns }
      ports:
        - { protocol: UDP, port: 53 }
        - { protocol: TCP, port: 53 }
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except:
              # Private and shared ranges, from which clusters take the addresses of pods, Services and nodes.
              - 10.0.0.0/8
              - 100.64.0.0/10
              - 172.16.0.0/12
              - 192.168.0.0/16
              - 198.18.0.0/15
              # Link-local addresses, with the metadata service of most clouds.
              - 169.254.0.0/16
              # Azure's platform address, and the default range of GKE's Services. Both look public.
              - 168.63.129.16/32
              - 34.118.224.0/20
              # Reserved ranges, loopback and multicast.
              - 0.0.0.0/8
              - 127.0.0.0/8
              - 192.0.0.0/24
              - 224.0.0.0/3
        # Global addresses only. The unique-local and link-local ranges, which have the metadata services, lie outside.
        - ipBlock:
            cidr: 2000::/3
            # Teredo and 6to4, whose addresses can stand for private IPv4 ones.
            except: ["2001::/32", "2002::/16"]
