#!/bin/bash
# What the cluster needs before its programs start. All of this runs inside the box, in $STATE.

# The kubelet writes these machine-wide sysctls at start, and no namespace covers them.
# Private files mounted over them keep the machine's values as they are.
cover_sysctls() {
  local settings=(
    vm/overcommit_memory=1
    vm/panic_on_oom=0
    kernel/panic=10
    kernel/panic_on_oops=1
    kernel/keys/root_maxkeys=1000000
    kernel/keys/root_maxbytes=25000000
  )
  local setting
  local key
  local file
  mkdir -p sysctl
  for setting in "${settings[@]}"; do
    key=${setting%=*}
    file=sysctl/$(basename "$key")
    echo "${setting#*=}" >"$file"
    mount --bind "$file" "/proc/sys/$key"
  done
}

create_pod_network() {
  ip link add cni0 type bridge
  ip addr add "$BRIDGE_ADDRESS/24" dev cni0
  ip link set cni0 up
  mkdir -p cni
  cat >cni/10.conflist <<END
{
  "cniVersion": "0.4.0",
  "name": "pods",
  "plugins": [
    {
      "type": "bridge",
      "bridge": "cni0",
      "isGateway": true,
      "ipam": { "type": "host-local", "subnet": "10.88.0.0/24" }
    }
  ]
}
END
}

# self_sign NAME OPENSSL_OPTION...
self_sign() {
  local name=$1
  shift
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 \
    -keyout "$name.key" -out "$name.crt" "$@"
}

create_keys() {
  self_sign tls -subj /CN=warden-testbed -addext "subjectAltName=IP:127.0.0.1,IP:$BRIDGE_ADDRESS,DNS:localhost"
  self_sign kubelet-client -subj /CN=apiserver
  openssl ecparam -name prime256v1 -genkey -noout -out service-account.key
}

# A subshell, so that the umask covers these two files only.
create_admin_login() (
  umask 077
  token=$(openssl rand -hex 16)
  echo "$token,admin,admin,system:masters" >tokens.csv
  cat >"$KUBECONFIG" <<END
apiVersion: v1
kind: Config
current-context: testbed
clusters:
  - name: testbed
    cluster: { server: "$API_URL", certificate-authority: "$STATE/tls.crt" }
users:
  - name: admin
    user: { token: "$token" }
contexts:
  - name: testbed
    context: { cluster: testbed, user: admin }
END
)
