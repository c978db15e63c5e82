import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { callerEnv } from "../lib/environment.mjs";
import { ROOT } from "../lib/root.mjs";
import { mustSucceed, succeeds } from "../lib/run.mjs";

const VITEST = path.join(ROOT, "node_modules", "vitest", "vitest.mjs");
const REPORTER = path.join(ROOT, "tooling", "checks", "count-reporter.mjs");

/** Runs the tests of the project in `cwd`, counts those that passed and were skipped, and names each failure. */
export function runVitest(cwd, args, { stdio = ["ignore", 1, 2], env: added = {}, prefix = [] } = {}) {
  return withResultFile(async (file) => {
    const reporters = ["--reporter=default", `--reporter=${REPORTER}`];
    const command = [...prefix, process.execPath, VITEST, "run", ...reporters, ...args];
    // Loading more certificates triples the start of each Node process, and only the tests that run npm need them.
    const env = {
      ...callerEnv(process.env),
      ...added,
      NODE_EXTRA_CA_CERTS: undefined,
      TEST_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
      TEST_COUNTS_FILE: file,
    };
    const isGreen = await succeeds(command, { cwd, env, stdio });
    const failures = ["vitest: it failed, and named no test"];
    if (!fs.existsSync(file)) return { passed: 0, skipped: 0, failures };
    const counts = JSON.parse(fs.readFileSync(file, "utf8"));
    return isGreen || counts.failures.length > 0 ? counts : { ...counts, failures };
  });
}

/** The files that vitest would run, relative to `cwd`. */
export function listTestFiles(cwd, args) {
  return withResultFile(async (file) => {
    const command = [process.execPath, VITEST, "list", `--json=${file}`, ...args, "--filesOnly"];
    await mustSucceed("list the tests", command, { cwd, env: callerEnv(process.env) });
    return JSON.parse(fs.readFileSync(file, "utf8")).map((found) => path.relative(cwd, found.file));
  });
}

async function withResultFile(work) {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), "warden-counts-"));
  try {
    return await work(path.join(dir, "result.json"));
  } finally {
    fs.rmSync(dir, { recursive: true });
  }
}
