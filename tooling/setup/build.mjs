import fs from "node:fs";
import path from "node:path";
import { say } from "../lib/errors.mjs";
import { allFiles, sourceFiles, workspaceFolders } from "../lib/files.mjs";
import { ROOT } from "../lib/root.mjs";
import { mustSucceed } from "../lib/run.mjs";
import { hasStamp, writeStamp } from "../lib/stamp.mjs";
import { pnpmEnv, turbo } from "./pnpm.mjs";

const STAMP = path.join(ROOT, "node_modules", ".warden-built");
const SHARED_INPUTS = ["package.json", "pnpm-lock.yaml", "tsconfig.base.json", "turbo.json"];

/** Goes by sizes and times, which takes milliseconds where asking turbo takes a second. */
export function buildIsFresh() {
  return hasStamp(STAMP, [sources(), outputs()]);
}

/** The caller holds the set-up lock. */
export async function ensureBuild() {
  if (buildIsFresh()) return;
  say("building");
  // Taken first, so that an edit during the build leaves it stale.
  const built = sources();
  await mustSucceed("build warden", turbo("build"), { env: pnpmEnv() });
  writeStamp(STAMP, [built, outputs()]);
}

function sources() {
  const files = workspaceFolders(ROOT).flatMap((folder) => sourceFiles(path.join(ROOT, folder)));
  return [...SHARED_INPUTS.map((file) => path.join(ROOT, file)), ...files].map(describe);
}

function outputs() {
  return workspaceFolders(ROOT)
    .flatMap((folder) => allFiles(path.join(ROOT, folder, "dist")))
    .map(describe);
}

function describe(file) {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return [file, stats?.size, stats?.mtimeMs];
}
