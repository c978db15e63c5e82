import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { branchNameFor } from "../../src/index.ts";

test.each([
  [null, "warden/r1"],
  ["api.v2", "warden/api-v2-r1"],
  ["api_v2", "warden/api_v2-r1"],
  ["a:b", "warden/a-b-r1"],
  ["-x", "warden/x-r1"],
  ["🙂", "warden/r1"],
  ["Café ../x.lock", "warden/cafe-x-lock-r1"],
  ["x".repeat(500), `warden/${"x".repeat(40)}-r1`],
])("names the branch of case %#", (name, branch) => {
  expect(branchNameFor("r1", name)).toBe(branch);
});

test("git accepts the branch for any text", () => {
  const isValid = (name) => spawnSync("git", ["check-ref-format", branchNameFor("r1", name)]).status === 0;
  fc.assert(fc.property(fc.oneof(fc.string(), fc.string({ unit: "binary" })), isValid), { seed: 1 });
});
