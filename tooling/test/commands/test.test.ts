import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../lib/root.mjs";
import { harnessBin } from "../../test-kit/src/index.ts";
import { makeCheckout } from "./checkout.ts";

function makeTestedCheckout() {
  const checkout = makeCheckout();
  checkout.write({
    "vitest.config.js": "export default { test: { globals: true } };",
    "good.test.js": 'test("one", () => {}); test("two", () => {});',
  });
  fs.symlinkSync(path.resolve(harnessBin(), "../.."), `${checkout.root}/.testbed`);
  fs.mkdirSync(`${checkout.root}/node_modules`);
  for (const name of ["node_modules/vitest", "node_modules/oxc-parser"]) {
    fs.symlinkSync(`${ROOT}/${name}`, `${checkout.root}/${name}`);
  }
  return checkout;
}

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
  const { code, stdout } = await launch(["bash", ".ci/run"]).result;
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
    stdout: "failed steps: set-up\n0 passed, 1 failed\n",
  });
});
