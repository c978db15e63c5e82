import fs from "node:fs";
import path from "node:path";
import { say } from "../lib/errors.mjs";
import { workspaceFolders } from "../lib/files.mjs";
import { ROOT } from "../lib/root.mjs";
import { mustSucceed, succeeds } from "../lib/run.mjs";
import { hasStamp, writeStamp } from "../lib/stamp.mjs";
import { ensurePnpm, pnpmEnv } from "./pnpm.mjs";
import { ensurePrograms } from "./programs.mjs";

const STAMP = path.join(ROOT, "node_modules", ".warden-installed");
const LOAD_NATIVE_MODULE = [process.execPath, "--eval", 'require("fs-ext")'];

export function dependenciesAreFresh() {
  return hasStamp(STAMP, inputs());
}

/** Gets the system packages for `purposes`, pnpm and the dependencies. The caller holds the set-up lock. */
export async function ensureDependencies(purposes) {
  const isFresh = dependenciesAreFresh();
  await ensurePrograms(isFresh ? purposes : [...purposes, "compile"]);
  await ensurePnpm();
  if (isFresh) return;

  say("installing the dependencies");
  const wanted = inputs();
  // Without -w, a successful compile of fs-ext prints pages of warnings.
  const env = withOwnHeaders({ CXXFLAGS: "-w", ...pnpmEnv() });
  fs.rmSync(STAMP, { force: true });
  const flags = ["--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false"];
  await mustSucceed("install the dependencies", ["pnpm", "install", ...flags], { env });
  if (!(await succeeds(LOAD_NATIVE_MODULE, { env, stdio: "ignore" }))) {
    say(`compiling fs-ext for Node ${process.versions.node}`);
    await mustSucceed("compile fs-ext", ["pnpm", "rebuild", "fs-ext"], { env });
    await mustSucceed("load fs-ext", LOAD_NATIVE_MODULE, { env });
  }
  writeStamp(STAMP, wanted);
}

function inputs() {
  const manifests = [".", ...workspaceFolders(ROOT)].map((folder) => `${folder}/package.json`);
  const files = ["pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests];
  const binaryInterface = [process.platform, process.arch, process.versions.modules];
  return [binaryInterface, files.map((file) => fs.readFileSync(path.join(ROOT, file), "utf8"))];
}

// The headers beside this Node need no download, and a `nodedir` in the user's config may be another Node's.
function withOwnHeaders(env) {
  const prefix = path.resolve(process.execPath, "../..");
  const include = path.join(prefix, "include");
  if (!fs.existsSync(path.join(include, "node", "node.h"))) return env;
  // A Node that is linked to a shared libuv, as conda's is, keeps that library's headers one level up.
  const hasOwnLibuv = fs.existsSync(path.join(include, "node", "uv.h"));
  const CPATH = hasOwnLibuv ? env.CPATH : [include, env.CPATH].filter(Boolean).join(path.delimiter);
  return { ...env, npm_config_nodedir: prefix, CPATH };
}
