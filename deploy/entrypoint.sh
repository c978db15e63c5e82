#!/bin/sh
# Process 1 of the daemon's container. The runners of local and Docker runs live here too, so the container must
# outlast a daemon that crashes, or that is stopped for a repair.
mkdir -p "$HOME" "$WARDEN_DATA_DIR" || exit
config=$WARDEN_DATA_DIR/config.yaml
if [ -e /etc/warden/config.yaml ]; then
  ln -sf /etc/warden/config.yaml "$config"
elif [ "$(readlink "$config")" = /etc/warden/config.yaml ]; then
  # An earlier container had the file, and the daemon refuses a link that leads nowhere.
  rm "$config"
fi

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
