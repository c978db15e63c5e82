#!/bin/bash
# The cluster's programs. All of this runs inside the box, in $STATE.

start_etcd() {
  etcd \
    --data-dir etcd \
    --listen-client-urls "$ETCD_URL" \
    --advertise-client-urls "$ETCD_URL" \
    --listen-peer-urls http://127.0.0.1:2380 \
    >etcd.log 2>&1 &
}

start_containerd() {
  cat >containerd.toml <<END
version = 2
root = "$STATE/containerd"
# The opt plugin would write to the machine's /opt.
disabled_plugins = ["io.containerd.internal.v1.opt"]

[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "localhost/pause:test"
# Root may lack CAP_SYS_RESOURCE, so do not ask for negative OOM scores.
restrict_oom_score_adj = true

[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "$ENGINES/usr/lib/cni"
conf_dir = "$STATE/cni"
END
  containerd -c containerd.toml >containerd.log 2>&1 &
}

start_apiserver() {
  # --bind-address: the default is 0.0.0.0.
  # --watch-cache=false: with etcd 3.4.16, a watch without a resourceVersion otherwise fails
  # with "504 Too large resource version".
  kube-apiserver \
    --etcd-servers "$ETCD_URL" \
    --bind-address 127.0.0.1 \
    --advertise-address 127.0.0.1 \
    --endpoint-reconciler-type none \
    --watch-cache=false \
    --tls-cert-file tls.crt \
    --tls-private-key-file tls.key \
    --token-auth-file tokens.csv \
    --authorization-mode RBAC \
    --service-account-key-file service-account.key \
    --service-account-signing-key-file service-account.key \
    --service-account-issuer "$API_URL" \
    --service-cluster-ip-range 10.89.0.0/24 \
    --kubelet-preferred-address-types Hostname \
    --kubelet-client-certificate kubelet-client.crt \
    --kubelet-client-key kubelet-client.key \
    --kubelet-certificate-authority tls.crt \
    >apiserver.log 2>&1 &
}

import_images() {
  wait_for 30 test -S "$CONTAINERD_SOCKET"
  ctr -n k8s.io images import "$IMAGES/pause.tar"
  ctr -n k8s.io images import "$IMAGES/agent.tar"
  touch images.done
}

# --secure-port 0: neither of them listens at all.
start_controllers() {
  kube-controller-manager \
    --kubeconfig "$KUBECONFIG" \
    --secure-port 0 \
    --leader-elect=false \
    --service-account-private-key-file service-account.key \
    --root-ca-file tls.crt \
    --flex-volume-plugin-dir "$STATE/volume-plugins" \
    >controller-manager.log 2>&1 &
  kube-scheduler \
    --kubeconfig "$KUBECONFIG" \
    --secure-port 0 \
    --leader-elect=false \
    >scheduler.log 2>&1 &
}

start_kubelet() {
  cat >kubelet.yaml <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
address: 127.0.0.1 # the default is 0.0.0.0
readOnlyPort: 0
authentication:
  anonymous: { enabled: false }
  webhook: { enabled: false }
  x509: { clientCAFile: "$STATE/kubelet-client.crt" }
authorization: { mode: AlwaysAllow }
tlsCertFile: "$STATE/tls.crt"
tlsPrivateKeyFile: "$STATE/tls.key"
containerRuntimeEndpoint: unix://$CONTAINERD_SOCKET
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
# These two ask for no more than root has without CAP_SYS_RESOURCE.
oomScoreAdj: 0
maxOpenFiles: $(ulimit -Hn)
resolvConf: ""
makeIPTablesUtilChains: false
volumePluginDir: "$STATE/volume-plugins"
imageGCHighThresholdPercent: 100 # a collected image could never be pulled again
evictionHard: { memory.available: 50Mi, nodefs.available: 100Mi, imagefs.available: 100Mi }
END
  kubelet \
    --config kubelet.yaml \
    --kubeconfig "$KUBECONFIG" \
    --root-dir "$STATE/kubelet" \
    --cert-dir "$STATE/kubelet-pki" \
    --hostname-override localhost \
    --node-ip "$BRIDGE_ADDRESS" \
    >kubelet.log 2>&1 &
}
