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
  const { failures, ...counts } = await runVitest(root, ["--globals"], { stdio: "ignore" });
  expect({ ...counts, failures: failures.sort() }).toEqual({
    passed: 2,
    failures: [
      expect.stringMatching(/^a.test.js > bad: /),
      ...[/^an unhandled error: /, /^b.test.js: .*missing.js/, /^d.test.js > suite: /].map((start) =>
        expect.stringMatching(start),
      ),
    ],
    skipped: 1,
  });
});

test.each(["no-such-file", "--no-such-option"])("a run that tests nothing has failed (%s)", async (arg) => {
  const root = writeFiles({ "a.test.js": 'test("good", () => {});' });
  expect(await runVitest(root, ["--globals", arg], { stdio: "ignore" })).toEqual({
    passed: 0,
    failures: [expect.stringContaining("named no test")],
    skipped: 0,
  });
});
