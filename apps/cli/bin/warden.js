#!/usr/bin/env node
import module from "node:module";
import { fileURLToPath } from "node:url";

module.enableCompileCache?.();
const { main } = await import("../dist/main.js");
const fileAt = (relative) => fileURLToPath(new URL(relative, import.meta.url));

await main(process.argv.slice(2), {
  launcher: fileURLToPath(import.meta.url),
  runner: fileAt("../dist/runner.js"),
  deputy: fileAt("../dist/deputy.js"),
  offline: fileAt("../dist/offline.js"),
  verifier: fileAt("../dist/verifier.js"),
  cockpit: fileAt("../../web/dist"),
  loadMcp: () => import("../dist/mcp.js"),
  loadDaemon: () => import("../dist/daemon.js"),
});
