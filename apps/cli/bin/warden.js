#!/usr/bin/env node
// This file must run on a Node that is too old: no `?.`, and no `node:` before the version is known.
const [major, minor] = process.versions.node.split(".").map(Number);

if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) {
  start();
} else {
  refuse(
    `needs Node ^20.19.0 || >=22.12.0, and this is Node ${process.versions.node}`,
    "install the current LTS from https://nodejs.org, then reinstall warden with it",
  );
}

function start() {
  const { join } = require("node:path");
  const { enableCompileCache } = require("node:module");
  if (enableCompileCache) enableCompileCache();
  loadCommandLine().main(process.argv.slice(2), {
    launcher: __filename,
    root: join(__dirname, "../../.."),
    offline: join(__dirname, "../dist/offline.js"),
    loadMcp: () => import("../dist/mcp.js"),
    loadDaemon: () => import("../dist/launch.js"),
  });
}

function loadCommandLine() {
  try {
    return require("../dist/main.cjs");
  } catch (error) {
    if (error.code !== "MODULE_NOT_FOUND") throw error;
    return refuse(
      `some of its files are missing beside ${__dirname}`,
      "if it is being installed, try again in a moment; otherwise reinstall it (in a clone: `npm start`)",
    );
  }
}

function refuse(problem, nextStep) {
  console.error(`warden: ${problem}\nnext step: ${nextStep}`);
  process.exit(1);
}
