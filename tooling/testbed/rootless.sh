#!/bin/bash
# An ordinary user's login in a box: their systemd user manager, and their rootless Podman with localhost/agent:test.
set -euo pipefail
. "$(dirname "$0")/lib/common.sh"
. "$SCRIPTS/lib/box.sh"
. "$SCRIPTS/lib/images.sh"

PODMAN_PACKAGES=(podman conmon catatonit uidmap runc)
PODMAN=$(prefix_for podman "${PODMAN_PACKAGES[@]}")
# Only the box knows this user.
USER_ID=4321
USER_ENV=(LANG=C.UTF-8 PATH=/run/bin:/usr/bin:/bin:/usr/sbin HOME=/run/home XDG_RUNTIME_DIR=/run/user)

install() {
  install_box
  install_images
  install_once "$PODMAN" unpack_podman
}

unpack_podman() {
  update_package_lists
  unpack_packages "${PODMAN_PACKAGES[@]}"
  # Nothing that is setuid stays on the machine. The box makes its own copies.
  find . -type f -perm /6000 -exec chmod ug-s {} +
}

as_user() {
  exec setpriv --reuid "$USER_ID" --regid "$USER_ID" --clear-groups env -i -C /run/home "${USER_ENV[@]}" "$@"
}

# Runs a command as the user, in the box.
cli() {
  nsenter -t "$(cat "$STATE/pid")" --mount --pid --net --ipc --uts -- bash /run/warden/tooling/testbed/rootless.sh as_user "$@"
}

up() {
  box_start "$SCRIPTS/rootless.sh"
  wait_for 120 test -S "/proc/$(cat "$STATE/pid")/root/run/user/podman.sock"
  cli podman --url unix:///run/user/podman.sock load --quiet <"$IMAGES/agent.tar" >/dev/null
  wait_for 60 cli systemctl --user is-active default.target
}

down() {
  box_stop
}

# The checkout and Node may be in root's home, so the user finds them under /run.
add_user() {
  echo "tester:x:$USER_ID:$USER_ID::/run/home:/bin/sh" >>/etc/passwd
  echo "tester:x:$USER_ID:" >>/etc/group
  echo tester:100000:65536 | tee /etc/subuid >/etc/subgid
  /usr/bin/install -d -m 700 -o "$USER_ID" -g "$USER_ID" home /run/user
  mkdir /run/home /run/bin /run/warden
  mount --bind home /run/home
  mount --bind "$SCRIPTS/../.." /run/warden
  cp "$(command -v node)" /run/bin/node
  ln -s /run/warden/apps/cli/bin/warden.js /run/bin/warden
}

start_podman() {
  # Podman looks for its helpers at fixed paths, so its files are laid over the box's /usr.
  mount -t overlay overlay -o "lowerdir=$PODMAN/usr:/usr" /usr
  mount -t tmpfs -o mode=1777 tmpfs /dev/shm
  /usr/bin/install -m 4755 /usr/bin/new[ug]idmap /run/bin
  cp -r "$PODMAN/etc/containers" /etc
  cat >/etc/containers/containers.conf <<END
[network]
network_backend = "cni"
[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
runtime = "runc"
END
  as_user podman --storage-driver overlay system service --time 0 unix:///run/user/podman.sock >podman.log 2>&1 &
}

# As systemd's own PID 1 would, this marks the machine as booted with it and gives the manager a cgroup of its own.
become_user_manager() {
  local controller group
  mkdir -p /run/systemd/system
  for controller in "" name=systemd; do
    group=$(cgroup_mount_point "$controller")/user
    mkdir "$group"
    chown -R "$USER_ID" "$group"
    echo $$ >"$group/cgroup.procs"
    if has_only_cgroup2; then break; fi
  done
  as_user /lib/systemd/systemd --user --log-target=console >systemd.log 2>&1
}

# Runs inside the box.
inner() {
  umask 022
  box_prepare
  add_user
  start_podman
  become_user_manager
}

case ${1:-} in
  install | hold | inner | cli | as_user) "$@" ;;
  *) die "usage: $0 install | hold | cli COMMAND..." ;;
esac
