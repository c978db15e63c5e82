import { Tally } from "../checks/tally.mjs";
import { runVitest } from "../checks/vitest.mjs";
import { ROOT } from "../lib/root.mjs";
import { ensureBuild } from "../setup/build.mjs";
import { withSetupLock } from "../setup/lock.mjs";
import { ensureAcpAgents } from "../testbed/acp-agents.mjs";
import { ensureCondaPrograms } from "../testbed/conda.mjs";
import { ensureGitHubApi } from "../testbed/github-api.mjs";
import { setUp } from "./test.mjs";

/** `npm run test:long -- ARGS`: the tests that would take `npm test` past ten minutes, or need conda-forge. */
export async function main(vitestArgs) {
  const tally = new Tally();
  if (await tally.step("set-up", () => withSetupLock(setUpLong))) {
    const args = ["--config=vitest.long.config.ts", ...vitestArgs];
    await tally.step("tests", async () => tally.add(await runVitest(ROOT, args)));
  }
  tally.finish();
}

async function setUpLong() {
  await setUp();
  await ensureCondaPrograms();
  await ensureGitHubApi();
  await ensureAcpAgents();
  await ensureBuild();
}
