import fs from "node:fs";
import { expect, test } from "vitest";
import { makeCheckout, makeTestedCheckout } from "./checkout.ts";

test("runs every step, hands its arguments to vitest and ends on the count", async () => {
  const { write, launch, takeCalls } = makeTestedCheckout();
  write({ "bad.test.js": "throw 1;" });
  const { code, stdout } = await launch(["npm", "test", "--", "good"]).result;
  expect(stdout).toMatch(/\n2 passed, 0 failed\n$/);
  expect([code, takeCalls()]).toEqual([0, ["install", "biome", "typecheck", "build"]]);
});

test("each failed step counts, though every test passes", async () => {
  const { write, launch } = makeTestedCheckout();
  write({ fail: "biome|typecheck|build", "apps/cli/src/bad.js": 'import "@warden/test-kit";' });
  const { code, stdout } = await launch(["npm", "test"]).result;
  expect(stdout).toMatch(
    /\nfailed steps: lint and format, types, import boundaries, build\n2 passed, 4 failed\n$/,
  );
  expect(code).toBe(1);
});

test("a failed set-up is a failure, not an empty success", async () => {
  const { write, launch } = makeTestedCheckout();
  write({ fail: "install" });
  expect(await launch(["bash", ".ci/run"]).result).toMatchObject({
    code: 1,
    stdout: `${"failed steps: set-up\n0 passed, 1 failed\n".repeat(3)}in all:\n0 passed, 3 failed\n`,
  });
});

test("a back end is started only for the files that name it, and one that is missing fails", async () => {
  const { root, write, launch } = makeTestedCheckout();
  write({
    "backends/a-postgres.js":
      'test("up", () => expect(process.env.WARDEN_TESTBED_POSTGRES).toBe("/its/folder"));',
    "tooling/testbed/conda.mjs": "export async function ensureCondaPrograms() {}",
    "backends/docker.js": 'test("unreached", () => {});',
    "tooling/testbed/postgres.sh":
      '#!/bin/sh\n[ "$1" = install ] || { echo /its/folder; cat; touch stopped; }',
    "tooling/testbed/docker.sh": '#!/bin/sh\n[ "$1" = install ]',
    "tooling/testbed/kubernetes.sh": "#!/bin/sh\ntouch unwanted",
  });
  const { code, stdout } = await launch(["npm", "run", "test:backends"]).result;
  expect(stdout).toMatch(/\nfailed steps: tests with docker\n1 passed, 1 failed\n$/);
  expect([code, fs.existsSync(`${root}/stopped`), fs.existsSync(`${root}/unwanted`)]).toEqual([
    1,
    true,
    false,
  ]);
});

test.each([
  ["echo 2 passed, 0 failed", 0, "8 passed, 0 failed"],
  ["echo 2 passed, 4 failed, 1 skipped; exit 1", 1, "8 passed, 4 failed, 1 skipped"],
  ["echo 2 passed, 0 failed; exit 1", 1, "8 passed, 1 failed"],
  ["echo no count", 1, "6 passed, 1 failed"],
])("CI adds up its commands, where the first does `%s`", async (first, code, total) => {
  const { write, launch } = makeCheckout();
  write({ "bin/npm": `#!/bin/sh\nif [ "$2" = test ]; then ${first}; else echo 3 passed, 0 failed; fi` });
  const result = await launch(["bash", "-c", "PATH=$PWD/bin:$PATH .ci/run"]).result;
  expect([result.code, result.stdout.split("\n").at(-2)]).toEqual([code, total]);
});

test("CI names each failed test again at its end", async () => {
  const { write, launch } = makeCheckout();
  write({ "bin/npm": '#!/bin/sh\necho "failed test: in $2"; echo 0 passed, 1 failed; exit 1' });
  expect((await launch(["bash", "-c", "PATH=$PWD/bin:$PATH .ci/run"]).result).stdout).toMatch(
    /in all:\nfailed test: in test\nfailed test: in test:long\nfailed test: in test:backends\n0 passed, 3 failed\n$/,
  );
});
