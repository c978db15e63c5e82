import fs from "node:fs";
import path from "node:path";
import { installerEnv } from "../lib/environment.mjs";
import { say } from "../lib/errors.mjs";
import { ROOT } from "../lib/root.mjs";
import { mustSucceed } from "../lib/run.mjs";
import { hasStamp, writeStamp } from "../lib/stamp.mjs";

/** Each launcher's name, and the pinned package that has a program of that name. */
const HARNESSES = {
  claude: "@anthropic-ai/claude-code@2.1.358",
  pi: "@earendil-works/pi-coding-agent@1.10.0",
  codex: "@openai/codex@0.177.3",
};

// Pi needs Node 22.19. On Node 20, Codex's wrapper forks, and a KILL leaves the native program running.
const NODE = "node@22.23.3";
const RUN_ON_NODE = ["pi", "codex"];

const FOLDER = path.join(ROOT, ".testbed", "harnesses");
const STAMP = path.join(FOLDER, "installed");
const WANTED = [HARNESSES, NODE, process.platform, process.arch];

/** Holds the launchers and nothing else, so that it can go on a test's PATH. */
export const HARNESS_BIN = path.join(FOLDER, "bin");

export const TELEMETRY_OFF = {
  DISABLE_TELEMETRY: "1",
  DISABLE_AUTOUPDATER: "1",
  DISABLE_ERROR_REPORTING: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  PI_OFFLINE: "1",
  PI_TELEMETRY: "0",
  PI_SKIP_VERSION_CHECK: "1",
};

export function harnessesAreInstalled() {
  return hasStamp(STAMP, WANTED);
}

/** The caller holds the set-up lock. */
export async function ensureHarnesses() {
  if (harnessesAreInstalled()) return;
  const packages = [...Object.values(HARNESSES), NODE];
  say(`installing ${packages.join(", ")} for the tests`);
  fs.rmSync(FOLDER, { recursive: true, force: true });
  fs.mkdirSync(HARNESS_BIN, { recursive: true });
  // npm 12 runs only the install scripts that the manifest allows.
  const allowScripts = Object.fromEntries(packages.map((name) => [name, true]));
  fs.writeFileSync(path.join(FOLDER, "package.json"), JSON.stringify({ private: true, allowScripts }));
  const install = [
    "npm",
    "install",
    "--prefix",
    FOLDER,
    "--save-exact",
    "--engine-strict=false",
    "--loglevel=error",
    "--no-audit",
    "--no-fund",
    ...packages,
  ];
  await mustSucceed("install the harnesses", install, { env: installerEnv(process.env) });
  for (const name of Object.keys(HARNESSES)) await addLauncher(name);
  writeStamp(STAMP, WANTED);
}

async function addLauncher(name) {
  const launcher = path.join(HARNESS_BIN, name);
  if (RUN_ON_NODE.includes(name)) {
    // That Node stays off PATH, so the code under test keeps the machine's.
    const script = `#!/bin/sh\nbin="\${0%/*}/../node_modules/.bin"\nexec "$bin/node" "$bin/${name}" "$@"\n`;
    fs.writeFileSync(launcher, script, { mode: 0o755 });
  } else {
    fs.symlinkSync(path.join("..", "node_modules", ".bin", name), launcher);
  }
  // An install whose scripts were blocked exits 0 and leaves nothing that runs.
  const HOME = fs.mkdtempSync(path.join(FOLDER, "home-"));
  const env = { PATH: process.env.PATH, HOME, ...TELEMETRY_OFF };
  await mustSucceed(`start ${name}`, [launcher, "--version"], { env, cwd: HOME });
  fs.rmSync(HOME, { recursive: true });
}
