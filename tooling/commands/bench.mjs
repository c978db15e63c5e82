import { callerEnv } from "../lib/environment.mjs";
import { report } from "../lib/errors.mjs";
import { mustSucceed, succeeds } from "../lib/run.mjs";
import { ensureBuild } from "../setup/build.mjs";
import { ensureDependencies } from "../setup/dependencies.mjs";
import { withSetupLock } from "../setup/lock.mjs";
import { pnpmEnv } from "../setup/pnpm.mjs";
import { ensureHarnesses, HARNESS_BIN, TELEMETRY_OFF } from "../testbed/harnesses.mjs";
import { ensurePeers } from "../testbed/peers.mjs";

/** `npm run bench -- CASES`: measures warden and its peers in turn, and prints the table. */
export async function main(cases) {
  try {
    const peers = await withSetupLock(setUp);
    const env = { ...callerEnv(process.env), WARDEN_BENCH_PEERS: JSON.stringify(peers) };
    env.WARDEN_BENCH_HARNESS_ENV = JSON.stringify({ ...TELEMETRY_OFF, PATH: `${HARNESS_BIN}:${env.PATH}` });
    const bench = [process.execPath, "tooling/bench/dist/main.js", ...cases];
    if (!(await succeeds(bench, { env, stdio: "inherit" }))) process.exitCode = 1;
  } catch (error) {
    report(error);
    process.exitCode = 1;
  }
}

async function setUp() {
  await ensureDependencies(["run"]);
  await ensureHarnesses();
  await ensureBuild();
  const bundle = ["pnpm", "--silent", "--filter", "@warden/bench", "bundle"];
  await mustSucceed("build the benchmarks", bundle, { env: pnpmEnv() });
  return ensurePeers();
}
