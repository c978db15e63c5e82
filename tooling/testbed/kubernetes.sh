#!/bin/bash
# A one-node cluster with a real kubelet, in a box. Its API answers only on the box's network.
set -euo pipefail
. "$(dirname "$0")/lib/common.sh"
. "$SCRIPTS/lib/box.sh"
. "$SCRIPTS/lib/images.sh"
. "$SCRIPTS/lib/cluster-setup.sh"
. "$SCRIPTS/lib/cluster-programs.sh"

# Pinned: this kubelet already warns that cgroup v1 is in maintenance mode.
PACKAGES=(kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16)
PROGRAMS=$(prefix_for kubernetes "${PACKAGES[@]}")
API_URL=https://127.0.0.1:6443
ETCD_URL=http://127.0.0.1:2379
BRIDGE_ADDRESS=10.88.0.1
export PATH=$PROGRAMS/env/bin:$PATH

install() {
  install_box
  install_images
  install_once "$PROGRAMS" create_environment "${PACKAGES[@]}"
}

cli() {
  box_exec kubectl --kubeconfig "$STATE/kubeconfig" --cache-dir "$STATE/kubectl-cache" "$@"
}

# import ARCHIVE: gives the node an image, as `docker save` writes it.
import() {
  node_images import "$(realpath "$1")"
}

images() {
  node_images list --quiet
}

# Prints the path of the test image's one layer, for an image that adds to it.
base() {
  echo "$IMAGES/agent.rootfs.tar"
}

node_images() {
  nsenter -t "$(cat "$STATE/pid")" --mount --net -- ctr -n k8s.io images "$@"
}

up() {
  box_start "$SCRIPTS/kubernetes.sh"
  wait_for 60 test -e "$STATE/images.done"
  wait_for 180 cli wait --for=condition=Ready node/localhost --timeout=5s --request-timeout=10s
  # A pod is refused until its service account exists.
  wait_for 60 cli get serviceaccount default --request-timeout=10s
}

down() {
  box_stop
}

inner() {
  export KUBECONFIG=$STATE/kubeconfig
  box_prepare
  hostname localhost
  cover_sysctls
  create_pod_network
  create_keys
  create_admin_login
  start_etcd
  start_containerd
  start_apiserver
  import_images
  wait_for 180 kubectl get --raw /readyz
  start_controllers
  start_kubelet
  wait
}

case ${1:-} in
  install | hold | inner | cli | import | images | base) "$@" ;;
  *) die "usage: $0 install | hold | cli ARGUMENT... | import ARCHIVE | images | base" ;;
esac
