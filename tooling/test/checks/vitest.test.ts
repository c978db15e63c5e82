import { expect, test } from "vitest";
import { runVitest } from "../../checks/vitest.mjs";
import { writeFiles } from "../project.ts";

test("counts a failed test, a failed hook, a file that cannot load and an unhandled error", async () => {
  const root = writeFiles({
    "a.test.js": 'test("good", () => {}); test("bad", () => { throw 1; });',
    "b.test.js": 'import "./missing.js";',
    "c.test.js": 'test("leaks", () => { Promise.reject(new Error()); return new Promise(setImmediate); });',
    "d.test.js": 'describe("suite", () => { beforeAll(() => { throw 1; }); test("unreached", () => {}); });',
  });
  expect(await runVitest(root, ["--globals"], { stdio: "ignore" })).toEqual({
    passed: 2,
    failed: 4,
    skipped: 1,
  });
});

test.each(["no-such-file", "--no-such-option"])("a run that tests nothing has failed (%s)", async (arg) => {
  const root = writeFiles({ "a.test.js": 'test("good", () => {});' });
  expect(await runVitest(root, ["--globals", arg], { stdio: "ignore" })).toEqual({
    passed: 0,
    failed: 1,
    skipped: 0,
  });
});
