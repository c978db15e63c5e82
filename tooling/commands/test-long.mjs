import { Tally } from "../checks/tally.mjs";
import { runVitest } from "../checks/vitest.mjs";
import { ROOT } from "../lib/root.mjs";
import { ensureBuild } from "../setup/build.mjs";
import { withSetupLock } from "../setup/lock.mjs";
import { ensureAcpAgents } from "../testbed/acp-agents.mjs";
import { ensureGitHubApi } from "../testbed/github-api.mjs";
import { setUp } from "./test.mjs";

/** `npm run test:long -- ARGS`: the tests that would take `npm test` past ten minutes. */
export async function main(vitestArgs) {
  const tally = new Tally();
  if (
    await tally.step("set-up", () =>
      withSetupLock(() => setUp().then(ensureGitHubApi).then(ensureAcpAgents).then(ensureBuild)),
    )
  ) {
    const args = ["--config=vitest.long.config.ts", ...vitestArgs];
    await tally.step("tests", async () => tally.add(await runVitest(ROOT, args)));
  }
  tally.finish();
}
