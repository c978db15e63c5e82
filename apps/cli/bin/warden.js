#!/usr/bin/env node
const path = require("node:path");

require("node:module").enableCompileCache?.();
const fileAt = (relative) => path.join(__dirname, relative);

require("../dist/main.cjs").main(process.argv.slice(2), {
  launcher: __filename,
  runner: fileAt("../dist/runner.js"),
  deputy: fileAt("../dist/deputy.js"),
  offline: fileAt("../dist/offline.js"),
  verifier: fileAt("../dist/verifier.js"),
  cockpit: fileAt("../../web/dist"),
  loadMcp: () => import("../dist/mcp.js"),
  loadDaemon: () => import("../dist/daemon.js"),
});
