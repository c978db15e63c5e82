#!/bin/bash
# A real Docker engine in a box, with the image localhost/agent:test. Its socket also works from outside the box.
set -euo pipefail
. "$(dirname "$0")/lib/common.sh"
. "$SCRIPTS/lib/box.sh"
. "$SCRIPTS/lib/images.sh"

COMPOSE_PACKAGE=docker-compose=2.40.1
COMPOSE=$(prefix_for compose "$COMPOSE_PACKAGE")

install() {
  install_box
  install_images
  install_once "$COMPOSE" create_environment "$COMPOSE_PACKAGE"
}

cli() {
  env -u DOCKER_CONTEXT DOCKER_HOST="unix://$STATE/docker.sock" DOCKER_CONFIG="$STATE/cli" docker "$@"
}

# With none of the caller's variables, which a Compose file would pass on.
compose() {
  env -i DOCKER_HOST="unix://$STATE/docker.sock" DOCKER_CONFIG="$STATE/cli" "$COMPOSE/env/bin/docker-compose" "$@"
}

up() {
  box_start "$SCRIPTS/docker.sh"
  wait_for 120 cli version
  cli import -c 'ENV PATH=/usr/bin:/bin' "$IMAGES/agent.rootfs.tar" localhost/agent:test >/dev/null
}

down() {
  box_stop
}

start_containerd() {
  cat >"$STATE/containerd.toml" <<END
version = 2
root = "$STATE/containerd"
# Docker does not use CRI, and the opt plugin would write to the machine's /opt.
disabled_plugins = ["io.containerd.grpc.v1.cri", "io.containerd.internal.v1.opt"]
END
  containerd -c "$STATE/containerd.toml" >"$STATE/containerd.log" 2>&1 &
  wait_for 20 test -S "$CONTAINERD_SOCKET"
}

# Runs inside the box.
inner() {
  box_prepare
  start_containerd
  echo '{}' >"$STATE/daemon.json"
  # --ip: published ports bind to loopback, not to 0.0.0.0.
  exec dockerd \
    --config-file "$STATE/daemon.json" \
    -H "unix://$STATE/docker.sock" \
    --data-root "$STATE/data" \
    --containerd "$CONTAINERD_SOCKET" \
    --storage-driver overlay2 \
    --exec-opt native.cgroupdriver=cgroupfs \
    --init-path "$ENGINES/usr/bin/tini-static" \
    --ip 127.0.0.1 \
    --bip 172.30.0.1/24 \
    >"$STATE/dockerd.log" 2>&1
}

case ${1:-} in
  install | hold | inner | cli | compose) "$@" ;;
  *) die "usage: $0 install | hold | cli ARGUMENT... | compose ARGUMENT..." ;;
esac
