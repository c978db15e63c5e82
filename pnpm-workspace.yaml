packages: ["packages/*", "apps/*", "tooling/test-kit", "tooling/bench"]
engineStrict: true
updateNotifier: false
strictDepBuilds: true
allowBuilds:
  {
    fs-ext: true,
    classic-level: true,
    esbuild: true,
    msw: false,
    cpu-features: false,
    protobufjs: false,
    ssh2: false,
  }
loglevel: info
