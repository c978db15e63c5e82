import path from "node:path";
import { ROOT } from "../lib/root.mjs";
import { hasStamp, writeStamp } from "../lib/stamp.mjs";
import { installPrograms } from "./pinned-programs.mjs";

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
  await installPrograms(FOLDER, {
    packages: [...Object.values(HARNESSES), NODE],
    programs: Object.keys(HARNESSES),
    onNode: RUN_ON_NODE,
    quiet: TELEMETRY_OFF,
  });
  writeStamp(STAMP, WANTED);
}
