name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: Node ${{ matrix.node }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        node: ["20", "lts/*"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          # Its cache needs pnpm on PATH, and `npm test` gets pnpm itself.
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Allow the user namespaces that some tests run in
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Put the image's Chromium on PATH, since Ubuntu's package is a snap
        run: command -v chromium || sudo ln -s "$(command -v google-chrome)" /usr/local/bin/chromium
      - run: npm test
      - run: npm run test:long
      - name: Test with Postgres, Docker and Kubernetes, which need root
        run: sudo env "PATH=$PATH" CI=true npm run test:backends
