#!/bin/bash
# What every back end's script starts with. Each has `install` and `hold`; see docs/testing.md.

SCRIPTS=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
export PATH=$PATH:/usr/sbin:/sbin

. "$SCRIPTS/lib/install.sh"

die() {
  echo "$*" >&2
  exit 1
}

# wait_for SECONDS COMMAND...
wait_for() {
  local limit=$1
  local deadline=$((SECONDS + limit))
  shift
  until "$@" >/dev/null 2>&1; do
    [ "$SECONDS" -lt "$deadline" ] || die "no success in ${limit}s: $*"
    sleep 0.2
  done
}

# Starts a private instance with the caller's `up`, prints its folder, and keeps it until standard input ends.
# That happens however the holder dies, so no instance outlives its tests.
hold() {
  # Not TMPDIR: the folder holds unix sockets, whose paths must be short.
  STATE=$(mktemp -d /tmp/warden-bed-XXXXXX)
  export STATE
  trap 'release $?' EXIT
  trap 'exit 1' INT TERM HUP PIPE
  up >&2 </dev/null
  echo "$STATE"
  cat >/dev/null
}

release() {
  # The holder may be gone, and its pipes with it.
  trap '' PIPE
  [ "$1" = 0 ] || tail -n 15 "$STATE"/*.log >&2 || true
  down
  rm -rf --one-file-system "$STATE"
}
