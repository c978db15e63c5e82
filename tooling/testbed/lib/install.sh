#!/bin/bash
# Installs are shared by all checkouts. Each is named after what it holds, so none changes under a running test.

# Root's must be readable by nobody, who runs Postgres.
if [ "$(id -u)" = 0 ]; then
  CACHE=${WARDEN_TESTBED_CACHE:-/var/cache/warden-testbed}
else
  CACHE=${WARDEN_TESTBED_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/warden-testbed}
fi
export WARDEN_TESTBED_CACHE=$CACHE

# prefix_for NAME INPUT...
prefix_for() {
  echo "$CACHE/$1-$(cksum <<<"$*" | cut -d' ' -f1)"
}

# install_once PREFIX COMMAND...: runs the command in an empty PREFIX, unless it has finished there before.
install_once() (
  prefix=$1
  shift
  [ ! -e "$prefix/installed" ] || return 0
  umask 022
  mkdir -p "$CACHE"
  exec 9>"$CACHE/lock"
  flock 9
  [ ! -e "$prefix/installed" ] || return 0
  rm -rf "$prefix"
  mkdir "$prefix"
  cd "$prefix" || exit
  "$@" >&2
  touch installed
)

update_package_lists() {
  command -v apt-get >/dev/null || die "the test bed takes its programs from apt, which this machine lacks"
  # One unreachable source fails the update, though the others may have all that is needed.
  [ "$(id -u)" != 0 ] || apt-get update -qq || true
}

# unpack_packages PACKAGE...: puts their files here, with those of the dependencies that the machine lacks.
# No package is installed and none of their scripts runs, so no service is started, enabled or replaced.
unpack_packages() {
  local packages archive
  mapfile -t packages < <({
    printf '%s\n' "$@"
    apt-get --simulate install --no-install-recommends "$@" | awk '$1 == "Inst" { print $2 }'
  } | sort -u)
  apt-get download -qq -o APT::Sandbox::User="$(id -un)" "${packages[@]}"
  for archive in *.deb; do
    dpkg-deb --fsys-tarfile "$archive" | tar -x --keep-directory-symlink
    rm "$archive"
  done
}

# use_unpacked PREFIX
use_unpacked() {
  local system
  system=$(uname -m)-linux-gnu
  export PATH=$1/usr/sbin:$1/usr/bin:$PATH
  export LD_LIBRARY_PATH=$1/usr/lib/$system:$1/lib/$system
}

# apt_install PACKAGE...: only for tools that bring no service.
apt_install() {
  local missing=() package
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ "${#missing[@]}" -gt 0 ] || return 0
  update_package_lists
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
}

# create_environment PACKAGE...: makes the folder env here.
create_environment() {
  command -v micromamba >/dev/null || die "micromamba is not on PATH, and is needed to install $*"
  MAMBA_ROOT_PREFIX=$CACHE/mamba micromamba create -q -y -p "$PWD/env" --override-channels -c conda-forge "$@"
}
