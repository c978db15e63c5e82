# The config of the daemon that compose.yaml starts.
runtime: docker
sandbox:
  image: warden-agent
