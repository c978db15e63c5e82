import { Tally } from "../checks/tally.mjs";
import { listTestFiles, runVitest } from "../checks/vitest.mjs";
import { SetupError } from "../lib/errors.mjs";
import { ROOT } from "../lib/root.mjs";
import { ensureBuild } from "../setup/build.mjs";
import { withSetupLock } from "../setup/lock.mjs";
import { backendsOf, withBackends } from "../testbed/backends.mjs";
import { ensureCondaPrograms } from "../testbed/conda.mjs";
import { setUp } from "./test.mjs";

/** `npm run test:backends -- ARGS`: the tests that need a real back end. One that is missing is a failure. */
export async function main(vitestArgs) {
  const tally = new Tally();
  const args = ["--config=vitest.backends.config.ts", ...vitestArgs];
  let groups = [];
  await tally.step("set-up", async () => {
    await withSetupLock(() =>
      setUp()
        .then(ensureBuild)
        .then(() => ensureCondaPrograms(["gitea"])),
    );
    groups = groupByNeeds(await listTestFiles(ROOT, args));
  });
  for (const { needs, files } of groups) {
    await tally.step(`tests with ${needs.join(" and ") || "no server"}`, () =>
      withBackends(needs, async ({ env, prefix }) => {
        const only = { WARDEN_TEST_FILES: JSON.stringify(files) };
        tally.add(await runVitest(ROOT, args, { env: { ...env, ...only }, prefix }));
      }),
    );
  }
  tally.finish();
}

function groupByNeeds(files) {
  if (files.length === 0)
    throw new SetupError("no test file matches", "name one under a test/backends folder");
  const groups = new Map();
  for (const file of files) {
    const needs = backendsOf(file);
    groups.set(String(needs), { needs, files: [...(groups.get(String(needs))?.files ?? []), file] });
  }
  return [...groups.values()];
}
