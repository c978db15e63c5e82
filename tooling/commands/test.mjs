import { Tally } from "../checks/tally.mjs";
import { runVitest } from "../checks/vitest.mjs";
import { ROOT } from "../lib/root.mjs";
import { succeeds } from "../lib/run.mjs";
import { ensureBuild } from "../setup/build.mjs";
import { ensureDependencies } from "../setup/dependencies.mjs";
import { withSetupLock } from "../setup/lock.mjs";
import { pnpmEnv, turbo } from "../setup/pnpm.mjs";
import { ensureHarnesses } from "../testbed/harnesses.mjs";

const CHECKS = {
  "lint and format": ["pnpm", "exec", "biome", "check", "--error-on-warnings", "."],
  types: turbo("typecheck"),
  "import boundaries": [process.execPath, "tooling/checks/boundaries/main.mjs"],
};

/** `npm test -- ARGS`: every check, and every test that is not long and needs no back end. */
export async function main(vitestArgs) {
  const tally = new Tally();
  if (await tally.step("set-up", () => withSetupLock(setUp))) {
    for (const [name, command] of Object.entries(CHECKS)) {
      await tally.step(name, () => succeeds(command, { env: pnpmEnv() }));
    }
    await tally.step("build", () => withSetupLock(ensureBuild));
    await tally.step("tests", async () => tally.add(await runVitest(ROOT, vitestArgs)));
  }
  tally.finish();
}

export async function setUp() {
  await ensureDependencies(["run", "test"]);
  await ensureHarnesses();
}
