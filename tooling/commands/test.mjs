import { runVitest } from "../checks/vitest.mjs";
import { report, say } from "../lib/errors.mjs";
import { ROOT } from "../lib/root.mjs";
import { succeeds } from "../lib/run.mjs";
import { ensureBuild } from "../setup/build.mjs";
import { ensureDependencies } from "../setup/dependencies.mjs";
import { withSetupLock } from "../setup/lock.mjs";
import { pnpmEnv, turbo } from "../setup/pnpm.mjs";
import { ensureCondaPrograms } from "../testbed/conda.mjs";
import { ensureHarnesses } from "../testbed/harnesses.mjs";

const CHECKS = {
  "lint and format": ["pnpm", "exec", "biome", "check", "--error-on-warnings", "."],
  types: turbo("typecheck"),
  "import boundaries": [process.execPath, "tooling/checks/boundaries/main.mjs"],
};

/** `npm test -- ARGS`: every check and test. In the closing count, a step that failed is one failure. */
export async function main(vitestArgs) {
  const failedSteps = [];
  let tests = { passed: 0, failed: 0, skipped: 0 };

  async function step(name, action) {
    say(name);
    const result = await action().catch((error) => {
      report(error);
      return false;
    });
    if (result === false) failedSteps.push(name);
    return result !== false;
  }

  if (await step("set-up", () => withSetupLock(setUp))) {
    for (const [name, command] of Object.entries(CHECKS)) {
      await step(name, () => succeeds(command, { env: pnpmEnv() }));
    }
    await step("build", () => withSetupLock(ensureBuild));
    await step("tests", async () => {
      tests = await runVitest(ROOT, vitestArgs);
    });
  }

  const failed = tests.failed + failedSteps.length;
  if (failedSteps.length > 0) console.log(`failed steps: ${failedSteps.join(", ")}`);
  console.log(
    `${tests.passed} passed, ${failed} failed${tests.skipped > 0 ? `, ${tests.skipped} skipped` : ""}`,
  );
  process.exitCode = failed === 0 ? 0 : 1;
}

async function setUp() {
  await ensureDependencies(["run", "test"]);
  await ensureHarnesses();
  await ensureCondaPrograms();
}
