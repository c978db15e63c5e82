runtime: kubernetes
sandbox:
  image: registry.example/warden-agent
