#!/bin/sh
# Process 1 of the daemon's container. The runners of local and Docker runs live here too, so the container must
# outlast a daemon that crashes, or that is stopped for a repair.
mkdir -p "$HOME" "$WARDEN_DATA_DIR" || exit
[ ! -e /etc/warden/config.yaml ] || ln -sf /etc/warden/config.yaml "$WARDEN_DATA_DIR/config.yaml"

trap 'warden daemon stop; exit' TERM INT
until
  warden daemon &
  wait $!
do
  # 2: it refused its settings, and trying again would only hide that.
  [ $? != 2 ] || exit 2
  sleep 1
done

echo "the daemon was stopped; restart the container to start it again"
while :; do
  sleep 3600 &
  wait $!
done
