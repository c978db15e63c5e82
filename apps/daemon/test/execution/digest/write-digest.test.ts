import { expect, test } from "vitest";
import { RUNS_SHOWN, writeDigest } from "../../../src/execution/digest/write-digest.ts";

test("a digest is bounded however much was said, and keeps the end of a check's output", () => {
  const long = "word ".repeat(50_000);
  const failedCheck = { command: long, output: `${long}THE_END` };
  const report = {
    agent: long,
    request: long,
    messages: [long],
    said: long,
    ending: "failed",
    detail: long,
    failedCheck,
  };
  const reports = Array.from({ length: RUNS_SHOWN }, () => report);
  const digest = writeDigest({ reports, runsLeftOut: 9, branch: { commits: [long], files: [long] } });
  expect(digest.length).toBeLessThan(45_000);
  expect(digest).toContain("THE_END");
  expect(digest).toContain("leaves out 9 runs");
});
