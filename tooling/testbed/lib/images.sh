#!/bin/bash
# A box has no route out, so its images are made from this machine's own programs.
#
#   localhost/agent:test   busybox, node, git and their libraries
#   localhost/pause:test   tini and sleep, for the sandbox of a Kubernetes pod
#
# NAME.rootfs.tar is for `docker import`; NAME.tar is a docker-archive for `ctr images import`.

IMAGES=$(prefix_for images "$(cat "${BASH_SOURCE[0]}")" "$(node --version)")

install_images() {
  install_once "$IMAGES" build_images
}

build_images() {
  make_agent_root
  make_pause_root
  pack agent '["/bin/sh"]'
  pack pause '["/tini", "--", "/sleep", "2147483647"]'
}

busybox_program() {
  PATH=$ENGINES/bin:$ENGINES/usr/bin command -v busybox
}

add_busybox() {
  local applet
  cp "$(busybox_program)" agent/bin/
  for applet in $(agent/bin/busybox --list); do
    [ -e "agent/bin/$applet" ] || ln -s busybox "agent/bin/$applet"
  done
}

add_git() {
  cp -L /usr/bin/git agent/usr/bin/
  cp -L /usr/lib/git-core/git-remote-http agent/usr/lib/git-core/
  ln -s /usr/bin/git agent/usr/lib/git-core/git
  ln -s git agent/usr/bin/git-upload-pack
  ln -s git agent/usr/bin/git-receive-pack
}

add_libraries() {
  env -u LD_LIBRARY_PATH ldd agent/usr/bin/{node,git} agent/usr/lib/git-core/git-remote-http |
    grep -oP '\s\K/\S+' |
    sort -u |
    xargs cp -L --parents -t agent
}

make_agent_root() {
  mkdir -p agent/{bin,usr/bin,usr/lib/git-core,etc,tmp,workspace}
  chmod 1777 agent/tmp
  add_busybox
  add_git
  cp -L "$(command -v node)" agent/usr/bin/
  add_libraries
  cat >agent/etc/passwd <<END
root:x:0:0::/tmp:/bin/sh
agent:x:1000:1000::/tmp:/bin/sh
END
}

make_pause_root() {
  mkdir pause
  # Busybox acts as the program that it is named after.
  cp "$(busybox_program)" pause/sleep
  cp "$ENGINES/usr/bin/tini-static" pause/tini
}

# pack NAME COMMAND_JSON: turns the folder NAME into NAME.rootfs.tar and NAME.tar.
pack() {
  local name=$1
  local command=$2
  local digest
  tar -C "$name" -cf "$name.rootfs.tar" .
  digest=$(sha256sum <"$name.rootfs.tar" | cut -d' ' -f1)
  mkdir archive
  ln "$name.rootfs.tar" archive/layer.tar
  cat >archive/config.json <<END
{
  "architecture": "$(dpkg --print-architecture)",
  "os": "linux",
  "config": { "Env": ["PATH=/usr/bin:/bin"], "Cmd": $command },
  "rootfs": { "type": "layers", "diff_ids": ["sha256:$digest"] }
}
END
  cat >archive/manifest.json <<END
[{ "Config": "config.json", "RepoTags": ["localhost/$name:test"], "Layers": ["layer.tar"] }]
END
  tar -C archive -cf "$name.tar" manifest.json config.json layer.tar
  rm -rf archive "$name"
}
