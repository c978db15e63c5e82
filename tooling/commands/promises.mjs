import { Tally } from "../checks/tally.mjs";
import { runVitest } from "../checks/vitest.mjs";
import { ROOT } from "../lib/root.mjs";
import { ensureBuild } from "../setup/build.mjs";
import { ensureDependencies } from "../setup/dependencies.mjs";
import { withSetupLock } from "../setup/lock.mjs";

/** `npm run promises`: records what was added to the public surface, and writes docs/reference/interfaces/cli.md. It records no break. */
export async function main() {
  const tally = new Tally();
  if (await tally.step("set-up", () => withSetupLock(() => ensureDependencies(["run"]).then(ensureBuild)))) {
    const options = { env: { WARDEN_RECORD_PROMISES: "1" } };
    await tally.step("tests", async () => tally.add(await runVitest(ROOT, ["promises/surfaces"], options)));
  }
  tally.finish();
}
