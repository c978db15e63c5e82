import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { callerEnv } from "../lib/environment.mjs";
import { ROOT } from "../lib/root.mjs";
import { succeeds } from "../lib/run.mjs";

const VITEST = path.join(ROOT, "node_modules", "vitest", "vitest.mjs");
const REPORTER = path.join(ROOT, "tooling", "checks", "count-reporter.mjs");

/** Runs the tests of the project in `cwd`, and counts those that passed, failed and were skipped. */
export async function runVitest(cwd, args, stdio = ["ignore", 1, 2]) {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), "warden-counts-"));
  const file = path.join(dir, "counts.json");
  try {
    const command = [
      process.execPath,
      VITEST,
      "run",
      "--reporter=default",
      `--reporter=${REPORTER}`,
      ...args,
    ];
    const env = { ...callerEnv(process.env), TEST_COUNTS_FILE: file };
    const isGreen = await succeeds(command, { cwd, env, stdio });
    if (!fs.existsSync(file)) return { passed: 0, failed: 1, skipped: 0 };
    const counts = JSON.parse(fs.readFileSync(file, "utf8"));
    return isGreen ? counts : { ...counts, failed: Math.max(counts.failed, 1) };
  } finally {
    fs.rmSync(dir, { recursive: true });
  }
}
