import path from "node:path";
import { pathToFileURL } from "node:url";
import { callerEnv } from "../lib/environment.mjs";
import { report } from "../lib/errors.mjs";
import { MANIFEST, ROOT } from "../lib/root.mjs";
import { buildIsFresh, ensureBuild } from "../setup/build.mjs";
import { dependenciesAreFresh, ensureDependencies } from "../setup/dependencies.mjs";
import { withSetupLock } from "../setup/lock.mjs";

/** `npm start -- ARGS`: sets up what is stale, then runs `warden ARGS` in the caller's directory. */
export async function main(args) {
  try {
    if (!dependenciesAreFresh() || !buildIsFresh()) await withSetupLock(setUp);
  } catch (error) {
    report(error);
    process.exitCode = 1;
    return;
  }
  await becomeWarden(args);
}

async function setUp() {
  await ensureDependencies(["run"]);
  await ensureBuild();
}

// In this process, so that there are no signals or exit codes to pass on.
async function becomeWarden(args) {
  const dir = process.env.INIT_CWD ?? process.cwd();
  const env = { ...callerEnv(process.env), PWD: dir };
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(dir);
  const launcher = path.join(ROOT, MANIFEST.bin.warden);
  process.argv = [process.execPath, launcher, ...args];
  await import(pathToFileURL(launcher).href);
}
