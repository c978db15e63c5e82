#!/bin/bash
# A box is a set of new net, mount, pid, ipc, uts and cgroup namespaces with no route out. Killing its PID 1 ends
# every process, mount, link and firewall rule in it. It keeps the machine tidy, and is no security boundary.

ENGINE_PACKAGES=(docker.io containerd runc containernetworking-plugins tini busybox-static)
ENGINES=$(prefix_for engines "${ENGINE_PACKAGES[@]}")
# On the box's private /run.
export CONTAINERD_SOCKET=/run/containerd/containerd.sock
use_unpacked "$ENGINES"

install_box() {
  [ "$(id -u)" = 0 ] || die "Docker and Kubernetes need root"
  apt_install iptables iproute2 procps openssl git
  install_once "$ENGINES" unpack_engines
}

unpack_engines() {
  update_package_lists
  unpack_packages "${ENGINE_PACKAGES[@]}"
}

# From outside

# box_start SCRIPT: runs "SCRIPT inner" in a new box.
box_start() {
  create_cgroups
  become_box "$1" >"$STATE/box.log" 2>&1 &
  BOX_PARENT=$!
  wait_for 30 pgrep -P "$BOX_PARENT" -x tini
  pgrep -P "$BOX_PARENT" -x tini >"$STATE/pid"
  if has_only_cgroup2; then vacate_cgroup "$(cat "$STATE/cgroups")"; fi
}

# Runs a command on the box's network, with the caller's own files and processes.
box_exec() {
  nsenter -t "$(cat "$STATE/pid")" --net -- "$@"
}

box_stop() {
  local group
  if [ -n "${BOX_PARENT:-}" ]; then
    # Its child dies with it, and the whole box with that child.
    kill -KILL "$BOX_PARENT" 2>/dev/null || true
    wait "$BOX_PARENT" 2>/dev/null || true
  fi
  [ -f "$STATE/cgroups" ] || return 0
  # A cgroup stays busy until its last process has ended.
  while read -r group; do
    wait_for 60 find "$group" -depth -type d -delete
  done <"$STATE/cgroups"
}

has_only_cgroup2() {
  ! grep -qv '^0::' /proc/self/cgroup
}

# Where the hierarchy of a /proc/self/cgroup line is mounted. Version 2 has an empty name.
cgroup_mount_point() {
  local name=${1#name=}
  if has_only_cgroup2; then echo /sys/fs/cgroup; else echo "/sys/fs/cgroup/${name:-unified}"; fi
}

# They are children of the caller's, so its limits still hold. Version 2 gives no controllers to the children of
# a group that has processes, so there the box is a child of the root.
create_cgroups() {
  local controller path group
  while IFS=: read -r _ controller path; do
    if has_only_cgroup2; then path=/; fi
    group=$(cgroup_mount_point "$controller")${path%/}/$(basename "$STATE")
    mkdir "$group"
    echo "$group" >>"$STATE/cgroups"
    # A new cpuset is empty, and takes no process until it is filled.
    if [ "$controller" = cpuset ]; then
      cat "$group/../cpuset.cpus" >"$group/cpuset.cpus"
      cat "$group/../cpuset.mems" >"$group/cpuset.mems"
    fi
  done </proc/self/cgroup
}

vacate_cgroup() {
  mkdir "$1/init"
  wait_for 30 delegate_controllers "$1"
}

delegate_controllers() {
  local pid
  while read -r pid; do echo "$pid" >"$1/init/cgroup.procs"; done <"$1/cgroup.procs"
  sed 's/[^ ][^ ]*/+&/g' "$1/cgroup.controllers" >"$1/cgroup.subtree_control"
}

# Joins the cgroups first, so that they become the root of the new cgroup namespace.
become_box() {
  local group
  while read -r group; do
    echo "$BASHPID" >"$group/cgroup.procs"
  done <"$STATE/cgroups"
  cd "$STATE" || exit
  exec unshare --net --mount --pid --ipc --uts --cgroup --fork --kill-child --mount-proc \
    env -i PATH="$PATH" HOME="$STATE" STATE="$STATE" WARDEN_TESTBED_CACHE="$CACHE" \
    tini -- bash "$1" inner
}

# From inside

box_prepare() {
  # Outside a box, these mounts would cover the machine's own folders.
  if [ "$PPID" != 1 ] || [ "$(cat /proc/1/comm)" != tini ]; then
    die "not in a box"
  fi
  ip link set lo up
  mount_cgroups
  mount_private_folders
  # unshare has made the mounts private, so this shares them within the box only.
  mount --make-rshared /
}

# Mounted afresh, each hierarchy has the box's own cgroup as its root.
mount_cgroups() {
  local controller target
  mount -t sysfs sysfs /sys
  mount -t tmpfs tmpfs /sys/fs/cgroup
  while IFS=: read -r _ controller _; do
    target=$(cgroup_mount_point "$controller")
    mkdir -p "$target"
    case $controller in
      "") mount -t cgroup2 cgroup2 "$target" ;;
      name=*) mount -t cgroup -o "none,$controller" cgroup "$target" ;;
      *) mount -t cgroup -o "$controller" cgroup "$target" ;;
    esac
  done </proc/self/cgroup
  if has_only_cgroup2; then wait_for 30 grep -q memory /sys/fs/cgroup/cgroup.subtree_control; fi
}

# The daemons write to these places whatever their settings say.
mount_private_folders() {
  local folder
  mkdir -p fs/etc fs/work
  mount -t overlay overlay -o "lowerdir=/etc,upperdir=$STATE/fs/etc,workdir=$STATE/fs/work" /etc
  rm -rf /etc/resolv.conf /etc/docker
  echo 'nameserver 127.0.0.1' >/etc/resolv.conf
  mount -t tmpfs tmpfs /run
  for folder in /var/lib /var/log; do
    mkdir -p "fs$folder"
    mount --bind "fs$folder" "$folder"
  done
}
