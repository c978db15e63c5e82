#!/bin/bash
# Debian's Postgres. `hold` makes a template, and each test serves a copy of its own, which it may stop or break.
set -euo pipefail
. "$(dirname "$0")/lib/common.sh"

PROGRAMS=$(prefix_for postgres)
use_unpacked "$PROGRAMS"
# Postgres refuses to run as root.
AS_USER=(setpriv)
[ "$(id -u)" != 0 ] || AS_USER+=(--reuid nobody --regid "$(id -g nobody)" --clear-groups)

install() {
  install_once "$PROGRAMS" unpack_postgres
}

unpack_postgres() {
  update_package_lists
  unpack_packages "$(apt-cache depends postgresql | awk '$1 == "Depends:" { print $2; exit }')"
  ln -s usr/lib/postgresql/*/bin programs
}

up() {
  [ "$(id -u)" != 0 ] || chown nobody "$STATE"
  cd "$STATE"
  # The superuser comes in by the private socket, and everyone else by TCP with a password.
  "${AS_USER[@]}" "$PROGRAMS/programs/initdb" -D template -U admin --auth-local trust --auth-host scram-sha-256 \
    --encoding UTF8 --locale C --wal-segsize 1 --no-sync >initdb.log 2>&1
}

# Each server ends with the process that started it.
down() {
  :
}

# serve NAME PORT: becomes the server whose data and socket are in the folder NAME.
serve() {
  cd "$STATE"
  [ -d "$1" ] || cp -a template "$1"
  exec "${AS_USER[@]}" --pdeathsig QUIT "$PROGRAMS/programs/postgres" -D "$1" -k "$STATE/$1" -h 127.0.0.1 -p "$2" \
    -c fsync=off -c shared_buffers=16MB -c dynamic_shared_memory_type=mmap
}

case ${1:-} in
  install | hold | serve) "$@" ;;
  *) die "usage: $0 install | hold | serve NAME PORT" ;;
esac
