import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../lib/paths.mjs";

/** Each launcher's name, and the pinned package that has a program of that name. */
const HARNESSES = {
  claude: "@anthropic-ai/claude-code@2.1.358",
};

const FOLDER = path.join(ROOT, ".testbed", "harnesses");
const STAMP = path.join(FOLDER, "installed");
const WANTED = JSON.stringify([HARNESSES, process.platform, process.arch]);

/** Holds the launchers and nothing else, so that it can go on a test's PATH. */
export const HARNESS_BIN = path.join(FOLDER, "bin");

export const TELEMETRY_OFF = {
  DISABLE_TELEMETRY: "1",
  DISABLE_AUTOUPDATER: "1",
  DISABLE_ERROR_REPORTING: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
};

export function harnessesAreInstalled() {
  return fs.existsSync(STAMP) && fs.readFileSync(STAMP, "utf8") === WANTED;
}

export function installHarnesses(env) {
  fs.rmSync(FOLDER, { recursive: true, force: true });
  fs.mkdirSync(HARNESS_BIN, { recursive: true });
  fs.writeFileSync(path.join(FOLDER, "package.json"), '{ "private": true }\n');
  const flags = ["--prefix", FOLDER, "--save-exact", "--no-audit", "--no-fund", "--loglevel=error"];
  execFileSync("npm", ["install", ...flags, ...Object.values(HARNESSES)], { env, stdio: ["ignore", 2, 2] });
  for (const name of Object.keys(HARNESSES)) {
    fs.symlinkSync(path.join("..", "node_modules", ".bin", name), path.join(HARNESS_BIN, name));
    checkLauncher(name, env);
  }
  fs.writeFileSync(STAMP, WANTED);
}

// An install whose scripts were blocked exits 0 and leaves nothing that runs.
function checkLauncher(name, { PATH }) {
  const HOME = fs.mkdtempSync(path.join(FOLDER, "home-"));
  execFileSync(path.join(HARNESS_BIN, name), ["--version"], {
    env: { PATH, HOME, ...TELEMETRY_OFF },
    stdio: ["ignore", 2, 2],
  });
  fs.rmSync(HOME, { recursive: true });
}
