import path from "node:path";
import { installerEnv } from "../lib/environment.mjs";
import { say } from "../lib/errors.mjs";
import { MANIFEST } from "../lib/root.mjs";
import { mustSucceed } from "../lib/run.mjs";
import { hasStamp, writeStamp } from "../lib/stamp.mjs";
import { SETUP_DIR } from "./lock.mjs";

const FOLDER = path.join(SETUP_DIR, "pnpm");
const STAMP = path.join(FOLDER, "installed");

export async function ensurePnpm() {
  const wanted = MANIFEST.packageManager;
  if (hasStamp(STAMP, wanted)) return;
  say(`getting ${wanted}`);
  const install = ["npm", "install", "--prefix", FOLDER, "--no-audit", "--no-fund", wanted];
  await mustSucceed(`get ${wanted}`, install, { env: installerEnv(process.env) });
  writeStamp(STAMP, wanted);
}

/** An environment with the pinned pnpm on PATH, where turbo also looks for it. */
export function pnpmEnv() {
  const env = installerEnv(process.env);
  const PATH = [path.join(FOLDER, "node_modules", ".bin"), env.PATH].join(path.delimiter);
  return { ...env, PATH, npm_config_loglevel: "info", TURBO_TELEMETRY_DISABLED: "1" };
}

export function turbo(task) {
  return ["pnpm", "exec", "turbo", "run", task, "--continue", "--ui=stream", "--output-logs=errors-only"];
}
